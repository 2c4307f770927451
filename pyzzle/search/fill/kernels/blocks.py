"""Annealing a pattern of blocks. Cells are numbered along the rows of a grid that has a closed border."""

import math
from typing import Any, NamedTuple

import numpy as np

from pyzzle.search.engine.compiling import inlined, kernel, subroutine
from pyzzle.search.engine.kernels.bits import below, uniform

DRAWING_RUN = np.dtype([("random", np.int64), ("blocks", np.int64)], align=True)
_EXCESS_BLOCK_COST = 3.0
_LONGEST_MOVE = 3


class Drawing(NamedTuple):
    """A pattern, and what its parts cost."""

    run: Any
    stride: int
    most_blocks: int
    cheater_cost: float
    touching_cost: float  # For two blocks that share a side.
    is_usable: Any  # By cell, as are the next four.
    is_open: Any
    is_movable: Any
    images: Any  # The cell's orbit, which ends with -1 if it is short.
    caution: Any  # What the cell's crossing cost is multiplied by.
    lengths: Any  # By direction and cell: the length of the run through an open cell.
    counts: Any  # By length, as are the next three.
    wanted: Any
    strictness: Any  # The cost of the square of the difference between those two.
    run_cost: Any
    crossing_cost: Any  # By the lengths of the two runs.
    held: Any  # By cell: the row of `letter_cost` for its letter. Row 0 is for a cell that has none yet.
    letter_cost: Any  # By that row, the length of a run and the position in it.
    moved: Any


@inlined
def _cheaters_around(drawing: Drawing, cell: int) -> int:
    """How many of a cell and its neighbours are blocks that part no two words."""
    count, is_open, stride = 0, drawing.is_open, drawing.stride
    for at in (cell, cell - 1, cell + 1, cell - stride, cell + stride):
        if drawing.is_usable[at] and not is_open[at]:
            count += not ((is_open[at - 1] and is_open[at + 1]) or (is_open[at - stride] and is_open[at + stride]))
    return count


@subroutine
def _count_run(drawing: Drawing, length: int, more: int) -> float:
    excess = drawing.counts[length] - drawing.wanted[length]
    drawing.counts[length] += more
    return drawing.strictness[length] * (2 * excess * more + 1) + more * drawing.run_cost[length]


@subroutine
def _flip(drawing: Drawing, cell: int) -> float:
    """Open or close a cell, and give the change in cost."""
    run, lengths, crossing_cost = drawing.run[0], drawing.lengths, drawing.crossing_cost
    cost = -drawing.cheater_cost * _cheaters_around(drawing, cell)
    opens = not drawing.is_open[cell]
    drawing.is_open[cell] = opens
    sign = 1 if opens else -1
    cost += drawing.cheater_cost * _cheaters_around(drawing, cell)
    cost -= _EXCESS_BLOCK_COST * max(run.blocks - drawing.most_blocks, 0)
    run.blocks -= sign
    for at in (cell - 1, cell + 1, cell - drawing.stride, cell + drawing.stride):
        if drawing.is_usable[at] and not drawing.is_open[at]:
            cost -= sign * drawing.touching_cost
    cost += _EXCESS_BLOCK_COST * max(run.blocks - drawing.most_blocks, 0)
    for ori in range(2):
        step = 1 if ori else drawing.stride
        before = lengths[ori, cell - step] if drawing.is_open[cell - step] else 0
        after = lengths[ori, cell + step] if drawing.is_open[cell + step] else 0
        if not opens:
            before = 0
            while drawing.is_open[cell - (before + 1) * step]:
                before += 1
            after = lengths[ori, cell] - before - 1
        whole = lengths[ori, cell] = before + after + 1
        cost += _count_run(drawing, whole, sign) + _count_run(drawing, before, -sign)
        cost += _count_run(drawing, after, -sign)
        for offset in range(-before, after + 1):
            if offset:
                at, new = cell + offset * step, whole if opens else before if offset < 0 else after
                other = lengths[1 - ori, at]
                cost += drawing.caution[at] * (crossing_cost[new, other] - crossing_cost[lengths[ori, at], other])
                if drawing.held[at]:
                    costs, split = drawing.letter_cost[drawing.held[at]], before if offset < 0 else after
                    position = before + offset if offset < 0 else offset - 1
                    cost += sign * (costs[whole, before + offset] - costs[split, position])
                lengths[ori, at] = new
    return cost + sign * drawing.caution[cell] * crossing_cost[lengths[0, cell], lengths[1, cell]]


@kernel
def flip_cells(drawing: Drawing, cells: Any) -> None:
    """Open those of `cells` that are closed, and close the others."""
    for cell in cells:
        _flip(drawing, cell)


@kernel
def anneal_blocks(drawing: Drawing, cells: Any, moves: int, hot: float, cold: float) -> None:
    """Make moves that start at one of `cells`. A move flips up to three neighbours, with their images."""
    run = drawing.run[0]
    for move in range(moves):
        cell, cost, count = cells[below(run, len(cells))], 0.0, 0
        step = (1 if below(run, 2) else drawing.stride) * (2 * below(run, 2) - 1)
        for _ in range(1 + below(run, _LONGEST_MOVE)):
            if not drawing.is_movable[cell]:
                break
            for image in drawing.images[cell]:
                if image >= 0:
                    cost += _flip(drawing, image)
                    drawing.moved[count] = image
                    count += 1
            cell += step
        if cost > -(hot + (cold - hot) * move / moves) * math.log(1 - uniform(run)):
            for index in range(count):
                _flip(drawing, drawing.moved[index])
