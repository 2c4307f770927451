"""Assigning words to a pattern's slots, a window at a time, and then exchanging them for heavier ones."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pyzzle.core.symmetry import Span
from pyzzle.core.word import Placement, Position
from pyzzle.search.budget import Budget
from pyzzle.search.fill.kernels.backtracking import open_window, search_window
from pyzzle.search.fill.kernels.state import EXHAUSTED, FOUND, NONE, OFFERS, PAUSED, RUN, Window, WordTables
from pyzzle.search.fill.tables import TOP_VALUE, FillIndex, slot_tables

_WINDOW = 90  # This many slots are filled at once, while as many around them are kept fillable.
_RESTART_WORK = 3_000_000
_SLICE_WORK = 20_000_000  # Ctrl-C and the clock are heeded this often.
_OPENING_WORK = 30_000  # This stands for the time that a window takes outside the kernels.
_NOISE = 2.0
_MEMORY = 0.7  # The share of the learnt conflicts that outlasts a restart.
_LEAST_REACH = 30  # This many slots are emptied around the place where the search has stuck.
_REACH_GROWTH, _REACH_AFTER_PROOF = 0.1, 4
_HOLE, _HOLE_REACH, _HOLE_WORK = 60, 36, 1_000_000  # A large pattern has these for the window, reach and restart.
_DEAD_END = 1 / 3  # A hole that is proven to have no fill is soon left, so it counts as this much of a failure.
_REWORKED = (10, 30)
_EXCHANGED, _FIRST_EXCHANGES = (1, 2, 3, 5, 8, 13), 3  # An exchange takes ever more slots, from one of the first sizes.
_EXCHANGE_WORK, _EXCHANGE_NOISE = 100_000, 5.0
_LINKINGS = 12
_REWORK_WORK = 400_000
_HEAT = 0.3  # A rework may at first lose about this share of the top value.
_FAMILIAR_FAILURES = 25  # After so many failures in a row, a window may have obscure words.
_CLEARED = (10, 60)  # So many slots are refilled to be rid of an obscure word.
_LETTER_TRIES = 450  # After so many tries at a wanted letter, it may come in an obscure word.
_SEATED_AMONG = (12, 45)  # So many slots are refilled around a theme word.
_SEATED_FOR_LETTERS = (4, 20)
_CHANCE_OF_HOLDING = 0.8  # A word with a rare letter must sometimes give way, or a small grid would lock.
_SEAT_WORK = 300_000
_TRAIL = 1 << 20


class Assignment:
    """The words of one pattern. Its `answer` has the number of the word in each slot, or -1.

    No two words are forms of one, unless both are given. An obscure word comes in only where the search sticks.
    Once a complete fill has letters of its `alphabet`, no change leaves it with fewer of them.
    """

    alphabet: Sequence[int] = ()

    def __init__(
        self,
        index: FillIndex,
        spans: Sequence[Span],
        givens: Mapping[Position, str],
        rng: np.random.Generator,
        kept: Mapping[Span, int] | None = None,
    ) -> None:
        """`kept` is what `numbers` gave for the part of another pattern that this one shares."""
        self.spans, self.is_impossible = spans, False
        self.index, self._rng = index, rng
        ori, i, j, length = np.array(spans).T
        self._starts, self._ends = np.array([i, j]), np.array([i + (1 - ori) * (length - 1), j + ori * (length - 1)])
        height, self._width = self._ends.max(axis=1) + 1
        self.slots = slot_tables(spans, self._width, givens, index)
        self._given_words = np.full(len(spans), NONE)
        for slot, span in enumerate(spans if givens else ()):
            if all(at in givens for at in span.positions):
                word = index.word_number(tuple(givens[at] for at in span.positions))
                self._given_words[slot] = NONE if word in self._given_words else word
        self._is_free = self._given_words == NONE
        self.answer = self._given_words.copy()
        if kept:
            taken = set(self._given_words.tolist())
            words = [NONE if (word := kept.get(span, NONE)) in taken else word for span in spans]
            self.answer[self._is_free] = np.array(words)[self._is_free]
            self._drop_disagreeing()
            self._drop_second_forms()
        self._window = _blank_window(index, len(spans), length.max(), height * self._width)
        self._run = self._window.run[0]
        self._run["random"], self._run["noise"], self._run["bump"] = rng.integers(1, 2**62), _NOISE, 1
        self._searched = np.flatnonzero(self._is_free)
        self._letter_tries = Counter[str]()
        self._links: dict[tuple[int, int], Any] = {}

    @property
    def placements(self) -> list[Placement]:
        """The words of a complete fill."""
        pairs = zip(self.spans, self.answer.tolist(), strict=True)
        return [Placement(ori, i, j, self.index.word(word, length)) for (ori, i, j, length), word in pairs]

    @property
    def numbers(self) -> dict[Span, int]:
        """The number of the word in each slot that has one."""
        return {span: word for span, word in zip(self.spans, self.answer.tolist(), strict=True) if word != NONE}

    @property
    def worth(self) -> int:
        """The sum of the values of a complete fill's words, which rise with their weights."""
        return int(self.index.tables.values[self.answer].sum())

    @property
    def obscure_spans(self) -> list[Span]:
        """The slots of a complete fill in which the search has put an obscure word."""
        return [self.spans[slot] for slot in self._obscure_slots]

    @property
    def lacking_letters(self) -> list[int]:
        """The letters of the `alphabet` that a complete fill lacks."""
        return self._lacking_in(self.answer)

    @property
    def sticking_cell(self) -> Position:
        """The cell that has had the most conflicts of late."""
        cells = self.slots.cell[self._searched][self._is_inside(self._searched)]
        i, j = divmod(int(cells[self._window.conflicts[cells].argmax()]), int(self._width))
        return i, j

    @property
    def sticking_slots(self) -> list[Span]:
        """The slots that have had the most conflicts of late, the worst first."""
        conflicts = self._window.conflicts[self.slots.cell[self._searched]] - 1
        blame = (conflicts * self._is_inside(self._searched)).sum(axis=1)
        worst = np.argsort(-blame, kind="stable")[: np.count_nonzero(blame >= blame.max() / 2)]
        return [self.spans[slot] for slot in self._searched[worst]]

    def complete(self, budget: Budget, most_failures: float = math.inf, *, familiar: bool = False) -> bool:
        """Give every slot a word, and if `familiar` no obscure one.

        If that fails, `is_impossible` tells whether it is proven that nothing would do.
        """
        if not self.index.is_obscure.any():
            return self._complete(budget, most_failures, obscure=True)
        if familiar:
            return self._complete(budget, most_failures, obscure=False)
        if most_failures == math.inf and self._complete(budget, _FAMILIAR_FAILURES, obscure=False):
            return True
        self.is_impossible = False
        return self._complete(budget, most_failures, obscure=True)

    def advance(self, budget: Budget, most_failures: float, *, familiar: bool) -> bool:
        """Fill a large pattern one hole at a time, until it has had `most_failures` without getting further.

        The edges come first, since they need words of first or last letters only, which soon run out.
        """
        failures, reach, shunned, most = 0.0, 0, list[int](), np.count_nonzero(self.answer != NONE)
        remoteness = np.abs(self._starts + self._ends - self._ends.max(axis=1)[:, None]).max(axis=0)
        order = np.argsort(-remoteness, kind="stable")
        while (is_empty := self.answer == NONE).any():
            if budget.is_spent or failures >= most_failures:
                return False
            nearest = self._nearest(self.sticking_cell if reach else self._starts[:, order[is_empty[order].argmax()]])
            self.answer[nearest[:reach]] = NONE
            deciding = self._hole(nearest[self.answer[nearest] == NONE][: min(max(_HOLE, reach), _WINDOW)])
            self._open_with_rim(deciding, shunned, obscure=not familiar)
            status = self._search(_HOLE_WORK, budget)
            if status != EXHAUSTED:
                self.answer[deciding] = self._window.found[: len(deciding)]
                shunned += self._drop_second_forms()
            if status != FOUND:
                failures += _DEAD_END if status == EXHAUSTED else 1
                reach = max(reach + _REACH_AFTER_PROOF, _HOLE_REACH)
                continue
            reach = 0
            if (filled := np.count_nonzero(self.answer != NONE)) > most:
                failures, most = 0, filled
        return True

    def _hole(self, slots: Any) -> Any:
        """Those of some slots that are joined to the first by the others."""
        crossers = dict(zip(slots.tolist(), self.slots.crosser[slots].tolist(), strict=True))
        joined, left = [int(slots[0])], set(slots[1:].tolist())
        for slot in joined:
            joined += [other for other in crossers[slot] if other in left]
            left.difference_update(crossers[slot])
        return np.array(joined)

    def _open_with_rim(self, deciding: Any, shunned: Sequence[int], *, obscure: bool) -> None:
        """Begin a search of some empty slots, which keeps the empty ones that cross them fillable."""
        around = np.setdiff1d(self.slots.crosser[deciding], [NONE, *deciding])
        self._searched = np.concatenate([deciding, around[self.answer[around] == NONE][:_WINDOW]])
        self._window.conflicts[:] = 1 + _MEMORY * (self._window.conflicts - 1)
        self._open(self._searched, len(deciding), self.answer, 0, obscure=obscure, shunned=shunned)

    def _complete(self, budget: Budget, most_failures: float, *, obscure: bool) -> bool:
        # A word that was dropped as a second form is shunned, or the search would come straight back to it.
        failures, reach, shunned = 0, 0.0, list[int]()
        while (is_empty := self.answer == NONE).any():
            if budget.is_spent or failures >= most_failures:
                return False
            centre = self.sticking_cell if failures else tuple(self._starts[:, is_empty.argmax()])
            nearest = self._nearest(centre)
            self.answer[nearest[: int(reach)]] = NONE
            deciding = nearest[self.answer[nearest] == NONE][:_WINDOW]
            work = _RESTART_WORK * _luby(failures + 1)
            self._open_with_rim(deciding, shunned, obscure=obscure)
            status = self._search(work, budget)
            if status == EXHAUSTED:
                self.is_impossible = not shunned and self._fails_alone(len(deciding), work, budget, obscure=obscure)
                if shunned and reach:
                    shunned, budget.used = [], budget.used + _RESTART_WORK
                if self.is_impossible:
                    return False
                failures, reach = failures + 1, max(reach + _REACH_AFTER_PROOF, _LEAST_REACH)
                continue
            # A hard corner that has been filled is kept, even if the search then stuck in another.
            self.answer[deciding] = self._window.found[: len(deciding)]
            shunned += self._drop_second_forms()
            failures, reach = (0, 0) if status == FOUND else (failures + 1, max(reach + _REACH_GROWTH, _LEAST_REACH))
        return True

    def seat_theme(self, budget: Budget) -> None:
        """Put in the theme's words, the longest first and near the centre, as far as the others can make way."""
        index, lengths = self.index, self.slots.length
        words = self._rng.permutation(np.flatnonzero(index.is_theme))
        sizes = np.searchsorted(index.tables.first_word, words, side="right") - 1
        remoteness = np.hypot(*((self._starts + self._ends - self._ends.max(axis=1)[:, None]) / 2))
        for length, word in sorted(zip(sizes.tolist(), words.tolist(), strict=True), key=lambda pair: -pair[0]):
            slots = np.flatnonzero((lengths == length) & self._is_free & ~index.is_theme[self.answer])
            for slot in slots[np.argsort(remoteness[slots] * self._rng.uniform(0.5, 1.5, len(slots)))]:
                if budget.is_spent or word in self.answer or self._seat(word, slot, budget, _SEATED_AMONG, np.False_):
                    break

    def seat_for_letters(self, word: int, slot: int, budget: Budget) -> bool:
        """Put a word in a slot, unless that costs a word of the theme, or more of the alphabet than it brings."""
        before, forms = self.answer, [word, *self.index.other_forms(np.array([word]))]
        if not self._is_free[slot] or self.index.is_theme[before[slot]] or np.isin(forms, before).any():
            return False
        is_held = self._is_carrier & (self._rng.random(len(before)) < _CHANCE_OF_HOLDING)
        if is_held[slot] or not self._seat(word, slot, budget, _SEATED_FOR_LETTERS, is_held):
            return False
        if len(self.lacking_letters) > len(self._lacking_in(before)):
            self.answer = before
        return self.answer is not before

    def _seat(self, word: int, slot: int, budget: Budget, among: tuple[int, int], is_held: Any) -> bool:
        """Put a word in a slot, and refill the fillers around it. If that fails, nothing changes."""
        before, answer = self.answer, self.answer.copy()
        is_loose = self._is_free & ~self.index.is_theme[answer] & ~is_held
        for position, letter in enumerate(self.index.word(word, self.spans[slot].length).cells):
            other, fixed = self.slots.crosser[slot, position], self.slots.given[slot, position]
            if other != NONE and not is_loose[other]:
                crossing = self.index.word(answer[other], self.spans[other].length)
                fixed = self.index.letter_number(crossing.cells[self.slots.crossed_at[slot, position]])
            if fixed not in (NONE, self.index.letter_number(letter)):
                return False
        answer[slot] = word
        crossers = self.slots.crosser[slot]
        near = np.array(list(dict.fromkeys([*crossers[crossers != NONE], *self._around(slot, among)])))
        self.answer, chosen = answer, near[is_loose[near] & (near != slot)]
        if not len(chosen):
            return True
        self._open(chosen, len(chosen), answer, 0, obscure=False)
        if self._search(_SEAT_WORK, budget) == FOUND and self._take_found(chosen, most_obscure=len(chosen)):
            return True
        self.answer = before
        return False

    def improve(self, budget: Budget) -> bool:
        """Rework the surroundings of light words, and keep the best fill. False if there is nothing more to gain."""
        values = self.index.tables.values
        tops = values[self.index.tables.first_word[self.slots.length]]
        best, most = self.answer.copy(), self._merit
        while (lacking := np.cumsum(np.square(tops - values[self.answer]) * self._is_improvable))[-1]:
            if budget.is_spent:
                self.answer = best
                return True
            if len(obscure := self._obscure_slots) and self._rng.random() < 0.5:
                self._rework(self._around(self._rng.choice(obscure), _CLEARED), math.inf, budget, obscure=False)
            else:
                slot = int(np.searchsorted(lacking, self._rng.integers(lacking[-1]), side="right"))
                chosen = self._around(slot, _REWORKED)
                tolerance = _HEAT * TOP_VALUE * (1 - budget.used / budget.work) * self._rng.exponential()
                self._rework(chosen, tolerance, budget, obscure=bool(np.isin(chosen, obscure).any()))
            if (total := self._merit) >= most:
                best, most = self.answer.copy(), total
        return False

    def exchange(self, slot: int, least_worth: int) -> bool:
        """Put another familiar word in a slot, and change few others, unless `worth` would fall too low."""
        if not self._is_free[slot]:
            return False
        answer, index, window, run = self.answer, self.index, self._window, self._run
        tables, linked = self._familiar_tables, self._linked(slot)
        values, run["noise"], found = tables.values[answer], _EXCHANGE_NOISE, None
        leeway = int(values.sum()) - least_worth
        for size in _EXCHANGED[int(self._rng.random() * _FIRST_EXCHANGES) :]:
            chosen = window.slot[: len(linked[:size])] = linked[:size]
            run["slots"] = run["deciding"] = len(chosen)
            run["floor"], run["work"] = max(values[chosen].sum() - leeway, 0), 0
            open_window(tables, self.slots, window, answer, int(answer[slot]))
            if search_window(tables, self.slots, window, _EXCHANGE_WORK) == FOUND:
                found = answer.copy()
                found[chosen] = window.found[: len(chosen)]
                break
        run["noise"] = _NOISE
        if found is None or not set(index.other_forms(found[chosen]).tolist()).isdisjoint(found.tolist()):
            return False
        if self._loses_theme(found[chosen], answer[chosen]) or self._loses_letters(chosen, found[chosen]):
            return False
        self.answer = found
        return True

    def bring_in(self, letter: str, slot: int) -> None:
        """Try to change the words around a slot, so as to put `letter` into it."""
        if not self._is_free[slot]:
            return
        given, position = self.slots.given[slot], self._likely_position(slot, letter)
        before = given[position]
        if before == NONE:
            given[position] = self.index.letter_number(letter)
        chosen = self._around(slot, _REWORKED)
        self._letter_tries[letter] += 1
        obscure = self._letter_tries[letter] > _LETTER_TRIES
        self._open(chosen, len(chosen), self.answer, 0, barred=self.answer[slot], obscure=obscure)
        if self._search(_REWORK_WORK, Budget(_REWORK_WORK)) == FOUND:
            self._take_found(chosen, most_obscure=len(chosen), at_any_cost=obscure)
        given[position] = before

    @cached_property
    def _familiar_tables(self) -> WordTables:
        """The familiar words, and the obscure ones that the fill has when this is first read."""
        return self.index.offering(obscure=False, allowed=self.answer, barred=self.answer[:0])

    def _linked(self, slot: int) -> Any:
        """A slot, and then others that each cross an earlier one. A few such orders are drawn for each slot."""
        key = slot, int(self._rng.random() * _LINKINGS)
        if key not in self._links:
            linked = [slot]
            for each in linked:
                crossers = self._rng.permutation(self.slots.crosser[each]).tolist()
                linked += [
                    other for other in crossers if other != NONE and self._is_free[other] and other not in linked
                ]
                if len(linked) >= _EXCHANGED[-1]:
                    break
            self._links[key] = np.array(linked)
        return self._links[key]

    @property
    def _obscure_slots(self) -> Any:
        return np.flatnonzero(self.index.is_obscure[self.answer] & self._is_free)

    @property
    def _merit(self) -> tuple[int, int, int]:
        return int(self.index.is_theme[self.answer].sum()), -len(self._obscure_slots), self.worth

    def _likely_position(self, slot: int, letter: str) -> int:
        """A random position in a slot, but seldom one where few words have the `letter`."""
        length = self.spans[slot].length
        odds = self.index.count_having(letter, length) + 0.1
        for position, other in enumerate(self.slots.crosser[slot, :length]):
            if other != NONE:
                counts = self.index.count_having(letter, self.spans[other].length)
                odds[position] *= (counts[self.slots.crossed_at[slot, position]] + 0.1) / (counts.max() + 0.1)
        return int(self._rng.choice(length, p=odds / odds.sum()))

    def _rework(self, chosen: Any, tolerance: float, budget: Budget, *, obscure: bool) -> None:
        """Put another word in the first of some slots, and refill the rest, unless that loses more than `tolerance`."""
        is_carrier = self._is_carrier
        chosen = np.append(chosen[0], chosen[1:][~is_carrier[chosen[1:]]])
        # The heavy words with a rare letter are few, and the handiest of them would oust those that were drawn.
        shunned = self.index.with_rare_letters if self.alphabet and not is_carrier[chosen[0]] else ()
        floor = int(max(self.index.tables.values[self.answer[chosen]].sum() - tolerance, 0))
        self._open(chosen, len(chosen), self.answer, floor, self.answer[chosen[0]], obscure=obscure, shunned=shunned)
        end = budget.used + _REWORK_WORK
        while self._search(end - budget.used, budget) == FOUND:
            self._take_found(chosen, most_obscure=self.index.is_obscure[self.answer[chosen]].sum())

    def _loses_theme(self, new: Any, old: Any) -> bool:
        """Whether some words have fewer of the theme's than those that they would replace, or shorter ones."""
        if not self.index.has_theme:
            return False
        theme = [words[self.index.is_theme[words]] for words in (new, old)]
        gained, lost = (np.searchsorted(self.index.tables.first_word, words, side="right") for words in theme)
        return len(gained) < len(lost) or bool(gained.sum() < lost.sum())

    def _lacking_in(self, answer: Any) -> list[int]:
        present = int(np.bitwise_or.reduce(self.index.letter_sets[answer])) if self.alphabet else 0
        return [letter for letter in self.alphabet if not present >> letter & 1]

    def _loses_letters(self, chosen: Any, new: Any) -> bool:
        if not self.alphabet:
            return False
        changed = self.answer.copy()
        changed[chosen] = new
        return len(self._lacking_in(changed)) > len(self.lacking_letters)

    @property
    def _is_improvable(self) -> Any:
        """A fair word with a rare letter stays, or every fill would end with the same few heavy ones."""
        if not self.alphabet:
            return self._is_free
        return self._is_free & ~(self._is_carrier & (2 * self.index.tables.values[self.answer] >= TOP_VALUE))

    @property
    def _is_carrier(self) -> Any:
        """Which slots stay as they are while others are refilled: one for each letter that few words have."""
        is_carrier = np.zeros(len(self.spans), bool)
        if self.alphabet:
            holds = self.index.letter_sets[self.answer, None] >> np.array(self.alphabet) & 1
            is_carrier[holds.argmax(axis=0)[np.isin(holds.sum(axis=0), (1, 2))]] = True
        return is_carrier

    def _take_found(self, chosen: Any, most_obscure: int, *, at_any_cost: bool = False) -> bool:
        """Take the window's words, unless two are forms of one word or the theme or the alphabet loses."""
        found, index = self._window.found[: len(chosen)], self.index
        if not at_any_cost and (self._loses_theme(found, self.answer[chosen]) or self._loses_letters(chosen, found)):
            return False
        if index.is_obscure[found].sum() <= most_obscure and set(found.tolist()).isdisjoint(index.other_forms(found)):
            self.answer[chosen] = found
            return True
        return False

    def _drop_second_forms(self) -> list[int]:
        """Empty slots until no two words are forms of one, and give the words that they had."""
        dropped: list[int] = []
        while True:
            others = self.index.other_forms(self.answer[self.answer != NONE])
            if not len(clashing := np.flatnonzero(np.isin(self.answer, others) & self._is_free)):
                return dropped
            slot = self._rng.choice(clashing)
            dropped.append(self.answer[slot])
            self.answer[slot] = NONE

    def _around(self, slot: int, sizes: tuple[int, int]) -> Any:
        """A slot, and a random number of those near some point on it."""
        share = self._rng.random()
        nearest = self._nearest(self._starts[:, slot] * share + self._ends[:, slot] * (1 - share))
        return np.append(slot, nearest[nearest != slot][: self._rng.integers(*sizes)])

    def _drop_disagreeing(self) -> None:
        """Empty the slots whose words do not have the given letters."""
        for slot, position in np.argwhere(self.slots.given != NONE):
            length, word = self.spans[slot].length, self.answer[slot]
            if position < length and word != NONE:
                letter = self.index.word(word, length).cells[position]
                if self.index.letter_number(letter) != self.slots.given[slot, position]:
                    self.answer[slot] = NONE

    def _fails_alone(self, deciding: int, work: int, budget: Budget, *, obscure: bool) -> bool:
        """Whether the window that has just failed has no fill even when the rest of the pattern is empty."""
        if (self.answer == self._given_words).all():
            return True
        self._open(self._searched, deciding, self._given_words, 0, obscure=obscure)
        return self._search(min(work, _RESTART_WORK), budget) == EXHAUSTED

    def _nearest(self, centre: Iterable[float]) -> Any:
        """The slots that are not given in full, roughly by their distance from a point."""
        point = np.array(centre)[:, None]
        gaps = np.maximum(np.maximum(self._starts - point, point - self._ends), 0)
        order = np.argsort(np.sqrt(np.square(gaps).sum(axis=0)) + self._rng.random(len(self.spans)))
        return order[self._is_free[order]]

    def _is_inside(self, slots: Any) -> Any:
        return np.arange(self.slots.cell.shape[1]) < self.slots.length[slots, None]

    def _open(
        self,
        slots: Any,
        deciding: int,
        answer: Any,
        floor: int,
        barred: int = NONE,
        *,
        obscure: bool,
        shunned: Sequence[int] = (),
    ) -> None:
        """Begin a search of some slots. Even without `obscure`, such a word that one of them has may stay."""
        outside, inside = np.delete(answer, slots), answer[slots]
        others = np.append(self.index.other_forms(outside[outside != NONE]), np.array(shunned, np.int64))
        tables = self.index.offering(obscure=obscure, allowed=inside[inside != NONE], barred=others)
        self._window.slot[: len(slots)] = slots
        self._run["slots"], self._run["deciding"], self._run["floor"] = len(slots), deciding, floor
        self._run["work"] = _OPENING_WORK + 10 * len(self.spans)
        open_window(tables, self.slots, self._window, answer, int(barred))

    def _search(self, work: float, budget: Budget) -> int:
        status, end = PAUSED, budget.used + work
        while status == PAUSED and budget.used < end and not budget.is_spent:
            until = math.ceil(min(end - budget.used, _SLICE_WORK))
            status = search_window(self.index.tables, self.slots, self._window, until)
            budget.used += int(self._run["work"])
            self._run["work"] = 0
        return status


def warm_up(index: FillIndex) -> None:
    """Compile or load the kernels, so that a time limit need not pay for it."""
    slots, window = slot_tables([Span(1, 0, 0, 2)], 2, {}, index), _blank_window(index, 1, 2, 2)
    open_window(index.tables, slots, window, np.full(1, NONE), NONE)
    search_window(index.tables, slots, window, 0)


def _luby(restart: int) -> int:
    """1, 1, 2, 1, 1, 2, 4 and so on: mostly short runs, but in the end one that is long enough for any proof."""
    while restart & (restart + 1):
        restart -= (1 << restart.bit_length() - 1) - 1
    return (restart + 1) // 2


def _blank_window(index: FillIndex, slots: int, longest: int, cells: int) -> Window:
    def whole(*shape: int) -> Any:
        return np.zeros(shape, np.int64)

    tables, rows = index.tables, min(slots, 2 * _WINDOW)
    chunks, run = int(np.diff(tables.first_word).max()) // 64, np.zeros(1, RUN)
    run["bits_at"] = OFFERS + longest
    columns = OFFERS + longest + chunks
    return Window(
        run=run,
        slot=whole(rows),
        place=whole(slots),
        length=whole(rows),
        crosser=whole(rows, longest),
        live=whole(rows, columns),
        chunks=whole(rows, chunks),
        residue=np.zeros((rows, longest, tables.kind_count), np.int32),
        trail=np.empty((_TRAIL + 16 * (rows + longest) * columns, 3), np.int64),
        decisions=whole(rows * (longest + 1), 4),
        queue=whole(rows),
        is_queued=np.zeros(rows, bool),
        unused=tables.listed.copy(),
        promise=np.zeros((longest, tables.kind_count)),
        conflicts=np.ones(cells),
        found=whole(rows),
    )
