"""From a typed pattern and a long word list to a puzzle with one solution."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask, largest_piece
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import runs
from pyzzle.core.symmetry import Span
from pyzzle.core.text import printable
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Position, Word
from pyzzle.errors import FitError, PyzzleError, collected_notes, quoted, some_of, warn
from pyzzle.formats.typed_grid import TypedGrid, parse_grid, place
from pyzzle.making import filling, searching
from pyzzle.making.finishing import refuse_placed_leftover
from pyzzle.making.outcome import Outcome, draw_seed, random_stream
from pyzzle.making.requirements import Requirements
from pyzzle.making.solutions import given_letters, typed_text
from pyzzle.options.declaration import part_of, resolved
from pyzzle.options.groups import FillOptions, RunOptions, WordSource
from pyzzle.search.budget import stop_on_interrupt
from pyzzle.search.fill.filler import Filler, warm_up
from pyzzle.search.fill.tables import FillIndex
from pyzzle.solver.exact.obstacles import describe_slot, plain_obstacle
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

_SLOTS_NAMED = 4


def fill_pattern(pattern: object, words: WordSource, options: FillOptions) -> Outcome:
    """Read the pattern, fill it, and finish the grid."""
    grid = parse_grid(typed_text(pattern))
    spans = _spans_of(grid)
    vocabulary = vocabulary_of(words)
    givens, requirements = given_letters(grid, vocabulary), Requirements.of(vocabulary, options)
    starters = _starters(spans, givens, vocabulary)
    refuse_placed_leftover(starters, requirements)
    vocabulary = requirements.without_giveaways(vocabulary).including(starters)
    index = FillIndex(vocabulary.words.values(), {span.length for span in spans}, vocabulary.families)
    if any(slots > len(index.groups[length]) for length, slots in Counter(span.length for span in spans).items()):
        raise _impossibility(spans, givens, vocabulary.words, [])

    seed = draw_seed() if options["seed"] is None else options["seed"]
    blank = vocabulary.passed_to(PuzzleRecord(Board(full_mask(grid.width, grid.height)), options["name"], seed))
    blank = replace(blank, givens=frozenset(givens), own_givens=frozenset(givens))
    run = resolved(RunOptions, part_of(RunOptions, options))
    progress = searching.progress_for(options["epoch"], filling.DEFAULT_EPOCHS, run)
    commission = filling.Commission(blank, vocabulary, requirements, progress, random_stream(blank))
    filler = Filler(index, spans, givens, commission.rng)
    warm_up(index)
    with progress, stop_on_interrupt(progress.plan.stop):
        allowance = commission.allowance(len(spans))
        if not filler.complete(allowance):
            if progress.plan.stop.is_set():
                raise KeyboardInterrupt
            if filler.is_impossible:
                raise _impossibility(spans, givens, vocabulary.words, filler.sticking_slots)
            raise FitError(
                f"Found no fill in time, though there may be one. {_sticking(filler.sticking_slots)} "
                "Search for longer, add a block there, or use more words."
            )
        filling.improve(filler, commission, allowance.deadline)
    return filling.finished(filler, commission)


def starter_words(pattern: object, vocabulary: Vocabulary) -> list[Word]:
    """The words that a pattern gives in full. Any notes on it are left to `fill_pattern`."""
    with collected_notes():
        grid = parse_grid(typed_text(pattern))
        return _starters(_spans_of(grid), given_letters(grid, vocabulary), vocabulary)


def _spans_of(grid: TypedGrid) -> list[Span]:
    is_open = np.zeros((grid.height, grid.width), bool)
    is_open[tuple(np.array(list(grid.cells)).T)] = True
    if cut_off := np.argwhere(is_open & ~largest_piece(is_open)).tolist():
        i, j = cut_off[0]
        raise PyzzleError(f"A puzzle must be in one piece, but blocks cut off the cell in {place((i, j))}.")
    spans = [run.span for run in runs(dict.fromkeys(grid.cells, "_"))]
    if too_long := [span for span in spans if span.length > MAX_WORD_CELLS]:
        raise PyzzleError(f"No word has over {MAX_WORD_CELLS} cells, as {describe_slot(too_long[0].positions)} does.")
    return spans


def _starters(spans: Sequence[Span], givens: Mapping[Position, str], vocabulary: Vocabulary) -> list[Word]:
    """The words that are given in full, which need not be listed."""
    typed = Counter(tuple(map(givens.__getitem__, s.positions)) for s in spans if givens.keys() >= set(s.positions))
    if twice := [quoted("".join(cells)) for cells, times in typed.items() if times > 1]:
        raise FitError(f"The pattern has {some_of(twice)} more than once, but no word may repeat.", impossible=True)
    if unlisted := [quoted("".join(cells)) for cells in typed if not vocabulary.known(cells)]:
        warn(f"Given in full, but not in the list: {some_of(unlisted)}.")
    return [vocabulary.known(cells) or Word(cells, "".join(cells)) for cells in typed]


def _impossibility(
    spans: Sequence[Span], givens: Mapping[Position, str], words: Mapping[Cells, Word], sticking: Sequence[Span]
) -> FitError:
    plain = plain_obstacle(FillingProblem([span.positions for span in spans], words, givens), givens)
    reason = printable(plain) if plain else _sticking(sticking)
    return FitError(f"The pattern cannot be filled from this list. {reason}", impossible=True)


def _sticking(spans: Sequence[Span]) -> str:
    return f"It sticks at {'; '.join(describe_slot(span.positions) for span in spans[:_SLOTS_NAMED])}."
