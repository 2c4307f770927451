"""The words from which the playable page works out its hints, whatever the player has filled in."""

from typing import Any

from pyzzle.core.record import PuzzleRecord, joined_credits, with_licence_address
from pyzzle.core.word import Cells
from pyzzle.kinds.codeword.codes import starters_of
from pyzzle.kinds.codeword.decoding import PosedCodeword
from pyzzle.kinds.codeword.proving import checked
from pyzzle.render.text.wording import wording_of
from pyzzle.solver.exact.problem import members
from pyzzle.words import bundled
from pyzzle.words.dictionary import vocabulary_of

_FIRST_SIGN = ord("#")


def words_for_hints(record: PuzzleRecord) -> dict[str, Any] | None:
    """The words that fit a slot, given the starter letters. None unless there is one solution to reason towards.

    A word has a sign for each cell, counted from `first` through `letters`. That keeps it short, and from being read.
    The `credit` is for lists that the puzzle does not credit already.
    """
    posed, starters = PosedCodeword(record), starters_of(record)
    if checked(posed, starters).status != "unique":
        return None
    fitting, familiar = set[Cells](), set[Cells]()
    for slot, fits in posed.fits(posed.key_of(starters)).items():
        group = posed.groups[slot]
        fitting.update(group.words[number] for number in members(fits))
        familiar.update(group.words[number] for number in members(fits & group.familiar))
    letters = sorted(set[str]().union(*fitting))
    signs = {letter: chr(_FIRST_SIGN + number) for number, letter in enumerate(letters)}
    kinds = {"familiar": familiar, "obscure": fitting - familiar, "unfit": filter(posed.lexicon.is_unfit, fitting)}
    packed = {
        name: " ".join("".join(signs[cell] for cell in word) for word in sorted(words)) for name, words in kinds.items()
    }
    credits = (vocabulary_of(bundled.path_of(name)).credit for name in posed.lexicon.lists)
    credit = joined_credits(*(credit for credit in credits if credit not in record.credit))
    line = credit and wording_of(record).credit.format(with_licence_address(credit))
    return packed | {"first": _FIRST_SIGN, "letters": letters, "credit": line}
