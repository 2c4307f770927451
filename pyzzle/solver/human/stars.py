"""The stars of a puzzle, from how far a person has to look ahead and how many places there are to go on.

A *step* writes in every word that is alone in its slot or has only one slot left. Where there is none, each *round*
of looking removes, in all slots at once, the words that no candidate of a crossing slot agrees with. The *look-ahead*
of a step is the number of rounds that it needs. The search has a compiled copy of this measure, in `kernels/stars.py`.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.levels import FEW_PLACES, MOST_STARS, is_near_the_end
from pyzzle.core.word import Position, Word
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.problem import Crossing, FillingProblem

# The candidates of two crossing slots, and the words of each that agree with some candidate of the other.
_Look = tuple[int, int, int, int]


class Stage(NamedTuple):
    """One step: the stars that it calls for, and the slots that were open before it."""

    stars: int
    open_slots: Collection[int]


def count_stars(board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> int:
    """From 1 to 5. A puzzle with several solutions gets 5 too, since looking cannot finish it either."""
    problem, known = posed(board, spare, givens)
    steps = stages(problem, problem.numbered(known), only_hardest=True)
    return max((stage.stars for stage in steps), default=1)


def stages(problem: FillingProblem, answer: Sequence[int], *, only_hardest: bool = False) -> Iterator[Stage]:
    """The steps of a solve. If looking is not enough, the last one has five stars.

    With `only_hardest`, steps after the first one of four stars may get too few. All that is then left to learn is
    whether looking finishes the grid, so what it rules out is kept from step to step, which is far quicker.
    """
    fitting, links = dict(enumerate(problem.candidates)), _links(problem)
    looks: dict[Crossing, _Look] = {}
    keeps_marks = False
    while fitting:
        options = fitting
        for rounds in count():  # noqa: B007 - the count is read after the loop
            if sure := _sure(problem, options, answer):
                break
            before, options = options, _looked_ahead(problem, options, looks)
            if options == before:
                yield Stage(MOST_STARS, list(fitting))
                return
        is_narrow = len(sure) <= FEW_PLACES and not is_near_the_end(len(fitting), len(answer))
        yield Stage(2 + min(rounds, 2) if rounds else 1 + is_narrow, list(fitting))
        if keeps_marks := keeps_marks or (only_hardest and rounds >= 2):
            fitting = options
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
