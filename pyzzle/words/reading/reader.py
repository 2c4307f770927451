"""The one way in for word lists: it finds out what a source is and hands it to the right reader."""

import os
import re
import sys
from pathlib import Path

from pyzzle.core.record import joined_credits
from pyzzle.errors import PyzzleError
from pyzzle.files import as_path, decode, read_bytes, read_stream
from pyzzle.options.groups import ReadingOptions
from pyzzle.text.messages import Message, quoted
from pyzzle.words import bundled
from pyzzle.words.reading.choosing import read_rows, read_table, read_text
from pyzzle.words.reading.entries import Entries, check_count
from pyzzle.words.reading.exports import FlagTest, read_affixes
from pyzzle.words.reading.objects import split_object
from pyzzle.words.reading.rows import Table
from pyzzle.words.reading.workbook import WORKBOOK_SIGNATURE, read_sheet

_FENCE_OR_COLOUR = re.compile(r"^```\w*(?=\s*$)|\x1b\[[\d;]*m", re.MULTILINE)
_HEADER = re.compile(r"(?:\s*+#[^\r\n]*+)*+")
_CREDIT = re.compile(r"^[ \t]*# *credit: *(.*\S)", re.IGNORECASE | re.MULTILINE)


def read_entries(source: object, options: ReadingOptions) -> Entries:
    """The entries of a path, "-" for stdin, a bundled list's name, an open file, a sheet or a Python object."""
    if isinstance(source, Table):
        return read_rows(source, options.get("format"), options)
    if isinstance(source, str) and source == "-":
        source = getattr(sys.stdin, "buffer", sys.stdin)
    if isinstance(source, str | os.PathLike):
        path = _locate(source)
        options = options | {"format": "lines", "encoding": "utf-8"} if is_bundled(source) else options
        is_bound = None
        if path.suffix.lower() == ".dic" and (affixes := path.with_suffix(".aff")).is_file():
            encoding, is_bound = read_affixes(read_bytes(affixes), options.get("encoding"))
            options = options | {"format": options.get("format") or "hunspell", "encoding": encoding}
        entries = _read_content(read_bytes(path), path.name, options, is_bound)
        entries.notes += _notes_on_namesakes(source)
        return entries
    if callable(getattr(source, "read", None)):
        name = getattr(source, "name", "the input")
        name = name if isinstance(name, str) else str(name)  # A name that is a message must stay one.
        try:
            return _read_content(read_stream(source, name), name, options)  # type: ignore[arg-type]
        except UnicodeDecodeError:
            message = f"{name} was opened with the wrong encoding. Pass its path instead."
            raise PyzzleError(message, kind="wrong_encoding") from None
    if options.get("format") or options.get("sheet") is not None:
        raise PyzzleError("`format` and `sheet` go with a file, not a Python object.", kind="option_does_not_apply")
    return read_table(split_object(source, options.get("column"), options.get("display")), "object", {})


def _read_content(
    content: bytes | str, name: str, options: ReadingOptions, is_bound: FlagTest | None = None
) -> Entries:
    sheet, notes = options.get("sheet"), list[str]()
    try:
        if isinstance(content, bytes) and content.startswith(WORKBOOK_SIGNATURE):
            return read_rows(read_sheet(content, sheet), options.get("format"), options)
        if sheet is not None:
            template = "It is no workbook, so it has no sheet {sheet}."
            raise PyzzleError(Message("option_does_not_apply.no_workbook", template, sheet=quoted(sheet)))
        text = content if isinstance(content, str) else decode(content, options.get("encoding"), notes)
        if text.startswith("{\\rtf"):
            raise PyzzleError(Message("not_a_text_file.rich", "It is rich text. Save the words as plain text."))
        text = _FENCE_OR_COLOUR.sub("", text) if "```" in text or "\x1b" in text else text
        _, suffix = os.path.splitext(name)  # noqa: PTH122  The name may be a message, which `Path` refuses.
        entries = read_text(text, suffix.lower(), options, is_bound)
        check_count(len(entries.spellings))
    except PyzzleError as error:
        message = Message("cannot_read_list", "Cannot read {name}. {error}", name=name, error=error)
        raise PyzzleError(message, kind=error.kind) from None
    # The comments above the first word may ask for a credit to be printed.
    comments = found[0].replace("\r", "\n") if (found := _HEADER.match(text)) else ""
    entries.notes[:0], entries.credit = notes, joined_credits(*_CREDIT.findall(comments))
    return entries


def name_of(source: object) -> str:
    """What to call the list that `source` holds."""
    return _locate(source).stem if isinstance(source, str | os.PathLike) and source != "-" else "words"


def is_bundled(source: object) -> bool:
    """Whether `source` is the name or the file of a bundled list."""
    return isinstance(source, str | os.PathLike) and source != "-" and _locate(source).parent == bundled.folder()


def _notes_on_namesakes(source: object) -> list[str]:
    """Someone who has food.txt and types "food" may not know that a bundled list has that name."""
    if not isinstance(source, str) or source not in bundled.names() or not is_bundled(source):
        return []
    own = [
        name for suffix in (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods") if Path(name := source + suffix).is_file()
    ]
    return [f"Took {source!r} as the bundled list. For your own file, write {name!r}." for name in own[:1]]


def _locate(source: "str | os.PathLike[str]") -> Path:
    path = as_path(source)
    if not isinstance(source, str) or not re.fullmatch(r"[\w-]{1,99}", source) or path.is_file():
        return path
    try:
        return bundled.path_of(source)
    except PyzzleError as error:
        raise PyzzleError(f"There is no file {source!r}. {error}", kind="no_file") from None
