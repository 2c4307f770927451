"""One board in the kernels' form, driven from Python."""

from collections.abc import Collection, Iterable

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Placement
from pyzzle.search.guide import Guide
from pyzzle.search.index import WordIndex
from pyzzle.search.kernels import entry
from pyzzle.search.kernels.state import (
    BLOCKED,
    BORDER,
    EMPTY,
    ISLAND,
    NONE,
    RUN,
    STEP,
    TALLY_SIZE,
    State,
)

_MOST_REMEMBERED_PLACEMENTS = 100_000
TUNE = dict(  # noqa: C408
    cell_cost=0.1,
    crossing_pull=0.2,
    touch_pull=0.2,
    touch_chance=0.8,
    noise=0.5,
    more_chance=0.6,
    skip_chance=0.1,
    island_cost=3.0,
)


class Engine:
    """A board that changes in place. A change stays in a journal until `settle` keeps or undoes it."""

    def __init__(
        self, board: Board, index: WordIndex, guide: Guide, pins: Collection[Cells], rng: np.random.Generator
    ) -> None:
        self._frame = with_placements(board, ())
        self._index = index
        self._least_gain = 0.0 if guide.shrinks else -0.1
        self._stride = board.width + 2 * BORDER
        self._placements: dict[tuple[int, int], Placement] = {}
        self.state = _empty_state(board, index, guide)
        self.run = self.state.run[0]
        self.run.random = rng.integers(1, 2**63)
        self.state.words["locked"][self._numbers(pins)] = True
        self.load(board)

    def load(self, board: Board) -> None:
        """Go on from `board`."""
        stride, placements = self._stride, board.placements
        spots = [2 * ((i + BORDER) * stride + j + BORDER) + ori for ori, i, j, _ in placements]
        numbers = self._numbers(placement.word.cells for placement in placements)
        entry.load(self.state, numbers, np.array(spots, dtype=np.int64))

    def anneal(self, moves: int, temperature: float) -> bool:
        """Walk on, and say whether `best_board` changed."""
        return entry.walk(self.state, moves, temperature, self._least_gain, False)

    def propose(self, refill: bool) -> bool:
        """Make one small legal change, if the random move that was tried gives one."""
        return entry.walk(self.state, 1, 0.0, -np.inf if refill else np.inf, True)

    def rebuild(self, *, collapse: bool = False, kick: bool = False, fill: bool = False) -> None:
        """Run phases of a local search epoch."""
        entry.rebuild(self.state, collapse, kick, fill)

    def settle(self, keep: bool) -> None:
        """Keep or undo the pending change."""
        entry.settle(self.state, keep)

    def vary_taste(self, rng: np.random.Generator) -> None:
        """Change at random which words a refill prefers, for when nothing is known of the objective."""
        self.run.cell_cost = rng.uniform(-0.3, 0.3)
        self.run.skip_chance = rng.random()

    def warm_up(self) -> None:
        """Compile or load the kernels, which no time limit should pay for."""
        self.anneal(0, 1.0)
        self.rebuild()
        self.settle(False)

    def forget_best(self) -> None:
        """Let the next legal board that the walk reaches count as the best."""
        self.run.has_best = False

    @property
    def connected(self) -> bool:
        """Whether the board, with its pending change, is in one piece."""
        return bool(self.run.proposed_islands == 1)

    def board(self) -> Board:
        """The board, with its pending change."""
        numbers = self.state.placed[: self.run.placed]
        return with_placements(self._frame, self._decode(numbers, self.state.words["spot"][numbers]))

    def best_board(self) -> Board:
        """The best board that `anneal` has seen."""
        spots = self.state.words["best_spot"]
        numbers = np.flatnonzero(spots != NONE)
        return with_placements(self._frame, self._decode(numbers, spots[numbers]))

    def phases(self) -> tuple[list[Placement], list[Placement], list[Placement]]:
        """The words that the pending `rebuild` dropped, kicked and added."""
        run = self.run
        journal = self.state.journal[: run.steps]
        steps = self._decode(journal["word"], journal["spot"])
        return steps[: run.collapse_end], steps[run.collapse_end : run.kick_end], steps[run.kick_end :]

    def _numbers(self, words: Iterable[Cells]) -> np.ndarray:
        position = self._index.lexicon.position
        return self._index.number[np.array([position[cells] for cells in words], dtype=np.int64)]

    def _decode(self, numbers: np.ndarray, spots: np.ndarray) -> list[Placement]:
        known = self._placements
        if len(known) > _MOST_REMEMBERED_PLACEMENTS:
            known.clear()
        keys = zip(numbers.tolist(), spots.tolist(), strict=True)
        return [known.get(key) or known.setdefault(key, self._placement(*key)) for key in keys]

    def _placement(self, number: int, spot: int) -> Placement:
        i, j = divmod(spot >> 1, self._stride)
        return Placement(spot & 1, i - BORDER, j - BORDER, self._index.lexicon.words[self._index.position[number]])


def _empty_state(board: Board, index: WordIndex, guide: Guide) -> State:
    letter = np.where(np.pad(board.mask, BORDER), EMPTY, BLOCKED).astype(np.int32).ravel()
    cells = len(letter)  # Also a bound on the placed words: each has two cells, and each cell two words.
    run = np.zeros(1, dtype=RUN)
    run["stride"] = board.width + 2 * BORDER
    run["classes"] = index.classes
    run["longest"] = index.longest
    run["dense"] = board.dense
    run["unused_lengths"] = np.sum(1 << np.flatnonzero(index.lengths["count"]))
    run["crossing_value"] = guide.crossing_value
    for name, setting in TUNE.items():
        run[name] = setting
    return State(
        run=run,
        letter=letter,
        owner=np.full(2 * cells, NONE, dtype=np.int32),
        words=index.words.copy(),
        lengths=index.lengths.copy(),
        spelt=index.lexicon.spelt,
        having=index.having,
        lengths_having=index.lengths_having,
        pairs=index.pairs,
        unused=index.unused.copy(),
        placed=np.zeros(cells, dtype=np.int32),
        journal=np.zeros(3 * cells, dtype=STEP),
        anchors=np.zeros(cells, dtype=np.int32),
        is_anchor=np.zeros(cells, dtype=bool),
        changed=np.zeros(len(index.words), dtype=np.int32),
        queue=np.zeros(cells, dtype=np.int32),
        islands=np.zeros(cells, dtype=ISLAND),
        fixed=np.zeros(2 * MAX_WORD_CELLS + 3, dtype=np.int64),
        tally=np.zeros(TALLY_SIZE, dtype=np.int64),
        best_tally=np.zeros(TALLY_SIZE, dtype=np.int64),
        priorities=np.array(guide.priorities, dtype=np.int64).reshape(-1, 2),
    )
