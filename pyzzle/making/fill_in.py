"""From a long word list to a fill-in, in which every letter is in two words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pyzzle.core.board import with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import BoolGrid, check_one_piece, check_symmetry
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Placement, Word, cell_at
from pyzzle.errors import FitError, Message, PlacementError, PyzzleError, quoted, some_of, term
from pyzzle.making import filling, searching
from pyzzle.making.outcome import Outcome, random_stream
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.options.groups import GenerateOptions
from pyzzle.search.budget import stop_on_interrupt
from pyzzle.search.fill import patterns
from pyzzle.search.fill.composing import Composer, clash
from pyzzle.search.fill.filler import warm_up
from pyzzle.search.fill.patterns import LEAST_PERCENT, SHORTEST, Designer
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import longest_slot
from pyzzle.words.vocabulary import Vocabulary

_RETRIES, _HARD_RETRIES = 3, 10
_CELLS_PER_SLOT = 3
_NARROW_FROM_STARS = 4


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
    index = FillIndex(vocabulary.words.values(), range(SHORTEST, longest_slot(mask) + 1))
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
            raise _not_found([*loose, *(placement.word for placement in pinned)], index)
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


def _not_found(required: Sequence[Word], index: FillIndex) -> FitError:
    spellings = [word.spelling for word in required]
    short = sum(map(len, index.groups[:6]))
    text = "use a longer list: it takes thousands of words of 3 to 5 letters, and this one has {short:,}"
    advice = Message("fill_in_longer_list", text, short=short)
    if not spellings:
        return FitError(
            Message("no_fill_in", "Found no fill-in in time. Search for longer, or {advice}.", advice=advice)
        )
    text = "Found no fill-in with {words} in time. Search for longer, insist on fewer words, or {advice}."
    return FitError(
        Message("no_fill_in_with", text, words=some_of([*map(quoted, spellings)]), advice=advice), spellings
    )
