"""The pattern start: a first solution made by filling the tightest regular pattern of slots that the list allows.

On a large grid it holds more words than annealing reaches from a random start.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.mask import BoolGrid, full_mask
from pyzzle.core.word import Placement
from pyzzle.search.engine.index import WordIndex
from pyzzle.search.engine.kernels.min_conflicts import PATTERN_RUN, PatternState, min_conflicts
from pyzzle.search.engine.kernels.state import NONE, WORDS
from pyzzle.search.engine.parameters import MOST_CELLS_FOR_ISLANDS
from pyzzle.search.limits import is_long
from pyzzle.search.optimizers.herringbone import LOOSEST, TIGHTEST, crossings_of, herringbone, slots_of
from pyzzle.search.problem import SearchProblem

# A slot gets this many moves when mirror images are compared, when periods are compared, and in the final fill.
_MIRROR_MOVES, _PERIOD_MOVES, _FINAL_MOVES = 20, 80, 600
_BATCH = 20_000
_PERIOD_STEPS = (1.75, 0.85, 0.4)
_MOST_EMPTY_SHARE = 0.3  # A pattern is given up if a trial leaves more of its slots empty than this.
_COST_OF_EMPTY_SLOT = 1.4  # An empty slot costs more than one word, as its neighbours often have to go too.
_SHORT_WORDS_PER_CELL = 0.2  # With more short words than this, annealing packs them better than any pattern.


class _PatternFill:
    """One pattern, and the words in it so far."""

    def __init__(self, pattern: BoolGrid, index: WordIndex, rng: np.random.Generator) -> None:
        self._slots, self._index = slots_of(pattern), index
        slot_length = self._slots[:, 3].copy()
        crossed, crossed_at = crossings_of(self._slots, pattern.shape)
        # The outline cuts off stubs of two cells, which few lists have words for.
        wanted = np.flatnonzero((slot_length > 2) & (slot_length <= index.longest))
        self._wanted = len(wanted)
        run = np.zeros(1, dtype=PATTERN_RUN)
        run["random"], run["classes"], run["vacant"] = rng.integers(1, 2**63), index.classes, len(wanted)
        self._state = PatternState(
            run=run,
            words=index.words,
            lengths=index.lengths,
            spelt=index.lexicon.spelt,
            having=index.having,
            unused=index.unused.copy(),
            slot_length=slot_length,
            crossed=crossed,
            crossed_at=crossed_at,
            word_in=np.full(len(slot_length), NONE, dtype=np.int64),
            slot_of=np.full(len(index.words), NONE, dtype=np.int64),
            vacant=wanted,
            rows=np.zeros(crossed.shape[1], dtype=np.int64),
        )

    def fill(self, moves_per_slot: int, may_go_on: Callable[[], bool]) -> "_PatternFill":
        """Run min-conflicts on the empty slots, in batches so that `may_go_on` can stop it."""
        moves = moves_per_slot * self._wanted
        for done in range(0, moves, _BATCH):
            if may_go_on():
                min_conflicts(self._state, min(_BATCH, moves - done))
        return self

    @property
    def empty_share(self) -> float:
        """The share that is still empty, among the slots that are long enough to be tried."""
        return float(self._state.run["vacant"][0] / self._wanted) if self._wanted else 1.0

    @property
    def expected_words(self) -> float:
        """An estimate of the number of words that a search from this pattern would end with."""
        return self._wanted * (1 - _COST_OF_EMPTY_SLOT * self.empty_share)

    def placed_on(self, frame: Board) -> Board:
        """The filled slots as a board, which may be disconnected. Words that would touch illegally are left out."""
        word_in, crossed = self._state.word_in.copy(), self._state.crossed

        def stranded(slot: int) -> np.ndarray:
            """The positions from which two letters would stand side by side in this slot, were it empty."""
            has_letter = (crossed[slot] != NONE) & (word_in[crossed[slot]] != NONE)
            return np.flatnonzero(has_letter[:-1] & has_letter[1:])

        empty = np.flatnonzero(word_in == NONE).tolist()
        for slot in empty:
            while len(pairs := stranded(slot)):
                lost = min(crossed[slot, pairs[0] : pairs[0] + 2], key=lambda other: len(stranded(other)))
                word_in[lost] = NONE
                empty.append(lost)
        words, kept = self._index.lexicon.words, word_in != NONE
        filled = zip(self._slots[kept].tolist(), self._index.position[word_in[kept]].tolist(), strict=True)
        return with_placements(frame, [Placement(ori, i, j, words[k]) for (ori, i, j, _), k in filled])


def pattern_pays(problem: SearchProblem, board: Board) -> bool:
    """Whether to start from a pattern: the aim is the most words, and the grid is so large that short words run out."""
    surrogate, length, cells = problem.surrogate, problem.index.lexicon.length, board.mask.sum()
    most_words = surrogate.leading and surrogate.priorities[0] == (WORDS, 1) and not problem.pins and not board.symmetry
    scarce = (length <= 3).sum() * (2 if board.dense else 1) < _SHORT_WORDS_PER_CELL * cells
    enough = (length == 4).sum() >= cells / LOOSEST  # Every block has a slot of four cells.
    return bool(
        most_words and scarce and enough and cells > MOST_CELLS_FOR_ISLANDS and is_long(problem.index.lexicon.words)
    )


def warm_up(problem: SearchProblem) -> None:
    """Compile or load the kernel, which no time limit should pay for."""
    _PatternFill(full_mask(3, 1), problem.index, np.random.default_rng(0)).fill(1, lambda: True)


def from_pattern(
    board: Board, problem: SearchProblem, rng: np.random.Generator, may_go_on: Callable[[], bool]
) -> Board | None:
    """A legal board to replace `board`, or None if the list fills no pattern."""
    chosen = _best_fill(board.mask, problem.index, rng, may_go_on)
    if chosen.empty_share > _MOST_EMPTY_SHARE:
        return None
    pieces = chosen.fill(_FINAL_MOVES, may_go_on).placed_on(board)
    if not pieces.placements:
        return None
    engine = problem.engine(pieces, rng)
    engine.rebuild(kick=True, fill=True)
    return engine.board()


def _best_fill(
    mask: BoolGrid, index: WordIndex, rng: np.random.Generator, may_go_on: Callable[[], bool]
) -> _PatternFill:
    phase = rng.random()

    def tried(period: float, flips: tuple[int, int], moves_per_slot: int) -> _PatternFill:
        pattern = herringbone(mask.shape, period, phase)[:: flips[0], :: flips[1]]
        return _PatternFill(pattern & mask, index, rng).fill(moves_per_slot, may_go_on)

    best = (TIGHTEST + LOOSEST) / 2
    # A mirror image crosses other positions of the words, whose letters may agree far more often.
    flips = max(product((1, -1), (1, -1)), key=lambda flips: tried(best - 1, flips, _MIRROR_MOVES).expected_words)
    trials = {best: tried(best, flips, _PERIOD_MOVES)}
    for step in _PERIOD_STEPS:
        for period in (best - step, best + step):
            if TIGHTEST <= period <= LOOSEST and may_go_on():
                trials[period] = tried(period, flips, _PERIOD_MOVES)
        best = max(trials, key=lambda period: trials[period].expected_words)
    return trials[best]
