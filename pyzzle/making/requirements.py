"""What a finished puzzle must have, besides one solution."""

from dataclasses import dataclass
from typing import Self

from pyzzle.core.record import MAX_KEYWORD_CELLS
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Word
from pyzzle.errors import PyzzleError, quoted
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
    min_givens: int = 0
    keyword: Word | None = None
    leftover: Word | bool = False

    @classmethod
    def of(cls, vocabulary: Vocabulary, options: AidOptions) -> Self:
        """The requirements that `options` state."""
        keyword, leftover = options["keyword"], options["leftover"] or False
        return cls(
            level=options["level"],
            whole_words=bool(options["whole_words"]),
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


def _word(vocabulary: Vocabulary, role: str, text: object, least: int, most: int) -> Word:
    word = vocabulary.look_up(text) if isinstance(text, str) else None
    if word is None or not least <= len(word.cells) <= most:
        raise PyzzleError(f"The {role} must be a word of {least} to {most} letters, not {quoted(text)}.")
    return word
