"""Solving a puzzle: find, count or list the ways to put a list's words in a grid, or to decode a codeword."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Integral
from typing import Literal

from pyzzle.core.board import Board, board_picture
from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Cells, Placement, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.formats.opening import names_a_puzzle, read_puzzle
from pyzzle.formats.typed_codeword import TypedCodeword, is_codeword, parse_codeword
from pyzzle.formats.typed_grid import BLOCKED, OPEN, TypedGrid, not_a_letter, parse_grid, read_grid_text
from pyzzle.kinds import kind_of
from pyzzle.kinds.codeword.typed import typed_decoder
from pyzzle.markup.elements import paragraph, side_by_side, view
from pyzzle.options.groups import WordSource
from pyzzle.render.notebook import grid_text
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.depth_first import fillings_quickly
from pyzzle.solver.exact.obstacles import describe_slot, plain_obstacle
from pyzzle.solver.exact.problem import Filling, FillingProblem, Slot
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget
from pyzzle.text.messages import counting_note, printable, quoted, some_of
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

_DIFFERENCES_SHOWN, _GRIDS_SHOWN = 10, 2
_NO_ARRANGEMENT = "Every way to place the words breaks a crossing or uses a word twice."
_NO_DECODING = "Every decoding leaves a slot that is no listed word. Check the numbers, or name a list that has more."


@dataclass(frozen=True)
class _Question:
    """A grid to fill. The `search` is needless if there is an `obstacle`, and `impasse` says why it found nothing.

    `words` are those of the printed list. The `note` follows the verdict.
    """

    width: int
    height: int
    slots: Sequence[Slot]
    search: Callable[[StepBudget], Iterator[Filling]]
    obstacle: str | None
    words: Mapping[Cells, Word]
    givens: Mapping[Position, str]
    note: str = ""
    impasse: str = _NO_ARRANGEMENT

    def word(self, cells: Cells) -> Word:
        return self.words.get(cells) or Word(cells, "".join(cells))

    def board(self, filling: Filling) -> Board:
        placements = tuple(
            Placement(int(slot[0][0] == slot[1][0]), *slot[0], self.word(cells))
            for slot, cells in zip(self.slots, filling, strict=True)
        )
        return Board(full_mask(self.width, self.height), placements, dense=True)


@dataclass(frozen=True, eq=False)
class Solutions:
    """What `solve_grid` found. Print it for the verdict; iterate over it for the filled grids, as text.

    `count` fillings were found, and `complete` is True if it is proven that there are no more.
    `reason` says why there is none, or why the search stopped early.
    """

    count: int
    complete: bool
    reason: str
    _question: _Question = field(repr=False)
    _fillings: Sequence[Filling] = field(repr=False)

    @property
    def status(self) -> Literal["impossible", "unique", "ambiguous", "undecided"]:
        """No filling, exactly one, several, or too little known to say."""
        if self.count > 1:
            return "ambiguous"
        if not self.complete:
            return "undecided"
        return "unique" if self.count else "impossible"

    def __iter__(self) -> Iterator[str]:
        return (grid_text(self._question.board(filling)) for filling in self._fillings)

    def __str__(self) -> str:
        return "\n".join(filter(None, [self._verdict(), self._question.note]))

    def _repr_html_(self) -> str:
        boards = [self._question.board(filling) for filling in self._fillings[:_GRIDS_SHOWN]]
        differing = {at for board in boards for at, letter in board.letters.items() if letter != boards[0].letters[at]}
        pictures = (replace(board_picture(b), givens=self._question.givens, highlighted=differing) for b in boards)
        grids = [picture.with_rulers(f"Solution {n}", first=1) for n, picture in enumerate(pictures, 1)]
        note = f"{counting_note(1)}{' Yellow cells differ.' * bool(differing)}" * bool(boards)
        return view(*map(paragraph, str(self).split("\n")), side_by_side(*grids), paragraph(note))

    def _verdict(self) -> str:
        if self.status == "impossible":
            return f"There is no solution. {self.reason}"
        if self.status == "undecided":
            found = "one solution was found, and there may be more" if self.count else "no solution was found yet"
            return f"Undecided: {found}. {self.reason}"
        if self.status == "unique":
            return "\n".join(["There is exactly one solution.", *self._unused()])
        verdict = f"There are {'exactly' if self.complete else 'at least'} {self.count:,} solutions. {self.reason}"
        return "\n".join([verdict.strip(), "The first two differ in (counting from 1):", *self._differences()])

    def _spelling(self, cells: Cells) -> str:
        return printable(self._question.word(cells).spelling)

    def _unused(self) -> list[str]:
        used = set(self._fillings[0])
        unused = [self._spelling(cells) for cells in self._question.words if cells not in used]
        return [f"Left over: {some_of(unused, 10)}"] if unused else []

    def _differences(self) -> list[str]:
        lines = [
            f"  {describe_slot(slot)}: {self._spelling(first)} or {self._spelling(second)}"
            for slot, first, second in zip(self._question.slots, *self._fillings[:2], strict=True)
            if first != second
        ]
        if len(lines) > _DIFFERENCES_SHOWN + 1:
            lines[_DIFFERENCES_SHOWN:] = [f"  and {len(lines) - _DIFFERENCES_SHOWN:,} more slots"]
        return lines


def find_solutions(grid: object, words: WordSource | None, limit: int | None, budget: int) -> Solutions:
    """Up to `limit` fillings of a typed grid from `words`, or of a typed codeword, a record or its JSON file."""
    if limit is not None and (isinstance(limit, bool) or not isinstance(limit, Integral) or limit < 1):
        raise PyzzleError(f"The limit must be a whole number, 1 or more, or None for all; not {quoted(limit)}.")
    work = StepBudget(budget)
    question = _question_of(grid, words)
    if question.obstacle:
        return Solutions(0, True, printable(question.obstacle), question, ())
    found: list[Filling] = []
    try:
        for filling in question.search(work):
            found.append(filling)
            if len(found) == limit:
                complete, reason = False, "The search stopped at the limit of one." if limit == 1 else ""
                break
        else:
            complete, reason = True, "" if found else question.impasse
    except OutOfBudgetError:
        complete, reason = False, f"The budget of {budget:,} steps ran out; raise it to search further."
    except KeyboardInterrupt:
        complete, reason = False, "The search was interrupted."
    return Solutions(len(found), complete, reason, question, found)


def _question_of(grid: object, words: WordSource | None) -> _Question:
    if words is None:
        if isinstance(grid, PuzzleRecord):
            return _stored(grid)
        if isinstance(grid, str | os.PathLike) and names_a_puzzle(grid):
            return _stored(read_puzzle(grid))
    text = typed_text(grid)
    vocabulary = None if words is None else vocabulary_of(words, whole=True)
    if is_codeword(text) and not (vocabulary and _has_numbers(vocabulary)):
        return _coded(parse_codeword(text), vocabulary)
    if vocabulary is None:
        raise PyzzleError("Give a puzzle's file or a typed codeword alone, or a typed grid with its word list.")
    return _typed(parse_grid(text), vocabulary)


def _has_numbers(vocabulary: Vocabulary) -> bool:
    return any(cells[0].isdecimal() and "".join(cells).isdecimal() for cells in vocabulary.words)


def typed_text(grid: object) -> str:
    """The text of a grid that comes as a file, as several lines or as a list of rows."""
    if isinstance(grid, str) and ("\n" in grid or not grid.strip(OPEN + BLOCKED + ".")):
        return grid
    if isinstance(grid, str | os.PathLike):
        return read_grid_text(grid)
    if isinstance(grid, list | tuple) and all(isinstance(row, str) for row in grid):
        return "\n".join(grid)
    raise PyzzleError("Give a puzzle, or its grid as a text file, several lines of text or a list of rows.")


def given_letters(grid: TypedGrid, vocabulary: Vocabulary) -> dict[Position, str]:
    """The letters of a typed grid, folded as the list is."""
    has_digits = any(typed.isdecimal() for typed in grid.cells.values())
    if has_digits and not any(cell.isdecimal() for cells in vocabulary.words for cell in cells):
        raise PyzzleError(
            "The grid holds numbers, but the list has none. Type _ for each open cell, "
            "or in a codeword a number for each, with spaces between."
        )
    folded = {typed: vocabulary.look_up(typed).cells for typed in set(grid.cells.values()) if typed}
    givens = {}
    for position, typed in grid.cells.items():
        if typed:
            if len(folded[typed]) != 1 or not typed.isprintable():
                raise not_a_letter(typed, position)
            givens[position] = folded[typed][0]
    return givens


def _typed(grid: TypedGrid, vocabulary: Vocabulary) -> _Question:
    slots, givens = grid.slots, given_letters(grid, vocabulary)
    # Magazines often leave a printed starter word off the list.
    starters = (tuple(givens[at] for at in slot) for slot in slots if all(at in givens for at in slot))
    unlisted = {cells: Word(cells, "".join(cells)) for cells in starters if cells not in vocabulary.words}
    words = {**vocabulary.words, **unlisted}
    problem = FillingProblem(slots, words, givens)
    named = some_of([printable(word.spelling) for word in unlisted.values()], 10) if unlisted else ""
    note = named and f"Given in full, but not in the list: {named}"
    search, obstacle = partial(fillings_quickly, problem), plain_obstacle(problem, givens)
    return _Question(grid.width, grid.height, problem.slots, search, obstacle, words, givens, note)


def _coded(typed: TypedCodeword, vocabulary: Vocabulary | None) -> _Question:
    grid, slots = typed.grid, [tuple(slot) for slot in typed.grid.slots]
    decoder, key = typed_decoder([[typed.codes[at] for at in slot] for slot in slots], typed.starters, vocabulary)
    fits, obstacle = decoder.fits(key), None
    if (stuck := next((slot for slot, words in fits.items() if not words), None)) is not None:
        pattern = " ".join(key.get(code, str(code)) for code in decoder.slots[stuck])
        obstacle = f"No word fits {pattern}, {describe_slot(slots[stuck])}. {counting_note(1)}"

    def search(work: StepBudget) -> Iterator[Filling]:
        return map(decoder.words, decoder.keys(key, work))

    givens = {at: key[code] for at, code in typed.codes.items() if code in key}
    note = f"The words were looked for in {decoder.lexicon}."
    return _Question(grid.width, grid.height, slots, search, obstacle, {}, givens, note, _NO_DECODING)


def _stored(record: PuzzleRecord) -> _Question:
    board = record.board
    problem, _ = posed(board, record.spare)
    givens = record.given_letters
    words = {word.cells: word for word in (*record.spare, *(p.word for p in board.placements))}
    search = partial(kind_of(record).fillings, record)
    return _Question(board.width, board.height, problem.slots, search, None, words, givens)
