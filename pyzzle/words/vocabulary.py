"""From entries to different words, with a note on each kind of word that does not get through."""

from collections.abc import Mapping

from pyzzle.core.word import Cells, Word
from pyzzle.errors import some_of
from pyzzle.words.entries import Entries
from pyzzle.words.spelling import Folding, tidy, to_cells


def collect_words(
    entries: Entries, folding: Folding, known: Mapping[Cells, Word]
) -> tuple[dict[Cells, Word], list[str]]:
    """`known` and the new words, and the notes. A duplicate keeps the first spelling and the highest weight."""
    spellings = tidy(entries.spellings)
    words, merged, short = dict(known), [], []
    columns = zip(to_cells(spellings, folding), spellings, entries.weights, entries.clues, strict=True)
    for word in map(Word._make, columns):
        if len(word.cells) < 2:
            short.append(repr(word.spelling))
        elif (first := words.setdefault(word.cells, word)) is not word:
            # 0 is what a word without a weight has, so it does not outrank a negative weight.
            weight = max(filter(None, (first.weight, word.weight)), default=0)
            words[word.cells] = first._replace(weight=weight, clue=first.clue or word.clue)
            same = word.spelling == first.spelling
            merged.append(repr(word.spelling) if same else f"{word.spelling!r} into {first.spelling!r}")
    notes = list(entries.notes)
    if merged:
        notes.append(f"Merged {counted(merged, 'duplicate')}: {some_of(merged)}.")
    if short:
        notes.append(f"Skipped {counted(short, 'word')} of fewer than two letters: {some_of(short)}.")
    return words, notes


def counted(items: list[str], noun: str) -> str:
    """For instance "1 word" or "2 words"."""
    return f"{len(items):,} {noun}{'' if len(items) == 1 else 's'}"
