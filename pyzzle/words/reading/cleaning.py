"""Taking out of a cell what is no part of its text, and out of a word what takes no cell."""

import html
import re
from itertools import chain

from pyzzle.errors import PyzzleError
from pyzzle.text.display import any_article
from pyzzle.text.messages import Message, sentences
from pyzzle.words.reading.cells import PART_OF_SPEECH
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.rows import SAMPLE_ROWS, Table, if_meant, share, trimmed

_HAS_MARKUP = re.compile(r"</\w+>|<(?:br|hr|img)\b|&#?\w+;|\[sound:|\{\{c\d|\*\*")
_HIDDEN = re.compile(r"<(style|script|rt|rp)\b[^<>]*>[^<]*</\1>|\[sound:[^][]*\]")
_BREAK = re.compile(r"</?(?:br|hr|div|p|li|td)\b[^<>]*>")
_TAG = re.compile(r"</?(?:[abisu]|em|strong|span|font|su[bp]|small|code|ruby|rb|img|[ou]l|t[rh]|table|h\d)\b[^<>]*>")
_WRAPPED = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}|\*\*([^*\s][^*]*)\*\*")
_RAISED = re.compile(r"<sup>([0-9]+)</sup>")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

# What follows or stands beside a word: brackets, a /pronunciation/ and a part of speech.
_BRACKETS = r"[(（][^()（）]*[)）]|[\[［【〔{][^][［］【】〔〕{}]*[]］】〕}]"
_ASIDE = re.compile(rf"{_BRACKETS}| /[^/ ][^/]*/|(?:[ /&,]{{1,3}}{PART_OF_SPEECH}\.){{1,4}} *$")
# AC/DC and 24/7 are single words. Korean dictionaries tell homographs apart by two digits.
_FORMS = r"(?![A-Z\d]{1,3}(?:/[A-Z\d]{1,3})+$)([^<&/／;；、]*[^<&/／;；、\s\\])\s*[/／;；、]\s*\S.*|(.*[가-힣])\d\d"
_INFLECTIONS = r"|([^,]+), ?[-–¨~a-zß-ÿа-я].*"
_DOUBTFUL = re.compile(r"[^\W\d¹²³]{2}:?[\d¹²³]+$|^\d\d?[.)]? [^\W\d]{3}|[,;|、，；=\t\n]\s*[^\s,;|、，；]")
_SIGNED_OR_DECIMAL = re.compile(r"[-−–]\d[\d.,]*|\d*\.\d+|\d+,(?:\d\d?|\d{4,})")


def remove_markup(table: Table) -> None:
    """Leave in each cell the text that its HTML, bold marks and Anki's codes show. Other angle brackets stay."""
    text = "".join(chain.from_iterable(table.rows))
    if table.may_have_markup and any(mark in text for mark in "<&[{*") and _HAS_MARKUP.search(text):
        table.rows = [trimmed(_shown(x) if _HAS_MARKUP.search(x) else x for x in row) or [""] for row in table.rows]


def _shown(cell: str) -> str:
    cell = _RAISED.sub(lambda found: found[1].translate(_SUPERSCRIPTS), _HIDDEN.sub("", cell))
    cell = _WRAPPED.sub(r"\1\2", _TAG.sub("", _BREAK.sub(" ", cell)))
    return " ".join(re.sub(r"&#?\w{1,30};", lambda found: html.unescape(found[0]), cell).split())


def clean_words(table: Table, entries: Entries, *, keep_forms: bool) -> None:
    """Cut the words, which stand for the rows of `table`, down to what takes cells, and note what is doubtful."""
    words, forms = entries.spellings, re.compile(_FORMS + _INFLECTIONS * any(entries.clues))
    # Few words have a digit or a mark, and only those are worth a closer look.
    odd = {k: word for k, word in enumerate(words) if not word.isalpha() and not word.replace(" ", "").isalpha()}
    for k, word in odd.items():
        words[k] = word = _ASIDE.sub("", word).strip() or word
        noun = any_article().sub("", word)  # The slash of "el/la estudiante" parts no forms of the word.
        if not keep_forms and (found := forms.fullmatch(noun[:300])):
            words[k] = word.removesuffix(noun) + found[found.lastindex or 0]
    if cut := [k for k, word in odd.items() if words[k] != word.strip()]:
        text = "Left out what is in brackets, and other forms of the word, in {listed}."
        table.note(Message("first_form.cut", text, listed=table.listed(cut)))
    if inexact := [k for k in odd if _SIGNED_OR_DECIMAL.fullmatch(words[k])]:
        text = "A sign or a decimal point takes no cell, in {listed}."
        table.note(note := Message("digits_only.kept", text, listed=table.listed(inexact)))
        if not keep_forms and share(word[-1].isdigit() for word in words[:SAMPLE_ROWS]) > 0.5:
            raise PyzzleError(sentences(note, if_meant("lines")), kind="ambiguous_list")
    # A long list may well have a few words like MP3.
    if not keep_forms and len(doubtful := [k for k in odd if _DOUBTFUL.search(words[k])]) > len(words) // 100:
        text = "A digit or a mark did not end the word in {listed}. {advice}"
        advice = if_meant("words", "word-clue")
        table.note(Message("not_split.marks", text, listed=table.listed(doubtful), advice=advice))
