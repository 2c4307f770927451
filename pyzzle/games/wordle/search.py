"""Choosing a guess: rank by the number of groups, then play the best few out to the end."""

from contextlib import suppress
from math import inf

import numpy as np

from pyzzle.games.wordle.arrays import colour_table, group_counts, legal_after, squared_sizes

BREADTH = 30
MAX_SEARCHED = 300  # With more candidates than this, the ranking by groups stands.
_SHORTLIST = 100
_MAX_PAIRS = 8_000_000
# Work is counted in table entries, not in seconds, so that the advice is the same on every machine.
_BUDGET = 150_000_000
_WORK_OF_A_STEP = 40_000
_GUESS = 1 << 20


class _OutOfBudget(Exception):
    pass


def _price(turn: int) -> int:
    """The cost of one guess: the sixth loses ties, and a seventh loses the game."""
    return _GUESS if turn < 6 else _GUESS + 1 if turn == 6 else 100 * _GUESS


def _least_cost(size: int, turn: int) -> int:
    """At best one candidate is hit now, and each other one next turn."""
    return size * _price(turn) + (size - 1) * _price(turn + 1)


def rank(words: np.ndarray, size: int, turn: int, hard: bool, top: int) -> list[int]:
    """The best `top` of the guesses `words`, whose first `size` are the candidates."""
    if size <= 2:
        return list(range(min(size, top)))
    # Where the whole table would be too large, an even sample of the candidates picks the shortlist.
    stride = -(-size * words.shape[1] // _MAX_PAIRS)
    table = colour_table(words[:, :size:stride], words)
    scores = group_counts(table)
    scores[:size] += 1
    shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
    exact = table[:, shortlist] if stride == 1 else colour_table(words[:, :size], words[:, shortlist])
    groups = group_counts(exact)
    order = np.lexsort((squared_sizes(exact), -groups - (shortlist < size)))
    ranking: list[int] = shortlist[order[groups[order] > 1]].tolist() or [0]
    if stride == 1 and size <= MAX_SEARCHED:
        with suppress(_OutOfBudget):
            search = _Search(words, table, hard)
            _, best = search.best_of(ranking[:BREADTH], np.arange(size), np.arange(words.shape[1]), turn)
            ranking.insert(0, ranking.pop(ranking.index(best)))
    return ranking[:top]


class _Search:
    """The cost of finding every candidate. Candidate n is row n of the table, and also guess n."""

    def __init__(self, words: np.ndarray, table: np.ndarray, hard: bool) -> None:
        self._words, self._table, self._hard = words, table, hard
        self._known: dict[tuple[bytes, bytes, int], float] = {}
        self._work = 0

    def best_of(self, guesses: list[int], candidates: np.ndarray, legal: np.ndarray, turn: int) -> tuple[float, int]:
        """The lowest cost among `guesses`, and the first guess that has it."""
        lowest, best = inf, guesses[0]
        for guess in guesses:
            groups: dict[int, list[int]] = {}
            for candidate, code in zip(candidates.tolist(), self._table[candidates, guess].tolist(), strict=True):
                if candidate != guess:
                    groups.setdefault(code, []).append(candidate)
            cost: float = len(candidates) * _price(turn)
            cost += sum(_least_cost(len(group), turn + 1) for group in groups.values())
            for code, group in sorted(groups.items(), key=lambda item: -len(item[1])):
                if cost >= lowest or len(group) <= 2:
                    break
                if len(group) == len(candidates):
                    cost = inf
                else:
                    cost += self._excess(np.array(group), legal, guess, code, turn + 1)
            if cost < lowest:
                lowest, best = cost, guess
        return lowest, best

    def _excess(self, candidates: np.ndarray, legal: np.ndarray, played: int, code: int, turn: int) -> float:
        """How far the cost of the candidates that gave `played` the colours `code` is above the least."""
        size = len(candidates)
        self._spend(_WORK_OF_A_STEP // 10)
        if size < 20 and any(
            len(set(codes)) == size for codes in self._table[candidates, candidates[:, None]].tolist()
        ):
            return 0
        if self._hard:
            legal = legal[legal_after(self._words[:, played], code, self._words.take(legal, axis=1))]
        key = (candidates.tobytes(), legal.tobytes() if self._hard else b"", turn)
        if key not in self._known:
            self._spend(_WORK_OF_A_STEP + size * len(legal))
            cost, _ = self.best_of(self._promising(candidates, legal), candidates, legal, turn)
            self._known[key] = cost - _least_cost(size, turn)
        return self._known[key]

    def _promising(self, candidates: np.ndarray, legal: np.ndarray) -> list[int]:
        table = self._table[candidates].take(legal, axis=1) if self._hard else self._table[candidates]
        scores = group_counts(table)
        scores[np.searchsorted(legal, candidates)] += 1
        shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        order = np.lexsort((squared_sizes(table[:, shortlist]), -scores[shortlist]))
        guesses: list[int] = legal[shortlist[order[:BREADTH]]].tolist()
        return guesses

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _BUDGET:
            raise _OutOfBudget
