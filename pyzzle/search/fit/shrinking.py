"""Placing every word, in one box after another, each smaller than the last."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.interlock import dangling_count
from pyzzle.core.mask import full_mask
from pyzzle.core.objectives import MEASURES, cross_count, required_count, resolve
from pyzzle.core.word import ACROSS, Cells, Placement, Word
from pyzzle.search.budget import Budget
from pyzzle.search.engine.engine import Engine
from pyzzle.search.engine.index import Lexicon, WordIndex
from pyzzle.search.engine.kernels.state import CROSSINGS, REQUIRED, WORDS
from pyzzle.search.engine.surrogate import Surrogate
from pyzzle.search.fit import boxes
from pyzzle.search.fit.boxes import Size
from pyzzle.search.problem import SearchProblem

EPOCH_MOVES = 10_000
_BATCH = 250
_MOVES_BEFORE_ISLANDS = 16 * _BATCH  # A box that is filled sooner is roomy, and islands would drift apart in it.
_FAVOUR = 0.1  # After each batch, missing words gain this share of their value.
_FIRST_CELLS_PER_LETTER = 2.4
_SHRINKING_SHARE = 0.94  # The rest of the budget looks for more crossings in the last box.
_FIRST_STEP = 0.08  # The next box is at first smaller by this share of the area.
_LEAST_PATIENCE = 150  # A box gets at least this many moves for each word before it is given up.
_MOST_FIRST_PATIENCE = 100_000  # A very long list could otherwise try only a few boxes.
_PATIENCE_SHARE = 0.6  # Later boxes are harder, so a box may also take this share of all the moves so far.

Report = Callable[[Board, float, int, Callable[[], Board] | None], None]
"""Told after each epoch: the best layout, the spent share of the budget, the epoch, and what gives the working one."""


def fitting_problem(words: Sequence[Word], rng: np.random.Generator, first: Collection[Cells] = ()) -> SearchProblem:
    """The goal of placing all of `words`. Long ones are worth more, as they are harder to bring back.

    Where not all can be placed, the words in `first` come before the rest.
    """
    lexicon = Lexicon(words)
    surrogate = Surrogate(
        lexicon.length / lexicon.length.mean() + [2 * (word.cells in first) for word in words],
        0.0,
        ((REQUIRED, 1), (WORDS, 1), (CROSSINGS, 1))[not first :],
        complete=True,
        leading=True,
        fits=True,
        required=[word.cells for word in words if word.cells in first],
    )
    return SearchProblem(
        WordIndex(lexicon, surrogate.values, rng), surrogate, resolve("nwords,cross_count", MEASURES), frozenset()
    )


class Shrinker:
    """One independent search for the smallest box. `best` is the smallest of the boards with the most words."""

    def __init__(
        self,
        words: Sequence[Word],
        limit: Size,
        dense: bool,
        rng: np.random.Generator,
        budget: Budget,
        report: Report,
        first: Collection[Cells] = (),
    ) -> None:
        self._limit, self._rng, self._budget, self._report = limit, rng, budget, report
        self.moves, self._first = 0, first
        self._use(words)
        self.best = boxes.framed([Placement(ACROSS, 0, 0, max(words, key=lambda word: len(word.cells)))], limit, dense)

    @property
    def spent(self) -> float:
        """The share of the budget that is used up."""
        return self._budget.spent(self.moves / EPOCH_MOVES)

    @property
    def missing(self) -> list[Word]:
        """The words that are not on `best`."""
        placed = {placement.word for placement in self.best.placements}
        return [word for word in self._words if word not in placed]

    def place_all(
        self, until: float, find_help: Callable[[list[Word], list[Word]], Word | None], room: float = 1
    ) -> None:
        """Try ever larger boxes until every word is in, or the share `until` of the budget is spent.

        `room` scales the area of the first box. After every third failure, `find_help` is given the missing and
        the placed words, and may return a filler word to link them.
        """
        area = room * _FIRST_CELLS_PER_LETTER * sum(len(word.cells) for word in self._words)
        largest, failures = 6 * area, 0
        while self.missing and self.spent < until:
            size = boxes.box_of_area(area, self._longest, self._limit)
            # A figure may have grown into a dead end, so every other try starts from one word.
            afresh = failures % 2 == 1
            start = with_placements(self.best, [self._any_placement()]) if afresh else self.best
            self._attempt(boxes.squeezed(start, full_mask(*size), self._rng), until)
            # Two very long words need more room to cross than their letters suggest.
            area, failures = max(min(1.3 * area, largest), (1.5 * self._longest) ** 2), failures + 1
            placed = [placement.word for placement in self.best.placements]
            if failures % 3 == 0 and self.missing and (filler := find_help(self.missing, placed)):
                self._use([*self._words, filler])

    def shrink(self) -> None:
        """Move the words of `best` into smaller boxes for as long as the budget lasts."""
        self._use([placement.word for placement in self.best.placements])
        # A figure takes long to pack, so each box goes on from the last, even one that was given up.
        step, latest = _FIRST_STEP, self.best
        while self.spent < _SHRINKING_SHARE:
            area = self.best.mask.size
            most_area = min(area * (1 - step), area - 1)
            size = boxes.next_box(most_area, self._longest, self._limit, (latest.width, latest.height))
            if size is None and step * area < 1:
                return
            began = self.moves
            if size is not None:
                latest = self._attempt(boxes.squeezed(latest, full_mask(*size), self._rng), _SHRINKING_SHARE)
            if self.best.mask.size == area or self.moves - began > self._patience() / 3:
                step /= 2

    def interlock(self) -> None:
        """Look for a better interlocked layout in the box of `best`, for as long as the budget lasts."""
        engine, last_move = self._problem.engine(self.best, self._rng), self.moves + self._patience()
        engine.allow_islands()
        while self.spent < 1 and self.moves < last_move:
            if engine.anneal(_BATCH, engine.parameters.cold):
                self._offer(engine.best_board())
            engine.favour_missing(_FAVOUR)
            self._count_batch(engine)

    def _count_batch(self, engine: Engine) -> None:
        self.moves += _BATCH
        if self.moves % EPOCH_MOVES == 0:
            self._report(self.best, self.spent, self.moves // EPOCH_MOVES, engine.board)

    def _use(self, words: Sequence[Word]) -> None:
        self._words, self._longest = words, max(len(word.cells) for word in words)
        self._problem = fitting_problem(words, self._rng, self._first)

    def _any_placement(self) -> Placement:
        return Placement(ACROSS, 0, 0, self._words[int(self._rng.integers(len(self._words)))])

    def _patience(self) -> float:
        """The moves that the next box gets before it is given up."""
        return max(min(_LEAST_PATIENCE * len(self._words), _MOST_FIRST_PATIENCE), _PATIENCE_SHARE * self.moves)

    def _attempt(self, start: Board, until: float) -> Board:
        """Anneal in the box of `start`, and return the last board, which may lack words."""
        if not start.placements:
            start = Board(full_mask(start.width, start.height), (self._any_placement(),), start.dense)
        engine = self._problem.engine(start, self._rng)
        engine.rebuild(kick=True, fill=True)
        engine.settle(True)
        self._offer(engine.board())
        last_move, tight_from = self.moves + self._patience(), self.moves + _MOVES_BEFORE_ISLANDS
        while self.moves < last_move and self.spent < until and engine.best_nwords < len(self._words):
            if self.moves == tight_from and not self.missing:
                engine.allow_islands()
            engine.anneal(_BATCH, engine.parameters.cold)
            engine.favour_missing(_FAVOUR)
            self._count_batch(engine)
        if engine.best_nwords >= (1 if self._first else self.best.nwords):
            self._offer(engine.best_board())
        return engine.board()

    def _offer(self, board: Board) -> None:
        board = boxes.framed(board.placements, self._limit, board.dense)
        kept = required_count(self._first)
        if (kept(board), merit(board)) > (kept(self.best), merit(self.best)):
            self.best = board


def merit(board: Board) -> tuple[int, int, int, int]:
    """Higher is better: more words, a smaller box, fewer dangling words, and more crossings."""
    return board.nwords, -board.mask.size, -dangling_count(board), cross_count(board)
