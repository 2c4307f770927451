"""Placing every word in a symmetric grid, where each slot needs images of its own length."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import groupby, islice

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.objectives import MEASURES, ObjectiveValues, cross_count, required_count, resolve
from pyzzle.core.rules import islands
from pyzzle.core.symmetry import needs_square, orbit_size
from pyzzle.core.word import Cells, Word
from pyzzle.search.budget import Budget
from pyzzle.search.engine.index import Lexicon, WordIndex
from pyzzle.search.engine.kernels.state import CROSSINGS, REQUIRED, WORDS
from pyzzle.search.engine.surrogate import Surrogate
from pyzzle.search.fit.boxes import Size, size_of
from pyzzle.search.fit.shrinking import EPOCH_MOVES
from pyzzle.search.optimizers.symmetric_start import first_figures
from pyzzle.search.problem import SearchProblem

Parity = tuple[int, int]
"""Whether the width and the height are odd."""

_ODD: Parity = (1, 1)
_FILLER_VALUE = -1.2  # A filler pays only as the image of a listed word.
_FILLERS_OF_A_LENGTH = 1000  # The heaviest are enough, and more would only slow the search.
_FIRST_CELLS_PER_LETTER, _MOST_CELLS_PER_LETTER = 3, 9
_MOVES_PER_WORD = 500  # For one box.
_BATCH = 1000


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


def symmetric_problem(
    words: Sequence[Word],
    fillers: Sequence[Word],
    symmetry: str,
    rng: np.random.Generator,
    first: Collection[Cells] = (),
) -> SearchProblem:
    """The goal of placing all of `words`, with few `fillers`. Those in `first` are favoured."""
    by_length = groupby(sorted(fillers, key=lambda word: (len(word.cells), -word.weight)), lambda word: len(word.cells))
    fillers = [word for _, group in by_length for word in islice(group, _FILLERS_OF_A_LENGTH)]
    lexicon, required = Lexicon([*words, *fillers]), [word.cells for word in words]
    values = np.full(len(lexicon.words), _FILLER_VALUE)
    # A listed word must be worth more than the fillers in all its images.
    values[: len(words)] = -_FILLER_VALUE * (orbit_size(symmetry) - 1) * bool(fillers) + 0.5
    values[: len(words)] += lexicon.length[: len(words)] / lexicon.length[: len(words)].mean()
    values[: len(words)] *= [3 if cells in first else 1 for cells in required]
    values[len(words) :] += 0.1 * lexicon.weight[len(words) :] / (np.abs(lexicon.weight).max() or 1)
    priorities = ((REQUIRED, 1), (WORDS, -1), (CROSSINGS, 1))
    surrogate = Surrogate(values, 0.0, priorities, complete=True, leading=True, fits=True, required=required)
    objectives = (required_count(required), *resolve("nwords_r,cross_count", MEASURES))
    return SearchProblem(WordIndex(lexicon, values, rng), surrogate, objectives, frozenset())


def smallest_symmetric(
    problem: SearchProblem,
    frame: Board,
    parities: Sequence[Parity],
    rng: np.random.Generator,
    budget: Budget,
    report: Callable[[Board, float], None],
) -> tuple[ObjectiveValues, Board]:
    """The merit and the layout with the most words, the fewest fillers and the smallest box within `frame`.

    A symmetric figure cannot be slid into a smaller box, so each box is searched afresh.
    """
    required, lexicon = problem.surrogate.required, problem.index.lexicon
    letters, longest = sum(map(len, required)), max(map(len, required))
    area, moves, best = (
        float(_FIRST_CELLS_PER_LETTER * letters),
        0,
        Board(full_mask(1, 1), (), frame.dense, frame.symmetry),
    )

    barren = set[Size]()  # No first figure was found in these boxes, and looking again would take long.

    def merit(board: Board) -> ObjectiveValues:
        return problem.objectives[0](board), -board.nwords, -board.mask.size, cross_count(board)

    while budget.spent(moves / EPOCH_MOVES) < 1:
        size = _box(area, longest, parities[int(rng.integers(len(parities)))], frame, rng)
        box = Board(full_mask(*size), (), frame.dense, frame.symmetry)
        board = box if size in barren else next(first_figures(box, lexicon, rng), box)
        last_move = moves + _MOVES_PER_WORD * len(required)
        if not board.placements:
            barren.add(size)
        else:
            engine = problem.engine(board, rng)
            if len(islands(board)) > 1:
                engine.seek_connection()
            while moves < last_move and budget.spent(moves / EPOCH_MOVES) < 1:
                engine.anneal(_BATCH, engine.parameters.cold)
                moves += _BATCH
            # The first figure may be complete already, and then no move records it.
            found = [board, engine.best_board()] if engine.run.has_best else [board]
            board = max((_cropped(figure) for figure in found if len(islands(figure)) == 1), key=merit, default=box)
        moves, best = max(moves, last_move), max(best, board, key=merit)
        area = min(
            area * (0.85 if merit(board)[0] == len(required) else 1.1), _MOST_CELLS_PER_LETTER * letters + longest**2
        )
        if best.placements:
            report(best, budget.spent(moves / EPOCH_MOVES))
    return merit(best), best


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


def _cropped(board: Board) -> Board:
    top, left = min(p.i for p in board.placements), min(p.j for p in board.placements)
    placements = tuple(placement.moved(-top, -left) for placement in board.placements)
    return Board(full_mask(*size_of(placements)), placements, board.dense, board.symmetry)
