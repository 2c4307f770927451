"""Reading an empty grid typed as text, with any given letters."""

import re
import textwrap
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

import regex

from pyzzle.core.mask import MAX_SIDE, check_size
from pyzzle.core.rules import runs
from pyzzle.core.word import Position
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, decode, read_bytes
from pyzzle.text.messages import quoted
from pyzzle.text.spelling import CELL, is_one_cell

OPEN, BLOCKED = "_?□☐◻⬜○", "#*■█◼⬛●"

_SEPARATOR = regex.compile(r"[\t,;|]")
_INVISIBLE = re.compile(r"[\ufeff\u200b\ufe0e\ufe0f]")
_SEPARATOR_HINT = re.compile(r'[\ufeff\s"]*sep=.[\s",;]*', re.IGNORECASE)
# These marks are punctuation, as in "# Animals", "Quiz #3", "No. 5" and "Who am I?".
_TITLE_PUNCTUATION = re.compile(r"^#+ (?=[^\W_]{2})|(?<= )#(?=\d)|(?:(?<=[^\W_]{2})|(?<=[^\W_]{2} [^\W_]))[?.]")
_PHRASE = re.compile(r"[^\W_]{2} [^\W_]")
_BAR_BETWEEN_RUNS = re.compile(rf"[{OPEN}.]{{2}}\|[^|\s]|[^|\s]\|[{OPEN}.]{{2}}")
_ROW_OF_NUMBERS = re.compile(rf"[\d{OPEN}{BLOCKED}.]{{0,2}}(?:[ \t,;|]+[\d{OPEN}{BLOCKED}.]{{1,2}})+[\t,;|]*")
_MOST_TITLE_LINES = 3
_LONGEST_LINE = 100 * MAX_SIDE
_MARKS = "Type _ or □ for an open cell, # or ■ for a blocked one, and a letter for a given."


@dataclass(frozen=True)
class TypedGrid:
    """The size of a grid, and its open cells: each holds a given letter as typed, or ""."""

    width: int
    height: int
    cells: dict[Position, str]

    @property
    def slots(self) -> list[list[Position]]:
        """The cells of each run of two or more, in reading order."""
        return [run.positions for run in runs(dict.fromkeys(self.cells, "_"))]


def read_grid_text(path: FilePath, encoding: str | None = None) -> str:
    """The text of a grid's file, in any encoding that a word list may have."""
    content = read_bytes(path)
    if str(path).lower().endswith((".ipuz", ".puz")):
        raise PyzzleError(f"{str(path)!r} holds its own words. Leave out the word list, or use `fill` for new words.")
    notes: list[str] = []
    try:
        text = decode(content, encoding, notes)
    except PyzzleError as error:
        raise PyzzleError(f"Cannot read {str(path)!r} as a grid. {error}") from None
    if text.lstrip().startswith("{"):
        raise PyzzleError(f"{str(path)!r} is JSON, which holds its own words. Leave out the word list.")
    if notes and set(text).isdisjoint(OPEN + BLOCKED + "＿＃."):
        raise PyzzleError(f"Cannot tell the encoding of {str(path)!r}. Save it as UTF-8, or name the encoding.")
    for note in notes:
        warn(note)
    return text


def parse_grid(text: str) -> TypedGrid:
    """The grid in `text`: a row on each line, its cells side by side or parted by spaces, tabs or commas.

    A dot is whatever the other marks leave unsaid: open beside `#`, and otherwise blocked.
    In a drawing of one mark and spaces, the spaces are blocked.
    """
    _refuse_other_kinds(text)
    rows = _rows_under_title(_with_spaces_as_blocks(text))
    marks = {cell for row in rows.values() for cell in row}
    has_open, has_blocked = not marks.isdisjoint(OPEN), not marks.isdisjoint(BLOCKED)
    # In a table an empty field is as vague as a dot.
    vague = marks & {".", ""}
    vague_is_open = has_blocked and not has_open
    if marks == vague or (len(vague) > 1 and not has_open):
        raise PyzzleError(f"Cannot tell the open cells from the blocked ones. {_MARKS}")
    cells = {}
    for i, row in enumerate(rows.values()):
        for j, cell in enumerate(row):
            if cell in vague:
                if vague_is_open:
                    cells[i, j] = ""
            elif cell not in BLOCKED:
                cells[i, j] = "" if cell in OPEN else cell
    grid = TypedGrid(len(next(iter(rows.values()))), len(rows), cells)
    if not cells:
        raise PyzzleError(f"The grid has no open cell. {_MARKS}")
    if lone := cells.keys() - {position for slot in grid.slots for position in slot}:
        raise PyzzleError(f"The cell in {place(min(lone))} is in no word of two or more letters. {_MARKS}")
    return grid


def _refuse_other_kinds(text: str) -> None:
    """A barred grid and one of numbers would otherwise fail for a reason that is not the true one."""
    rows = [narrowed(line[:_LONGEST_LINE]).strip() for line in text.splitlines()[: MAX_SIDE + _MOST_TITLE_LINES]]
    if any(_BAR_BETWEEN_RUNS.search(row) for row in rows):
        raise PyzzleError(f"The grid has bars (|) between its words, and only blocked cells can part words. {_MARKS}")
    if sum(bool(_ROW_OF_NUMBERS.fullmatch(row) and re.search(r"\b\d\d\b", row)) for row in rows) > 1:
        raise PyzzleError(f"The grid holds clue numbers, or code numbers, which only `solve` reads. {_MARKS}")


def _with_spaces_as_blocks(text: str) -> str:
    """A drawing in one mark and spaces, with its spaces as blocks. Any other text stays as it is."""
    lines = [narrowed(line).replace("\u3000", " ").rstrip() for line in text.strip("\r\n").splitlines()]
    marks = set("".join(lines)) - {" "}
    only_open = len(marks) == 1 and marks <= set(OPEN + ".")
    lines = textwrap.dedent("\n".join(lines)).splitlines()
    if not only_open or len(set(lines) - {""}) == 1 or not any(" " in line for line in lines):
        return text
    # A space may also stand after every cell.
    if all(not line[1::2].strip() for line in lines):
        lines = [line[::2] for line in lines]
    width = max(map(len, lines))
    return "\n".join(re.sub("[^ ]", "_", line).ljust(width).replace(" ", "#") for line in lines if line)


def place(position: Position) -> str:
    """A cell's place as a reader counts it, from 1."""
    return f"row {position[0] + 1}, column {position[1] + 1} (counting from 1)"


def not_a_letter(cell: str, position: Position) -> PyzzleError:
    """The error for a cell that holds neither a mark nor one letter."""
    return PyzzleError(f"The cell in {place(position)} holds {quoted(cell)}, which is not one letter. {_MARKS}")


def _rows_under_title(text: str) -> dict[int, list[str]]:
    """The rows, without a spreadsheet's `sep=` line or a title. A line that can be a row of givens is one."""
    lines = [
        (number, line)
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(" \u3000\ufeff") and not _SEPARATOR_HINT.fullmatch(line)
    ]
    # A title stands over two rows or more, which have some marks.
    most = len(list(takewhile(lambda line: _may_be_title(line[1]), lines[:-2][:_MOST_TITLE_LINES])))
    if all(_may_be_title(line) for _, line in lines[most:]):
        most = 0
    least = max((count for count in range(1, most + 1) if _ends_title(lines[count - 1 :])), default=0)
    for count in range(least, most):
        with suppress(PyzzleError):
            return _rows_after(lines, count)
    return _rows_after(lines, most)


def _may_be_title(line: str) -> bool:
    words = _TITLE_PUNCTUATION.sub("", narrowed(line[:_LONGEST_LINE]))
    return any(map(str.isalnum, words)) and set(words).isdisjoint(OPEN + BLOCKED + ".")


def _ends_title(lines: list[tuple[int, str]]) -> bool:
    """Whether the first line is no row, whatever its length: it is a phrase, or only it has a blank line under it."""
    (number, line), (first, _), (last, _) = lines[0], lines[1], lines[-1]
    return bool(_PHRASE.search(line)) or (first > number + 1 and last - first == len(lines) - 2)


def _rows_after(lines: list[tuple[int, str]], count: int) -> dict[int, list[str]]:
    rows = _rows(dict(lines[count:]))
    for number, line in lines[:count]:
        warn(f"Took line {number}, {quoted(line.strip())}, for a title and not for a row of the grid.")
    return rows


def _rows(lines: dict[int, str]) -> dict[int, list[str]]:
    """The cells of each line, by its number."""
    if not lines:
        raise PyzzleError(f"The grid has no rows. {_MARKS}")
    check_size(1, len(lines))
    if max(map(len, lines.values())) > _LONGEST_LINE:
        raise PyzzleError(f"A row of the grid is longer than the limit of {MAX_SIDE} cells.")
    lines = {number: narrowed(line) for number, line in lines.items()}
    is_table = all(_SEPARATOR.search(line.strip(" ")) for line in lines.values()) and any(
        _SEPARATOR.search(line.strip()) for line in lines.values()
    )
    rows = {number: _fields(line) if is_table else _clusters(line) for number, line in lines.items()}
    first, width = min(rows), len(rows[min(rows)])
    for number, row in rows.items():
        if len(row) != width:
            raise PyzzleError(
                f"Line {number} of the grid has {len(row)} cells but line {first} has {width}. "
                f"Give every row the same length; a space is not a cell. {_MARKS}"
            )
    check_size(width, len(rows))
    return rows


def narrowed(line: str) -> str:
    """The line in normal width, with nothing invisible and one kind of dot."""
    line = re.sub("[\uff01-\uffef]+", lambda found: unicodedata.normalize("NFKC", found[0]), line)
    return _INVISIBLE.sub("", line).replace("・", ".").replace("·", ".")


def _fields(line: str) -> list[str]:
    fields = [field.strip().strip('"') for field in _SEPARATOR.split(line.strip(" ").strip("|"))]
    if wide := next((field for field in fields if field and not is_one_cell(field)), None):
        raise PyzzleError(f"A field of the grid holds {quoted(wide)}, which is more than one cell. {_MARKS}")
    return fields


def _clusters(line: str) -> list[str]:
    """The cells of a row. Where spaces part all of them, a digraph such as IJ is one."""
    pieces = line.split()
    if len(pieces) > 1 and all(map(is_one_cell, pieces)):
        return pieces
    return [cluster for piece in pieces for cluster in CELL.findall(piece)]
