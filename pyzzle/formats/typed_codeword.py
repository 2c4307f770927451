"""Reading a codeword typed as text: a grid of code numbers and blocks, with any starter letters."""

import re
from dataclasses import dataclass

import regex

from pyzzle.core.mask import MAX_SIDE, check_size
from pyzzle.core.word import Position
from pyzzle.errors import PyzzleError, warn
from pyzzle.formats.typed_grid import BLOCKED, OPEN, TypedGrid, narrowed, place
from pyzzle.text.messages import quoted

_LETTER, _NUMBER = r"(?P<letter>(?:\p{L}\p{M}*|IJ))", r"(?P<code>[0-9]{1,3})"
_IS = r" *(?:=|:|->|→) *"
_PAIR = regex.compile(rf"(?<![\w])(?:{_NUMBER}{_IS}{_LETTER}|{_LETTER}{_IS}{_NUMBER})(?![\w])")
# Away from the grid, a pair needs no sign.
_LOOSE_PAIR = regex.compile(rf"(?<![\w])(?:{_NUMBER}[ \t,;=:>→-]*{_LETTER}|{_LETTER}[ \t,;=:>→-]*{_NUMBER})(?![\w])")
_CELL = regex.compile(
    rf"{_NUMBER}(?:\.0+)?|{_NUMBER} *[=:/(-]? *{_LETTER}\)?|{_LETTER} *[=:/(-]? *{_NUMBER}\)?|{_LETTER}"
)
_BLOCK = re.compile(rf"[{BLOCKED}]+|\.+|-+|0+(\.0+)?|")
_SEPARATOR = re.compile(r"[\t,;|、]")
_NOT_A_ROW = re.compile(r'sep=.*|[\s,;"]*|[\s|:+=-]*[|+][\s|:+=-]*---[\s|:+=-]*', re.IGNORECASE)
_MOST_OTHER_LINES = 120  # A title, and a line for each starter letter.
_LONGEST_LINE = 100 * MAX_SIDE
_FORM = (
    "Part the numbers with spaces or commas, type # for a block, and add starter letters on a line such as 5=E 12=T."
)


@dataclass(frozen=True)
class TypedCodeword:
    """The code in each open cell of the `grid`, and the `starters`: pairs of a code and its letter, as typed."""

    grid: TypedGrid
    codes: dict[Position, int]
    starters: list[tuple[int, str]]


def is_codeword(text: str) -> bool:
    """Whether the text has rows of code numbers. With marks for open cells, the numbers are something else."""
    rows = [fields for _, line in _lines(text) if _is_row(fields := _fields(line))]
    marks = {field for row in rows for field in row}
    has_open = not marks.isdisjoint(OPEN) or ("." in marks and not marks.isdisjoint(BLOCKED))
    numbered = sum(any(_code_in(field) for field in row) for row in rows)
    numbers = sum(bool(_code_in(field)) for row in rows for field in row)
    letters = sum(field.isalpha() and field not in "xX" for row in rows for field in row)
    return numbered > 1 and numbers > letters and not has_open


def parse_codeword(text: str) -> TypedCodeword:
    """The codeword in `text`. A starter letter stands in a cell, with or without its code, or on a line of pairs."""
    lines, starters = _lines(text), list[tuple[int, str]]()
    full = [n for n, (_, line) in enumerate(lines) if _is_row(_fields(line)) and not _are_pairs(line)]
    if not full:
        raise PyzzleError(f"The grid has no rows. {_FORM}")
    for number, line in lines[: full[0]] + lines[full[-1] + 1 :]:
        if _are_pairs(line):
            starters += [(int(pair["code"]), pair["letter"]) for pair in _LOOSE_PAIR.finditer(line)]
        elif number > lines[full[0]][0] and re.search(r"\d", line):
            raise PyzzleError(f"Line {number}, {quoted(line.strip())}, is neither a row nor starter letters. {_FORM}")
        else:
            warn(f"Took line {number}, {quoted(line.strip())}, for a title and not for a row of the grid.")
    fields = _open_fields(lines[full[0] : full[-1] + 1])
    codes, bare = dict[Position, int](), dict[Position, str]()
    for at, field in fields.items():
        if not (cell := _CELL.fullmatch(field)):
            raise PyzzleError(f"The cell in {place(at)} holds {quoted(field)}, which is no code number. {_FORM}")
        if not cell["code"]:
            bare[at] = cell["letter"]
            continue
        codes[at] = int(cell["code"])
        starters += [(codes[at], cell["letter"])] * bool(cell["letter"])
    height, width = (1 + max(axis) for axis in zip(*fields, strict=True))
    grid = TypedGrid(width, height, dict.fromkeys(fields, ""))
    if lone := fields.keys() - {at for slot in grid.slots for at in slot}:
        raise PyzzleError(f"The cell in {place(min(lone))} is in no word of two or more letters. {_FORM}")
    if stray := [
        f"{code}={letter}" for code, letter in starters if code not in codes.values() and letter not in bare.values()
    ]:
        raise PyzzleError(f"The starter letter {stray[0]} has a number that is in no cell.")
    numbered = {letter.upper(): code for code, letter in starters}
    for at, letter in bare.items():  # A letter that stands in place of its code gets one that no cell has.
        codes[at] = numbered.setdefault(letter.upper(), -len(numbered) - 1)
        starters.append((codes[at], letter))
    return TypedCodeword(grid, codes, list(dict.fromkeys(starters)))


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines with their numbers, less those that are blank or only rule a table."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > 2 * MAX_SIDE + _MOST_OTHER_LINES or any(len(line) > _LONGEST_LINE for _, line in lines):
        return []
    plain = ((number, " ".join(filter(None, re.split(r"[^\S\t]", narrowed(line))))) for number, line in lines)
    return [(number, line) for number, line in plain if not _NOT_A_ROW.fullmatch(line)]


def _fields(line: str) -> list[str]:
    line = line.replace('"', "")
    if line.startswith("[") and line.rstrip(",").endswith("]"):  # The row of a list, as in Python.
        line = line.strip("[], ")
    if _SEPARATOR.search(line.strip()) or (line.startswith("\t") and " " not in line) or line.strip("\t").isalnum():
        return [field.strip() for field in _SEPARATOR.split(line.removeprefix("|").removesuffix("|"))]
    return str(_PAIR.sub(r"\g<code>=\g<letter>", line)).split()


def _code_in(field: str) -> int:
    cell = _CELL.fullmatch(field)
    return int(cell["code"] or 0) if cell else 0


def _is_row(fields: list[str]) -> bool:
    """Whether nearly all the fields are cells, so that a slip in one is named and does not make a title of the line."""
    cells = sum(
        bool(_CELL.fullmatch(field) or _BLOCK.fullmatch(field) or field in OPEN + "×") for field in fields if field
    )
    return len(fields) > 1 and 3 * cells > 2 * sum(map(bool, fields))


def _are_pairs(line: str) -> bool:
    """Whether the line has codes with their letters, and besides them only a label or punctuation."""
    rest, count = _LOOSE_PAIR.subn("", line)
    is_plain = _PAIR.search(line) or not regex.search(r"\p{L}", rest) or ":" in rest
    return bool(count and is_plain and not re.search(rf"[\d{BLOCKED}]|(?<!\S)[.-](?=\s)", rest.strip(" .")))


def _open_fields(lines: list[tuple[int, str]]) -> dict[Position, str]:
    """What is typed in each cell that is no block."""
    rows = {number: _fields(line) for number, line in lines}
    first = min(rows)
    check_size(len(rows[first]), len(rows))
    for number, row in rows.items():
        if len(row) != len(rows[first]):
            raise PyzzleError(
                f"Line {number} of the grid has {len(row)} cells but line {first} has {len(rows[first])}. {_FORM}"
            )
    fields = {(i, j): field for i, row in enumerate(rows.values()) for j, field in enumerate(row)}
    kept = {at: field for at, field in fields.items() if not _BLOCK.fullmatch(field)}
    if len(kept) == len(fields):  # Where nothing else marks a block, X does.
        kept = {at: field for at, field in kept.items() if field not in "xX×"}
    if not kept:
        raise PyzzleError(f"The grid has no open cell. {_FORM}")
    return kept
