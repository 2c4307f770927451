"""Random numbers and bit tricks that also run with the JIT off."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from pyzzle.search.engine.compiling import inlined

ONE: Any = np.int64(1)


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit."""
    return (int(bits) & -int(bits)).bit_length() - 1


@overload(lowest_bit)
def _compiled_lowest_bit(bits: int) -> Callable[[int], int]:
    def count(bits: int) -> int:
        return trailing_zeros(bits)  # type: ignore[call-arg]

    return count


@inlined
def count_bits(bits: int) -> int:
    """The number of set bits, when they are few."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inlined
def random_bits(run: Any) -> int:
    """31 bits from a xorshift generator."""
    bits = run.random
    bits ^= bits << 13
    bits ^= (bits >> 7) & 0x01FFFFFFFFFFFFFF
    bits ^= bits << 17
    run.random = bits
    return (bits >> 33) & 0x7FFFFFFF


@inlined
def below(run: Any, count: int) -> int:
    """A whole number from 0 to `count` - 1."""
    return (random_bits(run) * count) >> 31


@inlined
def uniform(run: Any) -> float:
    """A number in [0, 1)."""
    return random_bits(run) * 2.0**-31
