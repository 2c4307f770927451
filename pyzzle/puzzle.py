"""The puzzle as a notebook sees it: it holds the state, and delegates the work."""

import copy
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from pyzzle.core import editing, history
from pyzzle.core.board import Board, with_placements
from pyzzle.core.log import Log
from pyzzle.core.mask import as_mask, full_mask
from pyzzle.core.objectives import MEASURES, resolve
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands
from pyzzle.core.state import PuzzleState
from pyzzle.core.timeline import Timeline
from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, check_whole, some_of, warn
from pyzzle.files import FilePath
from pyzzle.formats import pickle_state
from pyzzle.formats.grid_text import board_from_cells
from pyzzle.formats.json_file import read_json
from pyzzle.making import searching
from pyzzle.making.finishing import Requirements, finish
from pyzzle.making.progress import Callback, ProgressBar
from pyzzle.puzzle_view import PuzzleView
from pyzzle.search.limits import check_some_word_fits, longest_slot, report_too_long
from pyzzle.search.optimizers.custom import Optimizer, UserMethod
from pyzzle.search.problem import WordPool
from pyzzle.search.run import Method, plan_for
from pyzzle.solver.exact import checking
from pyzzle.words.dictionary import Dictionary, WordSource, as_dictionary, words_in

_MEASURES = {**MEASURES, "uniqueness": checking.uniqueness}
_DEFAULT_OBJECTIVES = resolve(["weight", "nwords", "cross_count"], _MEASURES)


class Puzzle(PuzzleView):
    """A skeleton crossword of `width` × `height` cells.

    `mask` is True where a cell is usable, and `dense` allows 2×2 blocks of letters. Without a `seed`,
    one is drawn from NumPy's global generator. A call that raises leaves the puzzle as it was.
    """

    _rng: np.random.Generator

    def __init__(
        self,
        width: int,
        height: int,
        *,
        mask: ArrayLike | None = None,
        name: str = "Criss Cross",
        seed: int | None = None,
        dense: bool = False,
    ) -> None:
        frame = full_mask(width, height)
        usable = frame if mask is None else as_mask(mask)
        if usable.shape != frame.shape:
            raise PyzzleError(
                f"The mask is {usable.shape[1]} wide and {usable.shape[0]} high, but the grid is {width}×{height}."
            )
        seed = _draw_seed() if seed is None else check_whole("seed", seed, 0)
        self._begin(PuzzleRecord(Board(usable, dense=bool(dense)), seed=seed), "")
        self.name = name

    @classmethod
    def from_json(cls, path: FilePath) -> Self:
        """Open a puzzle that `export_json`, or the older pyzzle library, wrote."""
        return cls.__new__(cls)._begin(read_json(path), "from_json")

    @classmethod
    def from_cell(cls, rows: Any, *, mask: ArrayLike | None = None, name: str = "Criss Cross") -> Self:
        """Make a puzzle from an array like `cell`, or from rows of text with "." for an empty cell."""
        record = PuzzleRecord(board_from_cells(rows, mask=mask), seed=_draw_seed())
        puzzle = cls.__new__(cls)._begin(record, "from_cell")
        puzzle.name = name
        return puzzle

    def import_dict(self, dic: WordSource) -> None:
        """Search with a snapshot of this word list, in place of any earlier one."""
        dictionary = as_dictionary(dic)
        check_some_word_fits(words_in(dictionary).values(), longest_slot(self.mask))
        report_too_long(words_in(dictionary).values(), self.mask)
        self._state = editing.relist(self._state, dictionary)
        self._use(dictionary)

    @property
    def unplaced(self) -> list[str]:
        """The spellings of the listed words that are not on the grid."""
        placed = {placement.word.cells for placement in self.board.placements}
        return [word.spelling for cells, word in words_in(self._dictionary).items() if cells not in placed]

    def first_solve(self) -> Self:
        """Place a random word, then random crossing words until none fits."""
        self._state = searching.first_solve(self._state, self._listed_pool(), self._rng)
        return self

    def solve(
        self,
        epoch: int | None = None,
        optimizer: str | Optimizer = "anneal",
        objective_function: Any = None,
        *,
        time_limit: float | None = None,
        starts: int = 1,
        jobs: int = 1,
        verbose: bool = True,
        callback: Callback | None = None,
    ) -> Self:
        """Improve the puzzle in place, making a first solution if there is none.

        The search runs for `epoch` epochs or `time_limit` seconds, whichever ends first. `optimizer` is
        "anneal", "local_search" or an `Optimizer`. `objective_function` lists names and functions of a
        `Board`, the most important first; the default is the last list used. The best of `starts`
        independent searches is kept, and `jobs` run at once. `callback` gets the best `Board` after each
        epoch, and ends the search by returning True. Ctrl-C keeps the best puzzle so far.
        """
        return self._solve(epoch, optimizer, objective_function, time_limit, starts, jobs, verbose, callback)

    def make_unique(
        self,
        *,
        level: str | None = None,
        whole_words: bool = False,
        min_givens: int = 0,
        keyword: str | None = None,
        leftover: str | bool | None = None,
    ) -> Self:
        """Choose the givens anew, so that there is one solution and none of them can be taken away.

        They are letters, or `whole_words`. A `level` (easy, medium or hard) or `min_givens` may add more.
        `keyword` marks cells that spell it. `leftover` adds a word that fits nowhere to the printed list,
        or any listed word if True. An earlier keyword or leftover stays, unless given as "" or False.
        """
        keyword = self.keyword if keyword is None else keyword
        requirements = Requirements.of(
            self._dictionary, level, whole_words, min_givens, keyword or None, leftover or False
        )
        record = self._state.record
        if record.keyword and keyword == record.keyword.spelling:
            cells = tuple(self.board.letters[position] for position in record.keyword.positions)
            requirements = replace(requirements, keyword=Word(cells, keyword))
        if record.leftover and leftover is None:
            requirements = replace(requirements, leftover=record.leftover)
        self._finish(requirements, int(self._rng.integers(2**31)))
        return self

    def reinit(self, all: bool = False) -> None:
        """Clear the grid, history and log; with `all`, the dictionary and objectives too."""
        board = with_placements(self.board, ())
        state = PuzzleState(
            PuzzleRecord(board, self.name, self.seed, language=self._state.record.language),
            Timeline(board),
            _DEFAULT_OBJECTIVES,
        )
        if all:
            self._use(Dictionary())
        else:
            state = replace(state, objectives=self._state.objectives, lost_objectives=self._state.lost_objectives)
        self._state = state

    def add(self, ori: Any, i: Any = None, j: Any = None, word: Any = None, *more: Any) -> None:
        """Place `word` from row `i` and column `j`, down (`ori` 0) or across (`ori` 1).

        Given a list of (ori, i, j, word) instead, it places all of them or none.
        """
        self._state = editing.add(self._state, self._dictionary, editing.requests([ori, i, j, word, *more]))

    def drop(self, word: str | Iterable[str], *more: str) -> None:
        """Take words off the grid: all of them, or none if a run that is no word would remain."""
        self._state = editing.drop(self._state, self._dictionary, _listed(word, more))

    def pin(self, word: str | Iterable[str], *more: str) -> None:
        """Keep placed words where they are in every search."""
        self._state = editing.pin(self._state, self._dictionary, _listed(word, more), pinned=True)

    def unpin(self, word: str | Iterable[str], *more: str) -> None:
        """Let searches move these words again."""
        self._state = editing.pin(self._state, self._dictionary, _listed(word, more), pinned=False)

    def collapse(self) -> None:
        """Drop random words until the grid falls into islands, or one word is left."""
        self._state = searching.rebuild(self._state, self._pool, self._rng, collapse=True)

    def kick(self) -> None:
        """Keep only the island with the most cells, or else those with a pinned word."""
        self._state = searching.rebuild(self._state, self._pool, self._rng, kick=True)

    def add_to_limit(self) -> None:
        """Add crossing words until none fits."""
        self._state = searching.rebuild(self._state, self._listed_pool(), self._rng, fill=True)

    def shrink(self) -> None:
        """Crop the empty margins."""
        state = editing.shrink(self._state)
        report_too_long(words_in(self._dictionary).values(), state.record.board.mask, longest_slot(self.mask))
        self._state = state

    def jump(self, n: int) -> Self:
        """A new puzzle, as this one was after `n` steps of its history. `jump(0)` is the empty grid."""
        steps = len(self._state.timeline.events)
        if check_whole("n", n, 0) > steps:
            raise PyzzleError(f"The history has {steps} steps, so `n` can be at most {steps}, not {n}.")
        return self._copy(self._state.at(int(n)))

    def get_prev(self, n: int = 1) -> Self:
        """A new puzzle `n` steps earlier, or at the start."""
        return self.jump(max(self._state.timeline.step - check_whole("n", n, 0), 0))

    def get_next(self, n: int = 1) -> Self:
        """A new puzzle `n` steps later, or at the end."""
        timeline = self._state.timeline
        return self.jump(min(timeline.step + check_whole("n", n, 0), len(timeline.events)))

    def get_latest(self) -> Self:
        """A new puzzle at the end of the history."""
        return self.jump(len(self._state.timeline.events))

    def __copy__(self) -> Self:
        return self._copy(self._state)

    def __deepcopy__(self, memo: object) -> Self:
        return self._copy(self._state)

    def __getstate__(self) -> dict[str, Any]:
        listed, random = self._dictionary.__getstate__(), self._rng.bit_generator.state
        return pickle_state.pack(self._state) | {"dictionary": listed, "random": random}

    def __setstate__(self, data: dict[str, Any]) -> None:
        state = pickle_state.unpack(data, _MEASURES)
        self._state = replace(state, objectives=state.objectives or _DEFAULT_OBJECTIVES)
        self._rng, self._interrupted = np.random.Generator(np.random.PCG64(0)), False
        self._rng.bit_generator.state = data["random"]
        dictionary = Dictionary()
        dictionary.__setstate__(data["dictionary"])
        self._use(dictionary)

    def _solve(
        self,
        epoch: int | None,
        optimizer: str | Optimizer,
        objective_function: Any,
        time_limit: float | None,
        starts: int,
        jobs: int,
        verbose: bool,
        callback: Callback | None,
        required: Collection[Cells] = (),
    ) -> Self:
        method = self._method(optimizer)
        plan = plan_for(epoch, time_limit, starts, jobs, method.default_epochs(self.board))
        if objective_function is not None:
            objectives = resolve(objective_function, _MEASURES, self._state.logged)
        else:
            objectives = self._state.objectives
            if lost := self._state.lost_objectives:
                warn(f"A pickle keeps no functions, so this search goes without {some_of(lost)}. Pass them again.")
        rng = copy.deepcopy(self._rng)
        progress = ProgressBar(plan, verbose, callback)
        self._state = searching.solve(self._state, self._listed_pool(), rng, method, objectives, progress, required)
        self._rng = rng
        progress.conclude(self)
        return self

    def _finish(self, requirements: Requirements, seed: int) -> None:
        record, minimal = finish(self._state.record, requirements, words_in(self._dictionary).values(), seed)
        self._state = self._state.finished(record)
        if not minimal and not (requirements.level or requirements.min_givens):
            warn(
                f"Some of the {len(record.givens)} givens may not be needed: they stand in for a proof too long to run."
            )

    def _begin(self, record: PuzzleRecord, cause: str) -> Self:
        self._state = _state_of(record, cause)
        self._rng = np.random.Generator(np.random.PCG64(_draw_seed() if record.seed is None else record.seed))
        self._interrupted = False
        self._use(Dictionary())
        return self

    def _use(self, dictionary: Dictionary) -> None:
        self._dictionary, self._pool = dictionary, WordPool(words_in(dictionary))

    def _listed_pool(self) -> WordPool:
        if not self._dictionary:
            raise PyzzleError("The puzzle has no word list. Call import_dict() first.")
        return self._pool

    def _copy(self, state: PuzzleState, rng: np.random.Generator | None = None) -> Self:
        twin = type(self).__new__(type(self))
        twin.__dict__.update(self.__dict__, _state=state, _rng=rng or copy.deepcopy(self._rng))
        return twin

    def _method(self, optimizer: str | Optimizer) -> Method:
        def draft_of(board: Board, rng: np.random.Generator) -> Puzzle:
            state = _state_of(self._state.record.with_board(board), "draft")
            return self._copy(replace(state, objectives=self._state.objectives), rng)

        if isinstance(optimizer, Optimizer) and not isinstance(optimizer, type):
            return UserMethod(optimizer, draft_of)
        return searching.method_named(optimizer)


class FancyPuzzle(Puzzle):
    """A puzzle in the shape of `mask`, which is True where a cell is usable."""

    def __init__(
        self, mask: ArrayLike, *, name: str = "Criss Cross", seed: int | None = None, dense: bool = False
    ) -> None:
        usable = as_mask(mask)
        super().__init__(usable.shape[1], usable.shape[0], mask=usable, name=name, seed=seed, dense=dense)


def puzzle_showing(blank: Puzzle, board: Board, dictionary: Dictionary, cause: str) -> Puzzle:
    """A puzzle with the name, seed and random stream of `blank`, whose history builds `board` crossing by crossing."""
    board = with_placements(board, (placement for island in islands(board) for placement in island))
    puzzle = blank._copy(_state_of(replace(blank._state.record, board=board), cause))
    puzzle._use(dictionary)
    return puzzle


def _state_of(record: PuzzleRecord, cause: str) -> PuzzleState:
    board = record.board
    start = Timeline(with_placements(board, ()), full_log=Log(last_epoch=record.epoch))
    return PuzzleState(record, start.then(history.adds(board, board.placements, cause)), _DEFAULT_OBJECTIVES)


def _draw_seed() -> int:
    return int(np.random.randint(2**31 - 1))


def _listed(first: object, more: Iterable[object]) -> list[object]:
    return [*(first if isinstance(first, Iterable) and not isinstance(first, str) else [first]), *more]
