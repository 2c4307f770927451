"""Solving as a person does: each word is placed by the weakest reasoning that places any.

A `Fact` is one conclusion with its premises, a `WorkingGrid` applies the rules, and a `Reasoner` runs one solve.
A *case* is a word that is supposed in a slot, in order to rule it out by the contradiction (*dead end*) that follows.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, islice
from typing import Literal, NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.levels import Level
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError, quoted
from pyzzle.solver.exact.budget import OutOfBudgetError, StepBudget
from pyzzle.solver.exact.checking import in_reading_order, posed
from pyzzle.solver.exact.fillings import other_filling
from pyzzle.solver.exact.problem import FillingProblem, members

Rule = Literal["only word", "only slot", "supposed", "searched", "crossing", "slot left empty", "word left over"]
# A slot's losses say why it lost words, newest first. They are a linked list so that a case need not copy them.
Losses = tuple[int, "Fact", "Losses"] | None
# A premise says that a slot cannot take some words, and holds the slot's losses at the time.
Premise = tuple[int, int, Losses]

DEAD_ENDS = ("slot left empty", "word left over")
_serials = count()


@dataclass(eq=False, slots=True)
class Fact:
    """That `words` (a set) go in `slot` or, for a crossing or a dead end, cannot go there.

    A crossing has `link`: its offset in this slot, the other slot, and its offset there.
    A dead end has the `case` that it refutes, and `stuck`: the slot left empty or the word left over.
    """

    rule: Rule
    slot: int
    words: int
    premises: Sequence[Premise] = ()
    link: tuple[int, int, int] = (0, 0, 0)
    case: "Fact | None" = None
    stuck: int = 0
    stuck_slot: int = 0
    serial: int = field(default_factory=_serials.__next__)


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact in a proof, cut down to the words that matter. It is `recalled` if an earlier proof showed it."""

    fact: Fact
    words: int
    recalled: bool


def proof(move: Fact, problem: FillingProblem, fitting: Sequence[int], shown: dict[Fact, int]) -> list[Reason]:
    """The facts that a move needs, oldest first, leaving out what the written letters make plain.

    `fitting` holds the unused words that match each slot's letters; `shown` collects what has been proved.
    """
    needed = {move: move.words}
    # The newest fact goes first, so that all that is asked of a fact is known before its own premises are traced.
    pending = [(-move.serial, move)]
    reasons = []

    def need(fact: Fact, words: int) -> None:
        if fact not in needed:
            heappush(pending, (-fact.serial, fact))
        needed[fact] = needed.get(fact, 0) | words

    while pending:
        _, fact = heappop(pending)
        words = needed[fact] if fact.rule == "crossing" else fact.words
        recalled = not words & ~shown.get(fact, 0)
        reasons.append(Reason(fact, words, recalled))
        if recalled:
            continue
        shown[fact] = shown.get(fact, 0) | words
        if fact.case:
            need(fact.case, fact.case.words)
        for slot, excluded, losses in _premises(fact, words, problem):
            excluded &= fitting[slot]
            while excluded and losses:
                lost, cause, losses = losses
                if lost & excluded:
                    need(cause, lost & excluded)
                    excluded &= ~lost
    # What held only within a case cannot be recalled outside this proof.
    depth = 0
    for reason in reasons:
        depth += not reason.recalled and reason.fact.rule in DEAD_ENDS
        if depth and not (depth == 1 and reason.fact.rule in DEAD_ENDS):
            shown.pop(reason.fact, None)
        depth -= reason.fact.rule == "supposed"
    return reasons[:0:-1]


def merged(reasons: Sequence[Reason]) -> list[Reason]:
    """The same argument in fewer parts: what is recalled comes first, and looks at one crossing are joined."""
    recalled: dict[int, Reason] = {}
    new: dict[Fact, Reason] = {}
    # For each slot and offset, an elimination that nothing has used yet, and so can wait for the next.
    waiting: defaultdict[int, dict[int, Fact]] = defaultdict(dict)
    for reason in reasons:
        fact, words = reason.fact, reason.words
        if reason.recalled:
            recalled[fact.slot] = Reason(fact, words | recalled.get(fact.slot, reason).words, True)
            continue
        if fact.rule == "crossing":
            offset, other, _ = fact.link
            waiting.pop(other, None)
            if offset in waiting[fact.slot]:
                words |= new.pop(waiting[fact.slot][offset]).words
            waiting[fact.slot][offset] = fact
        else:
            waiting.clear()
        new[fact] = Reason(fact, words, False)
    return [*recalled.values(), *new.values()]


def crossing_letters(fact: Fact, words: int, problem: FillingProblem) -> list[str]:
    """The letters that some words would put in the crossing of a fact."""
    listed = problem.group_of[fact.slot].words
    return sorted({listed[word][fact.link[0]] for word in members(words)})


def _premises(fact: Fact, words: int, problem: FillingProblem) -> Iterator[Premise]:
    if fact.rule != "crossing":
        yield from fact.premises
        return
    other, _, losses = fact.premises[0]
    having = problem.having(other, fact.link[2])
    yield other, sum(having.get(letter, 0) for letter in crossing_letters(fact, words, problem)), losses


class Find(NamedTuple):
    """A forced move or a dead end that has been noticed. `word` is a set of one word, or empty."""

    rule: Rule
    slot: int
    word: int


class WorkingGrid:
    """For each slot, the unused words `fitting` its written letters, and the `candidates` not yet ruled out.

    It does not know the answer. `changed` holds the slots that lost candidates since the last `eliminate`.
    """

    def __init__(self, problem: FillingProblem) -> None:
        self.problem = problem
        self.fitting = list(problem.candidates)
        self.candidates = list(problem.candidates)
        self.losses: list[Losses] = [None] * len(problem.slots)
        self.open = {group: dict.fromkeys(group.slots) for group in problem.groups}
        self.unused = {group: group.everything for group in problem.groups}
        self.changed = dict.fromkeys(range(len(problem.slots)))
        self.links: list[list[tuple[int, int, int]]] = [[] for _ in problem.slots]
        for first, first_offset, second, second_offset in problem.crossings:
            self.links[first].append((first_offset, second, second_offset))
            self.links[second].append((second_offset, first, first_offset))

    def branch(self) -> "WorkingGrid":
        """A copy to try a case on."""
        other = copy(self)
        other.fitting, other.candidates, other.losses = self.fitting[:], self.candidates[:], self.losses[:]
        other.open = {group: dict(slots) for group, slots in self.open.items()}
        other.unused, other.changed = dict(self.unused), dict(self.changed)
        return other

    def open_slots(self) -> list[int]:
        """The slots with no word yet."""
        return [slot for slots in self.open.values() for slot in slots]

    def is_open(self, slot: int) -> bool:
        """Whether a slot has no word yet."""
        return slot in self.open[self.problem.group_of[slot]]

    def finds(self, options: Sequence[int]) -> list[Find]:
        """The moves that `options` (`fitting` or `candidates`) force, or else one dead end."""
        only_words, only_slots = [], []
        for group, slots in self.open.items():
            once = twice = 0
            for slot in slots:
                words = options[slot]
                if not words & (words - 1):
                    if not words:
                        return [Find("slot left empty", slot, 0)]
                    only_words.append(Find("only word", slot, words))
                twice |= once & words
                once |= words
            # With a spare word of this length, no particular word has to go anywhere.
            if len(group.words) > len(group.slots):
                continue
            if homeless := self.unused[group] & ~once:
                return [Find("word left over", group.slots[0], homeless & -homeless)]
            if alone := once & ~twice:
                only_slots += [
                    Find("only slot", slot, 1 << word) for slot in slots for word in members(options[slot] & alone)
                ]
        return only_words or only_slots

    def premises(self, find: Find) -> list[Premise]:
        """What must have been ruled out for a find to hold."""
        rule, slot, word = find
        if rule in ("only word", "slot left empty"):
            return [(slot, ~word, self.losses[slot])]
        rivals = self.problem.group_of[slot].slots
        return [(s, word, self.losses[s]) for s in rivals if s != slot or rule == "word left over"]

    def place(self, move: Fact) -> None:
        """Write a word in its slot and strike it off the list."""
        slot, word = move.slot, move.words
        group = self.problem.group_of[slot]
        del self.open[group][slot]
        self.unused[group] ^= word
        self._write(slot, word, move)
        fitting, others = self.fitting, ~word
        for rival in self.open[group]:
            if fitting[rival] & word:
                self._write(rival, others, move)
        cells = group.words[word.bit_length() - 1]
        for offset, other, other_offset in self.links[slot]:
            self._write(other, self.problem.having(other, other_offset).get(cells[offset], 0), move)

    def give(self, slot: int, offset: int, letter: str) -> None:
        """Add a given letter to one slot."""
        words = self.problem.having(slot, offset)[letter]
        self.fitting[slot] &= words
        self.candidates[slot] &= words
        self.changed[slot] = None

    def strike(self, slot: int, words: int, cause: Fact) -> None:
        """Rule out some words for a slot."""
        if lost := self.candidates[slot] & words:
            self.candidates[slot] ^= lost
            self.losses[slot] = lost, cause, self.losses[slot]
            self.changed[slot] = None

    def eliminate(self, budget: StepBudget | None = None) -> bool:
        """Look once over the crossings of the slots that changed. True if any word was ruled out.

        Every look uses the candidates from before the round, so the shortest arguments are found first.
        """
        changed, self.changed = self.changed, {}
        if budget:
            budget.spend(len(changed) * 4)
        before = [(slot, self.candidates[slot], self.losses[slot]) for slot in changed if self.is_open(slot)]
        having = self.problem.having
        for slot, words, losses in before:
            for offset, other, other_offset in self.links[slot]:
                if not self.is_open(other):
                    continue
                ours, theirs = having(slot, offset), self.candidates[other]
                lost = 0
                for letter, with_letter in having(other, other_offset).items():
                    if with_letter & theirs and not ours.get(letter, 0) & words:
                        lost |= with_letter & theirs
                if lost:
                    link = other_offset, slot, offset
                    self.strike(other, lost, Fact("crossing", other, lost, [(slot, 0, losses)], link))
        return bool(self.changed)

    def advance(self, *, crossings: bool, budget: StepBudget | None = None) -> Find | None:
        """Make every forced move, with or without elimination across crossings. Returns a dead end, if any."""
        while True:
            if budget:
                budget.spend(sum(map(len, self.open.values())))
            finds = self.finds(self.candidates)
            if not finds and not (crossings and self.eliminate(budget)):
                return None
            for find in finds:
                if find.rule in ("slot left empty", "word left over"):
                    return find
                # In a false case, one forced move may undo another; the next look then finds the dead end.
                if self.is_open(find.slot) and self.candidates[find.slot] & find.word:
                    if budget:
                        budget.spend(len(self.open[self.problem.group_of[find.slot]]))
                    self.place(Fact(*find, self.premises(find) if budget else ()))

    def _write(self, slot: int, words: int, move: Fact) -> None:
        self.fitting[slot] &= words
        self.strike(slot, ~words, move)


CASE_BUDGET = 400_000
_PLAIN_CASES_TRIED = 30
_DEEPEST_CASE = 20


class Deduction(NamedTuple):
    """A placed word, and the eliminations and cases that it needs."""

    move: Fact
    level: Level
    reasons: Sequence[Reason] = ()


class Reasoner:
    """One solve of a board. Slots are numbered in reading order, as `placements` is."""

    def __init__(self, board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> None:
        self.problem, self._answer = posed(board, spare, givens, sort_words=True)
        self.placements = in_reading_order(board)
        self.words = {word.cells: word for word in (*spare, *(p.word for p in self.placements))}
        self.grid = WorkingGrid(self.problem)
        self._right = [1 << number for number in self.problem.numbered(self._answer)]
        self._budget = StepBudget(CASE_BUDGET)
        self._proven_unique = False

    def write_in(self, solved: Collection[Cells]) -> None:
        """Start from words that the player has placed correctly."""
        slots = {cells: slot for slot, cells in enumerate(self._answer)}
        for cells in dict.fromkeys(solved):
            if cells not in slots:
                raise PyzzleError(f"{quoted(''.join(cells))} is not in the grid, so it cannot be among the solved.")
            self.grid.place(Fact("supposed", slots[cells], self._right[slots[cells]]))

    def deductions(self) -> Iterator[Deduction]:
        """One deduction for each open slot. While one is being looked at, its word is not yet in `grid`."""
        grid = self.grid
        shown: dict[Fact, int] = {}
        while any(grid.open.values()):
            if finds := grid.finds(grid.fitting):
                for find in finds:
                    move = Fact(*find)
                    yield Deduction(move, "easy")
                    grid.place(move)
                continue
            move = self._harder_move()
            reasons = proof(move, self.problem, grid.fitting, shown)
            hard = move.rule == "searched" or any(reason.fact.rule in DEAD_ENDS for reason in reasons)
            yield Deduction(move, "hard" if hard else "medium", merged(reasons))
            grid.place(move)

    def _harder_move(self) -> Fact:
        grid = self.grid
        while not (finds := grid.finds(grid.candidates)):
            if grid.eliminate():
                continue
            self._require_unique()
            try:
                self._rule_out_a_case()
            except OutOfBudgetError:
                # The proof of uniqueness stands in for an argument too long to follow.
                slot = _tightest_first(grid)[0]
                return Fact("searched", slot, self._right[slot])
        # Of the first few moves on offer, take the one with the shortest argument.
        moves = [Fact(*find, grid.premises(find)) for find in finds[:8]]
        return min(moves, key=lambda move: len(proof(move, self.problem, grid.fitting, {})))

    def _rule_out_a_case(self) -> None:
        grid = self.grid
        self._budget.spend(1)
        # The answer only spares us the cases that cannot fail. No conclusion rests on it.
        wrong = (
            (slot, 1 << word)
            for slot in _tightest_first(grid)
            for word in members(grid.candidates[slot] & ~self._right[slot])
        )
        cases = list(islice(wrong, _PLAIN_CASES_TRIED))
        for slot, word, depth in [*((*case, 0) for case in cases), (*cases[0], _DEEPEST_CASE)]:
            if dead_end := self._refute(grid, slot, word, depth):
                grid.strike(slot, word, dead_end)
                return
        self._budget.left = 0
        raise OutOfBudgetError

    def _refute(self, grid: WorkingGrid, slot: int, word: int, depth: int) -> Fact | None:
        """The dead end that a word in a slot leads to, with at most `depth` cases inside one another."""
        trial, case = grid.branch(), Fact("supposed", slot, word)
        trial.place(case)
        while not (stuck := trial.advance(crossings=True, budget=self._budget)):
            if not depth:
                return None
            inner_slot = _tightest_first(trial)[0]
            inner_word = trial.candidates[inner_slot] & -trial.candidates[inner_slot]
            if not (dead_end := self._refute(trial, inner_slot, inner_word, depth - 1)):
                return None
            trial.strike(inner_slot, inner_word, dead_end)
        return Fact(stuck.rule, slot, word, trial.premises(stuck), case=case, stuck=stuck.word, stuck_slot=stuck.slot)

    def _require_unique(self) -> None:
        # Easy and medium rules prove uniqueness as they go, so only a puzzle that defeats them is searched.
        if self._proven_unique:
            return
        rest = self.problem.with_candidates(self.grid.candidates)
        try:
            other = other_filling(rest, self._answer, StepBudget())
        except OutOfBudgetError:
            raise PyzzleError(
                "The puzzle may have more than one solution: the search could not decide. Call make_unique() first."
            ) from None
        if other is not None:
            raise PyzzleError(
                "The puzzle has more than one solution, so reasoning cannot finish it. Call make_unique() first."
            )
        self._proven_unique = True


def _tightest_first(grid: WorkingGrid) -> list[int]:
    return sorted(grid.open_slots(), key=lambda slot: grid.candidates[slot].bit_count())
