"""Telling how each list has done: its warnings, the words that it could not place, and why it failed."""

from collections.abc import Sequence

from pyzzle.books.lists import BookList
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Cells
from pyzzle.text.messages import quoted, some_of


def failure_of(source: BookList) -> str:
    """The message for a list that was given up."""
    made = len(source.entries)
    amount = {0: "no puzzles", 1: "only 1 puzzle"}.get(made, f"only {made:,} puzzles")
    return f"The list {quoted(source.words.name)} gave {amount}. {source.failure}"


def notes_of(sources: Sequence[BookList]) -> list[str]:
    """Each warning once, with the lists that gave it, then the lists and the words that were left out."""
    names: dict[str, list[str]] = {}
    for source in sources:
        for note in source.notes:
            names.setdefault(note, []).append(quoted(source.words.name))
    warnings = [f"From {some_of(lists)}: {note}" for note, lists in names.items()]
    if unused := [quoted(source.words.name) for source in sources if not source.entries and not source.failure]:
        warnings.append(
            f"There are more lists than puzzles to be made, so none comes from {some_of(unused, len(unused))}. "
            "Raise `count` (--count), or leave it out for one puzzle from each list."
        )
    return [*warnings, *filter(None, map(_left_out, sources))]


def _left_out(source: BookList) -> str | None:
    if not source.expected:
        return None
    used = [_words_in(entry.load()) for entry in source.entries.values()]
    absent = [sum(word.cells not in words for word in source.expected) for words in used]
    if not any(absent):
        return None
    unused = [quoted(word.spelling) for word in source.expected if not any(word.cells in words for words in used)]
    name, total, names = quoted(source.words.name), len(source.expected), unused and some_of(unused, len(unused))
    if len(used) == 1:
        told = f"The puzzle from {name} leaves out {absent[0]} of its {total} words: {names}."
    else:
        amount = f"{min(absent)} to {max(absent)}" if min(absent) < max(absent) else absent[0]
        told = f"Each puzzle from {name} leaves out {amount} of its {total} words."
        told += f" In none of them: {names}." if unused else ""
    return f"{told} To place every word, use `fit` (--fit)."


def _words_in(record: PuzzleRecord) -> set[Cells]:
    return {record.keyword_letters, *(word.cells for word in record.listed)}
