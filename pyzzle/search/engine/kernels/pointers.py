"""Passing the busiest arrays as bare pointers.

A Numba array is seven values, and every index into it is tested for being negative. The search
never uses a negative index, and runs faster without either. With the JIT off, or with bounds
checks on, arrays stay arrays.
"""

from collections.abc import Callable
from typing import Any

from numba import config, types
from numba.extending import intrinsic, overload

from pyzzle.search.engine.compiling import inlined
from pyzzle.search.engine.kernels.state import EngineState


def _bare(array: Any) -> Any:
    return array


@intrinsic
def _data_of(typing_context: Any, array: Any) -> tuple[Any, Callable[..., Any]]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), emit


@overload(_bare)
def _compiled_bare(array):  # type: ignore[no-untyped-def]  # Numba compares the annotations with the lambdas'.
    checked = config.BOUNDSCHECK or array == types.none
    return (lambda array: array) if checked else (lambda array: _data_of(array))


@inlined
def with_pointers(state: EngineState) -> EngineState:
    """The same state, for use inside one kernel call."""
    return EngineState(
        run=state.run,
        words=state.words,
        lengths=state.lengths,
        journal=state.journal,
        waiting=state.waiting,
        islands=state.islands,
        required=state.required,
        theme=state.theme,
        priorities=state.priorities,
        letter=_bare(state.letter),
        owner=_bare(state.owner),
        spot_value=_bare(state.spot_value),
        filler_cost=_bare(state.filler_cost),
        spelt=_bare(state.spelt),
        having=_bare(state.having),
        lengths_having=_bare(state.lengths_having),
        pairs=_bare(state.pairs),
        unused=_bare(state.unused),
        placed=_bare(state.placed),
        anchors=_bare(state.anchors),
        is_anchor=_bare(state.is_anchor),
        changed=_bare(state.changed),
        queue=_bare(state.queue),
        fixed=_bare(state.fixed),
        crossing_points=_bare(state.crossing_points),
        cell_points=_bare(state.cell_points),
        zones=_bare(state.zones),
        zone_charges=_bare(state.zone_charges),
        zone_letters=_bare(state.zone_letters),
        images=_bare(state.images),
        rows=_bare(state.rows),
        tally=_bare(state.tally),
        best_tally=_bare(state.best_tally),
    )
