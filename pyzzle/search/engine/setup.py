"""The kernels' arrays for an empty board."""

from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from pyzzle.core import interlock
from pyzzle.core.board import Board
from pyzzle.core.symmetry import MOTIONS, cell_images, orbit_size
from pyzzle.core.theme import centre
from pyzzle.core.word import ACROSS, DOWN, MAX_WORD_CELLS
from pyzzle.search.engine.index import WordIndex
from pyzzle.search.engine.kernels.state import (
    BLOCKED,
    BORDER,
    EMPTY,
    ISLAND,
    MOST_IMAGES,
    NONE,
    RUN,
    STEP,
    TALLY_SIZE,
    WAITING,
    EngineState,
)
from pyzzle.search.engine.parameters import AnnealingParameters
from pyzzle.search.engine.surrogate import Surrogate

_MOST_LENGTH_COST = 0.6
_SCARCE_WORDS_PER_CELL = 0.08
_CENTRE_COST = 6.0  # A filler through the centre costs this, so that it is there only if nothing else will do.
_JOINING_COST = 3.0  # Each island is penalized this much while pinned words are apart, to draw them together.


def empty_state(board: Board, index: WordIndex, surrogate: Surrogate, parameters: AnnealingParameters) -> EngineState:
    """A state with the frame of `board` and no words."""
    usable = np.pad(board.mask, BORDER)
    # The cells also bound the placed words, since a word has at least two cells and a cell at most two words.
    cells = usable.size
    run = np.zeros(1, dtype=RUN)
    run["spots"] = 2 * cells
    run["stride"] = usable.shape[1]
    run["classes"] = index.classes
    run["longest"] = index.longest
    run["dense"] = board.dense
    run["all_lengths"] = run["unused_lengths"] = np.sum(1 << np.flatnonzero(index.lengths["count"]))
    for name, setting in asdict(parameters).items():
        if name in (RUN.names or ()):
            run[name] = setting
    run["crossing_value"] = surrogate.crossing_value + parameters.crossing_bonus
    run["crowding_cost"] = surrogate.crowding_cost
    run["island_cost"], run["least_proposed_gain"] = _JOINING_COST, -np.inf
    zones, zone_charges = surrogate.zones(board.mask)
    run["counts_charges"], run["charge_cost"] = bool(surrogate.charge_cost), surrogate.charge_cost
    run["charges"], run["fill_points"] = zone_charges.sum(), surrogate.fill_points
    run["dangling_charge"], run["two_letter_charge"] = interlock.DANGLING_CHARGE, interlock.TWO_LETTER_CHARGE
    run["images"] = orbit_size(board.symmetry) - 1 if board.symmetry else 0
    run["most_fillers"] = cells if surrogate.max_filler is None else min(surrogate.max_filler, cells)
    words, lengths = index.words.copy(), index.lengths.copy()
    # The cost of length is capped, or a long word would not be worth placing even where there is room.
    excess = np.arange(len(lengths)) - np.percentile(index.lexicon.length, 10)
    lengths["bonus"] = -np.minimum(parameters.length_cost * excess, _MOST_LENGTH_COST)
    lengths["bonus"] -= parameters.scarce_cost * (np.cumsum(lengths["count"]) < _SCARCE_WORDS_PER_CELL * usable.sum())
    required = index.number[[index.lexicon.position[cells] for cells in surrogate.required]]
    words["required"][required] = True
    crossing_points, cell_points = (
        np.zeros(index.lexicon.alphabet_size + 1, dtype=np.int64),
        np.zeros(cells, dtype=np.int64),
    )
    if points := surrogate.points:
        run["counts_score"], run["point_value"] = True, surrogate.point_value
        words["points"][index.number], words["prospect"][index.number] = points.words, surrogate.prospects
        crossing_points, cell_points = points.crossings, np.pad(points.cells, BORDER).ravel()
    return EngineState(
        run=run,
        letter=np.where(usable, EMPTY, BLOCKED).astype(np.int32).ravel(),
        spot_value=_spot_values(usable, parameters).ravel(),
        filler_cost=np.where(np.pad(centre(board.mask), BORDER).ravel(), _CENTRE_COST, 0.0),
        words=words,
        lengths=lengths,
        required=required,
        theme=index.number[~index.lexicon.is_filler],
        owner=np.full(2 * cells, NONE, dtype=np.int32),
        spelt=index.lexicon.spelt,
        having=index.having,
        lengths_having=index.lengths_having,
        pairs=index.pairs,
        unused=index.unused.copy(),
        placed=np.zeros(cells, dtype=np.int32),
        journal=np.zeros(3 * cells, dtype=STEP),
        anchors=np.zeros(cells, dtype=np.int32),
        is_anchor=np.zeros(cells, dtype=np.uint8),
        waiting=np.zeros(cells, dtype=WAITING),
        changed=np.zeros(len(index.words), dtype=np.int32),
        queue=np.zeros(cells, dtype=np.int32),
        islands=np.zeros(cells, dtype=ISLAND),
        fixed=np.zeros(2 * MAX_WORD_CELLS + 3, dtype=np.int64),
        crossing_points=crossing_points,
        cell_points=cell_points,
        zones=np.pad(zones, ((BORDER, BORDER), (BORDER, BORDER), (0, 0))).ravel(),
        zone_charges=zone_charges,
        zone_letters=np.zeros(len(zone_charges), dtype=np.int32),
        images=board.symmetry and _images(board.symmetry, *usable.shape),
        rows=np.zeros(MAX_WORD_CELLS, dtype=np.int64),
        tally=np.zeros(TALLY_SIZE, dtype=np.int64),
        best_tally=np.zeros(TALLY_SIZE, dtype=np.int64),
        priorities=np.array(surrogate.priorities, dtype=np.int64).reshape(-1, 2),
    )


def _images(symmetry: str, height: int, width: int) -> NDArray[np.int32]:
    """The images of each spot. The border is equally wide on all sides, so it does not disturb the symmetry."""
    images = np.zeros((height, width, 2, MOST_IMAGES), dtype=np.int32)
    for turn, (i, j) in enumerate(cell_images(symmetry, width, height, *np.indices((height, width)))):
        is_turned = MOTIONS[symmetry][turn].transposes
        for ori in (DOWN, ACROSS):
            images[..., ori, turn] = 2 * (i * width + j) + (ori ^ is_turned)
    return images.ravel()


def _spot_values(usable: NDArray[np.bool_], parameters: AnnealingParameters) -> NDArray[np.float64]:
    """The bonus for a letter in each cell and direction. A word at the outline earns it, as it needs no gap there."""
    values = np.zeros((*usable.shape, 2))
    for ori, along, beside in ((DOWN, 0, 1), (ACROSS, 1, 0)):
        for way in (-1, 1):
            at_edge = ~np.roll(usable, way, beside)
            values[..., ori] += parameters.edge_side * at_edge + parameters.edge_end * ~np.roll(usable, way, along)
            values[..., ori] -= parameters.edge_near * (~at_edge & np.roll(at_edge, way, beside))
    return values
