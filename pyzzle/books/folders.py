"""Finding the word lists and puzzles in a folder."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from pyzzle.books.store import CONTENTS_FILE, SEED_FILE
from pyzzle.errors import PyzzleError, quoted, some_of, warn

_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".xls", ".ods")
# Hidden files, Office's lock files, editors' backups and what Windows leaves behind.
_LITTER = re.compile(r"\..*|~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|__MACOSX", re.IGNORECASE)
_ABOUT_THE_LISTS = re.compile(r"read ?me|licen[cs]e|instructions", re.IGNORECASE)


def files_in(folder: Path, outputs: Collection[Path]) -> list[Path]:
    """The files that may hold lists or puzzles, with "2" before "10". The book's own `outputs` are not among them."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (_natural_order(path.stem), path.name))
    except OSError as error:
        raise PyzzleError(f"Cannot read the folder {str(folder)!r}: {error.strerror}.") from None
    own = {os.path.realpath(path) for path in (*outputs, folder / CONTENTS_FILE, folder / SEED_FILE)}
    seen = [path for path in paths if not _LITTER.fullmatch(path.name) and os.path.realpath(path) not in own]
    files = [p for p in seen if p.suffix.lower() in _SUFFIXES and not p.is_dir() and not is_about_the_lists(p.stem)]
    if others := set(seen).difference(files):
        names = some_of([quoted(path.name) for path in seen if path in others])
        warn(f"Passed over {names} in {str(folder)!r}: not a word list or a puzzle in text, CSV, JSON or xlsx.")
    if not files:
        raise PyzzleError(f"The folder {str(folder)!r} has no word lists or puzzles.")
    return files


def is_about_the_lists(name: str) -> bool:
    """Whether a file or sheet of this name holds prose, such as a README."""
    return bool(_ABOUT_THE_LISTS.fullmatch(name.strip()))


def _natural_order(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFKD", name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
