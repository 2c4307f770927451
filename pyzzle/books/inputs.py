"""Telling apart what a book is given: word lists, finished puzzles, and folders and workbooks of them."""

import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pyzzle.books.store import OWN_FILES
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import as_path
from pyzzle.formats.opening import EXCHANGE_SUFFIXES, REFUSED_SUFFIXES
from pyzzle.puzzle import Puzzle
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words import bundled
from pyzzle.words.dictionary import Dictionary
from pyzzle.words.reading.workbook import WORKBOOK_SIGNATURE, read_sheets

_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".xls", ".ods", *EXCHANGE_SUFFIXES)
_OF_OTHER_PROGRAMS = (*EXCHANGE_SUFFIXES, *REFUSED_SUFFIXES)
# Hidden files, Office's lock files, editors' backups and what Windows leaves behind.
_LITTER = re.compile(r"\..*|~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|__MACOSX", re.IGNORECASE)
_ABOUT_THE_LISTS = re.compile(r"read ?me|licen[cs]e|instructions", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    """One word list, or one `finished` puzzle. Messages call it `label`.

    `source` is a `Puzzle`, a file, or anything else that `Dictionary` reads. `sheet` names a list from a workbook.
    """

    source: Any
    label: str
    finished: bool = False
    sheet: str | None = None
    in_folder: bool = False


def inputs_of(given: object, outputs: Collection[Path], *, by_sheet: bool, sheet: object = None) -> list[Input]:
    """The lists and puzzles in `given`, in order.

    A workbook is a list for each of its sheets if it is in a folder or `by_sheet`, unless one `sheet` is chosen.
    """
    is_one = isinstance(given, str | Dictionary | Mapping) or hasattr(given, "columns") or hasattr(given, "read")
    sources = [given] if is_one or not isinstance(given, Iterable) else list(given)
    inputs = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Puzzle):
            text = "number {number} ({name})"
            label = Message("numbered_puzzle", text, number=number, name=quoted(source.name))
            inputs.append(Input(source, label, finished=True))
        elif not isinstance(source, str | os.PathLike):
            inputs.append(Input(source, f"number {number}"))
        elif _is_folder(source):
            inputs += _in_folder(as_path(source), outputs, by_sheet=sheet is None)
        elif Path(source).name not in OWN_FILES:  # The pattern book-puzzles/*.json brings them along.
            inputs += _in_file(source, by_sheet=by_sheet and sheet is None)
    if not inputs:
        raise PyzzleError(Message("empty_book", "A book needs at least one word list or puzzle."))
    return inputs


def _is_folder(source: "str | os.PathLike[str]") -> bool:
    if source == "-" or not os.fspath(source) or not os.path.isdir(as_path(source)):  # noqa: PTH112 (Path may raise.)
        return False
    if source in bundled.names():
        warn(f"Took {source!r} as the bundled list. For the folder of that name, write '{source}/'.")
        return False
    return True


def _in_folder(folder: Path, outputs: Collection[Path], *, by_sheet: bool) -> list[Input]:
    inputs = [found for path in _files_in(folder, outputs) for found in _in_file(path, by_sheet=by_sheet)]
    if os.path.realpath(folder) in map(os.path.realpath, outputs) and not all(found.finished for found in inputs):
        raise PyzzleError(
            f"New puzzles cannot be stored in {str(folder)!r}, where the next run would take them for inputs. "
            "Name another `folder`."
        )
    return [replace(found, in_folder=True) for found in inputs]


def _files_in(folder: Path, outputs: Collection[Path]) -> list[Path]:
    """The files that may hold lists or puzzles, with "2" before "10". The book's own `outputs` are not among them."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (_natural_order(path.stem), path.name))
    except OSError as error:
        raise PyzzleError(f"Cannot read the folder {str(folder)!r}: {error.strerror}.") from None
    own = {os.path.realpath(path) for path in (*outputs, *(folder / name for name in OWN_FILES))}
    seen = [path for path in paths if not _LITTER.fullmatch(path.name) and os.path.realpath(path) not in own]
    files = [p for p in seen if p.suffix.lower() in _SUFFIXES and not p.is_dir() and not _is_about_the_lists(p.stem)]
    if others := set(seen).difference(files):
        names = some_of([quoted(path.name) for path in seen if path in others])
        warn(f"Passed over {names} in {str(folder)!r}: not a word list or a puzzle in text, CSV, JSON or a workbook.")
    # What was exported from a list or a puzzle beside it would be in the book twice.
    first = {path.stem: path for path in sorted(files, key=lambda p: -_SUFFIXES.index(p.suffix.lower()))}
    if copies := [path for path in files if path.suffix.lower() in EXCHANGE_SUFFIXES and first[path.stem] != path]:
        names = some_of([quoted(path.name) for path in copies])
        warn(f"Passed over {names} in {str(folder)!r}: a list or a puzzle there has the same name.")
        files = [path for path in files if path not in copies]
    if not files:
        raise PyzzleError(f"The folder {str(folder)!r} has no word lists or puzzles.")
    return files


def _is_about_the_lists(name: str) -> bool:
    """Whether a file or sheet of this name holds prose, such as a README."""
    return bool(_ABOUT_THE_LISTS.fullmatch(name.strip()))


def _natural_order(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFKD", name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def _in_file(source: "str | os.PathLike[str]", *, by_sheet: bool) -> Iterator[Input]:
    label, content, sheets = repr(os.fspath(source)), b"", {}
    # What cannot be read fails later, as a list. A pipe can be read only once, so it is taken for a list too.
    with suppress(PyzzleError, OSError):
        if source != "-" and as_path(source).is_file():
            with as_path(source).open("rb") as file:
                start = file.read(1024)  # Only a workbook or a JSON object needs a closer look.
                content = start + file.read() if start.startswith(WORKBOOK_SIGNATURE) or b"{" in start else b""
        if by_sheet and content.startswith(WORKBOOK_SIGNATURE):
            sheets = read_sheets(content)
    if not sheets:
        yield Input(source, label, finished=_is_puzzle(content) or Path(source).suffix.lower() in _OF_OTHER_PROGRAMS)
    for name, table in sheets.items():
        if len(sheets) == 1:
            yield Input(table, label, sheet=Path(source).stem)
        elif _is_about_the_lists(name):
            warn(f"Passed over the sheet {quoted(name)} of {label}: by its name, it is not a word list.")
        else:
            yield Input(table, f"{quoted(name)} in {label}", sheet=name)


def _is_puzzle(content: bytes) -> bool:
    """A list may have the key `words` too, or the word "width", but it has no grid's size beside a list of words."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return False
    if not isinstance(document, dict) or not document.keys() >= {"width", "height"}:
        return False
    return "format_version" in document or isinstance(document.get("words", document.get("list")), list)
