"""The search of one window, which can pause and go on."""

import math
from typing import Any

from pyzzle.search.engine.compiling import inlined, kernel
from pyzzle.search.engine.kernels.bits import count_bits, lowest_bit, uniform
from pyzzle.search.fill.kernels.candidates import (
    OF_KINDS,
    ONLY_WORD,
    OTHER_WORDS,
    WITH_LETTER,
    can_reach_floor,
    enqueue,
    first_candidate,
    narrow,
    revise,
    unsigned,
)
from pyzzle.search.fill.kernels.state import (
    CHUNKS,
    EXHAUSTED,
    FOUND,
    LEAST,
    NONE,
    OFFERS,
    OVERFLOWED,
    PAUSED,
    REVISED_SIZE,
    SIZE,
    SlotTables,
    Window,
    WordTables,
)


@kernel
def open_window(words: WordTables, slots: SlotTables, window: Window, answer: Any, barred: int) -> None:
    """Give each slot of the window the words that agree with the givens and with the `answer` outside it."""
    run = window.run[0]
    run.depth = run.queued = run.most_settled = 0
    for chunk in range(len(words.listed)):
        window.unused[chunk] = words.listed[chunk]
    for outer in range(len(answer)):
        window.place[outer] = NONE
    for slot in range(run.slots):
        window.place[window.slot[slot]] = slot
    for outer in range(len(answer)):
        word = answer[outer]
        if word != NONE and (window.place[outer] == NONE or word == barred):
            window.unused[word >> 6] &= ~(1 << (word & 63))
    for slot in range(run.slots):
        outer, row = window.slot[slot], window.live[slot]
        length = window.length[slot] = slots.length[outer]
        first = words.first_word[length] >> 6
        row[SIZE] = row[CHUNKS] = row[LEAST] = 0
        row[REVISED_SIZE] = window.found[slot] = NONE
        for chunk in range((words.first_word[length + 1] >> 6) - first):
            bits = row[run.bits_at + chunk] = window.unused[first + chunk]
            if bits:
                window.chunks[slot, row[CHUNKS]] = chunk
                row[CHUNKS] += 1
                row[SIZE] += count_bits(bits)
        for position in range(length):
            run.trailed = 0
            row[OFFERS + position] = (1 << words.kind_count) - 1
            for kind in range(words.kind_count):
                window.residue[slot, position, kind] = 0
            other, letter = slots.crosser[outer, position], slots.given[outer, position]
            window.crosser[slot, position] = NONE if other == NONE else window.place[other]
            if other != NONE and window.place[other] == NONE and answer[other] != NONE:
                across = slots.length[other]
                start = words.first_letter[across] + (answer[other] - words.first_word[across]) * across
                letter = words.letters[start + slots.crossed_at[outer, position]]
            if letter != NONE:
                narrow(words, window, slot, OF_KINDS, position, 1 << words.kind_of[letter])
                if words.kind_of[letter] >= words.first_shared_kind:
                    narrow(words, window, slot, WITH_LETTER, position, letter)
        window.is_queued[slot] = False
        enqueue(window, slot)
    run.trailed = 0


@inlined
def _next_in_queue(window: Window) -> int:
    """The waiting slot with the fewest candidates, which is the quickest to revise and the likeliest to fail."""
    run, queue, best = window.run[0], window.queue, 0
    for index in range(1, run.queued):
        if window.live[unsigned(queue[index]), SIZE] < window.live[unsigned(queue[best]), SIZE]:
            best = index
    slot = queue[best]
    run.queued -= 1
    queue[best] = queue[run.queued]
    window.is_queued[slot] = False
    return slot


@inlined
def _tightest_slot(slots: SlotTables, window: Window) -> int:
    """The open slot with the fewest candidates for the conflicts that its open crossings have had."""
    run, best, least = window.run[0], NONE, math.inf
    run.settled = run.deciding
    for slot in range(run.deciding):
        if window.live[slot, SIZE] > 1:
            run.settled -= 1
            conflicts = 1e-3
            for position in range(window.length[slot]):
                other = window.crosser[slot, position]
                if other != NONE and window.live[unsigned(other), SIZE] > 1:
                    conflicts += window.conflicts[unsigned(slots.cell[window.slot[slot], position])]
            run.work += window.length[slot]
            conflicts *= conflicts
            if window.live[slot, SIZE] < least * conflicts:
                best, least = slot, window.live[slot, SIZE] / conflicts
    return best


@inlined
def _weigh_letters(words: WordTables, window: Window, slot: int, position: int, promise: Any) -> None:
    """Set `promise` to the logarithm of the summed odds of the candidates with each kind at a position."""
    run, row, length = window.run[0], window.live[slot], window.length[slot]
    start, first = words.first_letter[length] + position, words.first_word[length]
    for index in range(row[CHUNKS]):
        chunk = window.chunks[slot, index]
        bits = row[run.bits_at + chunk]
        while bits:
            rank = 64 * chunk + lowest_bit(bits)
            promise[words.kinds[unsigned(start + rank * length)]] += words.odds[unsigned(first + rank)]
            bits &= bits - 1
    run.work += row[SIZE]
    for kind in range(words.kind_count):
        if promise[kind]:
            promise[kind] = math.log(promise[kind])


@inlined
def _most_promising_word(words: WordTables, slots: SlotTables, window: Window, slot: int) -> int:
    """The rank of the candidate that is best for its own value and for what it leaves to its crossers."""
    run, row, length = window.run[0], window.live[slot], window.length[slot]
    for position in range(length):
        other, promise = window.crosser[slot, position], window.promise[position]
        for kind in range(words.kind_count):
            promise[kind] = 0
        if other != NONE and row[OFFERS + position] & (row[OFFERS + position] - 1):
            _weigh_letters(words, window, other, slots.crossed_at[window.slot[slot], position], promise)
    best, most = 0, -math.inf
    for index in range(row[CHUNKS]):
        chunk = window.chunks[slot, index]
        bits = row[run.bits_at + chunk]
        while bits:
            rank = 64 * chunk + lowest_bit(bits)
            bits &= bits - 1
            score = words.appeal[words.first_word[length] + rank] + run.noise * uniform(run)
            start = words.first_letter[length] + rank * length
            for position in range(length):
                score += window.promise[position, words.kinds[unsigned(start + position)]]
            if score > most:
                best, most = rank, score
    run.work += row[SIZE] * length
    return best


@inlined
def _decide(words: WordTables, slots: SlotTables, window: Window, slot: int) -> None:
    """Try one letter of the best word, at its tightest crossing: if it fails, many words go with it."""
    run, length = window.run[0], window.length[slot]
    rank = _most_promising_word(words, slots, window, slot)
    chosen, most = NONE, 0.0
    for position in range(length):
        offered = window.live[slot, OFFERS + position]
        if window.crosser[slot, position] != NONE and offered & (offered - 1):
            conflicts = window.conflicts[slots.cell[window.slot[slot], position]]
            conflicts /= math.sqrt(window.live[window.crosser[slot, position], SIZE])
            if conflicts > most:
                chosen, most = position, conflicts
    which = rank if chosen == NONE else 1 << int(words.kinds[words.first_letter[length] + rank * length + chosen])
    decision = window.decisions[run.depth]
    decision[0], decision[1], decision[2], decision[3] = run.trailed, slot, chosen, which
    run.depth += 1
    narrow(words, window, slot, ONLY_WORD if chosen == NONE else OF_KINDS, max(chosen, 0), which)
    enqueue(window, slot)


@inlined
def _take_back(words: WordTables, window: Window) -> None:
    """Undo the last decision, and rule it out."""
    run = window.run[0]
    for index in range(run.queued):
        window.is_queued[window.queue[index]] = False
    run.queued = 0
    run.depth -= 1
    decision = window.decisions[run.depth]
    for index in range(run.trailed - 1, decision[0] - 1, -1):
        entry = window.trail[unsigned(index)]
        window.live[unsigned(entry[0]), unsigned(entry[1])] = entry[2]
    run.trailed, slot, position, which = decision[0], decision[1], decision[2], decision[3]
    if position == NONE:
        narrow(words, window, slot, OTHER_WORDS, 0, which)
    else:
        narrow(words, window, slot, OF_KINDS, position, ~which)
    enqueue(window, slot)


@kernel
def search_window(words: WordTables, slots: SlotTables, window: Window, until: int) -> int:
    """Search until `run.work` reaches `until`. After a fill is `found`, the search goes on to better ones."""
    run = window.run[0]
    most_changes = (run.slots + 2 * window.crosser.shape[1]) * window.live.shape[1]
    while run.work < until:
        if not run.depth:
            run.trailed = 0
        if run.trailed + most_changes > len(window.trail):
            return OVERFLOWED
        if run.queued:
            if revise(words, slots, window, _next_in_queue(window)):
                continue
        elif can_reach_floor(words, window):
            if run.queued:
                continue
            slot = _tightest_slot(slots, window)
            if slot == NONE or run.settled > run.most_settled:
                run.most_settled = run.settled
                for each in range(run.deciding):
                    word = words.first_word[window.length[each]] + first_candidate(window, each)
                    window.found[each] = word if window.live[each, SIZE] == 1 else NONE
            if slot == NONE:
                run.floor = run.total + 1
                return FOUND
            _decide(words, slots, window, slot)
            continue
        if not run.depth:
            return EXHAUSTED
        _take_back(words, window)
    return PAUSED
