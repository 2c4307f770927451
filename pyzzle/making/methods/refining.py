"""Small changes to an annealed grid, so that it needs fewer givens and can carry its keyword."""

import math
from collections.abc import Callable, Sequence
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.objectives import score
from pyzzle.core.requirements import RequirementError
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Word
from pyzzle.errors import collected_notes
from pyzzle.kinds import kind_named
from pyzzle.making.finishing import finished_record
from pyzzle.making.request import Method
from pyzzle.making.searching import aim_for, level_objective
from pyzzle.search.incumbent import score_if_no_worse
from pyzzle.search.optimizers.plateau import descend
from pyzzle.search.problem import SearchProblem
from pyzzle.solver.aids.mending import mended
from pyzzle.solver.aids.prizes import lacking_letters, mark_cells

_MOST_WORDS_TO_VARY = 150  # Larger grids are never unique as they stand.
_LOOKS, _LOOKS_FOR_A_KEYWORD = 80, 25
_MOST_WEIGHT_LOST = 0.02  # Unless the user named the objectives, this share of the weight may go.


def refined(
    grid: PuzzleState, method: Method, problem: SearchProblem, seed: int, mend: Callable[[Board], Board] | None = None
) -> PuzzleState:
    """The grid that needs the least help, among those that are as good as the one that the search found.

    If that one still has several solutions, `mend` may exchange some of its words.
    """
    requirements, listed = method.requirements, method.request.vocabulary.words.values()

    def varied(fault: Callable[[Board], float], looks: int) -> PuzzleState:
        if not 1 < grid.record.board.nwords <= _MOST_WORDS_TO_VARY:
            return grid
        board = descend(grid.record.board, problem, method.rng, fault, looks)
        # One word needs no help, and some objectives like it no less, but it is no puzzle.
        return grid.changed_to(board, "make_unique") if board.nwords > 1 else grid

    def is_refused(board: Board) -> float:
        try:
            with collected_notes():
                finished_record(grid.record.with_board(board), requirements, listed, seed)
        except RequirementError:
            return 1
        return 0

    # Another grid would have another solve, so one that meets its level and needs no help stays as it is.
    aim = aim_for(requirements)
    if aim and level_objective(aim)(grid.record.board) >= 0 and not is_refused(grid.record.board):
        return grid
    grid = varied(lambda board: need_of_help(board, method), _LOOKS)
    if mend and need_of_help(grid.record.board, method):
        grid = grid.changed_to(mend(grid.record.board), "make_unique")
    return varied(is_refused, _LOOKS_FOR_A_KEYWORD) if requirements.keyword or requirements.first_letters else grid


def need_of_help(board: Board, method: Method) -> float:
    """0 for a grid that has the keyword's letters and needs no givens, and more the further it is from that."""
    keyword = method.requirements.keyword
    if keyword and lacking_letters(board, keyword.cells):
        return 2 * board.nwords
    return kind_named(method.request.start.record.kind).ambiguity(board, method.requirements)


def with_fewer_rivals(
    board: Board, method: Method, problem: SearchProblem, *, strict: bool, reserve: Sequence[Word]
) -> Board:
    """The same slots with words that need fewer givens. Pinned words stay, and so do the keyword's letters.

    If `strict`, the objectives get no worse. The grid never becomes too easy for the required level.
    The words in `reserve` are used only where those of the search do not help.
    """
    requirements, seed = method.requirements, int(method.rng.integers(2**31))
    marked = set((requirements.keyword and mark_cells(board, requirements.keyword.cells, (), Random(seed))) or ())
    fixed = problem.pins.union(p.word.cells for p in board.placements if not marked.isdisjoint(p.positions))
    if method.request.fillers.words:  # Only fillers are exchanged, or the theme would give way to them.
        fixed = fixed.union(p.word.cells for p in board.placements if not p.word.is_filler)
    sign = next((objective.sign for objective in problem.objectives if objective.measure == "weight"), None)
    if strict:
        most_loss = math.inf if sign is None else 0
    else:
        most_loss = _MOST_WEIGHT_LOST * sum(abs(placement.word.weight) for placement in board.placements)
    sign, result = sign or 1, board
    for listed in filter(None, (problem.index.lexicon.words, reserve)):
        slack = most_loss - sign * (board.weight - result.weight)
        result = mended(
            result, listed, fixed=fixed, spare=requirements.spare, weight_sign=sign, most_loss=slack, seed=seed
        )
    if strict and score_if_no_worse(result, problem.objectives, score(board, problem.objectives)) is None:
        return board
    if (aim := aim_for(requirements)) and level_objective(aim)(result) < level_objective(aim)(board) - 0.1:
        return board
    return result
