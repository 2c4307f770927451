"""Placing every word in a symmetric grid, where each slot needs images of its own length."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.objectives import MEASURES, ObjectiveValues, cross_count, required_count, resolve
from pyzzle.core.rules import islands
from pyzzle.core.symmetry import needs_square, orbit_size
from pyzzle.core.theme import centre, fillers_on
from pyzzle.core.word import Cells, Word
from pyzzle.search.budget import Budget, Stop
from pyzzle.search.engine.engine import Engine
from pyzzle.search.engine.index import Lexicon, WordIndex
from pyzzle.search.engine.kernels.state import CROSSINGS, FILLERS, REQUIRED, WORDS
from pyzzle.search.engine.surrogate import Surrogate, unfamiliarity
from pyzzle.search.fit.boxes import Size, cropped
from pyzzle.search.fit.shrinking import EPOCH_MOVES, Report
from pyzzle.search.optimizers.symmetric_start import first_figures
from pyzzle.search.problem import SearchProblem
from pyzzle.search.shortlist import familiar_fillers

Parity = tuple[int, int]
"""Whether the width and the height are odd."""

_ODD: Parity = (1, 1)
_FILLER_COST, _FILLER_SIZE_COST = 1.0, 0.5  # A filler pays only as the image of a listed word.
_WORD_VALUE = 0.5
_FILLED_CELLS_PER_LETTER = 2.1  # With fillers, the first box has this many.
_WELL_FILLED, _MOST_STRETCH = 0.46, 4 / 3
_SPARSE_COST, _OBLONG_COST, _PROMINENT_COST = 5, 0.3, 3
_LONE_CENTRE_CHANCE = 0.7
_SHARE_FOR_BOXES, _LEADERS = 0.5, 4
_FIRST_CELLS_PER_LETTER, _MOST_CELLS_PER_LETTER = 3, 9
_MOVES_PER_WORD = 500  # For one box.
_BATCH, _LINKING_BATCHES = 1000, 100
_PATIENCE_WITH_FILLERS = 2
_RAMP = 3  # The need for fillers is this power of the share of a search that is spent.
_MOST_RELIEF, _LINKS = 1.5, 4


def parities_for(words: Sequence[Word], symmetry: str) -> list[Parity]:
    """The kinds of box in which the lengths can make up whole orbits. Only a centred word needs no partner."""
    counts = Counter(len(word.cells) for word in words)
    if needs_square(symmetry):
        rest = [(length % 2, count % 4) for length, count in counts.items() if count % 4]
        if symmetry == "full" and not rest:
            return [_ODD] if any(length % 2 and count % 8 for length, count in counts.items()) else [_ODD, (0, 0)]
        return [_ODD, (0, 0)] if not rest else [_ODD] if rest == [(1, 2)] else []
    single = [length % 2 for length, count in counts.items() if count % 2]
    if symmetry == "both-mirrors" and not single:
        return [_ODD, (0, 1), (1, 0), (0, 0)]
    if symmetry in ("half-turn", "both-mirrors"):
        return {(): [_ODD, (0, 1), (0, 0)], (0,): [(0, 1), (1, 0)], (1,): [_ODD], (1, 1): [_ODD]}.get(tuple(single), [])
    # Beside a mirror of odd width, any word can lie along the axis.
    across_axis = [1] if any(single) else [0, 1]
    return [(side, other) if symmetry == "left-right" else (other, side) for side in across_axis for other in (0, 1)]


def unpaired_lengths(words: Sequence[Word], symmetry: str) -> list[int]:
    """The lengths whose words do not come out even in orbits."""
    size = 4 if needs_square(symmetry) else 2  # A word that lies on a mirror, or across it, has half the images.
    return sorted(length for length, count in Counter(len(word.cells) for word in words).items() if count % size)


def needed_images(words: Sequence[Word], symmetry: str) -> list[int]:
    """The lengths of fillers that no layout can do without, even with the longest lone words at its centre."""
    if symmetry in ("left-right", "top-bottom"):  # Any word can lie along the mirror.
        return []
    lone = unpaired_lengths(words, "half-turn")
    odd = [length for length in lone if length % 2]
    return [length for length in lone if length not in (odd[-2:] if len(odd) > 1 else lone[-1:])]


def symmetric_problem(
    words: Sequence[Word],
    fillers: Sequence[Word],
    symmetry: str | None,
    rng: np.random.Generator,
    first: Collection[Cells] = (),
    max_filler: int | None = None,
) -> SearchProblem:
    """The goal of placing all of `words`, with few `fillers`, at most `max_filler`. Those in `first` are favoured."""
    required, listed = [word.cells for word in words], set(words)
    fillers = [word for word in familiar_fillers(fillers, max(map(len, required))) if word not in listed]
    lexicon = Lexicon([*words, *fillers])
    partners = orbit_size(symmetry) - 1 if symmetry else 1  # Without a symmetry, a word may need a link instead.
    size = lexicon.length / lexicon.length[: len(words)].mean()
    values = -_FILLER_COST - _FILLER_SIZE_COST * size - unfamiliarity(lexicon) / partners
    # A listed word must be worth more than the fillers in all its images.
    images = (_FILLER_COST + _FILLER_SIZE_COST * size) * partners * bool(fillers)
    values[: len(words)] = (images + _WORD_VALUE + size)[: len(words)] * [
        3 if cells in first else 1 for cells in required
    ]
    priorities = ((REQUIRED, 1), (WORDS, -1), (CROSSINGS, 1))
    surrogate = Surrogate(
        values, 0.0, priorities, complete=True, leading=True, fits=True, required=required, max_filler=max_filler
    )
    objectives = (required_count(required), *resolve("nwords_r,cross_count", MEASURES))
    return SearchProblem(WordIndex(lexicon, values, rng), surrogate, objectives, frozenset())


def smallest_symmetric(
    problem: SearchProblem,
    frame: Board,
    parities: Sequence[Parity],
    rng: np.random.Generator,
    budget: Budget,
    report: Report,
    max_filler: int | None = None,
) -> tuple[ObjectiveValues, Board]:
    """The merit and the layout with the most words, few fillers and a small box within `frame`.

    A symmetric figure cannot be slid into a smaller box, so each box is searched afresh. With fillers, the best
    layouts are then searched further, and one with over `max_filler` of them is kept only for want of another.
    """
    required, lexicon = problem.surrogate.required, problem.index.lexicon
    letters, longest, has_fillers = sum(map(len, required)), max(map(len, required)), lexicon.is_filler.any()
    if (
        has_fillers and frame.symmetry and orbit_size(frame.symmetry) > 2
    ):  # The fillers that make up the fours take room too.
        letters += sum(length * (-count % 4) for length, count in Counter(map(len, required)).items())
    area, moves = letters * (_FILLED_CELLS_PER_LETTER if has_fillers else _FIRST_CELLS_PER_LETTER), 0
    best = Board(full_mask(1, 1), (), frame.dense, frame.symmetry)
    lone = _longest_lone_words(lexicon.words[: len(required)]) if has_fillers else []
    barren = set[Size]()  # No first figure was found in these boxes, and looking again would take long.
    work = _MOVES_PER_WORD * len(required) * (_PATIENCE_WITH_FILLERS if has_fillers else 1)
    searched: list[Board] = []

    def merit(board: Board) -> ObjectiveValues:
        excess = 0 if max_filler is None else max(len(fillers_on(board)) - max_filler, 0)
        flaws = _flaws(board, longest) if has_fillers else board.nwords
        return problem.objectives[0](board), -excess, -flaws, -board.mask.size, cross_count(board)

    def cropped_merit(board: Board) -> ObjectiveValues:
        return merit(cropped(board))

    def new_start() -> Board:
        # The centre saves one word its image, and a long filler is the least welcome.
        centred = lone if frame.symmetry and rng.random() < _LONE_CENTRE_CHANCE else []
        kinds = (centred and parities_for(centred, frame.symmetry or "")) or parities
        size = _box(area, longest, kinds[int(rng.integers(len(kinds)))], frame, rng)
        box = Board(full_mask(*size), (), frame.dense, frame.symmetry)
        if centred and (board := next(first_figures(box, Lexicon([centred[rng.integers(len(centred))]]), rng), None)):
            return board
        board = box if size in barren else next(first_figures(box, lexicon, rng), box)
        if not board.placements:
            barren.add(size)
        return board

    while (spent := budget.spent(moves / EPOCH_MOVES)) < 1:
        goes_on = has_fillers and spent > _SHARE_FOR_BOXES and merit(best)[0] >= len(required) - 1 and searched
        if goes_on:
            searched.sort(key=cropped_merit, reverse=True)
        board = (
            searched.pop(min(int(rng.exponential(_LEADERS * (1 - spent))), len(searched) - 1))
            if goes_on
            else new_start()
        )
        last_move, found = moves + work, [board]
        if board.placements:
            engine = problem.engine(board, rng)
            if len(islands(board)) > 1:
                engine.seek_connection()
            while moves < last_move and budget.spent(moves / EPOCH_MOVES) < 1:
                if has_fillers and engine.run.images == 1:  # Larger orbits seldom close without fillers.
                    _let_fillers_in(engine, problem, board, min(1 - (last_move - moves - _BATCH) / work, 1) ** _RAMP)
                engine.anneal(_BATCH, engine.parameters.cold)
                moves += _BATCH
                if moves % EPOCH_MOVES < _BATCH and best.placements:
                    report(best, budget.spent(moves / EPOCH_MOVES), moves // EPOCH_MOVES, engine.board)
            # The first figure may be complete already, and then no move records it.
            found += [engine.best_board()] if engine.run.has_best else []
        moves, is_roomy = max(moves, last_move), False
        if whole := [figure for figure in found if len(islands(figure)) == 1]:
            searched.append(max(reversed(whole), key=cropped_merit))
            board = cropped(searched[-1])
            best, is_roomy = max(best, board, key=merit), merit(board)[0] == len(required)
        if not is_roomy:
            area = min(area * 1.1, _MOST_CELLS_PER_LETTER * letters + longest**2)
        elif has_fillers and merit(board)[1] == 0:
            area *= 0.93 if board.filled.mean() < _WELL_FILLED else 1.03
        else:
            area *= 1.1 if has_fillers else 0.85
        if best.placements:
            report(best, budget.spent(moves / EPOCH_MOVES), int(min(moves / EPOCH_MOVES, budget.work)), None)
    return merit(best), best


def linked(problem: SearchProblem, start: Board, rng: np.random.Generator, stop: Stop) -> Board:
    """The layout in the frame of `start` with the most listed words and the fewest fillers. It needs no symmetry."""
    engine = problem.engine(start, rng)
    for batch in range(1, _LINKING_BATCHES + 1):
        if not stop.is_set():
            _let_fillers_in(engine, problem, start, min(2 * batch / _LINKING_BATCHES, 1) ** _RAMP)
            engine.anneal(_BATCH, engine.parameters.cold)
    return engine.best_board() if engine.run.has_best else start


def _let_fillers_in(engine: Engine, problem: SearchProblem, start: Board, need: float) -> None:
    """Allow more and cheaper fillers as the `need` rises from 0 to 1, and once every word is in, fewer than that took.

    Fillers that were free from the start would use up the words before they could become each other's images.
    """
    words, tally, cap = len(problem.surrogate.required), engine.state.best_tally, problem.surrogate.max_filler
    if engine.run.has_best and tally[REQUIRED] == words:
        allowance, need = max(int(tally[FILLERS]) - 1, 0), 0
    else:
        allowance = len(fillers_on(start)) + math.ceil(need * (words + _LINKS))
    engine.run.most_fillers = allowance if cap is None else min(allowance, cap)
    # A word of rare letters may cross nothing but a filler, which is then no word's image.
    engine.add_to_values(need * _MOST_RELIEF)


def _longest_lone_words(words: Sequence[Word]) -> list[Word]:
    """The words of the greatest length that has an odd number of them."""
    lengths = unpaired_lengths(words, "half-turn")
    return [word for word in words if len(word.cells) in lengths[-1:]]


def _flaws(board: Board, longest: int) -> float:
    """The fillers' share of the words, with charges for a sparse or oblong grid and for a filler that stands out."""
    if not board.placements:
        return math.inf
    fillers, middle = [p for p in board.placements if p.word.is_filler], centre(board.mask)
    prominent = sum(len(p.word.cells) >= longest or any(middle[at] for at in p.positions) for p in fillers)
    sparse = max(_WELL_FILLED - float(board.filled.mean()), 0)
    oblong = max(max(board.mask.shape) / min(board.mask.shape) - _MOST_STRETCH, 0)
    return (len(fillers) + _PROMINENT_COST * prominent) / board.nwords + _SPARSE_COST * sparse + _OBLONG_COST * oblong


def _box(area: float, longest: int, parity: Parity, frame: Board, rng: np.random.Generator) -> Size:
    is_square = needs_square(frame.symmetry)
    side, stretch = math.sqrt(area), 1 if is_square else rng.uniform(1, 1.25)
    sides = [max(round(side * stretch), longest), max(round(side / stretch), longest if is_square else 3)]
    if frame.height > frame.width or (not is_square and frame.height == frame.width and rng.random() < 0.3):
        sides.reverse()
    limits = (min(frame.mask.shape),) * 2 if is_square else (frame.width, frame.height)
    width, height = (
        max(min(side + (side - odd) % 2, limit - (limit - odd) % 2), 1)
        for side, odd, limit in zip(sides, parity, limits, strict=True)
    )
    return width, height
