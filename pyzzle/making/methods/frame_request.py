"""Turning the arguments of `generate` into a request, and choosing its method."""

import math
from dataclasses import replace
from functools import partial

from pyzzle.core import editing
from pyzzle.core.mask import BoolGrid
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Cells, Word
from pyzzle.errors import FitError, PyzzleError, check_whole
from pyzzle.making.methods.box_request import word_to_hold_back
from pyzzle.making.methods.fill_in import FillIn
from pyzzle.making.methods.frame import FrameAnnealing
from pyzzle.making.methods.lattice import OnLattice, lattice_options
from pyzzle.making.methods.magazine import Magazine, suits_a_pattern
from pyzzle.making.methods.usual_grid import usual_method
from pyzzle.making.outcome import blank_record, frame_for, random_stream
from pyzzle.making.request import Request, backed_by_fillers, requirements_of, vocabulary_for, without_giveaways
from pyzzle.options.groups import GenerateOptions, SelectionOptions, WordSource
from pyzzle.search.limits import check_lengths, longest_slot, over_the_limit
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words.named import with_named
from pyzzle.words.vocabulary import Vocabulary


def request_to_generate(words: WordSource, width: int | None, height: int | None, options: GenerateOptions) -> Request:
    """The request for a grid of a given size or shape."""
    options, mask = options | {"dense": options["dense"] or options["fill_in"]}, frame_for(width, height, options)
    blank = blank_record(mask, lattice_options(mask, options) if options["lattice"] else options)
    vocabulary, included = with_named(vocabulary_for(options["kind"], words), options)
    _check_included(included, blank.board.mask)
    vocabulary = _of_wanted_lengths(vocabulary, options)
    requirements = replace(requirements_of(vocabulary, options), fixed_pattern=options["fill_in"])
    vocabulary = without_giveaways(vocabulary, requirements).including(included)
    if not vocabulary.words:
        raise PyzzleError(Message("only_the_answers", "The list has no word besides the keyword or the leftover."))
    check_lengths(vocabulary.words.values(), vocabulary.own_words, blank.board.mask)
    start = editing.add(PuzzleState.of(vocabulary.passed_to(blank)), vocabulary.look_up, options["pin"])
    start = editing.pin(start, start.record.board.placements, pinned=True)
    if options["filler"] is not None:  # A pinned word belongs to the theme, even if the filler list has it too.
        vocabulary = vocabulary.including(placement.word for placement in start.record.board.placements)
        named = [*included, *(placement.word for placement in start.record.board.placements)]
        free = vocabulary.without(word.cells for word in named)
        if requirements.leftover is True and vocabulary.is_short and len(free.words) > 1:  # All may well be placed.
            leftover = word_to_hold_back(free, requirements, blank, random_stream(blank))
            requirements, vocabulary = replace(requirements, leftover=leftover), vocabulary.without([leftover.cells])
    vocabulary = backed_by_fillers(vocabulary, requirements, options)
    if vocabulary.fillers:
        vocabulary = replace(vocabulary, fillers=vocabulary.fillers.keeping(partial(_has_wanted_length, options)))
    annealer = partial(OnLattice, annealer=FrameAnnealing) if options["lattice"] else FrameAnnealing
    request = Request(
        annealer, start, vocabulary, included, requirements, options, random_stream(blank), names_unused=True
    )
    if options["fill_in"]:
        return replace(request, method=FillIn)
    if method := usual_method(request):
        return replace(request, method=method)
    magazine = partial(Magazine, annealer=annealer, is_lattice=options["lattice"])
    return replace(request, method=magazine) if suits_a_pattern(request) else request


def _check_included(words: list[Word], mask: BoolGrid) -> None:
    if not words:
        return
    longest = longest_slot(mask)
    if too_long := [word.spelling for word in words if len(word.cells) > longest]:
        text = "The grid has no line long enough for {words}."
        reason = over_the_limit(words) or Message("included_too_long", text, words=some_of([*map(quoted, too_long)]))
        raise FitError(reason, too_long, impossible=True)


def _has_wanted_length(options: SelectionOptions, cells: Cells) -> bool:
    return (options["min_length"] or 0) <= len(cells) <= (options["max_length"] or math.inf)


def _of_wanted_lengths(vocabulary: Vocabulary, options: SelectionOptions) -> Vocabulary:
    least, most = options["min_length"], options["max_length"]
    if least is None and most is None:
        return vocabulary
    if most is not None:
        check_whole("max_length", most, max(least or 2, 2))
    narrower = vocabulary.keeping(partial(_has_wanted_length, options))
    if not narrower.words:
        raise PyzzleError(
            Message("no_word_of_wanted_length", "No word in the list has a length from `min_length` to `max_length`.")
        )
    return narrower
