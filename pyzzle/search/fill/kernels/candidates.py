"""Keeping the candidates of crossing slots in agreement: arc consistency on sparse bitsets."""

from typing import Any

import numpy as np

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.bits import count_bits, lowest_bit
from pyzzle.search.fill.kernels.state import (
    BEST,
    CHUNKS,
    LEAST,
    NONE,
    OFFERS,
    REVISED_SIZE,
    SIZE,
    SlotTables,
    Window,
    WordTables,
)

# What `narrow` keeps.
OF_KINDS = 0
WITH_LETTER = 1
ONLY_WORD = 2
OTHER_WORDS = 3
EARLIER_WORDS = 4

_FEW = 24  # So few candidates are quicker to read one by one.
_REVISION_WORK = 40
unsigned: Any = np.uint64  # An index of this type is not tested for being negative.


@inlined
def change(window: Window, slot: int, column: int, value: int) -> None:
    """Set a value of `live`, so that it can be undone."""
    run = window.run[0]
    entry = window.trail[unsigned(run.trailed)]
    entry[0], entry[1], entry[2] = slot, column, window.live[unsigned(slot), unsigned(column)]
    run.trailed += 1
    window.live[unsigned(slot), unsigned(column)] = value


@inlined
def enqueue(window: Window, slot: int) -> None:
    """Have a slot revised."""
    if not window.is_queued[slot]:
        run = window.run[0]
        window.is_queued[slot] = True
        window.queue[run.queued] = slot
        run.queued += 1


@subroutine
def narrow(words: WordTables, window: Window, slot: int, keep: int, position: int, which: int) -> None:
    """Keep some of a slot's candidates. `which` is a set of kinds, a letter or a word's rank in its length."""
    run, row, chunks, length = window.run[0], window.live[slot], window.chunks[slot], window.length[slot]
    size, count, flip = row[SIZE], row[CHUNKS], 0
    if keep == OF_KINDS:
        offered = row[OFFERS + position]
        which &= offered
        if 2 * count_bits(which) > count_bits(offered):
            which, flip = offered ^ which, -1
    holders, stride = words.first_holder[length] + position * words.kind_count, length * words.kind_count
    run.work += 2 * count
    for index in range(count - 1, -1, -1):
        chunk = chunks[unsigned(index)]
        before, kept = row[unsigned(run.bits_at + chunk)], 0
        if keep == OF_KINDS:
            kinds = which
            while kinds:
                kept |= words.holders[unsigned(holders + chunk * stride + lowest_bit(kinds))]
                kinds &= kinds - 1
            kept ^= flip
        elif keep == WITH_LETTER:
            bits = before
            while bits:
                rank = 64 * chunk + lowest_bit(bits)
                if words.letters[words.first_letter[length] + rank * length + position] == which:
                    kept |= bits & -bits
                bits &= bits - 1
        elif keep == EARLIER_WORDS:
            kept = -1 if chunk < which >> 6 else ~(-1 << (which & 63)) if chunk == which >> 6 else 0
        else:
            kept = 1 << (which & 63) if chunk == which >> 6 else 0
            kept = ~kept if keep == OTHER_WORDS else kept
        if before & ~kept:
            size -= count_bits(before & ~kept)
            change(window, slot, run.bits_at + chunk, before & kept)
            if not before & kept:
                count -= 1
                chunks[unsigned(index)], chunks[unsigned(count)] = chunks[unsigned(count)], chunk
    if size != row[SIZE]:
        change(window, slot, SIZE, size)
        change(window, slot, CHUNKS, count)


@inlined
def first_candidate(window: Window, slot: int) -> int:
    """The rank of a slot's most valuable candidate."""
    chunk = window.chunks[slot, 0]
    for index in range(1, window.live[slot, CHUNKS]):
        chunk = min(chunk, window.chunks[unsigned(slot), unsigned(index)])
    return 64 * chunk + lowest_bit(window.live[slot, window.run[0].bits_at + chunk])


@inlined
def _still_offered(words: WordTables, window: Window, slot: int, position: int, kinds: int) -> int:
    """Those of `kinds` that some candidate has at a position."""
    run, row, chunks, length = window.run[0], window.live[slot], window.chunks[slot], window.length[slot]
    offered, bits_at = 0, run.bits_at
    if row[SIZE] <= _FEW:
        start = words.first_letter[length] + position
        for index in range(row[CHUNKS]):
            chunk = chunks[unsigned(index)]
            bits = row[unsigned(bits_at + chunk)]
            while bits:
                offered |= 1 << int(words.kinds[unsigned(start + (64 * chunk + lowest_bit(bits)) * length)])
                bits &= bits - 1
        run.work += row[SIZE]
        return offered
    holders, stride = words.first_holder[length] + position * words.kind_count, length * words.kind_count
    residue, work = window.residue[slot, position], 0
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        chunk = residue[unsigned(kind)]
        work += 1
        if row[unsigned(bits_at + chunk)] & words.holders[unsigned(holders + chunk * stride + kind)]:
            offered |= 1 << kind
            continue
        for index in range(row[CHUNKS]):
            chunk = chunks[unsigned(index)]
            work += 1
            if row[unsigned(bits_at + chunk)] & words.holders[unsigned(holders + chunk * stride + kind)]:
                offered |= 1 << kind
                residue[unsigned(kind)] = chunk
                break
    run.work += work
    return offered


@inlined
def _claim(words: WordTables, slots: SlotTables, window: Window, slot: int, rank: int) -> None:
    """Keep a slot's only candidate from the others, and hold its crossers to letters that share a kind."""
    run, length = window.run[0], window.length[slot]
    for other in range(run.slots):
        # A slot with many candidates can wait: if it comes down to this word, its own claim will fail.
        is_rival = other != slot and window.length[other] == length and window.live[other, SIZE] <= _FEW
        if is_rival and window.live[other, run.bits_at + (rank >> 6)] >> (rank & 63) & 1:
            narrow(words, window, other, OTHER_WORDS, 0, rank)
            enqueue(window, other)
    for position in range(length):
        at, other = words.first_letter[length] + rank * length + position, window.crosser[slot, position]
        if other != NONE and words.kinds[at] >= words.first_shared_kind:
            narrow(words, window, other, WITH_LETTER, slots.crossed_at[window.slot[slot], position], words.letters[at])
            enqueue(window, other)


@inlined
def revise(words: WordTables, slots: SlotTables, window: Window, slot: int) -> bool:
    """Drop the candidates that a crosser rules out, and pass on what follows. False if none is left."""
    run, row, length = window.run[0], window.live[slot], window.length[slot]
    crosser, crossed_at = window.crosser[slot], slots.crossed_at[window.slot[slot]]
    run.work += _REVISION_WORK
    for position in range(length):
        if crosser[position] != NONE:
            theirs = window.live[crosser[position], OFFERS + crossed_at[position]]
            if row[OFFERS + position] & ~theirs:
                narrow(words, window, slot, OF_KINDS, position, theirs)
                if not row[SIZE]:
                    window.conflicts[slots.cell[window.slot[slot], position]] += run.bump
                    return False
    if not row[SIZE]:
        window.conflicts[slots.cell[window.slot[slot], length // 2]] += run.bump
        return False
    if row[SIZE] == row[REVISED_SIZE]:
        return True
    change(window, slot, REVISED_SIZE, row[SIZE])
    for position in range(length):
        if crosser[position] != NONE:
            theirs = window.live[crosser[position], OFFERS + crossed_at[position]]
            offered = row[OFFERS + position] & theirs
            if offered & (offered - 1):
                offered = _still_offered(words, window, slot, position, offered)
            if offered != row[OFFERS + position]:
                change(window, slot, OFFERS + position, offered)
            if theirs & ~offered:
                enqueue(window, crosser[position])
    rank = first_candidate(window, slot)
    change(window, slot, BEST, words.values[words.first_word[length] + rank])
    if row[SIZE] == 1:
        _claim(words, slots, window, slot, rank)
    return True


@inlined
def can_reach_floor(words: WordTables, window: Window) -> bool:
    """Whether the best candidates are worth `run.floor` together. Those too poor for that are dropped."""
    run = window.run[0]
    run.total = 0
    for slot in range(run.deciding):
        run.total += window.live[slot, BEST]
    if run.total < run.floor:
        return False
    for slot in range(run.deciding):
        least = window.live[slot, BEST] - (run.total - run.floor)
        if least > window.live[slot, LEAST] and window.live[slot, SIZE] > 1:
            change(window, slot, LEAST, least)
            first = words.first_word[window.length[slot]]
            low, high = first, words.first_word[window.length[slot] + 1]
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if words.values[middle] >= least else (low, middle)
            narrow(words, window, slot, EARLIER_WORDS, 0, low - first)
            if window.live[slot, SIZE] != window.live[slot, REVISED_SIZE]:
                enqueue(window, slot)
    return True
