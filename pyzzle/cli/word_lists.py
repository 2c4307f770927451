"""The commands that show word lists."""

from typing import Annotated

from typer import Argument, Option

from pyzzle.cli.arguments import Words
from pyzzle.cli.console import note
from pyzzle.cli.flags import with_flags
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import ReadingOptions
from pyzzle.text.messages import printable, quoted


@with_flags
def words(
    words: Words,
    *,
    reading: ReadingOptions,
) -> None:
    """Show how a list is read.

    Each line has a word's cells, a tab and its weight. If a list prints more than the word, that comes last.
    """
    from pyzzle.words.dictionary import Dictionary

    listed = Dictionary(words, **reading).vocabulary.words
    print(
        "\n".join(
            f"{word.text}\t{word.weight}" + f"\t{printable(word.printed)}" * bool(word.display)
            for word in listed.values()
        )
    )
    clues = sum(bool(word.clue) for word in listed.values())
    note(f"Words: {len(listed):,}" + (f", with a clue: {clues:,}" if clues else ""))


def dicts(
    search: Annotated[
        list[str] | None, Argument(metavar="WORD", help="Only lists with these words in their name or subject.")
    ] = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Only lists in this language: a code such as en, or its English name.")
    ] = None,
) -> None:
    """List the bundled word lists, with a few words of each."""
    from pyzzle.words import bundled

    text = " ".join(search or [])
    found = {name: bundled.describe(name) for name in bundled.search(text, language)}
    if not found:
        among = " in that language" if language else ""
        raise PyzzleError(f"No bundled list{among} has {quoted(text)} in its name or subject.")
    rows = [("Name", "Words", "Language", "Subject", "Examples")]
    for name, about in found.items():
        rows.append((name, f"{about.size:,}", about.language, about.subject, ", ".join(bundled.sample(name))))
    name_width, subject_width = (max(len(row[column]) for row in rows) for column in (0, 3))
    for name, size, written_in, subject, examples in rows:
        print(f"{name:<{name_width}}  {size:>7}  {written_in:<8}  {subject:<{subject_width}}  {examples}")
