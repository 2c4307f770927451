"""Annealing a pattern in which only some letters are crossed. Cells are numbered as in `blocks.py`."""

import math
from typing import Any, NamedTuple

from pyzzle.search.engine.compiling import inlined, kernel, subroutine
from pyzzle.search.engine.kernels.bits import below, uniform

LONGEST_MOVE = 3


class Sketch(NamedTuple):
    """A pattern, and what its parts cost."""

    run: Any  # A `DRAWING_RUN`. Numba would take a record with only `random` for a supertype of the others, and warn.
    stride: int
    is_open: Any  # By cell, as are the next four.
    is_movable: Any
    images: Any  # The cell's orbit, which ends with -1 if it is short.
    caution: Any  # A crossing in the cell costs as much as this is over 1.
    cell_cost: Any
    square_cost: Any  # By the top left cell of a square of four, and how many of them are open.
    word_cost: Any  # By the length of a run and its crossings. A run of one cell is no word.
    bare_cost: Any  # By the number of uncrossed letters in a row that a letter ends.
    counts: Any  # By length, as are the next three. In place of length 0 they count the open cells.
    wanted: Any
    strictness: Any  # The cost of the square of the difference between those two.
    earlier_counts: Any
    moved: Any


@inlined
def _count(sketch: Sketch, length: int, more: int) -> float:
    excess = sketch.counts[length] - sketch.wanted[length]
    sketch.counts[length] += more
    return sketch.strictness[length] * (2 * excess * more + 1)


@subroutine
def _count_around(sketch: Sketch, cell: int, sign: int) -> float:
    """Count in or out the runs and squares that depend on a cell, and give the change in cost."""
    is_open, stride = sketch.is_open, sketch.stride
    cost = _count(sketch, 0, sign) + sign * sketch.cell_cost[cell] if is_open[cell] else 0.0
    for at in (cell, cell - 1, cell - stride, cell - stride - 1):
        opened = int(is_open[at]) + int(is_open[at + 1]) + int(is_open[at + stride]) + int(is_open[at + stride + 1])
        cost += sign * sketch.square_cost[at, opened]
    for step, side in ((1, stride), (stride, 1)):
        for start in (cell - side, cell + side, cell + step, cell if is_open[cell] else cell - step):
            if not is_open[start] or (start == cell + step and is_open[cell]):
                continue
            at, length, crossings, bare, own = start, 0, 0, 0, 0.0
            while is_open[at - step]:
                at -= step
            while is_open[at]:
                is_crossed = is_open[at - side] or is_open[at + side]
                bare = 0 if is_crossed else bare + 1
                own += (sketch.caution[at] - 1) / 2 if is_crossed else sketch.bare_cost[bare]
                at, length, crossings = at + step, length + 1, crossings + is_crossed
            cost += sign * (sketch.word_cost[length, crossings] + own * (length > 1)) + _count(sketch, length, sign)
    return cost


@inlined
def _flip(sketch: Sketch, cell: int) -> float:
    cost = _count_around(sketch, cell, -1)
    sketch.is_open[cell] = not sketch.is_open[cell]
    return cost + _count_around(sketch, cell, 1)


@kernel
def anneal_sketch(sketch: Sketch, cells: Any, moves: int, hot: float, cold: float) -> None:
    """Make moves that start at one of `cells`, or with no moves, flip them all.

    A move flips a few cells of one line, with their images. It may skip one, so as to slide a block along a lattice.
    """
    run = sketch.run[0]
    for index in range(0 if moves else len(cells)):
        _flip(sketch, cells[index])
    for move in range(moves):
        cell, cost, count = cells[below(run, len(cells))], 0.0, 0
        step = (1 if below(run, 2) else sketch.stride) * (2 * below(run, 2) - 1)
        for length in range(len(sketch.counts)):
            sketch.earlier_counts[length] = sketch.counts[length]
        for _ in range(1 + below(run, LONGEST_MOVE)):
            if not sketch.is_movable[cell]:
                break
            for image in sketch.images[cell]:
                if image >= 0:
                    cost += _flip(sketch, image)
                    sketch.moved[count] = image
                    count += 1
            cell += step * (1 + (sketch.is_movable[cell + step] and not below(run, 4)))
        if cost > -(hot + (cold - hot) * move / moves) * math.log(1 - uniform(run)):
            for index in range(count):
                sketch.is_open[sketch.moved[index]] = not sketch.is_open[sketch.moved[index]]
            for length in range(len(sketch.counts)):
                sketch.counts[length] = sketch.earlier_counts[length]
