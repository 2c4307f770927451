"""Turning the arguments of `fit` into a request."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.making.methods.box import BoxFitting
from pyzzle.making.outcome import blank_record, random_stream
from pyzzle.making.request import Request, backed_by_fillers, requirements_of, vocabulary_for
from pyzzle.options.groups import FitOptions, SheetOptions, WordSource
from pyzzle.render.text.wording import not_in_title
from pyzzle.search.fit import linking
from pyzzle.text.messages import Message, quoted
from pyzzle.words.named import with_named
from pyzzle.words.vocabulary import Vocabulary


def request_to_fit(
    words: WordSource, options: FitOptions, *, style: SheetOptions | None = None, loose: bool = False
) -> Request:
    """The request to place every word, in a box that suits the sheet's `style` if there is one.

    The best layouts of a list are few, so a book that needs many asks for `loose` ones.
    """
    if options["join"] and options["shape"] is None:
        warn(Message("join_without_shape", "There is no shape, so there are no pieces to join."))
    blank = blank_record(full_mask(1, 1), options)
    rng, (vocabulary, included) = random_stream(blank), with_named(vocabulary_for(options["kind"], words), options)
    requirements = requirements_of(vocabulary, options)
    vocabulary = _without_keyword(vocabulary, requirements.keyword)
    if requirements.leftover is True:
        free = vocabulary.without(word.cells for word in included)
        held_back = word_to_hold_back(free if free.words else vocabulary, requirements, blank, rng)
        requirements = replace(requirements, leftover=held_back)
    vocabulary = vocabulary.including(included)
    listed = [word for cells, word in vocabulary.words.items() if cells not in requirements.answers or word in included]
    if not listed:
        raise PyzzleError(Message("only_the_leftover", "The list has no word besides the leftover."))
    vocabulary = backed_by_fillers(vocabulary, requirements, options)
    start, method = PuzzleState.of(vocabulary.passed_to(blank)), partial(BoxFitting, style=style, loose=loose)
    return Request(method, start, vocabulary, listed, requirements, options, rng, included=included)


def _without_keyword(vocabulary: Vocabulary, keyword: Word | None) -> Vocabulary:
    if keyword is None or keyword.cells not in vocabulary.words:
        return vocabulary
    if len(vocabulary.words) == 1:
        raise PyzzleError(Message("only_the_keyword", "The list has no word besides the keyword."))
    text = "Left out {word}: it is the keyword, and would give the prize away."
    warn(Message("keyword_left_out", text, word=quoted(keyword.spelling)))
    return vocabulary.without([keyword.cells])


def word_to_hold_back(
    vocabulary: Vocabulary, requirements: Requirements, blank: PuzzleRecord, rng: np.random.Generator
) -> Word:
    """A leftover that shares its length with another, and that neither the other words nor the keyword need."""
    words = list(vocabulary.words.values())
    lengths = Counter(len(word.cells) for word in words)
    shuffled: list[Word] = [words[index] for index in rng.permutation(len(words)).tolist()]
    shuffled = list(not_in_title(shuffled, vocabulary.passed_to(blank))) or shuffled
    keyword = Counter(requirements.keyword.cells if requirements.keyword else ())
    for word in sorted(shuffled, key=lambda word: lengths[len(word.cells)] < 2)[:50]:
        rest = [other for other in words if other != word]
        if len(linking.letter_groups(rest)) == 1 and keyword <= linking.letter_counts(rest):
            return word
    return shuffled[0]
