"""The puzzle as a notebook sees it: it holds the state, and delegates the work."""

import copy
import pickle
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, Self, Unpack, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyzzle.core import editing, placing
from pyzzle.core.board import Board, with_placements
from pyzzle.core.defaults import DEFAULT_TITLE, KINDS
from pyzzle.core.mask import BoolGrid, as_mask, full_mask
from pyzzle.core.objectives import DEFAULT_OBJECTIVES
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.runs import RunRecord, runs_frame, trace_frame
from pyzzle.core.state import PuzzleState
from pyzzle.core.theme import fillers_on
from pyzzle.core.timeline import Log
from pyzzle.core.word import Placement, Position, Word
from pyzzle.errors import PyzzleError, check_whole, warn
from pyzzle.explorer import require_extra
from pyzzle.files import FilePath, atomic_write
from pyzzle.formats import pickle_state, saving
from pyzzle.formats.grid_text import board_from_cells
from pyzzle.formats.json_file import read_json, write_json
from pyzzle.formats.opening import read_puzzle
from pyzzle.kinds import kind_of
from pyzzle.making import searching
from pyzzle.making.driver import budget_for, make
from pyzzle.making.finishing import converted, finish
from pyzzle.making.outcome import Outcome, blank_record, draw_seed, outcome_of
from pyzzle.making.progress import INTERRUPTED, Progress
from pyzzle.making.recording import Recorder, recorded
from pyzzle.making.request import requirements_of
from pyzzle.making.resuming import request_to_resume
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import with_options
from pyzzle.options.groups import MakeUniqueOptions, PuzzleOptions, SaveOptions, SolveOptions, WordSource
from pyzzle.options.values import check_language, check_text, one_of
from pyzzle.render import notebook
from pyzzle.reviewing import edit_notes, revising
from pyzzle.reviewing.listings import Explanation, History, Places
from pyzzle.search.budget import Stop
from pyzzle.search.limits import check_lengths, longest_slot, report_too_long
from pyzzle.search.optimizers.local_search import CustomStrategy, Scorer
from pyzzle.search.problem import WordPool
from pyzzle.search.run import Strategy
from pyzzle.solver.exact.checking import Check
from pyzzle.solver.human.explaining import Step
from pyzzle.solver.human.grading import Grade
from pyzzle.text.messages import Message
from pyzzle.text.spelling import folding_shown_by
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

    from pyzzle.explorer.widget import Explorer


@runtime_checkable
class Optimizer(Protocol):
    """What `Puzzle.solve` accepts as an optimizer of your own."""

    def run_epoch(
        self, draft: "Puzzle", score: "Callable[[Puzzle], tuple[float, ...]]", rng: np.random.Generator
    ) -> "Puzzle":
        """Return a candidate, usually `draft` after some edits.

        `draft` is a scratch copy of the best puzzle so far, and `score` gives a puzzle's objective values.
        The candidate is taken if it is in one piece, has the pinned words in place, keeps any symmetry and
        is no worse. Edits to the draft give no warnings.
        """


class Puzzle:
    """A skeleton, or a puzzle of another `kind`, of `width` × `height` cells.

    `mask` is True where a cell is usable. Without a `seed`, one is drawn from NumPy's global generator.
    A call that raises leaves the puzzle as it was.
    """

    _state: PuzzleState
    _rng: np.random.Generator
    _is_draft = False  # An optimizer's scratch copy has no aids to keep, and its edits need no warnings.

    @with_options
    def __init__(
        self, width: int, height: int, *, mask: ArrayLike | None = None, **options: Unpack[PuzzleOptions]
    ) -> None:
        frame = full_mask(width, height)
        usable = frame if mask is None else as_mask(mask)
        if usable.shape != frame.shape:
            raise PyzzleError(
                Message(
                    "mask_of_other_size",
                    "The mask is {mask_width} wide and {mask_height} high, but the grid is {width}×{height}.",
                    mask_width=usable.shape[1],
                    mask_height=usable.shape[0],
                    width=width,
                    height=height,
                )
            )
        self._hold(outcome_of(blank_record(usable, options), ""))

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Open a .json, .ipuz or Across Lite .puz file. It never opens a pickle, so no file can run code."""
        return cls.from_outcome(outcome_of(read_puzzle(path), "open"))

    @classmethod
    def from_json(cls, path: FilePath) -> Self:
        """Open a puzzle that `export_json`, or the older pyzzle library, wrote."""
        return cls.from_outcome(outcome_of(read_json(path), "from_json"))

    @classmethod
    def from_cell(cls, rows: Any, *, mask: ArrayLike | None = None, name: str = DEFAULT_TITLE) -> Self:
        """Make a puzzle from an array like `cell`, or from rows of text with "." for an empty cell."""
        board = board_from_cells(rows, mask=mask)
        folding = folding_shown_by([placement.word for placement in board.placements])
        record = PuzzleRecord(board, check_text("name", name), draw_seed(), folding=folding)
        return cls.from_outcome(outcome_of(record, "from_cell"))

    @classmethod
    def from_outcome(cls, outcome: Outcome) -> Self:
        """Wrap what the driver made and give its warnings, or raise its refusal. This is for pyzzle's own use."""
        puzzle: Self = cls.__new__(cls)
        puzzle._hold(outcome)
        for note in outcome.notes:
            warn(note)
        if outcome.refusal:
            outcome.refusal.puzzle = puzzle
            raise outcome.refusal
        return puzzle

    # Looking.

    @property
    def record(self) -> PuzzleRecord:
        """The puzzle without its word list or its past. This is for pyzzle's own use."""
        return self._state.record

    @property
    def searches(self) -> tuple[RunRecord, ...]:
        """What `runs` and `trace` are made from. This is for pyzzle's own use."""
        return self._state.timeline.runs

    @property
    def name(self) -> str:
        """The title on the sheets. For the default, they show a bundled theme's title or else their language's."""
        return self.record.name

    @name.setter
    def name(self, name: str) -> None:
        check_text("name", name)
        self._state = replace(self._state, record=self.record.named(name))

    @property
    def kind(self) -> str:
        """What the solver is given: a "skeleton" has a list of words, a "crossword" clues, a "codeword" numbers."""
        return self.record.kind

    @property
    def language(self) -> str | None:
        """The code of the language that heads and sorts the printed list. With None, the letters decide.

        It starts as the word list's. Setting it changes no cells.
        """
        return self.record.language

    @language.setter
    def language(self, language: str | None) -> None:
        check_language("language", language)
        self._state = replace(self._state, record=replace(self.record, language=language))

    @property
    def board(self) -> Board:
        """The grid and its placed words, read-only, as an objective sees them."""
        return self.record.board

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
    def symmetry(self) -> str | None:
        """The symmetry that searches keep: a name such as "half-turn" or "both-mirrors", or None."""
        return self.board.symmetry

    @property
    def seed(self) -> int | None:
        """The seed that the puzzle started from; None if it was read from a file without one."""
        return self.record.seed

    @property
    def epoch(self) -> int:
        """The number of epochs searched so far."""
        return self.record.epoch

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
    def fillers(self) -> list[str]:
        """The spellings of the placed words that came from the filler list."""
        return [word.spelling for word in fillers_on(self.board)]

    @property
    def pins(self) -> list[str]:
        """The spellings of the pinned words."""
        return [p.word.spelling for p in self.board.placements if p.word.cells in self.record.pins]

    @property
    def givens(self) -> list[tuple[int, int]]:
        """The (row, column) of each letter that the problem sheet shows."""
        return sorted(self.record.givens)

    @property
    def keyword(self) -> str | None:
        """The prize word that the marked cells spell."""
        keyword = self.record.keyword
        return keyword.spelling if keyword else None

    @property
    def keyword_cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each letter of the keyword."""
        keyword = self.record.keyword
        return list(keyword.positions) if keyword else []

    @property
    def circles(self) -> list[tuple[int, int]]:
        """The (row, column) of each circled cell of an opened crossword."""
        return sorted(self.record.circles)

    @property
    def author(self) -> str:
        """The author of an opened crossword, or ""."""
        return self.record.author

    @property
    def copyright(self) -> str:
        """The copyright line of an opened crossword, or ""."""
        return self.record.copyright

    @property
    def leftover(self) -> str | None:
        """The word on the printed list that fits nowhere."""
        leftover = self.record.leftover
        return leftover.spelling if leftover else None

    @property
    def history(self) -> History:
        """The steps from the empty grid to this one; `jump(n)` is the puzzle after the first n.

        It is a tuple of events, which a notebook shows as a table.
        """
        return History(self._state.timeline.events[: self._state.timeline.step])

    @property
    def log(self) -> "pd.DataFrame":
        """The best puzzle's objective values, with a row for each epoch from 0 and a column for each objective."""
        log = self._state.timeline.log
        if not log.rows and self.nwords:
            log = Log(((self.epoch, {o.name: o(self.board) for o in self._state.objectives}),), self.epoch)
        return log.frame()

    @property
    def runs(self) -> "pd.DataFrame":
        """A row for each search and further try: its method, optimizer, objectives, options, seed and seconds."""
        return runs_frame(self.searches)

    @property
    def trace(self) -> "pd.DataFrame":
        """A row for each epoch of each start: its run, its seconds, and the best and the current grid's values."""
        return trace_frame(self.searches)

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C ended the last search."""
        return self._interrupted

    @property
    def unplaced(self) -> list[str]:
        """The spellings of the listed words that are not on the grid."""
        placed = {placement.word.cells for placement in self.board.placements}
        return [word.spelling for cells, word in self._vocabulary.words.items() if cells not in placed]

    def show(self, *, answer: bool = True) -> None:
        """Draw the grid in a notebook, or print it in a terminal, with rulers that count from 0 and a caption.

        Without `answer`, it is the problem: the empty grid with its givens, and the list or the clues.
        """
        notebook.show_puzzle(self.record, answer=answer)

    def show_log(self, axes: Any = None, *, x: str = "epoch") -> NDArray[Any]:
        """Plot the log and each start against "epoch" or "seconds". Return the axes, one for each column of the log."""
        from pyzzle.render.plots import plot_log

        return plot_log(self.log, self.name, axes, self.searches, x)

    def explore(self) -> "Explorer":
        """A notebook widget that walks the history and the worked solution, edits this puzzle and watches a search.

        It needs the extra `notebook`.
        """
        require_extra()
        from pyzzle.explorer.widget import Explorer

        return Explorer(self, restore=lambda version: vars(self).update(vars(copy.copy(version))))

    # Searching.

    def import_dict(self, dic: WordSource) -> None:
        """Search with a snapshot of this word list, in place of any earlier one.

        If the grid has words, the list is folded so that it can cross them. Words that were excluded stay out.
        """
        placed = [placement.word for placement in self.board.placements]
        vocabulary = vocabulary_of(dic, like=self.record.folding if placed else None).agreeing_with(placed)
        vocabulary = vocabulary.excluding(self._vocabulary.excluded)
        check_lengths(vocabulary.words.values(), vocabulary.own_words, self.mask)
        state = editing.relist(self._state, vocabulary.words)
        # Words of an earlier list may remain, on the grid or in the history, and so its credit does.
        record = state.record if state.timeline.events else replace(state.record, credit="")
        if not placed and record.language == self._vocabulary.language:
            record = replace(record, language=None)  # It came with the earlier list.
        self._state = replace(state, record=kind_of(record).knowing(vocabulary.passed_to(record), vocabulary))
        self._use(vocabulary)

    def first_solve(self) -> Self:
        """Place a random word, then random crossing words until none fits."""
        self._edit(searching.first_solve(self._state, self._listed_pool(), self._rng))
        return self

    @with_options
    def solve(
        self,
        epoch: int | None = None,
        optimizer: str | Optimizer = "anneal",
        objective_function: Any = None,
        **options: Unpack[SolveOptions],
    ) -> Self:
        """Improve the puzzle in place, making a first solution if there is none.

        The search runs for `epoch` epochs or `time_limit` seconds, whichever ends first. `optimizer` is
        "anneal", "local_search" or an `Optimizer`. `objective_function` lists names and functions of a
        `Board`, the most important first; the default is the last list used. Ctrl-C keeps the best puzzle so far.
        A puzzle that was made with a level, a keyword or other aids keeps them, and a fill keeps its pattern.
        """
        strategy, before = self._strategy(optimizer), self.record
        objectives, pool = searching.objectives_for(self._state, objective_function), self._listed_pool()
        rng = copy.deepcopy(self._rng)  # A search that fails must not use up any of the stream.
        given: dict[str, Any] = {**options, "epoch": epoch, "objective_function": objective_function}
        if (before.requirements.stated or self._vocabulary.fillers) and not self._is_draft:
            outcome = make(request_to_resume(self._state, self._vocabulary, rng, strategy, objectives, given))
            state, self._interrupted = outcome.state, Puzzle.from_outcome(outcome).interrupted
            # Givens that pyzzle chose have been chosen anew, so only the setter's own can be lost.
            before, after = replace(before, givens=before.own_givens), state.record
            after = replace(after, givens=after.givens & kind_of(after).given_cells(after.board, before.given_letters))
        else:
            budget = budget_for(given, strategy.default_epochs(self.board), Stop())
            with Progress(given, budget, recorder := Recorder(budget)) as progress:
                state = searching.solve(self._state, pool, rng, strategy, objectives, budget, progress)
            self._interrupted = budget.stop.by_ctrl_c
            recorder.end(state, "interrupted" if self._interrupted else "done")
            state = recorded(state, self._state, "solve", given, [recorder], recorder)
            after = state.record
            if self._interrupted:
                warn(INTERRUPTED)
        self._state, self._rng = state, rng
        edit_notes.report_aids(before, after, "Call make_unique() to choose aids anew.")
        return self

    def reinit(self, all: bool = False) -> None:
        """Clear the grid, history and log; with `all`, the dictionary and objectives too."""
        blank = PuzzleRecord(with_placements(self.board, ()), self.name, self.seed, language=self.language)
        blank = replace(blank, kind=self.record.kind, theme="" if all else self.record.theme)
        state = PuzzleState.of(blank if all else replace(self._vocabulary.passed_to(blank), language=self.language))
        if all:
            self._use(Vocabulary())
        else:
            state = replace(state, objectives=self._state.objectives, lost_objectives=self._state.lost_objectives)
        self._state = state

    # One solution.

    @with_options
    def make_unique(self, **options: Unpack[MakeUniqueOptions]) -> Self:
        """Choose the givens anew, so that there is one solution and none of them can be taken away.

        A `level` or `min_givens` may add more, and those from `give` stay.
        An earlier keyword or leftover stays too, unless given as "" or False.
        """
        record = self.record
        keyword = self.keyword if options["keyword"] is None else options["keyword"]
        requirements = requirements_of(self._vocabulary, options | {"keyword": keyword or None})
        requirements = replace(requirements, fixed_pattern=record.asked.fixed_pattern)
        if record.keyword and keyword == record.keyword.spelling:
            requirements = replace(requirements, keyword=Word(record.keyword_letters, keyword))
        if record.leftover and options["leftover"] is None:
            requirements = replace(requirements, leftover=record.leftover)
        self._state = finish(self._state, requirements, self._vocabulary, int(self._rng.integers(2**31)))
        return self

    def as_kind(self, kind: str) -> Self:
        """A new puzzle of that kind on the same grid, with the givens that it needs. An error says why it cannot be.

        The keyword and your own givens stay. So does the level, if it can. Only a skeleton has a leftover.
        """
        return self._copy(converted(self._state, one_of(KINDS)("kind", kind), self._vocabulary))

    def give(self, what: str | Position | Iterable[str | Position], *more: str | Position) -> None:
        """Print a placed word, or the letter at a (row, column), on the problem sheet.

        `replace` and `make_unique` keep these givens. A mark of the keyword moves to another cell if need be.
        """
        self._state = revising.give(self._state, self._cells_named(what, *more))

    def ungive(self, what: str | Position | Iterable[str | Position], *more: str | Position) -> None:
        """Take back the givens in a placed word, or at a (row, column). It warns if one solution needed them."""
        state = revising.ungive(self._state, self._cells_named(what, *more))
        edit_notes.report_lost_proof(self.record, state.record)
        self._state = state

    @property
    def is_unique(self) -> bool:
        """Whether the puzzle is proven to have exactly one filling. Undecided gives False and a warning."""
        status = self.check().status
        if status == "undecided":
            warn("The search for a second filling ran out of budget, so the puzzle is not proven unique.")
        return status == "unique"

    def check(self) -> Check:
        """Search for a second filling. The result has the `status`, and in `swaps` the words that can trade places."""
        return kind_of(self.record).check(self.record)

    def grade(self) -> Grade:
        """How hard the whole solve is: its `stars`, from 1 to 5, their `level`, and why. A crossword has no grade."""
        return kind_of(self.record).grade(self.record)

    def explain(self, solved: Iterable[str] = (), *, language: str = "en") -> list[Step]:
        """The solution in plain sentences, in any `language` that sheets have.

        After the words in `solved`, the first step is a hint. A crossword has no worked solution.
        """
        done = [placement.word.cells for placement in self._find(solved)]
        steps = kind_of(self.record).explain(self.record, language, lambda word: word.printed, done)
        return Explanation(steps, self.record)

    # Editing.

    def places(self, word: str) -> list[placing.WordPlace]:
        """Where `word`, listed or not, could cross the grid, the best first. `add` takes any of them.

        Each has `ori`, `i` and `j`, counted from 0, and its `crossings`; more are better. With a symmetry, its
        `partners` are listed words for the images of its place. If there is none, print the result for the cause.
        """
        wanted = self._vocabulary.look_up(check_text("word", word))
        return Places(self._places(self.record, wanted), self.record, wanted)

    def add(self, ori: Any = None, i: Any = None, j: Any = None, word: Any = None, *more: Any) -> None:
        """Place a word: `add(word)` takes the best of its `places`, and `add(place)` the one that you chose.

        `add(ori, i, j, word)` starts in row `i` and column `j`, counted from 0, and runs down (`ori` 0) or across
        (`ori` 1). Given several words or placements, or a list of them, it places all or none.
        """
        requests, look_up = editing.requests([ori, i, j, word, *more]), self._vocabulary.look_up
        if all(isinstance(request, str) for request in requests):
            self._edit(editing.add_at_best(self._state, map(look_up, requests), self._places))
        else:
            self._edit(editing.add(self._state, look_up, requests))

    def drop(self, word: str | Iterable[str], *more: str) -> None:
        """Take words off the grid: all of them, or none if a run that is no word would remain.

        Givens, keyword and leftover stay where they still hold, and a warning names what is lost.
        """
        self._edit(editing.drop(self._state, self._find(word, more)))

    def candidates(self, word: str) -> list[str]:
        """The listed, unplaced words that could stand in the place of `word`, the heaviest first.

        The keyword and the leftover are never among them. Fillers come last.
        """
        (placement,) = self._find([word])
        self._require_list()
        listed = self._vocabulary.with_fillers
        others = listed.families.other_forms(p.word for p in self.board.placements if p != placement)
        found = sorted(
            editing.candidates(self.record, placement, listed.words.values()), key=lambda word: word.is_filler
        )
        return [word.spelling for word in found if word.cells not in others]

    def replace(self, old: str, new: str) -> None:
        """Put `new`, listed or not, in the place of `old`, and prove again that there is one solution.

        A pin passes to the new word. Givens, keyword and leftover stay where they still hold. A warning names what
        is lost, any givens that had to be added, and a change in the stars.
        """
        (placement,) = self._find([old])
        state = editing.substitute(self._state, placement, self._vocabulary.look_up(check_text("new word", new)))
        if not self._is_draft:
            state = revising.proven_again(self.record, state)
            edit_notes.report_aids(self.record, state.record)
            edit_notes.report_stars(self.record, state.record)
        self._state = self._vocabulary.credited_in(state)

    def pin(self, word: str | Iterable[str], *more: str) -> None:
        """Keep placed words where they are in every search."""
        self._state = editing.pin(self._state, self._find(word, more), pinned=True)

    def unpin(self, word: str | Iterable[str], *more: str) -> None:
        """Let searches move these words again."""
        self._state = editing.pin(self._state, self._find(word, more), pinned=False)

    def collapse(self) -> None:
        """Drop random words until the grid falls into islands, or one word is left."""
        self._edit(searching.rebuild(self._state, self._pool, self._rng, collapse=True))

    def kick(self) -> None:
        """Keep only the island with the most cells, or else those with a pinned word."""
        self._edit(searching.rebuild(self._state, self._pool, self._rng, kick=True))

    def add_to_limit(self) -> None:
        """Add crossing words until none fits."""
        self._edit(searching.rebuild(self._state, self._listed_pool(), self._rng, fill=True))

    def shrink(self) -> None:
        """Crop the empty margins. With a symmetry, room stays for the image of every word."""
        state = editing.shrink(self._state)
        report_too_long(self._vocabulary.own_words, state.record.board.mask, longest_slot(self.mask))
        if not self._is_draft:
            edit_notes.report_asymmetry(state.record.board)
        self._state = state

    # History.

    def jump(self, n: int | None = None, *, epoch: int | None = None) -> Self:
        """A new puzzle, as this one was after `n` steps of its history, or at an `epoch` of its log.

        `jump(0)` is the empty grid, and `jump(epoch=0)` the grid that the first search started from.
        """
        if (n is None) == (epoch is None):
            raise PyzzleError("Give either a step, as in jump(3), or an epoch, as in jump(epoch=3).")
        if epoch is not None:
            return self._copy(self._state.at_epoch(check_whole("epoch", epoch, 0)))
        steps = len(self._state.timeline.events)
        if (n := check_whole("n", n, 0)) > steps:
            raise PyzzleError(f"The history has {steps} steps, so `n` can be at most {steps}, not {n}.")
        return self._copy(self._state.at(n))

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

    # Files.

    @with_options
    def save(self, path: FilePath, *, answer: bool = False, **options: Unpack[SaveOptions]) -> None:
        """Write the suffix's format: .pdf, .png, .svg, .html, .ipuz, .puz, .json, .pickle, or .txt for the list.

        A sheet shows the problem, or with `answer` the solution. With `part` it is cropped to the grid or the list.
        """
        if saving.check_suffix(path, part=options["part"]) in saving.PICKLE_SUFFIXES:
            shown = saving.as_styled(self.record, path, answer=answer, style=options)
            self._copy(replace(self._state, record=shown)).to_pickle(path)
        else:
            saving.save(self.record, path, answer=answer, style=options)

    @with_options
    def save_problem_image(self, path: FilePath, **options: Unpack[SaveOptions]) -> None:
        """Write the problem sheet as PDF, PNG or SVG."""
        saving.save_image(self.record, path, answer=False, style=options)

    @with_options
    def save_answer_image(self, path: FilePath, **options: Unpack[SaveOptions]) -> None:
        """Write the answer sheet as PDF, PNG or SVG."""
        saving.save_image(self.record, path, answer=True, style=options)

    def save_history_animation(self, path: FilePath) -> None:
        """Write a GIF of the grid being built."""
        from pyzzle.render.writers.gif import write_animation

        write_animation(self.record, self._state.timeline, path)

    def export_json(self, path: FilePath) -> None:
        """Write all that is needed to print or play the puzzle. This is the format for sharing."""
        write_json(self.record, path)

    def to_pickle(self, path: FilePath) -> None:
        """Write the puzzle with its dictionary, log and history. `pickle.load` opens it."""
        with atomic_write(path) as file:
            pickle.dump(self, file, protocol=4)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {self.width}×{self.height}, {self.nwords} words>"

    def _repr_html_(self) -> str:
        return notebook.puzzle_html(self.record)

    def __copy__(self) -> Self:
        return self._copy(self._state)

    def __deepcopy__(self, memo: object) -> Self:
        return self._copy(self._state)

    def __getstate__(self) -> dict[str, Any]:
        listed, random = self._vocabulary.packed(), self._rng.bit_generator.state
        return pickle_state.pack(self._state) | {"dictionary": listed, "random": random}

    def __setstate__(self, data: dict[str, Any]) -> None:
        state = pickle_state.unpack(data, searching.ALL_MEASURES)
        rng = np.random.Generator(np.random.PCG64(0))
        rng.bit_generator.state = data["random"]
        vocabulary, folding = Vocabulary.unpacked(data["dictionary"]), state.record.folding
        if vocabulary.words:  # An older pickle names its folding only in its list.
            folding = replace(vocabulary.folding, script_rules=vocabulary.folding.script_rules and folding.script_rules)
        record = replace(state.record, folding=folding)
        state = replace(state, record=record, objectives=state.objectives or DEFAULT_OBJECTIVES)
        self._hold(Outcome(state, replace(vocabulary, folding=folding), rng))

    def _hold(self, outcome: Outcome) -> None:
        self._state, self._rng, self._interrupted = outcome.state, outcome.rng, outcome.interrupted
        self._use(outcome.vocabulary)

    def _use(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._pool = vocabulary, WordPool(vocabulary.words, vocabulary.families)

    def _edit(self, edited: PuzzleState) -> None:
        if not self._is_draft:
            edited = revising.with_aids_kept(self.record, edited)
            edit_notes.report_edit(self.record, edited.record)
        self._state = self._vocabulary.credited_in(edited)

    def _require_list(self) -> None:
        if not self._vocabulary.words:
            raise PyzzleError(Message("no_word_list", "The puzzle has no word list. Call import_dict() first."))

    def _listed_pool(self) -> WordPool:
        """The words to search with. A crossword's list first loses those that have no clue, with a warning."""
        self._require_list()
        if kind_of(self.record).needs_clues:
            clued = Screen(clues=True, answers=False, measure=None).sifted(self._vocabulary)
            if clued is not self._vocabulary:
                self._use(clued)
        return self._pool

    def _places(self, record: PuzzleRecord, word: Word) -> list[placing.WordPlace]:
        barred = self._vocabulary.families.other_forms([word, *record.listed])
        barred |= {record.keyword_letters, *(spare.cells for spare in record.spare)}
        needs_clue = kind_of(record).needs_clues
        listed = (w for w in self._vocabulary.words.values() if w.cells not in barred and (w.clue or not needs_clue))
        return placing.places(record.board, word, listed)

    def _cells_named(self, *requests: object) -> set[Position]:
        return editing.cells_named(self.board, self._vocabulary.look_up, requests)

    def _find(self, words: object, more: Iterable[object] = ()) -> list[Placement]:
        several = words if isinstance(words, Iterable) and not isinstance(words, str) else [words]
        return editing.find(self.board, self._vocabulary.look_up, [*several, *more])

    def _copy(self, state: PuzzleState, rng: np.random.Generator | None = None, *, is_draft: bool = False) -> Self:
        twin = type(self).__new__(type(self))
        twin.__dict__.update(
            self.__dict__, _state=state, _rng=rng or copy.deepcopy(self._rng), _is_draft=is_draft or self._is_draft
        )
        return twin

    def _strategy(self, optimizer: str | Optimizer) -> Strategy:
        if not isinstance(optimizer, Optimizer) or isinstance(optimizer, type):
            return searching.optimizer_named(optimizer)
        name = type(optimizer).__name__

        def propose(best: Board, score: Scorer, rng: np.random.Generator) -> Board:
            state = PuzzleState.of(self.record.without_aids().with_board(best), "draft")
            draft = self._copy(replace(state, objectives=self._state.objectives), rng, is_draft=True)
            candidate = optimizer.run_epoch(draft, lambda puzzle: score(puzzle.board), rng)
            if not isinstance(candidate, type(draft)):
                raise PyzzleError(f"{name}.run_epoch must return a puzzle, not {candidate!r}.")
            return candidate.board

        return CustomStrategy(name, propose)


class FancyPuzzle(Puzzle):
    """A puzzle in the shape of `mask`, which is True where a cell is usable."""

    @with_options
    def __init__(self, mask: ArrayLike, **options: Unpack[PuzzleOptions]) -> None:
        usable = as_mask(mask)
        super().__init__(usable.shape[1], usable.shape[0], mask=usable, **options)
