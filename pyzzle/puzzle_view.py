"""The half of `Puzzle` that only looks: properties, pictures and files."""

import pickle
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.board import Board
from pyzzle.core.editing import find
from pyzzle.core.history import Event
from pyzzle.core.log import Log
from pyzzle.core.mask import BoolGrid
from pyzzle.core.state import PuzzleState
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, atomic_write
from pyzzle.formats.json_file import write_json
from pyzzle.formats.saving import save, save_graded_sheet
from pyzzle.render import notebook
from pyzzle.render.layout.paper import SheetStyle
from pyzzle.render.text.language import check_language
from pyzzle.solver.exact import checking
from pyzzle.solver.human.explaining import Step, explain
from pyzzle.solver.human.grading import Grade, grade
from pyzzle.words.dictionary import Dictionary

if TYPE_CHECKING:
    import pandas as pd


class PuzzleView:
    """Reads a puzzle's state, and changes nothing but its name and language."""

    _state: PuzzleState
    _dictionary: Dictionary

    @property
    def name(self) -> str:
        """The title on the sheets."""
        return self._state.record.name

    @name.setter
    def name(self, name: str) -> None:
        if not isinstance(name, str):
            raise PyzzleError(f"The name must be text, not {name!r}.")
        self._state = replace(self._state, record=replace(self._state.record, name=name))

    @property
    def language(self) -> str | None:
        """The code of the language that heads and sorts the printed list. With None, the letters decide."""
        return self._state.record.language

    @language.setter
    def language(self, language: str | None) -> None:
        check_language(language)
        self._state = replace(self._state, record=replace(self._state.record, language=language))

    @property
    def board(self) -> Board:
        """The grid and its placed words, read-only, as an objective sees them."""
        return self._state.record.board

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.board.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.board.height

    @property
    def mask(self) -> BoolGrid:
        """True where a cell is usable. Read-only."""
        return self.board.mask

    @property
    def dense(self) -> bool:
        """Whether 2×2 blocks of letters are allowed."""
        return self.board.dense

    @property
    def seed(self) -> int | None:
        """The seed that the puzzle started from; None if it was read from a file without one."""
        return self._state.record.seed

    @property
    def epoch(self) -> int:
        """The number of epochs searched so far."""
        return self._state.record.epoch

    @property
    def cell(self) -> NDArray[np.str_]:
        """The letters as a 2-D array, with "" where a cell is empty. A copy."""
        return self.board.cell.copy()

    @property
    def nwords(self) -> int:
        """The number of placed words."""
        return self.board.nwords

    @property
    def weight(self) -> float:
        """The sum of the placed words' weights."""
        return self.board.weight

    @property
    def words(self) -> list[str]:
        """The spellings of the placed words."""
        return [placement.word.spelling for placement in self.board.placements]

    @property
    def pins(self) -> list[str]:
        """The spellings of the pinned words."""
        return [p.word.spelling for p in self.board.placements if p.word.cells in self._state.record.pins]

    @property
    def givens(self) -> list[tuple[int, int]]:
        """The (row, column) of each letter that the problem sheet shows."""
        return sorted(self._state.record.givens)

    @property
    def keyword(self) -> str | None:
        """The prize word that the marked cells spell."""
        keyword = self._state.record.keyword
        return keyword.spelling if keyword else None

    @property
    def keyword_cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each letter of the keyword."""
        keyword = self._state.record.keyword
        return list(keyword.positions) if keyword else []

    @property
    def leftover(self) -> str | None:
        """The word on the printed list that fits nowhere."""
        leftover = self._state.record.leftover
        return leftover.spelling if leftover else None

    @property
    def history(self) -> tuple[Event, ...]:
        """The steps from the empty grid to this one; `jump(n)` is the puzzle after the first n."""
        return self._state.timeline.events[: self._state.timeline.step]

    @property
    def log(self) -> "pd.DataFrame":
        """The best puzzle's objective values, with a row for each epoch from 0 and a column for each objective."""
        log = self._state.timeline.log
        if not log.rows and self.nwords:
            log = Log(((self.epoch, {o.name: o(self.board) for o in self._state.objectives}),), self.epoch)
        return log.frame()

    @property
    def is_unique(self) -> bool:
        """Whether the puzzle is proven to have exactly one filling. Undecided gives False and a warning."""
        status = self.check().status
        if status == "undecided":
            warn("The search for a second filling ran out of budget, so the puzzle is not proven unique.")
        return status == "unique"

    def check(self) -> checking.Check:
        """Search for a second filling. The result has the `status`, and in `swaps` the words that can trade places."""
        return checking.check(self.board, self._state.record.givens, spare=self._state.record.spare)

    def grade(self) -> Grade:
        """The `level` of reasoning that a person needs (easy, medium or hard), and the `effort`."""
        return grade(self.board, self._state.record.givens, self._state.record.spare)

    def explain(self, solved: Iterable[str] = (), *, language: str = "en") -> list[Step]:
        """The solution in plain sentences, in "en" or "ja". After the words in `solved`, the first step is a hint."""
        record = self._state.record
        done = find(self.board, self._dictionary, [solved] if isinstance(solved, str) else list(solved))
        return explain(self.board, record.givens, record.spare, solved=[p.word.cells for p in done], language=language)

    def show(self) -> None:
        """Draw the grid in a notebook, or print it in a terminal."""
        notebook.show(self._state.record)

    def show_log(self, axes: Any = None) -> NDArray[Any]:
        """Plot the log, on `axes` if given, and return the axes: one for each objective."""
        from pyzzle.render.plots import plot_log

        return plot_log(self.log, self.name, axes)

    def save(
        self,
        path: FilePath,
        *,
        answer: bool = False,
        paper: str = "a4",
        landscape: bool = False,
        blocks: str = "grey",
        large_print: bool = False,
        name_line: bool = False,
        clues: bool = False,
        font: FilePath | None = None,
        language: str | None = None,
    ) -> None:
        """Write the format that the suffix names: .pdf, .png, .svg, .html, .ipuz, .json or .pickle.

        A sheet is the problem, unless `answer`. `paper` is a4, letter, b5 or 6x9, and `blocks` grey, black or outline.
        `font` is a file or an installed family. `clues` prints numbered clues instead of the words.
        """
        style = SheetStyle(paper, landscape, blocks, large_print, name_line, clues, font, language)
        save(self, path, answer=answer, style=style)

    def save_problem_image(self, path: FilePath, **options: Any) -> None:
        """Write the problem sheet as PDF, PNG or SVG, with the options of `save`."""
        save_graded_sheet(self._state.record, path, answer=False, style=SheetStyle(**options))

    def save_answer_image(self, path: FilePath, **options: Any) -> None:
        """Write the answer sheet as PDF, PNG or SVG, with the options of `save`."""
        save_graded_sheet(self._state.record, path, answer=True, style=SheetStyle(**options))

    def save_history_animation(self, path: FilePath) -> None:
        """Write a GIF of the grid being built."""
        from pyzzle.render.writers.gif import write_animation

        write_animation(self._state.record, self._state.timeline, path)

    def export_json(self, path: FilePath) -> None:
        """Write all that is needed to print or play the puzzle. This is the format for sharing."""
        write_json(self._state.record, path)

    def to_pickle(self, path: FilePath) -> None:
        """Write the puzzle with its dictionary, log and history. `pickle.load` opens it."""
        with atomic_write(path) as file:
            pickle.dump(self, file, protocol=4)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {self.width}×{self.height}, {self.nwords} words>"

    def _repr_html_(self) -> str:
        return notebook.grid_html(self._state.record)
