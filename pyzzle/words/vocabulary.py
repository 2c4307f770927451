"""From entries to different words, with a note on each kind of word that does not get through."""

import re
from collections.abc import Mapping
from functools import partial

from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.words.reading.entries import Entries
from pyzzle.words.spelling import Folding, tidy, to_cells

_HIRAGANA, _KATAKANA = re.compile("[ぁ-ゖ]"), re.compile("[ァ-ヶ]")
_SURROGATE = re.compile("[\\ud800-\\udfff]")
_BRACKETED = re.compile(r"\([^()]+\)")
_STRESSED = re.compile("[А-я]\u0301")
_LOST_LETTER = re.compile("\ufffd|Ã[¡-¿]|ã[‚ƒ]")


def collect_words(
    entries: Entries, folding: Folding, known: Mapping[Cells, Word]
) -> tuple[dict[Cells, Word], list[str]]:
    """`known` and the new words, and the notes. A duplicate keeps the first spelling and the highest weight."""
    spellings = tidy(entries.spellings)
    words, merged, short = dict(known), [], []
    columns = zip(to_cells(spellings, folding), spellings, entries.weights, entries.clues, strict=True)
    # This skips the Python code in Word's constructor.
    for word in map(partial(tuple.__new__, Word), columns):
        if len(word.cells) < 2:
            short.append(quoted(word.spelling))
        elif (first := words.setdefault(word.cells, word)) is not word:
            # 0 is what a word without a weight has, so it does not outrank a negative weight.
            weight = max(filter(None, (first.weight, word.weight)), default=0)
            words[word.cells] = first._replace(weight=weight, clue=first.clue or word.clue)
            same = word.spelling == first.spelling
            merged.append(quoted(word.spelling) if same else f"{quoted(word.spelling)} into {quoted(first.spelling)}")
    notes = list(entries.notes)
    if merged:
        notes.append(f"Merged {counted(merged, 'duplicate')}: {some_of(merged)}.")
    if short:
        notes.append(f"Skipped {counted(short, 'word')} of fewer than two letters: {some_of(short)}.")
    return words, notes + _notes_on_letters(spellings, folding)


def _notes_on_letters(spellings: list[str], folding: Folding) -> list[str]:
    text, notes = "".join(spellings), []

    def having(pattern: re.Pattern[str]) -> list[str]:
        return [quoted(spelling) for spelling in spellings if pattern.search(spelling)]

    if "(" in text and (bracketed := having(_BRACKETED)):
        notes.append(f"What is in brackets goes into the grid too, in {some_of(bracketed)}.")
    if text.isascii():
        return notes
    if not folding.accents and "\u0301" in text and (stressed := having(_STRESSED)):
        notes.append(
            f"Stressed vowels cannot cross plain ones, in {some_of(stressed)}. "
            "Use strip_accents (--strip-accents) to let them."
        )
    if _SURROGATE.search(text):
        raise PyzzleError(f"The word {having(_SURROGATE)[0]} is not valid Unicode.")
    if _LOST_LETTER.search(text):
        notes.append(f"An earlier program lost or garbled letters in {some_of(having(_LOST_LETTER))}.")
    if not folding.kana and _HIRAGANA.search(text) and _KATAKANA.search(text):
        notes.append(
            "The list mixes hiragana and katakana, which cannot cross. Use fold_kana (--fold-kana) to let them."
        )
    return notes


def counted(items: list[str], noun: str) -> str:
    """For instance "1 word" or "2 words"."""
    return f"{len(items):,} {noun}{'' if len(items) == 1 else 's'}"
