"""The rack word finder's command."""

from typing import Annotated

from typer import Argument, Option

from pyzzle.cli.console import note
from pyzzle.cli.flags import with_flags
from pyzzle.options.groups import ReadingOptions


@with_flags
def rack(
    letters: Annotated[str, Argument(metavar="LETTERS", help="The rack; ?, *, _ or . is a blank.")],
    words: Annotated[
        str | None, Option(metavar="LIST", help="A file or bundled list. [default: by the script of the letters]")
    ] = None,
    required: Annotated[str, Option(metavar="LETTERS", help="Letters of the rack that every word must use.")] = "",
    min_length: Annotated[int, Option(metavar="N", help="The shortest words to show.")] = 3,
    pattern: Annotated[str, Option(metavar="TEXT", help="Such as 'b?n*': ? is any letter, * any run.")] = "",
    anagram: Annotated[bool, Option("--anagram", help="Only words that use up the rack.")] = False,
    fold_yo: Annotated[bool, Option("--fold-yo", help="Treat ё as е.")] = False,
    *,
    reading: ReadingOptions,
) -> None:
    """List the words that some letters can make, longest first."""
    from pyzzle.games.rack import find
    from pyzzle.words.dictionary import Dictionary

    # The rack folds kana itself, so that this holds for the default list too.
    fold_kana = reading.pop("fold_kana", False)
    listed = None
    if words is not None:
        listed = Dictionary(words, **reading)
    elif reading:
        note("Note: Flags such as --min-weight apply only to a list that --words names.")
    found = find(
        letters,
        listed,
        required=required,
        min_length=min_length,
        pattern=pattern,
        anagram=anagram,
        fold_yo=fold_yo,
        fold_kana=fold_kana,
    )
    if found:
        print("\n".join(found))
    else:
        note("These letters make no word in the list.")
