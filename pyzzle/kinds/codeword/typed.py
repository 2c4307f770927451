"""A codeword that someone else made, of which only the codes and the starter letters are known."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pyzzle.core.record import KnownWords
from pyzzle.errors import PyzzleError
from pyzzle.kinds.codeword.decoding import Decoder, Key
from pyzzle.kinds.codeword.lexicon import lexicon_for, with_vocabulary
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget
from pyzzle.text.messages import quoted
from pyzzle.text.spelling import Folding
from pyzzle.words.vocabulary import Vocabulary

_WORDS_SAMPLED = 200
_ENGLISH_LETTERS = 26


def typed_decoder(
    slots: Sequence[Sequence[int]], starters: Sequence[tuple[int, str]], vocabulary: Vocabulary | None
) -> tuple[Decoder, Key]:
    """The decoder of the slots, and the starter letters as cells.

    Without a `vocabulary`, the starter letters tell the language. Small kana may have codes of their own or be
    written full size, and the way that gives a decoding is taken.
    """
    listed = vocabulary or Vocabulary(folding=Folding(accents=True))
    decoder, key = first = _decoder(slots, starters, listed)
    with suppress(OutOfBudgetError, PyzzleError):
        if "japanese" in decoder.lexicon.lists and not next(decoder.keys(key, StepBudget()), None):
            return _decoder(slots, starters, replace(listed, folding=replace(listed.folding, kana=True)))
    return first


def _decoder(
    slots: Sequence[Sequence[int]], starters: Sequence[tuple[int, str]], listed: Vocabulary
) -> tuple[Decoder, Key]:
    key: dict[int, str] = {}
    for code, typed in starters:
        if len(cells := listed.look_up(typed).cells) != 1:
            raise PyzzleError(f"The starter letter {quoted(typed)} does not fill exactly one cell.")
        if key.setdefault(code, cells[0]) != cells[0]:
            raise PyzzleError(f"The number {code} is given as both {key[code]} and {cells[0]}.")
        if list(key.values()).count(cells[0]) > 1:
            raise PyzzleError(f"The letter {cells[0]} is given for two numbers.")
    sample = list(islice(listed.words, _WORDS_SAMPLED))
    letters = [letter for word in sample for letter in word] or list(key.values())
    if not letters and len({code for slot in slots for code in slot}) > _ENGLISH_LETTERS:
        raise PyzzleError(
            "The codeword has more numbers than English has letters. Name its word list, such as japanese."
        )
    lexicon = lexicon_for(
        with_vocabulary(KnownWords(), listed), listed.folding, listed.language, letters or "A", sample
    )
    if not lexicon.lists and not lexicon.own:
        raise PyzzleError("No bundled list has the letters of this codeword. Name a word list.")
    return Decoder(slots, lexicon), key
