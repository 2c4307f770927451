"""A person's whole solve of a puzzle, step by step, and the stars that it earns.

A *step* writes in every word that is sure. At a stall, each *round* of looking removes, in all slots at once, the words
that no candidate of a crossing slot agrees with. That step writes only the sure word that crosses the most open slots.
The search has a compiled copy of this, in `kernels/star_meter.py`.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.levels import (
    DEEPEST_LOOK,
    MOST_STARS,
    fair_rounds,
    least_work,
    most_stars,
    shortfall,
    step_work,
)
from pyzzle.core.word import Placement, Position, Word
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.problem import Crossing, FillingProblem

# The candidates of two crossing slots, and the words of each that agree with some candidate of the other.
_Look = tuple[int, int, int, int]


class Stage(NamedTuple):
    """One step: the slots that were open before it, its rounds of looking, and the slots that were then sure."""

    open_slots: Collection[int]
    rounds: int
    sure: Sequence[int]

    @property
    def work(self) -> float:
        """The slots that were examined."""
        return step_work(len(self.open_slots), self.rounds, len(self.sure))


class Solve(NamedTuple):
    """All the steps from the empty grid to the full one, which has so many `words`."""

    words: int
    stages: Sequence[Stage]

    @property
    def work(self) -> float:
        """The slots examined for each word."""
        return sum(stage.work for stage in self.stages) / max(self.words, 1)

    @property
    def stalls(self) -> int:
        """The times that no word is sure, so that the solver has to look ahead."""
        return sum(stage.rounds > 0 for stage in self.stages)

    @property
    def rounds(self) -> int:
        """The deepest look that a stall needs."""
        return max((stage.rounds for stage in self.stages), default=0)

    @property
    def choice(self) -> float:
        """The words that are sure at an average step, without looking ahead."""
        return sum(len(stage.sure) for stage in self.stages if not stage.rounds) / max(len(self.stages), 1)

    @property
    def free_starts(self) -> int:
        """The words that are sure on the empty grid."""
        return len(self.stages[0].sure) if self.stages and not self.stages[0].rounds else 0

    @property
    def stars(self) -> int:
        """From 1 to 5."""
        work, stars = self.work, range(2, most_stars(self.words, self.stalls) + 1)
        return 1 + sum(work >= least_work(each, self.words) for each in stars)

    def shortfall(self, least: int, most: int) -> float:
        """0 if it is fair and well within `least` to `most` stars, and more the further it is from that."""
        unfair = sum(stage.rounds > fair_rounds(most) for stage in self.stages)
        return shortfall(least, most, self.words, self.work, self.stalls, unfair, self.free_starts)


def solve_of(board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> Solve:
    """How a person solves the board. If it has several solutions, the guess between them is a deep stall."""
    problem, known = posed(board, spare, givens)
    return Solve(len(known), list(stages(problem, problem.numbered(known))))


def count_stars(board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> int:
    """From 1 to 5. A large grid is solved only until it has earned them all."""
    problem, known = posed(board, spare, givens)
    solve = Solve(len(known), steps := list[Stage]())
    for stage in stages(problem, problem.numbered(known)):
        steps.append(stage)
        if stage.rounds and solve.stars == MOST_STARS:
            break
    return solve.stars


def central_word(board: Board) -> Placement:
    """The word whose middle is nearest the centre of the grid. Of several, it is the first from the top left."""

    def rank(placement: Placement) -> tuple[int, ...]:
        ori, i, j, length = placement.span
        down, across = 2 * i + (1 - ori) * (length - 1), 2 * j + ori * (length - 1)
        return (down - board.height + 1) ** 2 + (across - board.width + 1) ** 2, i, j, ori

    return min(board.placements, key=rank)


def stages(problem: FillingProblem, answer: Sequence[int]) -> Iterator[Stage]:
    """The steps of a solve. Where looking settles nothing, the slot with the fewest candidates is tried."""
    fitting, links = dict(enumerate(problem.candidates)), _links(problem)
    looks: list[dict[Crossing, _Look]] = [{} for _ in range(DEEPEST_LOOK)]
    while fitting:
        options, rounds = fitting, 0
        while not (sure := _sure(problem, options, answer)) and rounds < DEEPEST_LOOK:
            before, options = options, _looked_ahead(problem, options, looks[rounds])
            rounds = DEEPEST_LOOK if options == before else rounds + 1
        sure = sure or [min((words.bit_count(), slot) for slot, words in options.items())[1]]
        yield Stage(list(fitting), rounds, sure)
        if rounds:
            sure = [max(sorted(sure), key=lambda slot: sum(other in fitting for _, other, _ in links[slot]))]
        for slot in sure:
            del fitting[slot]
        for slot in sure:
            group = problem.group_of[slot]
            for offset, other, other_offset in links[slot]:
                if other in fitting:
                    fitting[other] &= problem.having(other, other_offset)[group.words[answer[slot]][offset]]
        for group in {problem.group_of[slot] for slot in sure}:
            unused = ~sum(1 << answer[slot] for slot in sure if problem.group_of[slot] is group)
            fitting.update({slot: fitting[slot] & unused for slot in group.slots if slot in fitting})


def _links(problem: FillingProblem) -> list[list[tuple[int, int, int]]]:
    links: list[list[tuple[int, int, int]]] = [[] for _ in problem.slots]
    for first, first_offset, second, second_offset in problem.crossings:
        links[first].append((first_offset, second, second_offset))
        links[second].append((second_offset, first, first_offset))
    return links


def _sure(problem: FillingProblem, options: dict[int, int], answer: Sequence[int]) -> list[int]:
    sure = []
    for group in problem.groups:
        slots = [slot for slot in group.slots if slot in options]
        once = twice = 0
        for slot in slots:
            twice |= once & options[slot]
            once |= options[slot]
        # With a spare word of this length, no particular word has to go anywhere.
        alone = once & ~twice if len(group.words) == len(group.slots) else 0
        sure += [slot for slot in slots if options[slot] == 1 << answer[slot] or alone >> answer[slot] & 1]
    return sure


def _looked_ahead(problem: FillingProblem, before: dict[int, int], looks: dict[Crossing, _Look]) -> dict[int, int]:
    """The options after one round. `looks` remembers the last look at each crossing, since most do not change."""
    options = dict(before)
    for crossing in problem.crossings:
        first, first_offset, second, second_offset = crossing
        if first in before and second in before:
            our_words, their_words, look = before[first], before[second], looks.get(crossing)
            if look is None or look[0] != our_words or look[1] != their_words:
                theirs, for_first, for_second = problem.having(second, second_offset), 0, 0
                for letter, ours in problem.having(first, first_offset).items():
                    if ours & our_words and theirs.get(letter, 0) & their_words:
                        for_first, for_second = for_first | ours, for_second | theirs[letter]
                look = looks[crossing] = our_words, their_words, for_first, for_second
            options[first] &= look[2]
            options[second] &= look[3]
    return options
