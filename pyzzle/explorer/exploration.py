"""What the widget shows of a puzzle, and what each of its controls does."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

import pandas as pd

from pyzzle import Puzzle, PyzzleError
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.errors import collected_notes
from pyzzle.explorer.versions import Versions
from pyzzle.explorer.views import plot_view, rows_after
from pyzzle.explorer.watched_search import WatchedSearch
from pyzzle.kinds import kind_of
from pyzzle.render.text.wording import title_of
from pyzzle.reviewing.revising import own_cells, starter_words
from pyzzle.solver.human.explaining import Step
from pyzzle.studio.views import View, board_view, marked_board_view, puzzle_view
from pyzzle.text.messages import printable

_MOST_CANDIDATES = 60
_EDITS: dict[str, Callable[..., object]] = {
    "replace": Puzzle.replace,
    "drop": Puzzle.drop,
    "pin": Puzzle.pin,
    "unpin": Puzzle.unpin,
    "give": Puzzle.give,
    "ungive": lambda puzzle, word: puzzle.ungive(own_cells(puzzle.record, word) or word),
    "give_letter": lambda puzzle, _, letter: puzzle.give(_cells_with(puzzle, letter)),
    "ungive_letter": lambda puzzle, _, letter: puzzle.ungive(_cells_with(puzzle, letter)),
    "make_unique": Puzzle.make_unique,
}


class Exploration:
    """One widget's place in a puzzle: a step of its history or of its solution, a chosen word, or a search."""

    def __init__(self, puzzle: Puzzle, restore: Callable[[Puzzle], None]) -> None:
        self._versions = Versions(puzzle, restore)
        self._search: WatchedSearch | None = None
        self._word: str | None = None
        self._show_current()

    def catch_up(self) -> bool:
        """Take in a change from elsewhere, and the result of a search that has ended. True if there was either."""
        if is_changed := self._versions.catch_up():
            self._show_current()
        if self._search and self._search.ended.is_set():
            search, self._search = self._search, None
            self._conclude(search)
            return True
        return is_changed

    def act(self, action: str, *arguments: Any) -> None:
        """Do what a control asks. A refusal changes nothing, and is shown."""
        if action == "stop" and self._search:
            self._search.stopping.set()
        if action in ("stop", "poll"):
            return
        actions: Mapping[str, Callable[..., None]] = {
            "walk": self._walk,
            "walk_to_epoch": self._walk_to_epoch,
            "explain": self._explain,
            "choose": self._choose,
            "edit": self._edit,
            "go_back": self._go_back,
            "undo": lambda: self._switch(self._versions.undo),
            "redo": lambda: self._switch(self._versions.redo),
            "search": self._start_search,
        }
        self._error = ""
        try:
            if self._search:
                raise PyzzleError("A search is running. Stop it first.")
            actions[action](*arguments)
        except PyzzleError as error:
            self._error = str(error)

    def view(self) -> View:
        """All that the page draws, but for the plot."""
        puzzle, search = self._versions.current, self._search
        return {
            "name": title_of(puzzle.record),
            "board": self._board(),
            "status": self._whole["status"],
            "stars": self._whole["stars"],
            "history": {"step": self._step, "now": self._now, "steps": self._steps, "epoch": self._epoch},
            "solution": self._solution_view(),
            "chosen": self._chosen if self._step == self._now and self._solved is None and not search else None,
            "search": search
            and ("stopping" if search.stopping.is_set() else "running" if search.best else "preparing"),
            "canUndo": bool(self._versions.earlier),
            "canRedo": bool(self._versions.later),
            "notes": [printable(str(note)) for note in dict.fromkeys(self._notes)],
            "error": printable(self._error),
        }

    def plot(self) -> View:
        """The log, or the progress of a search that is running."""
        if not (self._search and self._search.best):
            return self._log
        progress = self._search.progress
        rows = [*progress, progress[-1] | {"seconds": self._search.seconds}]
        return plot_view(pd.DataFrame(rows).set_index("seconds"))

    def _show_current(self) -> None:
        puzzle = self._shown = self._versions.current
        self._notes, self._error = list[str](), ""
        self._step = self._now = len(puzzle.history)
        self._epoch = puzzle.epoch
        latest = puzzle.get_latest()
        self._steps, self._log, self._whole = len(latest.history), plot_view(latest.log), puzzle_view(puzzle)
        self._solution: list[Step] | None = None
        self._solved: int | None = None
        self._choose(self._word)

    def _board(self) -> View:
        if self._search and self._search.best:
            return board_view(self._search.best)
        board: View = marked_board_view(self._shown) | {"pins": self._shown.pins}
        if self._solution is not None and self._solved is not None:
            board["rows"] = rows_after(self._solution[: self._solved], self._shown, board["rows"])
        return board

    def _solution_view(self) -> View | None:
        puzzle = self._versions.current
        if not (puzzle.nwords and self._whole["status"] == "unique" and kind_of(puzzle.record).is_graded):
            return None
        # Working it out may take seconds, so that waits for the slider. Until then, a step is expected for each word.
        if self._solution is None or self._solved is None:
            return {"steps": puzzle.nwords if self._solution is None else len(self._solution), "step": None}
        last = self._solution[self._solved - 1] if self._solved else None
        told = {"text": last.text, "word": last.word} if last else {}
        return {"steps": len(self._solution), "step": self._solved, **told}

    def _walk(self, step: int) -> None:
        puzzle = self._versions.current
        self._step, self._solved = min(step, self._steps), None
        self._shown = puzzle if self._step == self._now else puzzle.jump(self._step)
        self._epoch = self._shown.epoch

    def _walk_to_epoch(self, epoch: int) -> None:
        self._walk(len(self._versions.current.jump(epoch=epoch).history))
        self._epoch = epoch  # One grid may have been the best for many epochs.

    def _explain(self, solved: int | None) -> None:
        self._walk(self._now)
        if solved is not None:
            if self._solution is None:
                self._solution = list(self._shown.explain())
            self._solved = min(solved, len(self._solution))

    def _choose(self, word: str | None) -> None:
        puzzle = self._versions.current
        self._word, self._chosen = None, None
        if word is None or word not in puzzle.words:
            return
        try:
            candidates, lack = puzzle.candidates(word), "No other listed word fits here."
        except PyzzleError as error:
            candidates, lack = [], str(error)
        self._word = word
        self._chosen = {
            "word": word,
            "candidates": candidates[:_MOST_CANDIDATES],
            "count": len(candidates),
            "lack": lack,
            "isPinned": word in puzzle.pins,
            "isStarter": word in starter_words(puzzle.record),
            "letters": _starter_letters(puzzle.record, word),
        }

    def _edit(self, name: str, *words: str) -> None:
        self._require_present()
        draft = copy(self._versions.current)
        with collected_notes() as notes:
            _EDITS[name](draft, *words)
        if name == "replace":
            self._word = next(iter(set(draft.words).difference(self._shown.words)), self._word)
        self._switch(lambda: self._versions.commit(draft))
        self._notes = notes

    def _go_back(self) -> None:
        if self._step != self._now:
            self._switch(lambda: self._versions.commit(self._shown))
            if self._now < self._steps:
                self._notes = ["The later steps stay until the next edit or search. Undo brings them back even then."]

    def _switch(self, change: Callable[[], None]) -> None:
        change()
        self._show_current()

    def _require_present(self) -> None:
        if self._step != self._now:
            raise PyzzleError("This is another step of the history. Press “Continue from here” to change it.")

    def _start_search(self, seconds: float | None, optimizer: str) -> None:
        self._require_present()
        if seconds is None or seconds <= 0:
            raise PyzzleError("Give the search a number of seconds above 0.")
        self._show_current()
        self._search = WatchedSearch(self._versions.current, seconds, optimizer)

    def _conclude(self, search: WatchedSearch) -> None:
        """Keep the search's puzzle. If that would undo a cell's work, or the search failed, only offer it."""
        notes, error = search.notes, search.error
        if found := search.found:
            if self._versions.current is not search.origin:
                self._versions.later = [found]
                notes = ["The puzzle was changed during the search, and stays so. Redo takes the search's instead."]
            elif error and not search.stopping.is_set():
                self._versions.later = [found]
                notes = ["The puzzle is as it was. Redo takes the search's nearest one instead."]
            else:
                self._switch(lambda: self._versions.commit(found))
                if error:
                    notes, error = [*notes, f"The search was stopped early, and its best puzzle is kept. {error}"], ""
        self._notes, self._error = notes, error


def _cells_with(puzzle: Puzzle, letter: str) -> list[Position]:
    return [at for at, held in puzzle.board.letters.items() if held == letter]


def _starter_letters(record: PuzzleRecord, word: str) -> list[tuple[str, bool]]:
    """Each letter of the word and whether it is given, if the puzzle's kind has no starter words."""
    if "whole_words" not in kind_of(record).meaningless:
        return []
    cells = next(placement.word.cells for placement in record.board.placements if placement.word.spelling == word)
    return [(letter, letter in record.given_letters.values()) for letter in dict.fromkeys(cells)]
