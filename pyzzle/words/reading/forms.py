"""Entries that hold more than a word: other forms of it, a number, or marks that were not read as separators."""

import re

from pyzzle.words.reading.rows import Table, use_format

# AC/DC and 24/7 are single words, and a mark within brackets parts nothing.
_OTHER_FORMS = re.compile(
    r"(?![A-Z\d]{1,3}(?:/[A-Z\d]{1,3})+$)([^(（<&/／;；、]*[^(（<&/／;；、\s\\])\s*[/／;；、]\s*\S.*"
)
# Korean dictionaries tell homographs apart by two digits.
_HOMOGRAPH = re.compile(r"(.*[가-힣])\d\d")
_NUMBERED = re.compile(r"[^\W\d¹²³]{2}:?[\d¹²³]+$|^\d\d?[.)]? [^\W\d]{3}")
_UNSPLIT = re.compile(r"[,;|、，；=\t\n]\s*[^\s,;|、，；]|\w\[.+\]")


def settle_forms(table: Table, words: list[str]) -> None:
    """Cut each of `words`, which stand for the rows of `table`, down to its first form, and note what is doubtful."""
    # Few words have a digit or a mark, and only those are worth a closer look.
    odd = [k for k, word in enumerate(words) if not word.replace(" ", "").isalpha()]
    whole = f" To keep it whole, {'respell it' if table.header or table.separator else use_format('lines')}."
    for kind, pattern, message in (
        ("first_form", _OTHER_FORMS, "Took only the first form in {}."),
        ("homograph", _HOMOGRAPH, "Left out the number after the word in {}."),
    ):
        if cut := {k: found[1] for k in odd if (found := pattern.fullmatch(words[k]))}:
            table.note(kind, message.format(table.listed([*cut])) + whole)
            for k, word in cut.items():
                words[k] = word
    # A long list may well have a few words like MP3.
    if len(numbered := [k for k in odd if _NUMBERED.search(words[k])]) > len(words) // 100:
        table.note("digits_in_word", f"The digits go into the grid too, in {table.listed(numbered)}.")
    if unsplit := table.listed([k for k in odd if _UNSPLIT.search(words[k])]):
        advice = f"For several words a line, {use_format('words')}; for a word and its clue, {use_format('word-clue')}."
        table.note("not_split", f"The word was not split at its marks in {unsplit}. {advice}")
