"""What a search is given."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.families import Families
from pyzzle.core.levels import Aim
from pyzzle.core.mask import full_mask
from pyzzle.core.objectives import Objective, ObjectiveValues
from pyzzle.core.word import Cells, Word
from pyzzle.search.engine.engine import Engine
from pyzzle.search.engine.index import Lexicon, WordIndex
from pyzzle.search.engine.parameters import parameters_for
from pyzzle.search.engine.steering import Steering
from pyzzle.search.engine.surrogate import Surrogate, surrogate_for
from pyzzle.search.limits import check_some_word_fits, longest_slot


class WordPool:
    """A dictionary's words. Numbering their letters is slow for a large list, so the last result is kept."""

    def __init__(
        self, words: Mapping[Cells, Word], families: Families | None = None, max_filler: int | None = None
    ) -> None:
        """With `families`, the searches get only one form of each word. They place at most `max_filler` fillers."""
        self.max_filler = max_filler
        self._listed, self._families = words, families or Families()
        self._cached: tuple[object, Lexicon] | None = None

    @cached_property
    def _words(self) -> Mapping[Cells, Word]:
        return self._families.one_form_each(self._listed)

    def lexicon(self, board: Board) -> Lexicon:
        """The words that are short enough for `board`, and those on it that are not listed."""
        longest = longest_slot(board.mask)
        unlisted = {p.word.cells: p.word for p in board.placements if self._words.get(p.word.cells) != p.word}
        key = (longest, list(unlisted.values()))
        if self._cached is None or self._cached[0] != key:
            if not unlisted:
                check_some_word_fits(self._words.values(), longest)
            fitting = {cells: word for cells, word in self._words.items() if len(cells) <= longest}
            for cells in self._families.other_forms(unlisted.values()) - {p.word.cells for p in board.placements}:
                fitting.pop(cells, None)
            self._cached = key, Lexicon(list((fitting | unlisted).values()))
        return self._cached[1]


@dataclass(frozen=True)
class SearchProblem:
    """The words, the objectives and the pinned words. It never changes, so parallel searches can share it."""

    index: WordIndex
    surrogate: Surrogate
    objectives: Sequence[Objective]
    pins: frozenset[Cells]
    aim: Aim | None = None  # If this is set, annealing is steered toward it.
    resumed: bool = False  # This is set if the board comes from an earlier search of the same kind.
    joining_moves: int = 1_000_000  # A start that is in pieces gets this many moves to become one.

    @classmethod
    def of(
        cls,
        board: Board,
        pool: WordPool,
        objectives: Sequence[Objective],
        pins: frozenset[Cells],
        rng: np.random.Generator,
        required: Collection[Cells] = (),
    ) -> "SearchProblem":
        """Index the words for `board`."""
        lexicon = pool.lexicon(board)
        surrogate = replace(surrogate_for(objectives, lexicon, board, required), max_filler=pool.max_filler)
        return cls(WordIndex(lexicon, surrogate.values, rng), surrogate, objectives, pins)

    @property
    def aims(self) -> list[Objective]:
        """The objectives without the level, which steering takes care of."""
        return [objective for objective in self.objectives if objective.measure != "level"]

    def engine(self, board: Board, rng: np.random.Generator) -> Engine:
        """A new engine that starts from `board`."""
        return Engine(
            board, self.index, self.surrogate, parameters_for(board, self.index.lexicon, self.surrogate), self.pins, rng
        )

    def has_stars(self, values: ObjectiveValues) -> bool:
        """Whether a board with these values of the objectives has the stars, if any are wanted."""
        return all(
            value >= 0 for objective, value in zip(self.objectives, values, strict=True) if objective.measure == "level"
        )

    def steered_engine(self, board: Board, rng: np.random.Generator) -> Engine:
        """A new engine whose annealing aims at the problem's stars, if it has any."""
        engine = self.engine(board, rng)
        engine.steering = Steering(self.aim, board, self.index.lexicon) if self.aim else None
        return engine

    def warm_up(self, symmetry: str | None = None) -> None:
        """Compile or load the kernels, which no time limit should pay for."""
        problem = replace(self, surrogate=replace(self.surrogate, points=None))  # Its tables are for another frame.
        frame, rng = Board(full_mask(1, 1), symmetry=symmetry), np.random.default_rng(0)
        engine = problem.engine(frame, rng)
        engine.anneal(0, 1.0)
        engine.rebuild()
        engine.settle(False)
        engine.board()
        if self.aim:
            problem.steered_engine(frame, rng).anneal(0, 1.0)
