"""Opening a puzzle in any format that runs no code. Readers are imported on first use, since they are slow to load."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path, read_bytes
from pyzzle.formats.json_file import parse_json
from pyzzle.formats.saving import PICKLE_SUFFIXES
from pyzzle.formats.typed_grid import TypedGrid
from pyzzle.text.messages import Message

EXCHANGE_SUFFIXES = (".ipuz", ".puz")
REFUSED_SUFFIXES = {".jpz": "Crossword Compiler", ".xd": "xd"}
# Neither can be part of a string in our JSON, where quotes and control codes are escaped.
_SIGNATURES = {
    ".puz": re.compile(rb"ACROSS&DOWN\0"),
    ".ipuz": re.compile(rb'"(?:version|kind)"\s*:[\s[]*"https?:[\\/]+(?:www\.)?ipuz\.org'),
}


def names_a_puzzle(source: object) -> bool:
    """Whether `source` is a path with the suffix of a puzzle's file, even of one that is refused."""
    suffixes = (".json", *EXCHANGE_SUFFIXES, *REFUSED_SUFFIXES)
    return isinstance(source, str | os.PathLike) and str(source).lower().endswith(suffixes)


def read_puzzle(path: FilePath) -> PuzzleRecord:
    """The puzzle in a JSON, ipuz or .puz file."""
    suffix = _checked_suffix(path)
    return parse_puzzle(read_bytes(path), repr(str(path)), suffix)


def parse_puzzle(content: bytes, source: str, suffix: str = ".json") -> PuzzleRecord:
    """The puzzle in the format that `content` declares, or else in that of `suffix`. Errors call it `source`."""
    if (suffix := _format_of(content, suffix)) not in EXCHANGE_SUFFIXES:
        return parse_json(content, source)
    from pyzzle.formats import ipuz_reading, puz_file

    with _naming(source):
        return puz_file.record_in(content) if suffix == ".puz" else ipuz_reading.record_in(content)


def read_pattern(path: FilePath) -> TypedGrid:
    """The blocks of a puzzle's file, which needs no solution that pyzzle could hold."""
    suffix, content, source = _checked_suffix(path), read_bytes(path), repr(str(path))
    if (suffix := _format_of(content, suffix)) not in EXCHANGE_SUFFIXES:
        return pattern_of(parse_json(content, source))
    from pyzzle.formats import ipuz_reading, puz_file

    with _naming(source):
        grid = puz_file.pattern_in(content) if suffix == ".puz" else ipuz_reading.pattern_in(content)
    return TypedGrid(grid.mask.shape[1], grid.mask.shape[0], dict.fromkeys(grid.cells, ""))


def pattern_of(record: PuzzleRecord) -> TypedGrid:
    """The grid with an open cell for each letter."""
    return TypedGrid(record.board.width, record.board.height, dict.fromkeys(record.board.letters, ""))


def _format_of(content: bytes, suffix: str) -> str:
    return next((name for name, signature in _SIGNATURES.items() if signature.search(content)), suffix)


def _checked_suffix(path: FilePath) -> str:
    suffix = as_path(path).suffix.lower()
    if suffix in PICKLE_SUFFIXES:
        raise PyzzleError(
            f"Cannot open {str(path)!r}: a pickle can run code. If you trust it, open it with pickle.load in Python."
        )
    if suffix in REFUSED_SUFFIXES:
        raise PyzzleError(
            f"Cannot open {str(path)!r}: pyzzle does not read {suffix} files ({REFUSED_SUFFIXES[suffix]}). "
            "Export it as .ipuz or .puz."
        )
    return suffix


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except PyzzleError as error:
        text = "Cannot open {source} as a puzzle. {error}"
        raise PyzzleError(Message("cannot_open_puzzle", text, source=source, error=error)) from None
