"""The commands that show word lists."""

from pyzzle.cli.arguments import Words
from pyzzle.cli.console import note
from pyzzle.cli.flags import with_flags
from pyzzle.options.groups import ReadingOptions


@with_flags
def words(
    words: Words,
    *,
    reading: ReadingOptions,
) -> None:
    """Show how a list is read: each word's cells, a tab and its weight."""
    from pyzzle.words.dictionary import Dictionary

    listed = Dictionary(words, **reading).vocabulary.words
    print("\n".join(f"{word.text}\t{word.weight}" for word in listed.values()))
    clues = sum(bool(word.clue) for word in listed.values())
    note(f"Words: {len(listed):,}" + (f", with a clue: {clues:,}" if clues else ""))


def dicts() -> None:
    """List the bundled word lists."""
    from pyzzle.words import bundled

    width = max(map(len, bundled.names()))
    print(f"{'Name':<{width}}  {'Words':>7}  {'Language':<8}  Subject")
    for name in bundled.names():
        size, language, subject = bundled.describe(name)
        print(f"{name:<{width}}  {size:>7,}  {language:<8}  {subject}")
