"""Choosing the prizes: the marked cells that spell a keyword, and the listed word that fits nowhere."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position, Word
from pyzzle.solver.exact.checking import check

_MARKINGS_COMPARED, _LEFTOVERS_TRIED = 40, 12
_BUDGET = 100_000


def lacking_letters(board: Board, keyword: Cells, givens: Collection[Position] = ()) -> list[str]:
    """The letters of `keyword` for which the grid has too few cells that are not given."""
    available = Counter(letter for position, letter in board.letters.items() if position not in givens)
    return list((Counter(keyword) - available).elements())


def mark_cells(board: Board, keyword: Cells, givens: Collection[Position], rng: Random) -> tuple[Position, ...] | None:
    """A cell for each letter, none given: in different words if that can be found, and far apart."""
    if lacking_letters(board, keyword, givens):
        return None
    cells = defaultdict(list)
    for position, letter in sorted(board.letters.items()):
        if position not in givens:
            cells[letter].append(position)
    words = _words_at(board)

    def attempt() -> tuple[Position, ...]:
        chosen: dict[int, Position] = {}
        used: set[int] = set()
        for index in sorted(range(len(keyword)), key=lambda index: len(cells[keyword[index]]) * rng.uniform(1, 2)):
            free = [position for position in cells[keyword[index]] if position not in chosen.values()]
            chosen[index] = min(free, key=lambda at: (len(words[at] & used), len(words[at]) * rng.random()))
            used |= words[chosen[index]]
        return tuple(chosen[index] for index in range(len(keyword)))

    return min(
        (attempt() for _ in range(_MARKINGS_COMPARED)), key=lambda marked: (_shared(marked, words), _closeness(marked))
    )


def mend_marks(
    board: Board, keyword: Cells, marked: Sequence[Position], givens: Collection[Position], rng: Random
) -> tuple[Position, ...] | None:
    """`marked`, with another cell for each one that has lost its letter or is now given; None if there is none."""
    holds = [board.letters.get(at) == letter and at not in givens for at, letter in zip(marked, keyword, strict=True)]
    staying = {at for at, held in zip(marked, holds, strict=True) if held}
    missing = tuple(letter for letter, held in zip(keyword, holds, strict=True) if not held)
    if not missing:
        return tuple(marked)
    in_marked_words = {at for p in board.placements if not staying.isdisjoint(p.positions) for at in p.positions}
    for taken in (in_marked_words, staying):
        if found := mark_cells(board, missing, taken.union(givens), rng):
            others = iter(found)
            return tuple(at if at in staying else next(others) for at in marked)
    return None


def _words_at(board: Board) -> dict[Position, set[int]]:
    words = defaultdict(set)
    for number, placement in enumerate(board.placements):
        for position in placement.positions:
            words[position].add(number)
    return words


def _shared(marked: Collection[Position], words: dict[Position, set[int]]) -> int:
    holders = [number for position in marked for number in words[position]]
    return len(holders) - len(set(holders))


def _closeness(marked: Collection[Position]) -> float:
    return sum(1 / ((i - k) ** 2 + (j - m) ** 2) for i, j in marked for k, m in marked if (i, j) < (k, m))


def choose_leftover(
    board: Board, givens: Collection[Position], listed: Iterable[Word], rng: Random
) -> tuple[Word, bool] | None:
    """A word that looks as if it could fit, and whether these givens already rule it out; None if all are placed."""
    placed = {placement.word.cells for placement in board.placements}
    lengths = set(map(len, placed))
    unplaced = [word for word in listed if word.cells not in placed]
    if not unplaced:
        return None
    rng.shuffle(unplaced)
    # A word with a length of its own would give itself away, and a rare word would stand out.
    unplaced.sort(key=lambda word: (len(word.cells) not in lengths, -word.weight))
    for word in unplaced[:_LEFTOVERS_TRIED]:
        if (len(word.cells) in lengths) != (len(unplaced[0].cells) in lengths):
            break
        if check(board, givens, spare=[word], budget=_BUDGET).status == "unique":
            return word, True
    return unplaced[0], False
