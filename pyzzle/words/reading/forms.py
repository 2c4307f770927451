"""Entries that hold more than a word: other forms of it, a number, or marks that were not read as separators."""

import re

from pyzzle.errors import Message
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
    remedy = Message("respell", "respell it") if table.header or table.separator else use_format("lines")
    whole = Message("keep_whole", "To keep it whole, {remedy}.", remedy=remedy)
    for pattern, note in ((_OTHER_FORMS, _first_form_note), (_HOMOGRAPH, _homograph_note)):
        if cut := {k: found[1] for k in odd if (found := pattern.fullmatch(words[k]))}:
            table.note(note(table.listed([*cut]), whole))
            for k, word in cut.items():
                words[k] = word
    # A long list may well have a few words like MP3.
    if len(numbered := [k for k in odd if _NUMBERED.search(words[k])]) > len(words) // 100:
        text = "The digits go into the grid too, in {listed}."
        table.note(Message("digits_in_word.kept", text, listed=table.listed(numbered)))
    if unsplit := table.listed([k for k in odd if _UNSPLIT.search(words[k])]):
        text = "For several words a line, {as_words}; for a word and its clue, {as_word_clue}."
        advice = Message("words_or_clue", text, as_words=use_format("words"), as_word_clue=use_format("word-clue"))
        text = "The word was not split at its marks in {listed}. {advice}"
        table.note(Message("not_split.marks", text, listed=unsplit, advice=advice))


def _first_form_note(listed: str, advice: str) -> str:
    return Message("first_form.cut", "Took only the first form in {listed}. {advice}", listed=listed, advice=advice)


def _homograph_note(listed: str, advice: str) -> str:
    text = "Left out the number after the word in {listed}. {advice}"
    return Message("homograph.cut", text, listed=listed, advice=advice)
