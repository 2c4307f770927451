"""One board in the kernels' form, driven from Python."""

import math
from collections.abc import Collection, Iterable

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.symmetry import orbit_of
from pyzzle.core.word import Cells, Placement
from pyzzle.search.engine.index import WordIndex
from pyzzle.search.engine.kernels import entry
from pyzzle.search.engine.kernels.legality import is_legal
from pyzzle.search.engine.kernels.state import BORDER, NONE, WORDS
from pyzzle.search.engine.parameters import AnnealingParameters
from pyzzle.search.engine.setup import empty_state
from pyzzle.search.engine.steering import Steering
from pyzzle.search.engine.surrogate import Surrogate
from pyzzle.text.messages import Message

_MOST_REMEMBERED_PLACEMENTS = 100_000
_DECAY = 0.03  # Each call of `favour_missing` takes back this share of the earlier changes, which bounds them.
_OTHER_LENGTH_COST = 3  # This outweighs a word with its crossings.
_CONNECTED_SHARE = 0.2  # The island penalty adapts so that this share of the moves ends on a connected grid.
_MOST_MOVES_APART = 20_000  # A grid that stays disconnected for longer is cut back to one island.


class Engine:
    """A board that changes in place. A change from `propose` or `rebuild` is pending until `settle` is called.

    The terms of the search, such as spot, journal and island, are defined in `kernels.state`.
    """

    def __init__(
        self,
        board: Board,
        index: WordIndex,
        surrogate: Surrogate,
        parameters: AnnealingParameters,
        pins: Collection[Cells],
        rng: np.random.Generator,
    ) -> None:
        self._frame = with_placements(board, ())
        self._index = index
        self._moves_apart = 0
        self.parameters = parameters
        self._least_gain = 0.0 if surrogate.shrinks else -0.1
        self._stride = board.width + 2 * BORDER
        self._placements: dict[tuple[int, int], Placement] = {}
        self.state = empty_state(board, index, surrogate, parameters)
        self._no_letters, self._no_owners = self.state.letter.copy(), self.state.owner.copy()
        self.run = self.state.run[0]
        self._length_bonus = self.state.lengths["bonus"].copy()
        self.run.random = rng.integers(1, 2**63)
        self.state.words["locked"][self._numbers([*pins, *_images_of_pins(board, pins)])] = True
        self.steering: Steering | None = None
        self.load(board)

    def load(self, board: Board) -> None:
        """Replace the placed words with those of `board`."""
        stride, placements = self._stride, board.placements
        spots = [2 * ((i + BORDER) * stride + j + BORDER) + ori for ori, i, j, _ in placements]
        numbers = self._numbers(placement.word.cells for placement in placements)
        entry.load(self.state, numbers, np.array(spots, dtype=np.int64))

    def anneal(self, moves: int, temperature: float) -> bool:
        """Make `moves` moves at one temperature, and say whether `best_board` changed."""
        self.run.connected_moves = 0
        if self.steering:
            improved = self.steering.anneal(self.state, moves, temperature, self._least_gain)
        else:
            improved = entry.anneal(self.state, moves, temperature, self._least_gain, False)
        if self.run.allows_islands and moves:
            self._price_islands(moves)
        return improved

    def allow_islands(self) -> None:
        """Let `anneal` pass through disconnected grids, if the parameters allow it. `best_board` stays connected."""
        if self.parameters.island_cost:
            self.run.allows_islands, self.run.island_cost = True, self.parameters.island_cost

    def seek_connection(self) -> None:
        """Let `anneal` keep every island, at a cost that draws them together."""
        self.run.allows_islands = True

    def _price_islands(self, moves: int) -> None:
        """Adapt the penalty for islands, since no fixed one keeps the grid connected often enough on every list."""
        run = self.run
        shortfall = _CONNECTED_SHARE - run.connected_moves / moves
        run.island_cost = min(max(run.island_cost * math.exp(0.2 * shortfall), 0.3), 50.0)
        self._moves_apart = 0 if run.connected_moves else self._moves_apart + moves
        if self._moves_apart > _MOST_MOVES_APART:
            self.rebuild(kick=True)
            self.settle(True)
            if run.islands > 1 and run.has_best:  # Two halves of a symmetric grid both survive a kick.
                self.load(self.best_board())
            self._moves_apart = 0

    def propose(self, refill: bool) -> bool:
        """Try one random move, and say whether it changed the board. Without `refill`, the hole is left empty."""
        return entry.anneal(self.state, 1, 0.0, -np.inf if refill else np.inf, True)

    def rebuild(self, *, collapse: bool = False, kick: bool = False, fill: bool = False) -> None:
        """Remove words until the grid splits (`collapse`), drop the lesser islands (`kick`), and add words (`fill`)."""
        entry.rebuild(self.state, collapse, kick, fill)

    def settle(self, keep: bool) -> None:
        """Keep or undo the pending change."""
        entry.settle(self.state, keep)

    def randomize_priorities(self, rng: np.random.Generator) -> None:
        """Change at random which words a refill prefers, for when nothing is known of the objective."""
        self.run.cell_cost = rng.uniform(-0.3, 0.3)
        self.run.skip_chance = rng.random()

    def confine_lengths(self, lengths: Collection[int]) -> None:
        """Discourage words of all other lengths. With no lengths, none is discouraged."""
        is_other = np.isin(np.arange(len(self._length_bonus)), list(lengths), invert=True) & bool(lengths)
        self.state.lengths["bonus"] = self._length_bonus - _OTHER_LENGTH_COST * is_other

    def favour_missing(self, share: float) -> None:
        """Raise the value of the unplaced words by `share`, and lower all values to keep their mean."""
        words, numbers = self.state.words, self._index.number
        values = words["value"][numbers]
        raised = values * np.where(words["spot"][numbers] == NONE, 1 + share, 1)
        raised += _DECAY * (self._index.words["value"][numbers] - raised)
        words["value"][numbers] = raised * (values.sum() / raised.sum())
        self.state.lengths["top_value"] = words["value"].max()

    def add_to_values(self, bonus: float) -> None:
        """Make every word worth `bonus` more than it was at first."""
        self.state.words["value"] = self._index.words["value"] + bonus
        self.state.lengths["top_value"] = self._index.lengths["top_value"] + bonus

    @property
    def best_nwords(self) -> int:
        """The number of words on `best_board`."""
        return int(self.state.best_tally[WORDS])

    def forget_best(self) -> None:
        """Let the next legal board that `anneal` reaches count as the best."""
        self.run.has_best = False

    @property
    def connected(self) -> bool:
        """Whether the board, with its pending change, is in one piece."""
        return bool(self.run.proposed_islands == 1)

    def board(self) -> Board:
        """The board, with its pending change."""
        numbers = self.state.placed[: self.run.placed].astype(np.int64)
        return self._checked_board(numbers, self.state.words["spot"][numbers])

    def best_board(self) -> Board:
        """The best board that `anneal` has seen."""
        spots = self.state.words["best_spot"]
        numbers = np.flatnonzero(spots != NONE)
        return self._checked_board(numbers, spots[numbers])

    def phases(self) -> tuple[list[Placement], list[Placement], list[Placement]]:
        """The words that the pending `rebuild` dropped, kicked and added."""
        run = self.run
        journal = self.state.journal[: run.steps]
        steps = self._decode(journal["word"], journal["spot"])
        return steps[: run.collapse_end], steps[run.collapse_end : run.kick_end], steps[run.kick_end :]

    def _checked_board(self, numbers: np.ndarray, spots: np.ndarray) -> Board:
        state, scratch = self.state, (self._no_letters.copy(), self._no_owners.copy())
        if not is_legal(numbers, spots, state.words, state.spelt, *scratch, self._stride, self._frame.dense):
            raise RuntimeError(
                Message(
                    "illegal_grid", "The search made an illegal grid, which is a fault in pyzzle. Please report it."
                )
            )
        return with_placements(self._frame, self._decode(numbers, spots))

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


def _images_of_pins(board: Board, pins: Collection[Cells]) -> list[Cells]:
    if not (board.symmetry and pins):
        return []
    pinned = (placement.span for placement in board.placements if placement.word.cells in pins)
    spans = {image for span in pinned for image in orbit_of(board.symmetry, board.width, board.height, span)}
    return [placement.word.cells for placement in board.placements if placement.span in spans]
