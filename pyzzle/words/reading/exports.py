"""The files of other programs: Anki's notes in plain text, and Hunspell's dictionaries."""

import re
from collections.abc import Callable

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted
from pyzzle.words.reading.delimited import separator_in, split_csv
from pyzzle.words.reading.rows import Table, trimmed

ANKI_HEADER = re.compile(
    r"#(separator|html|columns|(?:notetype|deck)(?=:\S)|(?:guid|notetype|deck|tags) column):(.*)", re.IGNORECASE
)
FlagTest = Callable[[str], bool]
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_STEM_AND_FLAGS = re.compile(r"((?:\\/|[^/\t])*?)(?:/(\S*).*|\t.*| +\w\w:.*)?")
_FLAG_PATTERNS = {"long": "..", "num": r"\d+"}
_NO_WORD_ALONE = ("FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND")


def split_anki(raw: list[str]) -> Table:
    """The fields of the notes. The columns of tags, decks and the like are empty."""
    top = next((index for index, line in enumerate(raw) if line.strip() and not line.startswith("#")), len(raw))
    stated = {found[1].lower(): found[2] for found in map(ANKI_HEADER.match, raw[:top]) if found}
    named, raw = stated.get("separator", ""), [""] * top + raw[top:]
    separator = _ANKI_SEPARATORS.get(named.strip().lower(), named.strip() or named[:1])
    if len(separator) > 1 or separator == '"':
        text = "Anki has no separator {named}."
        raise PyzzleError(Message("malformed_list.anki_separator", text, named=quoted(named)))
    table = split_csv(raw, separator or separator_in(list(filter(None, raw)), tabular=True) or "\t")
    asides = {value.strip() for key, value in stated.items() if key.endswith(" column")}

    def fields(row: list[str]) -> list[str]:
        return trimmed("" if str(k) in asides else cell for k, cell in enumerate(row, 1))

    table.rows = [fields(row) or [""] for row in table.rows] if asides else table.rows
    table.header, table.separator = fields(stated.get("columns", "").split(table.separator[0])), ""
    table.may_have_markup = stated.get("html", "").strip().lower() != "false"
    return table


def read_affixes(content: bytes, encoding: str | None) -> tuple[str | None, FlagTest]:
    """The encoding that an .aff file states, unless one is named, and a test for flags that rule a stem out."""
    if stated := re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?(TIS620|[\w-]+)", content):
        encoding = encoding or stated[1].decode()
    # Comments in these files are often in another encoding than the one that they state.
    text = content.decode("utf-8" if "utf" in (encoding or "utf").lower() else "latin-1", "replace")
    settings = re.findall(r"(?m)^\ufeff?([A-Z]+)[ \t]+(\S+)", text)
    # The first AF line is the count of the others.
    aliases = {str(k): flags for k, flags in enumerate(value for key, value in settings if key == "AF") if k}
    unwanted = {value for key, value in settings if key in _NO_WORD_ALONE}
    split = re.compile(_FLAG_PATTERNS.get(dict(settings).get("FLAG", ""), ".")).findall
    return encoding, lambda flags: not unwanted.isdisjoint(split(aliases.get(flags, flags)))


def is_hunspell(top: list[str], count: int, suffix: str) -> bool:
    """Whether a count stands above words, of which some have flags unless the file's name says enough."""
    has_flags = any(re.match(r"[^/]+/(?:[^a-z]+|\w{1,2}|\w*[A-Z]\w*)(?:\s|$)", line) for line in top)
    if top[0].isdigit() and not all(line[0].isdigit() for line in top):
        return has_flags or suffix == ".dic" or top[0] == str(count - 1)
    return has_flags and suffix == ".dic"


def split_hunspell(raw: list[str], is_bound: FlagTest | None) -> Table:
    """The stems that are words, without their count, their flags and the indented comments."""
    matches = enumerate(map(_STEM_AND_FLAGS.fullmatch, raw), 1)
    found = {k: stem for k, stem in matches if stem and stem[0][:1] not in "# \t/"}
    table = Table([[stem[1].replace("\\/", "/").strip()] for stem in found.values()], list(found), header=["word"])
    if bound := [k for k, stem in enumerate(found.values()) if is_bound and stem[2] and is_bound(stem[2])]:
        text = "Left out the stems that the .aff file forbids, or allows only in longer words: {listed}."
        table.note(Message("hunspell.bound", text, listed=table.listed(bound)))
    table.drop([*bound, 0] if table.rows and table.rows[0][0].partition(" ")[0].isdigit() else bound)
    return table
