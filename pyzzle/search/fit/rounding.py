"""Rounding out a shape that holds every word, with fillers where its outline or a patch of it is bare."""

from collections.abc import Sequence

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import MEASURES, required_count, resolve, score
from pyzzle.core.word import Word
from pyzzle.search.budget import Stop
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.search.shortlist import fillers_for_looks

_BATCHES, _FIRST_BATCHES, _BATCH = 40, 4, 2000


def rounded_out(
    board: Board,
    kept: Sequence[Word],
    fillers: Sequence[Word],
    max_filler: int | None,
    rng: np.random.Generator,
    stop: Stop,
) -> Board:
    """The layout of best `economy` that still has the `kept` words."""
    placed = [placement.word for placement in board.placements]
    familiar = fillers_for_looks(fillers, [len(word.cells) for word in kept], board.symmetry)
    pool = WordPool({word.cells: word for word in (*familiar, *placed)}, max_filler=max_filler)
    required = [word.cells for word in kept]
    objectives = (required_count(required), *resolve("theme,economy", MEASURES))
    engine = SearchProblem.of(board, pool, objectives, frozenset(), rng, required).engine(board, rng)
    # The words stay put at first, since a freer search may never again find room for them all.
    engine.state.words["locked"] = engine.state.words["required"]
    engine.allow_islands()
    for batch in range(_BATCHES):
        if batch == _FIRST_BATCHES:
            engine.state.words["locked"] = False
        if not stop.is_set():
            engine.anneal(_BATCH, engine.parameters.temperature(batch / _BATCHES))
    found = [board, engine.best_board()] if engine.run.has_best else [board]
    return max(found, key=lambda layout: score(layout, objectives))
