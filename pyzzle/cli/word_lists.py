"""The commands that show word lists, and the options of every command that reads one."""

from typing import Annotated

from typer import Argument, Option

from pyzzle.cli.console import note

Words = Annotated[
    str, Argument(metavar="WORDS", help="A text, CSV, JSON or xlsx file, - for stdin, or a bundled list's name.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The file's encoding, in place of a guess.")]
FoldKana = Annotated[bool, Option("--fold-kana", help="Fill cells with large katakana only, as magazines do.")]
StripAccents = Annotated[bool, Option("--strip-accents", help="Fill cells with E for É.")]


def words(
    words: Words, encoding: Encoding = None, fold_kana: FoldKana = False, strip_accents: StripAccents = False
) -> None:
    """Show how a list is read: each word's cells, a tab and its weight."""
    from pyzzle.words.dictionary import Dictionary, words_in

    listed = words_in(Dictionary(words, encoding=encoding, fold_kana=fold_kana, strip_accents=strip_accents))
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
