"""A person's solve of a filled pattern, whose slots and crossings stay posed in the meter while its words change."""

from typing import Any

from pyzzle.search.engine.compiling import kernel
from pyzzle.search.engine.kernels.bits import ONE
from pyzzle.search.engine.kernels.star_meter import GROUP_SIZE, StarMeter, solve


@kernel
def measure_fill(meter: StarMeter, letters: Any, starts: Any, shown: Any) -> None:
    """Solve the puzzle whose words begin at `starts` in `letters`, which are numbers under 63.

    `shown` has the slot and the position of each letter that is given.
    """
    for rank in range(len(starts)):
        slot = meter.slots[rank]
        slot.is_open, slot.fitting = True, (ONE << meter.sizes[slot.length] - 1) * 2 - 1
        for k in range(slot.length):
            at = meter.first_letter[slot.length] + k * GROUP_SIZE + slot.word
            meter.letters[at] = ONE << int(letters[starts[rank] + k])
    for index in range(len(shown)):
        slot = meter.slots[shown[index, 0]]
        at = meter.first_letter[slot.length] + shown[index, 1] * GROUP_SIZE
        for word in range(meter.sizes[slot.length]):
            if meter.letters[at + word] != meter.letters[at + slot.word]:
                slot.fitting &= ~(ONE << word)
    solve(meter)
