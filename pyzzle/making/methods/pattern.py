"""Filling a pattern of blocks: the method of `fill`, and of a further search on any fill."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.mask import full_mask, largest_piece
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import runs
from pyzzle.core.state import PuzzleState
from pyzzle.core.symmetry import Span
from pyzzle.core.theme import fillers_on
from pyzzle.core.word import MAX_WORD_CELLS, Position, Word
from pyzzle.errors import FitError, PyzzleError, warn
from pyzzle.files import as_path
from pyzzle.formats.opening import names_a_puzzle, read_pattern
from pyzzle.formats.typed_grid import TypedGrid, parse_grid, place
from pyzzle.making.methods.rewording import Rewording
from pyzzle.making.outcome import draw_seed, random_stream
from pyzzle.making.request import (
    Request,
    backed_by_fillers,
    lack_of_lengths,
    requirements_of,
    vocabulary_for,
    without_giveaways,
)
from pyzzle.options.groups import FillOptions, WordSource
from pyzzle.reviewing.solutions import given_letters, typed_text
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment, warm_up
from pyzzle.search.fill.seating import fill_with, seats_for
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import report_too_long
from pyzzle.solver.exact.obstacles import describe_slot, plain_obstacle
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.text.messages import counting_note, printable, quoted, some_of
from pyzzle.words.named import with_named
from pyzzle.words.vocabulary import Vocabulary

_SLOTS_NAMED = 4


def request_to_fill(pattern: object, words: WordSource, options: FillOptions) -> Request:
    """The request to fill a pattern that is typed as text, or the blocks of a puzzle."""
    grid = _grid_of(pattern)
    spans, (vocabulary, included) = _spans_of(grid), with_named(vocabulary_for(options["kind"], words), options)
    letters = given_letters(grid, vocabulary)
    requirements = replace(requirements_of(vocabulary, options), fixed_pattern=True)
    starters = _starters(spans, letters, vocabulary.including(included))
    _check_seats(included, spans, letters)
    named = list(dict.fromkeys([*starters, *included]))
    vocabulary = without_giveaways(vocabulary, requirements).including(named)
    vocabulary = backed_by_fillers(vocabulary, requirements, options)
    seed = draw_seed() if options["seed"] is None else options["seed"]
    blank = PuzzleRecord(Board(full_mask(grid.width, grid.height)), options["name"], seed, kind=options["kind"])
    blank = replace(vocabulary.passed_to(blank), givens=frozenset(letters), own_givens=frozenset(letters))
    start, method = PuzzleState.of(blank), partial(PatternFill, spans=spans, letters=letters)
    if vocabulary.fillers:
        report_too_long(vocabulary.own_words, blank.board.mask)
    # A pattern has room for only so many words, so nobody expects them all unless they are a theme.
    is_theme = bool(vocabulary.fillers and vocabulary.fillers.words)
    return Request(method, start, vocabulary, named, requirements, options, random_stream(blank), included, is_theme)


class PatternFill(Rewording):
    """Fills the `spans` around the given `letters`. If the request starts with words in them, it goes on from those."""

    name = "fill"

    def __init__(self, request: Request, spans: Sequence[Span], letters: Mapping[Position, str]) -> None:
        start = request.start.record
        blank = replace(start.without_aids(), givens=start.own_givens, own_givens=start.own_givens)
        blank = replace(blank, pins=blank.pins.union(word.cells for word in request.included))
        super().__init__(request, replace(blank, board=with_placements(start.board, ())), len(spans))
        self._spans, self._letters, lengths = spans, letters, Counter(span.length for span in spans)
        self._listed = listed = request.vocabulary.with_fillers.including(fillers_on(start.board))
        self._index = FillIndex(listed.words.values(), lengths.keys(), listed.families)
        if any(slots > len(self._index.groups[length]) for length, slots in lengths.items()):
            raise self._impossibility([])
        warm_up(self._index)

    def least_fillers(self) -> tuple[int, str]:
        """One for each slot beyond the theme's words of its length."""
        slots = Counter(span.length for span in self._spans)
        return lack_of_lengths(list((slots - Counter(map(len, self.request.vocabulary.words))).elements()))

    def _first_fill(self, budget: Budget) -> Assignment | None:
        placed = {p.span: self._index.word_number(p.word.cells) for p in self.request.start.record.board.placements}
        self._latest = Assignment(self._index, self._spans, self._letters, self.rng, placed)
        if not self._latest.complete(budget):
            return None
        included = self.request.included
        return (
            fill_with(included, self._index, self._spans, self._letters, self.rng, budget) if included else self._latest
        )

    def _not_found(self, budget: Budget) -> FitError:
        if len(self._latest.numbers) == len(self._spans) and (names := [w.spelling for w in self.request.included]):
            text = f"Found no fill with {some_of([*map(quoted, names)])} in time, though there may be one."
            return FitError(f"{text} Search for longer, or include fewer words.", names)
        if self._latest.is_impossible:
            return self._impossibility(self._latest.sticking_slots)
        return FitError(
            f"Found no fill in time, though there may be one. {_sticking(self._latest.sticking_slots)} "
            "Search for longer, add a block there, or use more words."
        )

    def _impossibility(self, sticking: Sequence[Span]) -> FitError:
        problem = FillingProblem([span.positions for span in self._spans], self._listed.words, self._letters)
        reason = printable(plain) if (plain := plain_obstacle(problem, self._letters)) else _sticking(sticking)
        return FitError(f"The pattern cannot be filled from this list. {reason}", impossible=True)

    @property
    def _state(self) -> PuzzleState:
        start = self.request.start
        if not start.record.board.placements:
            return super()._state
        changed = start.changed_to(self._board, "fill")
        own = start.record.own_givens
        return replace(changed, record=replace(changed.record, givens=changed.record.givens | own, own_givens=own))


def _grid_of(pattern: object) -> TypedGrid:
    if names_a_puzzle(pattern):
        pattern = read_pattern(as_path(pattern))
    if isinstance(pattern, TypedGrid) and not pattern.cells:
        raise PyzzleError("The puzzle's grid is empty, so it is no pattern.")
    return pattern if isinstance(pattern, TypedGrid) else parse_grid(typed_text(pattern))


def _spans_of(grid: TypedGrid) -> list[Span]:
    is_open = np.zeros((grid.height, grid.width), bool)
    is_open[tuple(np.array(list(grid.cells)).T)] = True
    if cut_off := np.argwhere(is_open & ~largest_piece(is_open)).tolist():
        i, j = cut_off[0]
        raise PyzzleError(f"A puzzle must be in one piece, but blocks cut off the cell in {place((i, j))}.")
    spans = [run.span for run in runs(dict.fromkeys(grid.cells, "_"))]
    if too_long := [span for span in spans if span.length > MAX_WORD_CELLS]:
        slot = describe_slot(too_long[0].positions)
        raise PyzzleError(f"No word has over {MAX_WORD_CELLS} cells, as {slot} does. {counting_note(1)}")
    return spans


def _check_seats(words: Sequence[Word], spans: Sequence[Span], givens: Mapping[Position, str]) -> None:
    slots, wanted = Counter(span.length for span in spans), Counter(len(word.cells) for word in words)
    crowded = [word for word in words if wanted[len(word.cells)] > slots[len(word.cells)]]
    if lacking := [word.spelling for word in crowded or words if crowded or not seats_for(word, spans, givens)]:
        reason = "too few slots of that length" if crowded else "other letters in each slot of that length"
        text = f"Cannot include {some_of([*map(quoted, lacking)])}: the pattern has {reason}."
        raise FitError(text, lacking, impossible=True)


def _starters(spans: Sequence[Span], givens: Mapping[Position, str], vocabulary: Vocabulary) -> list[Word]:
    """The words that are given in full, which need not be listed."""
    typed = Counter(tuple(map(givens.__getitem__, s.positions)) for s in spans if givens.keys() >= set(s.positions))
    if twice := [quoted("".join(cells)) for cells, times in typed.items() if times > 1]:
        raise FitError(f"The pattern has {some_of(twice)} more than once, but no word may repeat.", impossible=True)
    if unlisted := [quoted("".join(cells)) for cells in typed if not vocabulary.known(cells)]:
        warn(f"Given in full, but not in the list: {some_of(unlisted)}.")
    return [vocabulary.known(cells) or Word(cells, "".join(cells)) for cells in typed]


def _sticking(spans: Sequence[Span]) -> str:
    slots = "; ".join(describe_slot(span.positions) for span in spans[:_SLOTS_NAMED])
    return f"It sticks at {slots}. {counting_note(1)}"
