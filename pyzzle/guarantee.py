"""The priority of `generate` and `fit`: what they return has exactly one solution."""

from collections.abc import Callable, Iterable

from pyzzle.core.board import Board
from pyzzle.core.history import net_change
from pyzzle.errors import warn
from pyzzle.making.finishing import RequirementError, Requirements, finish
from pyzzle.puzzle import Puzzle
from pyzzle.search.optimizers.plateau import descend
from pyzzle.search.problem import SearchProblem
from pyzzle.solver.aids.keyword import lacking_letters
from pyzzle.solver.exact.checking import check
from pyzzle.words.dictionary import words_in

_MOST_WORDS_TO_VARY = 150  # Larger grids are never unique as they stand.
_LOOKS = 80
_LOOK_BUDGET = 20_000
_LOOKS_FOR_A_LEVEL = 25

Attempt = tuple[Puzzle, SearchProblem]


def delivered(attempts: Iterable[Attempt], requirements: Requirements) -> Puzzle:
    """The first of the searched puzzles that can be finished as wished."""
    refusals: list[RequirementError] = []
    puzzle = None
    try:
        for puzzle, problem in attempts:
            if puzzle._interrupted:
                break
            try:
                _finish_or_vary(puzzle, problem, requirements)
                return puzzle
            except RequirementError as refusal:
                refusals.append(refusal)
    except KeyboardInterrupt:
        if puzzle is None:
            raise
        puzzle._interrupted = True
    if puzzle is None or not puzzle._interrupted:
        raise refusals[0]
    lacking = "" if requirements == Requirements() else ", and it has no givens, keyword or leftover"
    warn(f"After the interruption, the puzzle may have several solutions{lacking}. Check it, or call make_unique().")
    return puzzle


def ambiguity(board: Board, requirements: Requirements) -> float:
    """About how many words could be elsewhere in a second solution; 0 if there is proven to be none."""
    if requirements.keyword and lacking_letters(board, requirements.keyword.cells):
        return 2 * board.nwords
    spare = [] if isinstance(requirements.leftover, bool) else [requirements.leftover]
    result = check(board, spare=spare, budget=_LOOK_BUDGET)
    return board.nwords if result.status == "undecided" else sum(map(len, result.swaps))


def _finish_or_vary(puzzle: Puzzle, problem: SearchProblem, requirements: Requirements) -> None:
    seed, listed = int(puzzle._rng.integers(2**31)), words_in(puzzle._dictionary).values()

    def vary(fault: Callable[[Board], float], looks: int) -> None:
        if puzzle.nwords <= _MOST_WORDS_TO_VARY:
            board = descend(puzzle.board, problem, puzzle._rng, fault, looks)
            puzzle._state = puzzle._state.after(board, net_change(puzzle.board, board, "make_unique"))

    def shortfall(board: Board) -> float:
        try:
            finish(puzzle._state.record.with_board(board), requirements, listed, seed)
        except RequirementError as refusal:
            return 1 / (1 + refusal.effort)
        return 0

    # Where words could change places, the solver has to think; a hard puzzle needs that.
    if requirements.level != "hard":
        vary(lambda board: ambiguity(board, requirements), _LOOKS)
    if requirements.level or requirements.keyword:
        vary(shortfall, _LOOKS_FOR_A_LEVEL)
    puzzle._finish(requirements, seed)
