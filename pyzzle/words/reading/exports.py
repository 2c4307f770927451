"""The files of other programs: Anki's notes in plain text, and Hunspell's dictionaries."""

import re
from html.parser import HTMLParser

from pyzzle.errors import PyzzleError, quoted
from pyzzle.words.reading.delimited import separator_in, split_csv
from pyzzle.words.reading.rows import Table, trimmed

ANKI_HEADER = re.compile(
    r"#(separator|html|columns|(?:notetype|deck)(?=:\S)|(?:guid|notetype|deck|tags) column):(.*)", re.IGNORECASE
)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_ANKI_MARKUP = re.compile(r"\[sound:[^]]*\]|\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_AFTER_STEM = re.compile(r"(?<!\\)/.*|\t.*| +\w\w:.*")


class _ShownText(HTMLParser):
    """Gathers the text that a piece of HTML shows, without the readings above its kanji."""

    text, _is_hidden = "", False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("style", "script", "rt", "rp")
        self.text += " " * (tag in ("br", "div", "p", "li", "td"))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.text += " " * (tag in ("div", "p"))

    def handle_data(self, data: str) -> None:
        self.text += "" if self._is_hidden else data


def split_anki(raw: list[str]) -> Table:
    """The fields of the notes as plain text. The columns of tags, decks and the like are empty."""
    top = next((index for index, line in enumerate(raw) if line.strip() and not line.startswith("#")), len(raw))
    stated = {found[1].lower(): found[2] for found in map(ANKI_HEADER.match, raw[:top]) if found}
    named, raw = stated.get("separator", ""), [""] * top + raw[top:]
    separator = _ANKI_SEPARATORS.get(named.strip().lower(), named.strip() or named[:1])
    if len(separator) > 1 or separator == '"':
        raise PyzzleError(f"Anki has no separator {quoted(named)}.", kind="malformed_list")
    table = split_csv(raw, separator or separator_in(list(filter(None, raw)), tabular=True) or "\t")
    asides = {value.strip() for key, value in stated.items() if key.endswith(" column")}
    needs_cleaning = re.compile(r"[<&\[{]|[^\S ]|  ").search
    is_html = stated.get("html", "").strip().lower() != "false"

    def fields(row: list[str]) -> list[str]:
        return trimmed("" if str(k) in asides else _shown(cell, is_html) for k, cell in enumerate(row, 1))

    table.rows = [(fields(row) or [""]) if asides or needs_cleaning("".join(row)) else row for row in table.rows]
    table.header, table.separator = fields(stated.get("columns", "").split(table.separator[0])), ""
    return table


def _shown(field: str, is_html: bool) -> str:
    if is_html and ("<" in field or "&" in field):
        parser = _ShownText()
        parser.feed(field.replace("<![", "&lt;!["))  # The parser fails on a section that it does not know.
        parser.close()
        field = parser.text
    return " ".join((_ANKI_MARKUP.sub(r"\1", field) if "[" in field or "{" in field else field).split())


def split_hunspell(raw: list[str]) -> Table:
    """The stems, without their count, their flags and the indented comments."""
    stems = [
        "" if line.startswith(("#", " ")) else _AFTER_STEM.sub("", line).replace("\\/", "/").strip() for line in raw
    ]
    table = Table([[stem] for stem in stems if stem], [k for k, stem in enumerate(stems, 1) if stem], header=[])
    table.drop([0] if table.rows and table.rows[0][0].split()[0].isdigit() else [])
    return table
