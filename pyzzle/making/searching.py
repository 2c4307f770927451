"""Running the searches on a puzzle's state, which is never changed in place."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.levels import LETTERS_AGAINST_HARDNESS, MOST_STARS, Aim, hardness, stars_for
from pyzzle.core.mask import check_one_piece
from pyzzle.core.objectives import MEASURES, Objective, required_count, resolve
from pyzzle.core.requirements import Requirements
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError, warn
from pyzzle.formats.score_file import read_score
from pyzzle.making.progress import Progress
from pyzzle.search.budget import Budget
from pyzzle.search.optimizers import construction, pattern_start
from pyzzle.search.optimizers.annealing import Annealing, epoch_moves
from pyzzle.search.optimizers.local_search import LocalSearch
from pyzzle.search.optimizers.pair import PairedAnnealing
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.search.run import Strategy, run_search
from pyzzle.solver.exact.checking import uniqueness
from pyzzle.solver.human.stars import Solve, central_word, solve_of
from pyzzle.text.messages import some_of, unknown_name

ALL_MEASURES = {**MEASURES, "uniqueness": uniqueness}
MOST_WORDS_WITH_STARS = 300  # Counting the stars of a larger grid would slow its search.
_OPTIMIZERS: dict[str, Strategy] = {"anneal": Annealing, "local_search": LocalSearch}


def optimizer_named(name: object) -> Strategy:
    """A built-in optimizer."""
    if not isinstance(name, str):
        raise PyzzleError(f"An optimizer is a name or an object with a `run_epoch` method, not {name!r}.")
    if name not in _OPTIMIZERS:
        raise PyzzleError(unknown_name("optimizer", name, _OPTIMIZERS))
    return _OPTIMIZERS[name]


def objectives_for(state: PuzzleState, wanted: object) -> tuple[Objective, ...]:
    """The objectives that the user names, or with None the last ones used."""
    if wanted is not None:
        return resolve(wanted, ALL_MEASURES, state.logged, read_score)
    if lost := state.lost_objectives:
        warn(f"A pickle keeps no functions, so this search goes without {some_of(lost)}. Pass them again.")
    return state.objectives


def aim_for(requirements: Requirements, *, hardest: bool = False) -> Aim | None:
    """What a search must be steered toward, if there is a level. Only five stars have room for the `hardest`."""
    if not requirements.level:
        return None
    stars = stars_for(requirements.level)
    return Aim(stars[0], stars[-1], hardest and stars[0] == MOST_STARS, requirements.whole_words)


def level_objective(aim: Aim) -> Objective:
    """The objective that is negative until a grid meets the aim, and then 0, or more where harder is better."""

    def nearness(board: Board) -> float:
        solve = _solve(board, aim.starter)
        if lack := solve.shortfall(aim.least, aim.most):
            return -round(lack, 3) or -0.001
        merit = hardness(solve.work, solve.stalls) + LETTERS_AGAINST_HARDNESS * math.log(len(board.letters) + 1)
        return round(merit, 3) if aim.hardest else 0

    return Objective("level", nearness, 1, "level")


def stars_column(aim: Aim) -> Objective:
    """The log's column of the stars that a grid has with no givens, or with its starter word."""

    def stars(board: Board) -> float:
        return _solve(board, aim.starter).stars if 0 < board.nwords <= MOST_WORDS_WITH_STARS else math.nan

    return Objective("stars", stars, 1, "stars")


@lru_cache(maxsize=8)  # A grid's stars are logged soon after its level is measured.
def _solve(board: Board, has_starter: bool) -> Solve:
    return solve_of(board, central_word(board).positions if has_starter else ())


def first_solve(state: PuzzleState, pool: WordPool, rng: np.random.Generator) -> PuzzleState:
    """Fill the grid at random."""
    board, timeline = state.record.board, state.timeline
    searched = timeline.log.rows or any(event.cause == "first_solve" for event in timeline.events[: timeline.step])
    if board.placements and searched:
        raise PyzzleError("The puzzle has a solution already. Improve it with solve(), or call reinit() first.")
    check_one_piece(board.mask)
    return state.after(*construction.first_solution(board, _problem(state, pool, rng), rng))


def rebuild(state: PuzzleState, pool: WordPool, rng: np.random.Generator, **phases: bool) -> PuzzleState:
    """Run the phases `collapse`, `kick` or `fill` on their own."""
    board = state.record.board
    if board.placements:
        return state.after(*construction.rebuilt(board, _problem(state, pool, rng), rng, **phases))
    return first_solve(state, pool, rng) if phases.get("fill") else state


def solve(
    state: PuzzleState,
    pool: WordPool,
    rng: np.random.Generator,
    strategy: Strategy,
    objectives: Sequence[Objective],
    budget: Budget,
    progress: Progress,
    *,
    required: Collection[Cells] = (),
    aim: Aim | None = None,
    overtime: float = 0,
) -> PuzzleState:
    """Improve the puzzle, first making it legal if it is not. Having the `required` words comes before all else.

    Next comes meeting the `aim`, for which it goes on for at most `overtime` more epochs.
    """
    state = replace(state, objectives=tuple(objectives), lost_objectives=())
    names = {objective.name for objective in objectives}
    earlier = [objective for objective in state.logged if objective.name not in names]
    goals = [
        *([required_count(required)] if required else []),
        *([level_objective(aim)] if aim else []),
        *objectives,
    ]
    board, required = state.record.board, list(dict.fromkeys(required))
    check_one_piece(board.mask)
    problem = SearchProblem.of(board, pool, goals, state.record.pins, rng, required)
    past = state.timeline.events[: state.timeline.step]
    problem = replace(problem, aim=aim, resumed=any(event.cause == strategy.name for event in past))
    if progress.is_retry:
        problem = replace(problem, joining_moves=int(budget.work * epoch_moves(board)))
    with budget.paused():
        problem.warm_up(board.symmetry)
        if strategy is Annealing and pattern_start.pattern_pays(problem, board):
            pattern_start.warm_up(problem)
        begin = construction.made_legal if board.placements else construction.first_solution
        state = state.after(*begin(board, problem, rng))

    observe = progress.observer(
        state.record, strategy.name, goals, narrate=strategy not in (Annealing, PairedAnnealing)
    )
    logged = [*earlier, stars_column(aim)] if aim and "stars" not in names else earlier
    choose = progress.recorder.choose
    incumbent = run_search(problem, state.record.board, strategy, budget, overtime, rng, logged, observe, choose)
    timeline = state.timeline.then_run(incumbent.events, incumbent.milestones, incumbent.rows, incumbent.epochs)
    return replace(state.showing(incumbent.best, timeline), logged=(*earlier, *objectives))


def _problem(state: PuzzleState, pool: WordPool, rng: np.random.Generator) -> SearchProblem:
    return SearchProblem.of(state.record.board, pool, state.objectives, state.record.pins, rng)
