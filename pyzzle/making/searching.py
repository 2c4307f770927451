"""Running the searches on a puzzle's state, which is never changed in place."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.levels import MOST_STARS
from pyzzle.core.mask import check_one_piece
from pyzzle.core.objectives import MEASURES, Objective, required_count, resolve
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError, warn
from pyzzle.formats.score_file import read_score
from pyzzle.making.progress import Progress
from pyzzle.search.budget import Budget
from pyzzle.search.optimizers import construction, pattern_start
from pyzzle.search.optimizers.annealing import Annealing, epoch_moves
from pyzzle.search.optimizers.local_search import LocalSearch
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.search.run import Strategy, run_search
from pyzzle.solver.exact.checking import uniqueness
from pyzzle.solver.human.stars import count_stars
from pyzzle.text.messages import some_of, unknown_name

ALL_MEASURES = {**MEASURES, "uniqueness": uniqueness}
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


def level_objective(stars: range) -> Objective:
    """The objective that is 0 for a grid with these stars and no need of givens, and less the further it is off."""

    def nearness(board: Board) -> int:
        reached = count_stars(board)
        if reached == MOST_STARS and not uniqueness(board):
            return -MOST_STARS
        return -max(stars[0] - reached, reached - stars[-1], 0)

    return Objective("level", nearness, 1, "level")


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
    stars: range | None = None,
    overtime: float = 0,
) -> PuzzleState:
    """Improve the puzzle, first making it legal if it is not. Having the `required` words comes before all else.

    Next comes having the `stars`, with no givens, for which it goes on for at most `overtime` more epochs.
    """
    state = replace(state, objectives=tuple(objectives), lost_objectives=())
    names = {objective.name for objective in objectives}
    earlier = [objective for objective in state.logged if objective.name not in names]
    goals = [
        *([required_count(required)] if required else []),
        *([level_objective(stars)] if stars else []),
        *objectives,
    ]
    board, required = state.record.board, list(dict.fromkeys(required))
    check_one_piece(board.mask)
    problem = SearchProblem.of(board, pool, goals, state.record.pins, rng, required)
    past = state.timeline.events[: state.timeline.step]
    problem = replace(problem, stars=stars, resumed=any(event.cause == strategy.name for event in past))
    if progress.is_retry:
        problem = replace(problem, joining_moves=int(budget.work * epoch_moves(board)))
    with budget.paused():
        problem.warm_up(board.symmetry)
        if strategy is Annealing and pattern_start.pattern_pays(problem, board):
            pattern_start.warm_up(problem)
        begin = construction.made_legal if board.placements else construction.first_solution
        state = state.after(*begin(board, problem, rng))

    observe = progress.observer(state.record, goals, narrate=strategy is not Annealing)
    incumbent = run_search(problem, state.record.board, strategy, budget, overtime, rng, earlier, observe)
    timeline = state.timeline.then_run(incumbent.events, incumbent.milestones, incumbent.rows, incumbent.epochs)
    return replace(state.showing(incumbent.best, timeline), logged=(*earlier, *objectives))


def _problem(state: PuzzleState, pool: WordPool, rng: np.random.Generator) -> SearchProblem:
    return SearchProblem.of(state.record.board, pool, state.objectives, state.record.pins, rng)
