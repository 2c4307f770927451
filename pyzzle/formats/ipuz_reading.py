"""From an ipuz file to a puzzle."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pyzzle.core.mask import as_mask, check_size
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import runs
from pyzzle.core.word import ACROSS, DOWN, Position
from pyzzle.errors import PyzzleError, warn
from pyzzle.formats import json_reading
from pyzzle.formats.foreign import (
    ForeignGrid,
    Start,
    bare_record,
    diagramless,
    one_letter_entry,
    row_and_column,
    solvable_record,
)
from pyzzle.formats.ipuz_file import ORIGIN, OWN_KEY, digest_of
from pyzzle.formats.ipuz_intro import with_intro
from pyzzle.formats.ipuz_models import Clue, IpuzDocument, Kinded, PuzzleCell
from pyzzle.formats.json_file import FORMAT_VERSION
from pyzzle.formats.json_models import validated
from pyzzle.render.text.word_groups import clue_numbers
from pyzzle.text.messages import Message, quoted

_CALL = re.compile(r"\s*ipuz\s*\((.*)\)[\s;]*", re.DOTALL)
_KIND = re.compile(r"https?://(?:www\.)?ipuz\.org/([^#]*)")
_DIRECTIONS = {"across": ACROSS, "down": DOWN}
_SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}
_NO_COLOUR = (None, "", "0", "FFFFFF", "#FFFFFF", "ffffff", "#ffffff")

Slots = Mapping[Start, list[Position]]


def pattern_in(content: bytes) -> ForeignGrid:
    """The blocks of a file, whatever its solution."""
    return _grid_of(_crossword_in(_decoded(content)))


def record_in(content: bytes) -> PuzzleRecord:
    """The puzzle in a file. Our own files hold its JSON too, which counts until another program changes the rest."""
    value = _decoded(content)
    own = value.pop(OWN_KEY, None)
    if isinstance(own, dict) and own.get("digest") == digest_of(value):
        return json_reading.record_in(json.dumps(own), FORMAT_VERSION)
    document = _crossword_in(value)
    grid = _grid_of(document)
    cells = {at: cell for at, cell in _cells_of(document) if at in grid.cells}
    numbers = {at: cell.cell for at, cell in cells.items() if cell.cell and cell.cell not in (document.empty, "0")}
    grid = replace(
        grid,
        clues=_clues_of(document, grid, numbers),
        circles=_circles_of(document, cells),
        givens=frozenset(at for at, cell in cells.items() if (cell.value or " ").upper() == grid.cells[at].upper()),
        title=document.title,
        author=document.author,
        copyright=document.copyright,
    )
    if document.origin == ORIGIN:
        marks = {(document.style_of(cell).mark or {}).get("TR"): at for at, cell in cells.items()}
        tags = sorted(filter(None, marks), key=lambda tag: (len(tag), tag))  # 10 comes after 9.
        record = with_intro(bare_record(grid), document.intro, [marks[tag] for tag in tags])
    else:
        record = solvable_record(replace(grid, note="\n".join(filter(None, [document.intro, document.notes]))))
    if any(grid.clues.values()) and any(
        numbers.get(at, str(n)) != str(n) for at, n in clue_numbers(record.board).items()
    ):
        text = "The grid is numbered anew, in reading order. Check any clue that refers to another by its number."
        warn(Message("renumbered", text))
    return record


def _decoded(content: bytes) -> dict[str, Any]:
    text = content.decode(json.detect_encoding(content), "replace")
    call = _CALL.fullmatch(text)
    value = json_reading.decode_json(call[1] if call and "\ufffd" not in text else content.removeprefix(b"ipuz("))
    if not isinstance(value, dict) or "kind" not in value:
        raise PyzzleError(Message("not_ipuz", "It is not an ipuz file: it names no kind of puzzle."))
    return value


def _crossword_in(value: dict[str, Any]) -> IpuzDocument:
    stated = validated(Kinded, value).kind
    kinds = [found[1].strip("/").lower() for kind in stated if (found := _KIND.match(kind))]
    if "crossword/diagramless" in kinds:
        raise diagramless()
    if others := [kind for kind in kinds or stated or [""] if kind not in ("crossword", "crossword/crypticcrossword")]:
        text = "It is an ipuz puzzle of the kind {kind}, and pyzzle opens only crosswords."
        raise PyzzleError(Message("other_ipuz_kind", text, kind=quoted(others[0])))
    document = validated(IpuzDocument, value)
    width, height = document.dimensions.width, document.dimensions.height
    check_size(width, height)
    for rows in (document.puzzle, document.solution or document.puzzle):
        if len(rows) != height or any(len(row) != width for row in rows):
            text = "Its grid or its solution does not have the stated size, {width}×{height}."
            raise PyzzleError(Message("other_ipuz_size", text, width=width, height=height))
    return document


def _cells_of(document: IpuzDocument) -> Iterator[tuple[Position, PuzzleCell]]:
    return (((i, j), cell) for i, row in enumerate(document.puzzle) for j, cell in enumerate(row))


def _grid_of(document: IpuzDocument) -> ForeignGrid:
    usable = [[True] * len(row) for row in document.puzzle]
    cells = {}
    for (i, j), cell in _cells_of(document):
        answer = (document.solution[i][j] or "").strip() if document.solution else ""
        if answer == document.empty and not answer.isalnum():
            answer = ""
        if cell.cell == document.block:
            if answer.isalpha() and answer != document.block:
                text = "It has a letter hidden in the block in {cell}, which pyzzle cannot hold."
                raise PyzzleError(Message("letter_in_block", text, cell=row_and_column((i, j))))
        elif cell.cell is None and answer in ("", document.block):
            usable[i][j] = False
        elif answer != document.block:
            cells[i, j] = answer
    for i, j in cells:
        bars = (document.style_of(document.puzzle[i][j]).barred or "").upper()
        if any(side in bars and (i + down, j + right) in cells for side, (down, right) in _SIDES.items()):
            text = "It has bars between cells, as in {cell}. In pyzzle only a block ends a word."
            raise PyzzleError(Message("barred_grid", text, cell=row_and_column((i, j))))
    return ForeignGrid(as_mask(usable), cells)


def _circles_of(document: IpuzDocument, cells: Mapping[Position, PuzzleCell]) -> frozenset[Position]:
    styles = {at: document.style_of(cell) for at, cell in cells.items()}
    circles = {at for at, style in styles.items() if style.shapebg == "circle"}
    marked = {at for at, style in styles.items() if style.shapebg or style.highlight or style.color not in _NO_COLOUR}
    if circles < marked < cells.keys():
        warn(Message("shading_as_circles", "Shaded cells and other shapes have become circles."))
        return frozenset(marked)
    return frozenset(circles)


def _clues_of(document: IpuzDocument, grid: ForeignGrid, numbers: Mapping[Position, str]) -> dict[Start, str]:
    """The clue of each word. Where an answer goes on in further words, an arrow leads from them to its number."""
    slots = {run[:3]: run.positions for run in runs(dict.fromkeys(grid.cells, "_"))}
    starts = sorted({start[1:] for start in slots})
    ours = {at: str(number) for number, at in enumerate(starts, 1)}
    places = {number: at for at, number in (numbers or ours).items()}
    # The standard counts cells from 1, but some programs count from 0.
    listed = [clue.cells for clues in (document.clues or {}).values() for clue in clues if clue.cells]
    first = int(all((y - 1, x - 1) in grid.cells for cells in listed for x, y in cells))
    texts: dict[Start, str] = {}
    arrows: dict[Start, str] = {}
    for heading, clues in (document.clues or {}).items():
        ori = _direction(heading) if clues else ACROSS
        for clue in clues:
            if clue.cells:
                head, *rest = _along([(y - first, x - first) for x, y in clue.cells], slots, clue)
            else:
                head, *rest = _by_number(clue, ori, places, slots)
            if head in texts:
                raise _unplaced(clue)
            linked = f"({', '.join(ours[start[1:]] for start in (head, *rest))}) " if rest else ""
            length = f" ({clue.enumeration})" if clue.enumeration and f"({clue.enumeration})" not in clue.clue else ""
            texts[head] = clue.clue and linked + clue.clue + length
            arrows |= dict.fromkeys(rest, f"→ {ours[head[1:]]}")
    return arrows | {start: text for start, text in texts.items() if text}


def _direction(heading: str) -> int:
    """The direction of a list of clues, whose heading may have a label after a colon."""
    name = heading.partition(":")[0].strip().lower()
    if name not in _DIRECTIONS:
        text = "It has clues under {heading}, and pyzzle holds only those across and down."
        raise PyzzleError(Message("other_direction", text, heading=quoted(heading)))
    return _DIRECTIONS[name]


def _by_number(clue: Clue, ori: int, places: Mapping[str, Position], slots: Slots) -> list[Start]:
    number = (clue.number or "").strip()
    head, *rest = clue.numbers or ([number] if number in places else re.findall(r"\d+", number)) or [""]
    if head not in places:
        raise _unplaced(clue)
    if (ori, *places[head]) not in slots:
        is_inside = any(start[0] == ori and places[head] in cells for start, cells in slots.items())
        raise _unplaced(clue) if is_inside else one_letter_entry(places[head])
    starts = [(ori, *places[head])]
    further = [(ori, x) for x in rest] or [
        (_DIRECTIONS.get(x.direction.lower(), ori), x.number) for x in clue.continued
    ]
    for way, label in further:
        found = [(o, *places[label]) for o in (way, 1 - way) if label in places and (o, *places[label]) in slots]
        if not found:
            raise _unplaced(clue)
        starts.append(found[0])
    return starts


def _along(cells: list[Position], slots: Slots, clue: Clue) -> list[Start]:
    """The whole words that make up `cells`."""
    if len(cells) == 1:
        raise one_letter_entry(cells[0])
    starts, done = [], 0
    while done < len(cells):
        ways = [start for ori in (ACROSS, DOWN) if (start := (ori, *cells[done])) in slots]
        fitting = [start for start in ways if cells[done : done + len(slots[start])] == slots[start]]
        if not fitting:
            raise _unplaced(clue)
        starts.append(fitting[0])
        done += len(slots[fitting[0]])
    return starts


def _unplaced(clue: Clue) -> PyzzleError:
    text = "The clue {clue} has no word of its own that runs across or down from block to block."
    return PyzzleError(Message("clue_without_word", text, clue=quoted(f"{clue.number or ''} {clue.clue}".strip())))
