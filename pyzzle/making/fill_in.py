"""From a long word list to a fill-in, in which every letter is in two words."""

import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pyzzle.core.board import with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import BoolGrid, check_one_piece, check_symmetry, full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Placement, Word, cell_at
from pyzzle.errors import FitError, Message, PlacementError, PyzzleError, quoted, sentences, some_of, term
from pyzzle.making import filling, searching
from pyzzle.making.outcome import Outcome, random_stream
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.options.groups import GenerateOptions
from pyzzle.search.budget import stop_on_interrupt
from pyzzle.search.fill import patterns
from pyzzle.search.fill.allowance import Allowance
from pyzzle.search.fill.composing import Composer, clash
from pyzzle.search.fill.filler import warm_up
from pyzzle.search.fill.patterns import LEAST_PERCENT, SHORTEST, Designer
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import longest_slot
from pyzzle.words.vocabulary import Vocabulary

_RETRIES, _HARD_RETRIES = 3, 10
_CELLS_PER_SLOT = 3
_NARROW_FROM_STARS = 4
_TRIAL_SIDE, _TRIAL_WORK = 11, 300_000_000
_LARGE_CELLS = 900
_MOST_ODDS = 25


def make_fill_in(
    start: PuzzleRecord,
    vocabulary: Vocabulary,
    included: Sequence[Word],
    requirements: Requirements,
    options: GenerateOptions,
) -> Outcome:
    """Draw a pattern around the pinned words, which are all that `start` holds, fill it and finish the grid."""
    if options["objective_function"] is not None or options["starts"] > 1:
        raise PyzzleError(
            Message(
                "fill_in_options",
                "A fill-in takes neither objectives nor several starts: one search looks for heavy words.",
            )
        )
    mask, pinned = start.board.mask, start.board.placements
    required = [*included, *(placement.word for placement in pinned)]
    vocabulary = vocabulary.including(required)
    _check_frame(mask)
    index = FillIndex(vocabulary.words.values(), range(SHORTEST, longest_slot(mask) + 1), vocabulary.families)
    _check_words(index, required, mask)

    frame = replace(with_placements(start.board, ()), symmetry=start.board.symmetry or _own_symmetry(mask))
    blank = replace(start, board=frame, pins=frozenset(word.cells for word in required))
    loose = [word for word in included if word.cells not in start.pins]
    rng = random_stream(blank)
    is_hard = requirements.level and stars_for(requirements.level)[0] >= _NARROW_FROM_STARS

    def attempt(options: GenerateOptions, hard_shares: dict[int, float]) -> Outcome:
        progress = searching.progress_for(options["epoch"], filling.DEFAULT_EPOCHS, options)
        designer = Designer(mask, frame.symmetry, index, hard_shares if is_hard else patterns.SPREAD, rng)
        commission = filling.Commission(blank, vocabulary, requirements, progress, rng)
        return _attempt(commission, index, designer, pinned, loose)

    try:
        return attempt(options, patterns.NARROW)
    except RequirementError:
        needs_luck = requirements.level or requirements.keyword or requirements.first_letters
        for _ in range(_HARD_RETRIES if is_hard else _RETRIES if needs_luck else 0):
            with suppress(FitError, RequirementError):
                return attempt(options | {"epoch": 1, "time_limit": None}, patterns.NARROWEST)
        raise


def _attempt(
    commission: filling.Commission,
    index: FillIndex,
    designer: Designer,
    pinned: Sequence[Placement],
    loose: Sequence[Word],
) -> Outcome:
    frame, progress = commission.blank.board, commission.progress
    if (cell := clash(pinned, designer)) is not None:
        text = (
            "No fill-in with {symmetry} symmetry has room for the pinned words: cell {cell} would need both a "
            "letter and a block. Move a word, or choose another symmetry."
        )
        raise PlacementError(
            Message("no_fill_in_for_pins", text, symmetry=term(frame.symmetry or "no"), cell=cell_at(cell))
        )
    warm_up(index)
    with progress, stop_on_interrupt(progress.plan.stop):
        allowance = commission.allowance(int(frame.mask.sum()) // _CELLS_PER_SLOT)
        filler = Composer(index, designer, commission.rng, allowance).compose(pinned, loose)
        if filler is None:
            if progress.plan.stop.is_set():
                raise KeyboardInterrupt
            required = [*loose, *(placement.word for placement in pinned)]
            raise _not_found(required, commission.vocabulary, frame.mask, is_late=allowance.work > 0)
        filling.improve(filler, commission, allowance.deadline)
    return filling.finished(filler, commission)


def _own_symmetry(mask: BoolGrid) -> str | None:
    """A half-turn, or for a shape that lacks it, the mirroring that it has."""
    for symmetry in ("half-turn", "left-right", "top-bottom"):
        with suppress(PyzzleError):
            check_symmetry(mask, symmetry, dense=True)
            return symmetry
    return None


def _check_frame(mask: BoolGrid) -> None:
    check_one_piece(mask)
    if (most := np.count_nonzero(patterns.crossable(mask))) < patterns.least_letters(mask):
        raise FitError(
            Message(
                "fill_in_thin_frame",
                "A fill-in has letters in {percent}% of its cells, but only {most:,} of these {cells:,} can be in "
                "two words of {shortest} letters or more. Use a larger grid or a plumper shape.",
                percent=LEAST_PERCENT,
                most=most,
                cells=int(mask.sum()),
                shortest=SHORTEST,
            ),
            impossible=True,
        )


def _check_words(index: FillIndex, required: Sequence[Word], mask: BoolGrid) -> None:
    if short := [word.spelling for word in required if len(word.cells) < SHORTEST]:
        text = "A fill-in has no word under {shortest} letters, so it cannot have {words}."
        reason = Message("fill_in_short_words", text, shortest=SHORTEST, words=some_of([*map(quoted, short)]))
        raise FitError(reason, short, impossible=True)
    letters, needed = sum(length * len(g) for length, g in enumerate(index.groups)), 2 * patterns.least_letters(mask)
    if letters < needed:
        text = (
            "The words of this fill-in would have {needed:,} letters or more, and those of the list that fit "
            "have {letters:,}. A fill-in needs a list of thousands of words, such as english or numbers."
        )
        raise FitError(Message("fill_in_small_list", text, needed=needed, letters=letters), impossible=True)


def _not_found(required: Sequence[Word], vocabulary: Vocabulary, mask: BoolGrid, *, is_late: bool) -> FitError:
    """The refusal that names what is in the way: the list, the required words, the clock, the size or the shape."""
    spellings, cells = [word.spelling for word in required], int(mask.sum())
    index = FillIndex(vocabulary.words.values(), range(SHORTEST, _TRIAL_SIDE + 1))
    if not _fills_a_plain_square(index):
        obstacle = _fault_of_list(index)
    elif spellings:
        text = "The list has enough words, but none fitted around {words}. Search for longer, or insist on fewer."
        obstacle = Message("fill_in_required_words", text, words=some_of([*map(quoted, spellings)]))
    elif is_late:
        obstacle = Message("fill_in_late", "The time ran out first. Search for longer.")
    elif cells > _LARGE_CELLS:
        text = "A grid of {cells:,} cells takes more work than it was given. Search for longer, or use a smaller grid."
        obstacle = Message("fill_in_large", text, cells=cells)
    else:
        text = (
            "The grid is too small, or too narrow in places, for a pattern: {percent}% of its cells must have a "
            "letter, each in two words. Use a larger grid or a plumper shape."
        )
        obstacle = Message("fill_in_narrow", text, percent=LEAST_PERCENT)
    return FitError(sentences(Message("no_fill_in", "Found no fill-in."), obstacle), spellings)


def _fills_a_plain_square(index: FillIndex) -> bool:
    """Whether the list makes a small fill-in, which clears it of the blame for a failure."""
    rng, allowance = np.random.default_rng(0), Allowance(_TRIAL_WORK, math.inf, threading.Event())
    designer = Designer(full_mask(_TRIAL_SIDE, _TRIAL_SIDE), "half-turn", index, patterns.SPREAD, rng)
    return Composer(index, designer, rng, allowance).compose((), ()) is not None


def _fault_of_list(index: FillIndex) -> str:
    if (odds := round(1 / index.chance_of_agreeing)) > _MOST_ODDS:
        text = (
            "The list has too many different letters for every one to be in two words: two of them agree once in "
            "{odds} times, where English letters do once in 16. It suits an ordinary skeleton."
        )
        return Message("fill_in_many_letters", text, odds=odds)
    text = (
        "The list has too few short words: it has {three:,} of three letters, {four:,} of four and {five:,} of five, "
        "and a fill-in takes about 200, 1,000 and 1,000."
    )
    three, four, five = map(len, index.groups[3:6])
    return Message("fill_in_few_short_words", text, three=three, four=four, five=five)
