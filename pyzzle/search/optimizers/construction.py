"""Making a first legal grid, and the phases of a local search epoch as steps of their own."""

import numpy as np

from pyzzle.core import history
from pyzzle.core.board import Board, with_placements
from pyzzle.core.history import Event
from pyzzle.core.rules import islands, spellings, unmatched
from pyzzle.core.word import Placement
from pyzzle.errors import FitError, warn
from pyzzle.search.engine.engine import Engine
from pyzzle.search.limits import room
from pyzzle.search.optimizers.symmetric_start import first_figure, symmetric_part
from pyzzle.search.problem import SearchProblem
from pyzzle.text.messages import Message, term

Change = tuple[Board, list[Event]]

_FIRST_WORD_TRIES = 20
_GROWN_SHARE = 0.35


def first_solution(board: Board, problem: SearchProblem, rng: np.random.Generator) -> Change:
    """A random word, unless there are words already, then random crossing words until none fits."""
    if board.placements:
        board, joining = made_legal(board, problem, rng)
        board, filling = rebuilt(board, problem, rng, fill=True)
        return board, joining + filling
    solution = board
    # Growth can die early: nothing may happen to cross the first word, or very short words may wall themselves in.
    for attempt in range(_FIRST_WORD_TRIES):
        engine = problem.engine(_first_words(board, problem, rng), rng)
        if attempt:  # Short words are no longer preferred.
            engine.run.cell_cost, engine.run.noise, engine.state.lengths["bonus"] = 0, 1, 0
        engine.rebuild(fill=True)
        solution = max(solution, engine.board(), key=lambda grown: grown.nwords)
        if solution.nwords > 1 and (attempt > 1 or solution.filled.sum() > _GROWN_SHARE * board.mask.sum()):
            break
    return solution, history.adds(solution, solution.placements, "first_solve")


def made_legal(board: Board, problem: SearchProblem, rng: np.random.Generator) -> Change:
    """The board with its symmetry and in one piece: the largest island, or the pinned words joined up."""
    if not unmatched(board):
        return _in_one_piece(board, problem, rng)
    part = symmetric_part(board, problem.pins, problem.index.lexicon, rng)
    if lost := [placement for placement in board.placements if placement not in set(part.placements)]:
        text = "Took off {words}, to restore the symmetry. To keep a word, pin() it first."
        warn(Message("taken_off_for_symmetry", text, words=spellings(lost)))
    legal, events = (_in_one_piece if part.placements else first_solution)(part, problem, rng)
    return legal, history.net_change(board, part, "symmetry") + events


def _in_one_piece(board: Board, problem: SearchProblem, rng: np.random.Generator) -> Change:
    if len(islands(board)) == 1:
        return board, []
    before = board.placements
    board, events = rebuilt(board, problem, rng, kick=True)
    kept = set(board.placements)
    if lost := [placement for placement in before if placement not in kept]:
        text = "Took off {words}, which did not touch the rest. To keep a word, pin() it first."
        warn(Message("taken_off_apart", text, words=spellings(lost)))
    if len(islands(board)) == 1:
        return board, events
    joined = _joined(board, problem, rng)
    return joined, events + history.net_change(board, joined, "join")


def _joined(board: Board, problem: SearchProblem, rng: np.random.Generator) -> Board:
    engine = problem.engine(board, rng)
    if board.symmetry:
        engine.seek_connection()
    for _ in range(0, problem.joining_moves, 2000):
        if engine.anneal(2000, temperature=0.6):
            return engine.best_board()
    if not problem.pins:
        text = (
            "Found no connected grid with {symmetry} symmetry. "
            "Its words must meet at the centre or ring it, which is easier with odd sides, a longer list or "
            "left-right symmetry."
        )
        raise FitError(Message("symmetric_grid_not_found", text, symmetry=term(board.symmetry)))
    pinned = spellings(p for p in board.placements if p.word.cells in problem.pins)
    images = Message("and_their_images", " and their images") if board.symmetry else ""
    text = "Found no way to connect the pinned words {words}{images}. Move or unpin one, or add words."
    raise FitError(Message("pins_not_connected", text, words=pinned, images=images))


def rebuilt(board: Board, problem: SearchProblem, rng: np.random.Generator, **phases: bool) -> Change:
    """The board after some of the phases `collapse`, `kick` and `fill`."""
    engine = problem.engine(board, rng)
    engine.rebuild(**phases)
    result = engine.board()
    return result, rebuild_events(board, result, engine)


def rebuild_events(before: Board, after: Board, engine: Engine) -> list[Event]:
    """The steps of the engine's pending rebuild."""
    dropped, kicked, added = engine.phases()
    drops = history.drops(before, [("collapse", dropped), ("kick", kicked)])
    return drops + history.adds(after, added, "add_to_limit")


def _first_words(frame: Board, problem: SearchProblem, rng: np.random.Generator) -> Board:
    if frame.symmetry is None:
        return with_placements(frame, [_random_placement(frame, problem, rng)])
    figure = first_figure(frame, problem.index.lexicon, rng)
    return figure if len(islands(figure)) == 1 else _joined(figure, problem, rng)


def _random_placement(board: Board, problem: SearchProblem, rng: np.random.Generator) -> Placement:
    """A random word at a random place. One that shares no letter is avoided, since nothing could cross it."""
    lexicon = problem.index.lexicon
    space = room(board.mask)
    fitting = lexicon.length <= space.max()
    crossable = fitting & lexicon.can_cross
    choices = next(some for some in (crossable & ~lexicon.is_filler, crossable, fitting) if some.any())
    word = lexicon.words[rng.choice(np.flatnonzero(choices))]
    ori, i, j = rng.choice(np.argwhere(space >= len(word.cells))).tolist()
    return Placement(ori, i, j, word)
