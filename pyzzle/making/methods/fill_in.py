"""Composing a fill-in, which is as dense as its script allows: its pattern and its words are found together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pyzzle.core.board import with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import BoolGrid, check_one_piece, full_mask, own_symmetry
from pyzzle.core.symmetry import cell_images
from pyzzle.core.word import Word, cell_at
from pyzzle.errors import FitError, PlacementError, PyzzleError
from pyzzle.making.methods.designing import Designing
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget
from pyzzle.search.fill import patterns
from pyzzle.search.fill.assignment import Assignment, warm_up
from pyzzle.search.fill.composing import Composer, clash
from pyzzle.search.fill.designer import Designer
from pyzzle.search.fill.patterns import FillInDesigner
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.fill.traditions import Tradition, tradition_of
from pyzzle.search.limits import longest_slot
from pyzzle.text.messages import Message, quoted, sentences, some_of, term

_CELLS_PER_SLOT = 3
_NARROW_FROM_STARS = 4
_TRIAL_SIDE, _TRIAL_WORK = 11, 300_000_000
_LARGE_CELLS = 900
_LONGEST_FILLER = 7  # A pattern needs words of up to this length, however short the theme's are.
_MOST_ODDS = 25
_WORDS_TO_LIE_TOGETHER = 1000  # With fewer of a long length, hardly any two can be side by side.


class FillIn(Designing):
    """Draws a new pattern around the pinned words for each search. A hard puzzle gets ever fewer lengths."""

    name = "fill_in"

    def __init__(self, request: Request, annealer: Callable[[Request], Method] | None = None) -> None:
        if request.options["objective_function"] is not None or request.options["starts"] > 1:
            text = "A fill-in takes neither objectives nor several starts: one search looks for heavy words."
            raise PyzzleError(Message("fill_in_options", text))
        start, named = request.start.record, request.named_words
        self._mask, self._pinned = start.board.mask, start.board.placements
        self._symmetry = start.board.symmetry or own_symmetry(self._mask)
        frame = replace(with_placements(start.board, ()), symmetry=self._symmetry)
        blank = replace(start, board=frame, pins=frozenset(word.cells for word in named))
        super().__init__(request, blank, int(self._mask.sum()) // _CELLS_PER_SLOT, annealer)
        self.requirements = replace(self.requirements, fixed_pattern=True)
        listed = request.vocabulary.including(named).with_fillers
        self._tradition = tradition = tradition_of(listed.words)
        _check_frame(self._mask, tradition)
        lengths = range(tradition.shortest, longest_slot(self._mask) + 1)
        self._wished = _wished(request, lengths)
        longest = max([_LONGEST_FILLER, *(len(word.cells) - 1 for word in self._wished)])
        self._words = [word for word in listed.words.values() if not word.is_filler or len(word.cells) <= longest]
        self._index = FillIndex(self._words, lengths, listed.families)
        _check_words(self._index, named, self._mask, tradition)
        _check_mirror(self._mask, self._symmetry, self._index, tradition)
        self._designer = self._new_designer()
        if (cell := clash(self._pinned, self._designer)) is not None:
            text = (
                "No fill-in with {symmetry} symmetry has room for the pinned words: cell {cell} would need both a "
                "letter and a block. Move a word, or choose another symmetry."
            )
            symmetry = term(self._symmetry or "no")
            raise PlacementError(Message("no_fill_in_for_pins", text, symmetry=symmetry, cell=cell_at(cell)))
        warm_up(self._index)

    def _new_designer(self) -> Designer:
        level = self.requirements.level
        is_hard = level and stars_for(level)[0] >= _NARROW_FROM_STARS
        hardness = 0 if not is_hard else 2 if self._tries > 1 else 1
        return FillInDesigner(self._mask, self._symmetry, self._index, self._tradition, self.rng, hardness)

    def _first_fill(self, budget: Budget) -> Assignment | None:
        designer = self._designer if self._tries == 1 else self._new_designer()
        loose = [word for word in self.required if word.cells not in self.request.start.record.pins]
        composer = Composer(self._index, designer, self.rng, self._share_of(budget))
        return composer.compose(self._pinned, loose, self._wished)

    def _not_found(self, budget: Budget) -> FitError:
        """The refusal that names what is in the way: the list, the named words, the clock, the size or the shape."""
        spellings, cells = [word.spelling for word in self.request.named_words], int(self._mask.sum())
        if not budget.stop.is_set() and self._fault_of_list:
            obstacle = self._fault_of_list
        elif spellings:
            text = "The list has enough words, but none fitted around {words}. Search for longer, or insist on fewer."
            obstacle = Message("fill_in_required_words", text, words=some_of([*map(quoted, spellings)]))
        elif budget.used < budget.work:
            obstacle = Message("fill_in_late", "The time ran out first. Search for longer.")
        elif self._symmetry in ("both-mirrors", "full"):
            text = "With {symmetry} symmetry, there are few patterns. Use odd sides of 13 or more, or another symmetry."
            obstacle = Message("fill_in_two_mirrors", text, symmetry=term(self._symmetry))
        elif cells > _LARGE_CELLS or (self._mask.all() and min(self._mask.shape) > _TRIAL_SIDE):
            text = "A grid of {cells:,} cells takes more work than it had. Search for longer, or use a smaller grid."
            obstacle = Message("fill_in_large", text, cells=cells)
        else:
            text = (
                "The grid is too small, or too narrow in places, for a pattern: {percent}% of its cells must have a "
                "letter, and the words must cross. Use a larger grid or a plumper shape."
            )
            obstacle = Message("fill_in_narrow", text, percent=self._tradition.least_percent)
        return FitError(sentences(Message("no_fill_in", "Found no fill-in."), obstacle), spellings)

    @cached_property
    def _fault_of_list(self) -> str:
        """What the list lacks, or "" if it makes a plain small fill-in, which clears it of the blame."""
        tradition, rng = self._tradition, np.random.default_rng(0)
        index = FillIndex(self._words, range(tradition.shortest, _TRIAL_SIDE + 1))
        designer = FillInDesigner(full_mask(_TRIAL_SIDE, _TRIAL_SIDE), "half-turn", index, tradition, rng)
        is_enough = Composer(index, designer, rng, Budget(_TRIAL_WORK)).compose((), ())
        return "" if is_enough else _what_is_lacking(index, tradition)


def _wished(request: Request, lengths: range) -> list[Word]:
    """The theme's words that a fill-in can have, in random order. Without fillers, no word is more wanted."""
    theme = request.vocabulary.one_form_each(request.named_words).words.values() if request.fillers.words else ()
    fitting = [word for word in theme if len(word.cells) in lengths]
    return [fitting[k] for k in request.rng.permutation(len(fitting))] if fitting else []


def _check_frame(mask: BoolGrid, tradition: Tradition) -> None:
    check_one_piece(mask)
    if (most := np.count_nonzero(patterns.crossable(mask, tradition))) < tradition.least_letters(mask):
        raise FitError(
            Message(
                "fill_in_thin_frame",
                "A fill-in has letters in {percent}% of its cells, but only {most:,} of these {cells:,} can be in "
                "two words of {shortest} letters or more. Use a larger grid or a plumper shape.",
                percent=tradition.least_percent,
                most=most,
                cells=int(mask.sum()),
                shortest=tradition.shortest,
            ),
            impossible=True,
        )


def _check_words(index: FillIndex, required: Sequence[Word], mask: BoolGrid, tradition: Tradition) -> None:
    if short := [word.spelling for word in required if len(word.cells) < tradition.shortest]:
        text = "A fill-in has no word under {shortest} letters, so it cannot have {words}."
        reason = Message("fill_in_short_words", text, shortest=tradition.shortest, words=some_of([*map(quoted, short)]))
        raise FitError(reason, short, impossible=True)
    letters = sum(length * len(group) for length, group in enumerate(index.groups))
    needed = int((2 - tradition.uncrossed_share) * tradition.least_letters(mask))
    if letters < needed:
        text = (
            "The words of this fill-in would have {needed:,} letters or more, and those of the list that fit "
            "have {letters:,}. A fill-in needs a list of thousands of words, such as english or numbers."
        )
        raise FitError(Message("fill_in_small_list", text, needed=needed, letters=letters), impossible=True)


def _check_mirror(mask: BoolGrid, symmetry: str | None, index: FillIndex, tradition: Tradition) -> None:
    """Refuse a mirror between two long lines: a block in either would touch its image, so they can have none."""
    if not (symmetry and tradition.blocks_apart):
        return
    height, width = mask.shape
    is_beside_image = np.zeros_like(mask)
    for i, j in np.argwhere(mask).tolist():
        images = cell_images(symmetry, width, height, i, j)
        is_beside_image[i, j] = any(abs(i - row) + abs(j - column) == 1 for row, column in images)
    if is_beside_image.any() and len(index.groups[longest_slot(is_beside_image)]) < _WORDS_TO_LIE_TOGETHER:
        text = (
            "Blocks may not touch in this fill-in, so with {symmetry} symmetry its two middle lines could have none. "
            "Use odd sides, or a half-turn."
        )
        raise FitError(Message("fill_in_even_mirror", text, symmetry=term(symmetry)), impossible=True)


def _what_is_lacking(index: FillIndex, tradition: Tradition) -> str:
    if tradition.uncrossed_share:
        text = (
            "The list has too few short words: it has {two:,} of two letters, {three:,} of three and {four:,} of "
            "four, where japanese has about 800, 2,800 and 4,200."
        )
        two, three, four = map(len, index.groups[2:5])
        return Message("fill_in_few_short_kana_words", text, two=two, three=three, four=four)
    if (odds := round(1 / index.chance_of_agreeing)) > _MOST_ODDS:
        text = (
            "The list has too many different letters for every one to be in two words: two of them agree once in "
            "{odds} times, where English letters do once in 16. It suits an ordinary skeleton."
        )
        return Message("fill_in_many_letters", text, odds=odds)
    text = (
        "The list has too few short words: it has {three:,} of three letters, {four:,} of four and {five:,} of five, "
        "and a fill-in takes about 200, 1,000 and 1,000 in English. A larger alphabet takes many more."
    )
    three, four, five = map(len, index.groups[3:6])
    return Message("fill_in_few_short_words", text, three=three, four=four, five=five)
