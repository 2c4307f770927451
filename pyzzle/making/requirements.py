"""What a finished puzzle must have, besides one solution."""

from dataclasses import dataclass
from typing import Self

from pyzzle.core.board import Board
from pyzzle.core.record import MAX_KEYWORD_CELLS
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Position, Word
from pyzzle.errors import Message, PyzzleError, quoted, term, warn
from pyzzle.options.groups import AidOptions
from pyzzle.words.vocabulary import Vocabulary


class RequirementError(PyzzleError):
    """This grid cannot be finished as required, though another from the same list might."""

    kind = "requirement"


@dataclass(frozen=True)
class Requirements:
    """The options on levels and aids, with their words folded as the list is. A `leftover` of True is any word."""

    level: str | int | None = None
    whole_words: bool = False
    first_letters: bool = False
    min_givens: int = 0
    keyword: Word | None = None
    leftover: Word | bool = False

    @classmethod
    def of(cls, vocabulary: Vocabulary, options: AidOptions) -> Self:
        """The requirements that `options` state."""
        if options["whole_words"] and options["first_letters"]:
            raise PyzzleError(
                Message(
                    "two_kinds_of_given",
                    "Givens are whole words or first letters: choose `whole_words` or `first_letters`.",
                )
            )
        keyword, leftover = options["keyword"], options["leftover"] or False
        return cls(
            level=options["level"],
            whole_words=bool(options["whole_words"]),
            first_letters=bool(options["first_letters"]),
            min_givens=options["min_givens"],
            keyword=None if keyword is None else _word(vocabulary, "keyword", keyword, 1, MAX_KEYWORD_CELLS),
            leftover=leftover
            if isinstance(leftover, bool)
            else _word(vocabulary, "leftover", leftover, 2, MAX_WORD_CELLS),
        )

    @property
    def spare(self) -> tuple[Word, ...]:
        """The leftover word, if it is known yet."""
        return (self.leftover,) if isinstance(self.leftover, Word) else ()

    @property
    def answers(self) -> list[Cells]:
        """Words to keep off the grid, where a leftover would not be left over and a keyword would be given away."""
        return [word.cells for word in (self.keyword, *self.spare) if word]

    def withheld(self, board: Board) -> frozenset[Position]:
        """The cells that may not be given, wherever the keyword is marked."""
        if not self.first_letters:
            return frozenset()
        return frozenset(board.letters).difference((placement.i, placement.j) for placement in board.placements)

    def shows_keyword(self, cells: Cells) -> bool:
        """Whether a word has the keyword inside it. A keyword of one letter must be inside some word."""
        keyword = self.keyword.cells if self.keyword else ()
        return len(keyword) > 1 and any(cells[at : at + len(keyword)] == keyword for at in range(len(cells)))

    def without_giveaways(self, vocabulary: Vocabulary) -> Vocabulary:
        """A list to choose from, less the keyword and the leftover. A long one also loses words that show the prize."""
        rest = vocabulary.without(self.answers)
        return rest if rest.is_short or not self.keyword else rest.keeping(lambda cells: not self.shows_keyword(cells))

    def without_keyword(self, vocabulary: Vocabulary) -> Vocabulary:
        """A list that would be printed whole, less the keyword, with a note if it was there."""
        if self.keyword is None or self.keyword.cells not in vocabulary.words:
            return vocabulary
        if len(vocabulary.words) == 1:
            raise PyzzleError(Message("only_the_keyword", "The list has no word besides the keyword."))
        text = "Left out {word}: it is the keyword, and would give the prize away."
        warn(Message("keyword_left_out", text, word=quoted(self.keyword.spelling)))
        return vocabulary.without([self.keyword.cells])


def _word(vocabulary: Vocabulary, role: str, text: object, least: int, most: int) -> Word:
    word = vocabulary.look_up(text) if isinstance(text, str) else None
    if word is None or not least <= len(word.cells) <= most:
        template = "The {role} must be a word of {least} to {most} letters, not {text}."
        raise PyzzleError(
            Message("bad_answer_word", template, role=term(role), least=least, most=most, text=quoted(text))
        )
    return word
