"""What the driver is asked to make, and what it expects of the method that finds the grids."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import DEFAULT_OBJECTIVES, Objective
from pyzzle.core.record import MAX_KEYWORD_CELLS
from pyzzle.core.requirements import Requirements
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import FitError, PyzzleError, collected_notes
from pyzzle.kinds import kind_named
from pyzzle.making.finishing import check_requirements
from pyzzle.making.progress import Progress
from pyzzle.making.screening import Screen
from pyzzle.options.groups import AidOptions, FillerOptions, WordSource
from pyzzle.search.budget import Budget
from pyzzle.text.messages import Message, quoted, sentences, some_of, term
from pyzzle.text.spelling import LARGE_KANA, TO_KATAKANA, Folding
from pyzzle.words.dictionary import Dictionary, vocabulary_of
from pyzzle.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Request:
    """A call's options, read and checked. The module of each method has the function that makes its requests.

    `start` is the puzzle so far: its frame, name, seed and kind, and any pinned words. The `required` words must
    be placed too. The others are chosen from the `vocabulary`, or as a last resort from its `fillers`.
    """

    method: Callable[["Request"], "Method"]
    start: PuzzleState
    vocabulary: Vocabulary
    required: Sequence[Word]
    requirements: Requirements
    options: Mapping[str, Any]
    rng: np.random.Generator
    included: Sequence[Word] = ()  # Those of the required words that even `allow_missing` cannot do without.
    names_unused: bool = False  # Whether the user is told of the listed words that the puzzle lacks.
    resumes: bool = False  # Whether it is a further `solve` of a puzzle.

    def __post_init__(self) -> None:
        check_requirements(self.start.record.kind, self.requirements, self.named_words)

    @property
    def fillers(self) -> Vocabulary:
        """The filler list, which is empty if there is none."""
        return self.vocabulary.fillers or Vocabulary()

    @property
    def named_words(self) -> list[Word]:
        """The words that are sure to be on the grid: the required ones, and those that it starts with."""
        return [*self.required, *(placement.word for placement in self.start.record.board.placements)]

    def screened(self, screen: Screen | None) -> Self:
        """The request without the words that could not be shown. If the user named such a word, it is refused.

        Without a `screen`, nothing is known of the outputs but the kind of puzzle.
        """
        excluded = self.vocabulary.excluded
        # A further search has no such option, and accepts a word that the user has since placed by hand.
        named = [*self.named_words, *self.requirements.spare] if "exclude" in self.options else []
        if both := [quoted(word.spelling) for word in named if word.cells in excluded]:
            text = "Cannot exclude {words}, and also pin it, give it or make it the leftover."
            raise PyzzleError(Message("excluded_but_named", text, words=some_of(both)))
        screen = screen or Screen.for_any_output(self.vocabulary, self.options.get("font"))
        screen = replace(screen, clues=screen.clues or kind_named(self.start.record.kind).needs_clues)
        insisted = self.included if self.options.get("allow_missing") else self.named_words
        screen.require([*insisted, *(() if screen.clues else self.requirements.spare)])
        vocabulary = screen.sifted(self.vocabulary, kept=[*insisted, *self.requirements.spare])
        required = [word for word in self.required if word.cells in vocabulary.words]
        if vocabulary.fillers:
            fillers = screen.sifted(vocabulary.fillers.excluding(excluded), may_be_empty=True)
            vocabulary = replace(vocabulary, fillers=fillers)
        return replace(self, vocabulary=vocabulary, required=required)


class Method(ABC):
    """A way to find grids for one request. Making one refuses what is plainly impossible, and compiles its search.

    A search has `epochs` by default. Each further one has `retry_epochs`, and together they have `spare_epochs`.
    Its runs are recorded under its `name` and `optimizer`, and the epochs that it reports are logged by `columns`.
    """

    name: str
    optimizer = "anneal"
    columns: Sequence[Objective] = DEFAULT_OBJECTIVES
    epochs: float
    retry_epochs: float
    spare_epochs: float

    def __init__(self, request: Request) -> None:
        self.request, self.rng = request, request.rng
        self.required, self.requirements = list(request.required), request.requirements
        if not kind_named(request.start.record.kind).level_needs_steering:
            self.requirements = self.requirements.without("level")

    @property
    def finishing_requirements(self) -> Requirements:
        """The requirements with the level, even one that the search need not heed."""
        return replace(self.requirements, level=self.request.requirements.level)

    @abstractmethod
    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """A grid. Each later call means that the last grid would not do, and tries what is most likely to help.

        Work beyond `budget`, as for a level, is charged to `spare`. If the search finds no grid, it raises.
        """

    @abstractmethod
    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """A grid that is about as good as the last one, and needs less help to be finished with this `seed`."""

    def missing_from(self, board: Board) -> list[Word]:
        """The required words that are not on `board`."""
        placed = {placement.word.cells for placement in board.placements}
        return [word for word in self.required if word.cells not in placed]

    def least_fillers(self) -> tuple[int, str]:
        """How many fillers any grid is known to need, and why."""
        return 0, ""

    def refusal_for(self, missing: list[Word]) -> FitError:
        """The error for a grid that lacks these words."""
        text = "Found no place for {words}. Search for longer, or use a larger grid."
        spellings = [word.spelling for word in missing]
        verdict = Message("included_not_placed", text, words=some_of([*map(quoted, spellings)]))
        return FitError(sentences(verdict, self.cap_advice), spellings)

    @property
    def cap_advice(self) -> str:
        """A sentence on `max_filler` for a refusal that it may have caused, or "" if there is no such limit."""
        most = self.request.vocabulary.max_filler
        return "" if most is None else Message("cap_advice", "`max_filler` is {most}, and more may help.", most=most)

    def excuse_for(self, missing: list[Word]) -> str:
        """Why these words are left out, for a warning that has named them."""
        return Message("no_place_in_time", "Found no place in the time given, though there may be one.")


def lack_of_lengths(lengths: Sequence[int]) -> tuple[int, str]:
    """The count of the fillers that have these `lengths`, and the sentence that says why they are needed."""
    text = "No puzzle has fewer than {count}, since the list lacks words of length {lengths}."
    named = some_of([str(length) for length in sorted(set(lengths))], 12)
    return len(lengths), Message("fillers_needed", text, count=len(lengths), lengths=named)


def vocabulary_for(kind: str, words: WordSource) -> Vocabulary:
    """The list, with its cells as this kind of puzzle writes them."""
    listed = words if isinstance(words, Dictionary) else Dictionary(words)
    if kind_named(kind).grid_wishes.large_kana:
        letters = "".join(set().union(*listed.vocabulary.words))
        if letters != letters.translate(TO_KATAKANA).translate(LARGE_KANA):
            with collected_notes() if listed.vocabulary.is_bundled else nullcontext():  # Nobody can mend its twins.
                return vocabulary_of(listed, like=Folding(kana=True))
    return vocabulary_of(listed)


def requirements_of(vocabulary: Vocabulary, options: AidOptions) -> Requirements:
    """The requirements that `options` state."""
    if options["whole_words"] and options["first_letters"]:
        text = "Givens are whole words or first letters: choose `whole_words` or `first_letters`."
        raise PyzzleError(Message("two_kinds_of_given", text))
    keyword, leftover = options["keyword"], options["leftover"] or False
    return Requirements(
        level=options["level"],
        whole_words=bool(options["whole_words"]),
        first_letters=bool(options["first_letters"]),
        min_givens=options["min_givens"],
        keyword=None if keyword is None else _word(vocabulary, "keyword", keyword, 1, MAX_KEYWORD_CELLS),
        leftover=leftover if isinstance(leftover, bool) else _word(vocabulary, "leftover", leftover, 2, MAX_WORD_CELLS),
    )


def without_giveaways(vocabulary: Vocabulary, requirements: Requirements) -> Vocabulary:
    """A list to choose from, less the keyword and the leftover. A long one also loses words that show the prize."""
    rest = vocabulary.without(requirements.answers)
    if rest.is_short or not requirements.keyword:
        return rest
    return rest.keeping(lambda cells: not requirements.shows_keyword(cells))


def backed_by_fillers(theme: Vocabulary, requirements: Requirements, options: FillerOptions) -> Vocabulary:
    """The theme with the filler list that `options` name. That has no theme word in any form, and shows no prize."""
    if options["filler"] is None:
        if options["max_filler"] is not None:
            text = "`max_filler` limits the words from a filler list, but there is none. Name one with `filler`."
            raise PyzzleError(Message("cap_without_filler", text))
        return theme
    fillers = without_giveaways(vocabulary_of(options["filler"], like=theme.folding).in_kana_of(theme), requirements)
    held = [*theme.words.values(), *requirements.spare, *filter(None, [requirements.keyword])]
    fillers = fillers.without([*theme.words, *fillers.families.other_forms(held)])
    return replace(theme, fillers=fillers.as_fillers(), max_filler=options["max_filler"])


def _word(vocabulary: Vocabulary, role: str, text: object, least: int, most: int) -> Word:
    word = vocabulary.look_up(text) if isinstance(text, str) else None
    if word is None or not least <= len(word.cells) <= most:
        template = "The {role} must be a word of {least} to {most} letters, not {text}."
        raise PyzzleError(
            Message("bad_answer_word", template, role=term(role), least=least, most=most, text=quoted(text))
        )
    return Word._make(word)  # An answer is never a filler.
