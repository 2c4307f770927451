"""What the making of a puzzle begins with, an empty grid and a random stream, and what it ends with."""

import heapq
from dataclasses import dataclass, replace

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.defaults import DEFAULT_SIDE
from pyzzle.core.mask import BoolGrid, as_mask, check_symmetry, full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands
from pyzzle.core.state import PuzzleState
from pyzzle.errors import PyzzleError, warn
from pyzzle.options.groups import PuzzleOptions, ShapeOptions
from pyzzle.search.limits import longest_slot
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Outcome:
    """All that a `Puzzle` holds. It is `interrupted` if Ctrl-C ended its last search.

    With a `refusal`, it is only the nearest puzzle to what was asked for. `notes` are the warnings that go with it.
    """

    state: PuzzleState
    vocabulary: Vocabulary
    rng: np.random.Generator
    interrupted: bool = False
    refusal: PyzzleError | None = None
    notes: tuple[str, ...] = ()


def report_unused(outcome: Outcome) -> None:
    """Name what a short list has lost, or the heaviest word of a longer one if a level has cost it its place."""
    record, vocabulary = outcome.state.record, outcome.vocabulary
    longest, printed = longest_slot(record.board.mask), set(record.listed)
    fitting = [word for word in vocabulary.own_words if len(word.cells) <= longest]
    absent = [word for word in fitting if word not in printed]
    if absent and vocabulary.is_short:
        text = "Left out {count} of the {total} words: {words}. To place them all, use `fit` or a larger grid."
        names = some_of([quoted(word.spelling) for word in absent], len(absent))
        warn(Message("words_left_out", text, count=len(absent), total=len(fitting), words=names))
    elif len(fitting) > 1 and record.asked.level:
        heaviest, second = heapq.nlargest(2, fitting, key=lambda word: word.weight)
        if heaviest.weight > second.weight and heaviest in absent:
            text = "The heaviest word, {word}, is not in this grid. Use `include` to insist on it."
            warn(Message("heaviest_left_out", text, word=quoted(heaviest.spelling)))


def frame_for(width: int | None, height: int | None, options: ShapeOptions) -> BoolGrid:
    """The usable cells of a shape, or else of a rectangle, which is a square unless both sides are given."""
    if options["shape"] is not None:
        from pyzzle.shapes import mask_for  # It loads Pillow, which a rectangle does not need.

        mask = mask_for(options["shape"], width, height)
        return as_mask(mask.joined() if options["join"] else mask)
    width = width if width is not None else height if height is not None else DEFAULT_SIDE
    return full_mask(width, width if height is None else height)


def blank_record(mask: BoolGrid, options: PuzzleOptions) -> PuzzleRecord:
    """A puzzle with no words yet."""
    seed = draw_seed() if options["seed"] is None else options["seed"]
    frame = Board(mask, dense=bool(options["dense"]), symmetry=options["symmetry"])
    if frame.symmetry:
        check_symmetry(mask, frame.symmetry, frame.dense)
    return PuzzleRecord(frame, options["name"], seed, kind=options["kind"])


def outcome_of(record: PuzzleRecord, cause: str) -> Outcome:
    """A puzzle that has no word list yet, and whose history is the adding of its words."""
    return Outcome(PuzzleState.of(record, cause), Vocabulary(folding=record.folding), random_stream(record))


def state_showing(blank: PuzzleRecord, board: Board, cause: str) -> PuzzleState:
    """A state with the name and seed of `blank`, whose history builds `board` crossing by crossing."""
    ordered = with_placements(board, (placement for island in islands(board) for placement in island))
    return PuzzleState.of(replace(blank, board=ordered), cause)


def random_stream(record: PuzzleRecord) -> np.random.Generator:
    """The generator that the record's seed starts."""
    return np.random.Generator(np.random.PCG64(draw_seed() if record.seed is None else record.seed))


def draw_seed() -> int:
    """A seed from NumPy's global generator, so that `np.random.seed` makes a notebook repeat."""
    return int(np.random.randint(2**31 - 1))
