"""Across Lite's .puz format, which holds a crossword with clues."""

import struct
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import puz

from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import runs
from pyzzle.core.word import Placement, Position
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, atomic_write
from pyzzle.formats.foreign import ForeignGrid, diagramless, solvable_record
from pyzzle.formats.ipuz_file import aid_lines
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.text.word_groups import clue_numbers
from pyzzle.render.text.wording import rights_of, title_of
from pyzzle.text.messages import Message, printable, quoted, some_of

_MAX_SIDE = 255
_MAX_BYTES = 4 * 2**20  # Checksums are worked out in Python, a byte at a time.
_NO_LETTERS = (puz.BLACKSQUARE, puz.BLACKSQUARE2, puz.BLANKSQUARE)
# Version 1 is Latin-1 by name, but Across Lite ran on Windows, which has quotes and dashes among the control codes.
_WINDOWS_LETTERS = {code: bytes([code]).decode("cp1252", "ignore") or code for code in range(0x80, 0xA0)}


def pattern_in(content: bytes) -> ForeignGrid:
    """The blocks of a file, whatever its solution."""
    return _grid_of(_loaded(content))


def record_in(content: bytes) -> PuzzleRecord:
    """The crossword in a file, without what a solver has entered."""
    file = _loaded(content)
    if file.solution_state & puz.SolutionState.Locked:
        text = "Its solution is locked. Unlock it with its key in a crossword program, and save it again."
        raise PyzzleError(Message("locked_solution", text))
    grid = _grid_of(file)
    words = _in_clue_order(runs(dict.fromkeys(grid.cells, "_")))
    if len(file.clues) != len(words) and file.clues:
        text = (
            "It has {clues:,} clues for {words:,} words of two or more cells, so they cannot be paired. "
            "It may have one-letter entries or bars, which pyzzle cannot hold."
        )
        raise PyzzleError(Message("clues_unpaired", text, clues=len(file.clues), words=len(words)))
    marks = _by_cell(file, puz.Extensions.Markup)
    return solvable_record(
        replace(
            grid,
            cells=dict.fromkeys(grid.cells, "") if file.solution_state else {**grid.cells, **_rebuses(file, grid)},
            clues={word[:3]: _text(file, clue) for word, clue in zip(words, file.clues, strict=False)},
            circles=frozenset(at for at in grid.cells if marks.get(at, 0) & puz.GridMarkup.Circled),
            title=_text(file, file.title),
            author=_text(file, file.author),
            copyright=_text(file, file.copyright),
            note=_text(file, file.notes),
        )
    )


def _loaded(content: bytes) -> puz.Puzzle:
    if puz.ACROSSDOWN not in content:
        raise PyzzleError(Message("not_across_lite", "It is not an Across Lite file: it lacks the mark ACROSS&DOWN."))
    if len(content) > _MAX_BYTES:
        raise PyzzleError(Message("large_puz", "It is larger than the limit of 4 MB for a .puz file."))
    try:
        file = puz.load(content)
    except (puz.PuzzleFormatError, ValueError, struct.error) as error:
        raise _damaged(str(error)) from None
    if len(file.solution) != file.width * file.height:
        raise _damaged(f"{len(file.solution)} ≠ {file.width}×{file.height}")
    if file.puzzletype == puz.PuzzleType.Diagramless:
        raise diagramless()
    return file


def _damaged(cause: str) -> PyzzleError:
    return PyzzleError(Message("damaged_puz", "It is damaged or cut short ({cause}).", cause=printable(cause)))


def _grid_of(file: puz.Puzzle) -> ForeignGrid:
    cells = {
        divmod(index, file.width): "" if letter in "- " else letter.translate(_WINDOWS_LETTERS)
        for index, letter in enumerate(file.solution)
        if letter not in (puz.BLACKSQUARE, puz.BLACKSQUARE2)
    }
    return ForeignGrid(full_mask(file.width, file.height), cells)


def _by_cell(file: puz.Puzzle, section: bytes) -> dict[Position, int]:
    return {divmod(index, file.width): value for index, value in enumerate(file.extensions.get(section, b"")) if value}


def _rebuses(file: puz.Puzzle, grid: ForeignGrid) -> dict[Position, str]:
    """The cells whose answer is in the table of rebuses. Some programs keep single accented letters there."""
    table = file.extensions.get(puz.Extensions.RebusSolutions, b"").decode(file.encoding, "replace")
    answers = {key.strip().lstrip("0"): text for key, _, text in (entry.partition(":") for entry in table.split(";"))}
    keys = _by_cell(file, puz.Extensions.Rebus)
    return {at: _text(file, answers.get(str(key - 1).lstrip("0"), "")) for at, key in keys.items() if at in grid.cells}


def _text(file: puz.Puzzle, text: str) -> str:
    if file.encoding == puz.ENCODING:
        # Many programs write UTF-8 and still call the file version 1.
        with suppress(UnicodeError):
            return text.encode(puz.ENCODING).decode().strip()
        text = text.translate(_WINDOWS_LETTERS)
    return text.strip()


def _in_clue_order(words: Iterable[Placement]) -> list[Placement]:
    return sorted(words, key=lambda word: (word.i, word.j, -word.ori))


def write_puz(record: PuzzleRecord, path: FilePath, style: SheetOptions) -> None:
    """Write a crossword. What the format cannot hold is refused, or named in a warning if the puzzle works without."""
    _check_fits(record)
    board, kind, numbers = record.board, kind_of(record), clue_numbers(record.board)
    clues = {(g.ori, number): clue for g in kind.clues(record, marked=style["mark_theme"]) for number, clue in g.clues}
    cells = [(i, j) for i in range(board.height) for j in range(board.width)]
    lists = [f"{heading}: {' · '.join(words)}" if words else heading for heading, words in kind.lists(record, style)]
    told = record.note if style["instructions"] is None else style["instructions"]

    file = puz.Puzzle()
    file.width, file.height = board.width, board.height
    file.solution = "".join(board.letters.get(at, puz.BLACKSQUARE) for at in cells)
    shown = dict.fromkeys(board.letters, puz.BLANKSQUARE) | record.given_letters
    file.fill = "".join(shown.get(at, puz.BLACKSQUARE) for at in cells)
    file.title, file.author, file.copyright = map(printable, (title_of(record), record.author, rights_of(record)))
    file.clues = [clues[p.ori, numbers[p.i, p.j]] for p in _in_clue_order(board.placements)]
    file.notes = "\r\n".join(map(printable, [*told.splitlines(), *lists, *aid_lines(record, ring="O", arrow=">")]))
    circled = record.circles.union(record.keyword.positions if record.keyword else ())
    marks = [puz.GridMarkup.Circled * (at in circled) | puz.GridMarkup.Revealed * (at in record.givens) for at in cells]
    if any(marks):
        file.extensions[puz.Extensions.Markup] = bytes(marks)
    # More programs read version 1, so version 2, which is UTF-8, is only for text that needs it.
    if beyond := _beyond_latin_1("".join([file.title, file.author, file.copyright, file.notes, *file.clues])):
        if not file.solution.isascii():
            text = (
                "A .puz file cannot hold both accented letters in its grid and {beyond} in its text. Save it as .ipuz."
            )
            raise PyzzleError(Message("puz_mixed_letters", text, beyond=beyond))
        file.set_version("2.0")
    with atomic_write(path) as target:
        target.write(file.tobytes())
    _warn_of_losses(record)


def _beyond_latin_1(letters: Iterable[str]) -> str:
    beyond = [quoted(letter) for letter in dict.fromkeys(letters) if len(letter) > 1 or ord(letter) > 0xFF]
    return some_of(beyond) if beyond else ""


def _check_fits(record: PuzzleRecord) -> None:
    board, letters = record.board, record.board.letters.values()
    if not board.placements:
        raise PyzzleError("The grid is empty, so there is nothing to export. Place some words first.")
    if unfit := _beyond_latin_1(letters) or ", ".join(quoted(mark) for mark in _NO_LETTERS if mark in letters):
        text = "A cell of a .puz file holds one Western European letter or a digit, and not {unfit}. Save it as .ipuz."
        raise PyzzleError(Message("puz_unfit_letters", text, unfit=unfit))
    if max(board.width, board.height) > _MAX_SIDE:
        raise PyzzleError(f"A .puz file holds at most {_MAX_SIDE} cells a side. Save it as .ipuz.")
    if not kind_of(record).needs_clues:
        has_clues = all(placement.word.clue.strip() for placement in board.placements)
        advice = "Add clues=True (--clues)" if has_clues else "Give every word a clue and add clues=True (--clues)"
        raise PyzzleError(
            f"A .puz file holds only a crossword with clues, not a {record.kind}. {advice}, or save it as .ipuz."
        )


def _warn_of_losses(record: PuzzleRecord) -> None:
    circles = "it has no keyword, so its cells are plain circles, and the notes give their order"
    losses: dict[str, object] = {
        Message("puz_no_shape", "it has no shape, so the cells outside are blocks"): not record.board.mask.all(),
        Message("puz_no_givens", "it has no givens, so they are entered as revealed letters"): record.givens,
        Message("puz_no_keyword", circles): record.keyword,
    }
    if lost := [loss for loss, applies in losses.items() if applies]:
        text = "The .puz file differs from the puzzle: {losses}. An .ipuz file keeps all this."
        warn(Message("puz_losses", text, losses=reduce(_then, lost)))


def _then(first: str, second: str) -> str:
    return Message("two_clauses", "{first}; {second}", first=first, second=second)
