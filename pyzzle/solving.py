"""Running the searches on a puzzle's state. Each function returns the new state."""

import math
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from pyzzle.core.objectives import Objective
from pyzzle.core.state import PuzzleState
from pyzzle.errors import PyzzleError, unknown_name
from pyzzle.progress import reporting, silent
from pyzzle.search import construct
from pyzzle.search.annealing import Annealing
from pyzzle.search.budget import check_seconds, check_whole
from pyzzle.search.local_search import LocalSearch
from pyzzle.search.problem import Problem, WordPool
from pyzzle.search.runner import Method, Plan, run_search

_METHODS: dict[str, Method] = {"anneal": Annealing, "local_search": LocalSearch}
_MOST_STARTS = 10_000


def method_named(name: object) -> Method:
    """A built-in optimizer."""
    if not isinstance(name, str):
        raise PyzzleError(f"An optimizer is a name or an object with a `run_epoch` method, not {name!r}.")
    if name not in _METHODS:
        raise PyzzleError(unknown_name("optimizer", name, _METHODS))
    return _METHODS[name]


def plan_for(epoch: int | None, time_limit: float | None, starts: int, jobs: int, default_epochs: int) -> Plan:
    """The checked budget of a search."""
    if epoch is None and time_limit is None:
        epoch = default_epochs
    if check_whole("starts", starts, 1) > _MOST_STARTS:
        raise PyzzleError(f"`starts` can be at most {_MOST_STARTS:,}, not {starts:,}.")
    return Plan(
        epochs=math.inf if epoch is None else check_whole("epoch", epoch, 0),
        seconds=math.inf if time_limit is None else check_seconds(time_limit),
        starts=int(starts),
        jobs=check_whole("jobs", jobs, 1),
    )


def first_solve(state: PuzzleState, pool: WordPool, rng: np.random.Generator) -> PuzzleState:
    """Fill the grid at random."""
    board, timeline = state.record.board, state.timeline
    searched = timeline.log.rows or any(event.cause == "first_solve" for event in timeline.events[: timeline.step])
    if board.placements and searched:
        raise PyzzleError("The puzzle has a solution already. Improve it with solve(), or call reinit() first.")
    return state.after(*construct.first_solution(board, _problem(state, pool, rng), rng))


def rebuild(state: PuzzleState, pool: WordPool, rng: np.random.Generator, **phases: bool) -> PuzzleState:
    """Run the phases `collapse`, `kick` or `fill` on their own."""
    board = state.record.board
    if board.placements:
        return state.after(*construct.rebuilt(board, _problem(state, pool, rng), rng, **phases))
    return first_solve(state, pool, rng) if phases.get("fill") else state


def solve(
    state: PuzzleState,
    pool: WordPool,
    rng: np.random.Generator,
    method: Method,
    objectives: Sequence[Objective],
    plan: Plan,
    verbose: bool,
) -> PuzzleState:
    """Improve the puzzle, first making it legal if it is not."""
    began = time.perf_counter()
    state = replace(state, objectives=tuple(objectives), lost_objectives=())
    board, problem = state.record.board, _problem(state, pool, rng)
    plan = replace(plan, seconds=plan.seconds - (time.perf_counter() - began))
    problem.engine(board, rng).warm_up()
    begin = construct.made_legal if board.placements else construct.first_solution
    state = state.after(*begin(board, problem, rng))

    names = {objective.name for objective in objectives}
    earlier = [objective for objective in state.logged if objective.name not in names]
    narrate = method is not Annealing
    with reporting(state.record, objectives, plan, narrate) if verbose else nullcontext(silent) as observer:
        trail = run_search(problem, state.record.board, method, plan, rng, earlier, observer)
    timeline = state.timeline.then_run(trail.events, trail.milestones, trail.rows, trail.epochs)
    return replace(state.showing(trail.best, timeline), logged=(*earlier, *objectives))


def _problem(state: PuzzleState, pool: WordPool, rng: np.random.Generator) -> Problem:
    return Problem.of(state.record.board, pool, state.objectives, state.record.pins, rng)
