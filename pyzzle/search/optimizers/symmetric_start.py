"""The words that a symmetric search starts from: a figure through the centre, or the images of the pinned words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from pyzzle.core import rules
from pyzzle.core.board import Board, with_placements
from pyzzle.core.symmetry import Span, orbit_of
from pyzzle.core.word import ACROSS, DOWN, Cells, Placement, Position, Word
from pyzzle.errors import FitError, PlacementError
from pyzzle.search.engine.index import Lexicon
from pyzzle.text.messages import Message, term

_FIGURES_TRIED = 60
_WORDS_TRIED = 400  # In all, for one figure.


def first_figures(frame: Board, lexicon: Lexicon, rng: np.random.Generator) -> Iterator[Board]:
    """Small symmetric figures, without end. They are connected unless the shape or the list allows no usual one."""
    lengths = np.flatnonzero(np.bincount(lexicon.theme_lengths)).tolist()
    for kind in (_connected_figures, _lone_orbits):
        figures = [spans for spans in kind(frame, lengths) if all(_is_usable(frame, span) for span in spans)]
        # Fewer and longer words leave the search more letters to cross, and more ways to change them.
        odds = np.array([min(span.length for span in spans) / len(spans) ** 2 for spans in figures])
        failures = 0
        while figures and failures < _FIGURES_TRIED:
            board = _filled(frame, figures[rng.choice(len(figures), p=odds / odds.sum())], lexicon, rng)
            failures = 0 if board else failures + 1
            if board:
                yield board


def first_figure(frame: Board, lexicon: Lexicon, rng: np.random.Generator) -> Board:
    """One of the `first_figures`."""
    if figure := next(first_figures(frame, lexicon, rng), None):
        return figure
    text = (
        "Found no way to begin a grid with {symmetry} symmetry: it needs words of the same length that cross. "
        "Add words, change the size by one, or choose another symmetry."
    )
    raise FitError(Message("no_symmetric_start", text, symmetry=term(frame.symmetry)))


def symmetric_part(board: Board, pins: frozenset[Cells], lexicon: Lexicon, rng: np.random.Generator) -> Board:
    """The whole orbits of `board`, with words in the images of its pinned words. It may be empty, or in pieces."""
    kept = board
    while strays := _unsupported(kept, board):
        kept = with_placements(board, (placement for placement in kept.placements if placement not in strays))
    pinned = [placement for placement in board.placements if placement.word.cells in pins]
    if set(pinned) <= set(kept.placements):
        return kept
    # Two pinned words that cross a third side by side cannot stand without it.
    needed = dict.fromkeys(pinned)
    while bridges := [
        b for b, one, other in rules.bridges(board.placements) if b not in needed and {one, other} <= needed.keys()
    ]:
        needed.update(dict.fromkeys(bridges))
    taken = {placement.span for placement in needed}
    images = [span for span in _orbits(board, list(taken)) if span not in taken]
    if completed := _filled(with_placements(board, needed), images, lexicon, rng):
        return completed
    text = (
        "With {symmetry} symmetry, the pinned {words} must be mirrored by other words, but those would clash, "
        "or the list has none that fit. Move or unpin a word, or add words of the same length."
    )
    raise FitError(Message("pins_not_mirrored", text, symmetry=term(board.symmetry), words=rules.spellings(pinned)))


def _unsupported(kept: Board, whole: Board) -> set[Placement]:
    present = set(kept.placements)
    leaning = {
        one
        for bridge, one, other in rules.bridges(whole.placements)
        if bridge not in present and {one, other} <= present
    }
    return leaning.union(rules.unmatched(kept))


def _orbits(frame: Board, spans: Sequence[Span]) -> list[Span]:
    assert frame.symmetry
    return list(
        dict.fromkeys(
            image for span in sorted(spans) for image in orbit_of(frame.symmetry, frame.width, frame.height, span)
        )
    )


def _connected_figures(frame: Board, lengths: list[int]) -> Iterator[list[Span]]:
    """Words that are their own images, or a cross of two, and rectangles of four words around the centre."""
    width, height = frame.width, frame.height
    across = [length for length in lengths if length <= width and (width - length) % 2 == 0]
    down = [length for length in lengths if length <= height and (height - length) % 2 == 0]
    centred = [Span(ACROSS, i, (width - length) // 2, length) for length in across for i in range(height)]
    centred += [Span(DOWN, (height - length) // 2, j, length) for length in down for j in range(width)]
    for span in centred:
        spans = _orbits(frame, [span])
        if len(spans) == 1 or (len(spans) == 2 and spans[0].ori != spans[1].ori):
            yield spans
    for wide in across:
        for high in down:
            top, left = (height - high) // 2, (width - wide) // 2
            if min(wide, high) > 2 or frame.dense:
                ring = [Span(ACROSS, top, left, wide), Span(DOWN, top, left, high)]
                ring += [Span(ACROSS, top + high - 1, left, wide), Span(DOWN, top, left + wide - 1, high)]
                if len(_orbits(frame, ring)) == len(ring):
                    yield ring


def _lone_orbits(frame: Board, lengths: list[int]) -> Iterator[list[Span]]:
    cells = np.argwhere(frame.mask).tolist()
    for i, j in cells[:: 1 + len(cells) // 200]:
        for length in lengths[:6]:
            yield from (_orbits(frame, [Span(ori, i, j, length)]) for ori in (DOWN, ACROSS))


def _is_usable(frame: Board, span: Span) -> bool:
    return all(0 <= i < frame.height and 0 <= j < frame.width and frame.mask[i, j] for i, j in span.positions)


def _filled(board: Board, spans: Sequence[Span], lexicon: Lexicon, rng: np.random.Generator) -> Board | None:
    """The board with a word in each of `spans`, found by a short backtracking search, if that gives a legal grid."""
    crossable_first = np.lexsort((rng.random(len(lexicon.words)), ~lexicon.can_cross, lexicon.is_filler))
    tries, needed = iter(range(_WORDS_TRIED)), Counter(span.length for span in spans)
    if any(count > np.count_nonzero(lexicon.length == length) for length, count in needed.items()):
        return None

    def matches(span: Span, letters: dict[Position, str], used: set[Cells]) -> Iterator[Word]:
        known = [(k, letters[at]) for k, at in enumerate(span.positions) if at in letters]
        for position in crossable_first[lexicon.length[crossable_first] == span.length].tolist():
            word = lexicon.words[position]
            if word.cells not in used and all(word.cells[k] == letter for k, letter in known):
                yield word

    def extended(added: list[Placement], letters: dict[Position, str]) -> list[Placement] | None:
        if len(added) == len(spans):
            return added
        span, used = spans[len(added)], {placement.word.cells for placement in (*board.placements, *added)}
        for word, _ in zip(islice(matches(span, letters, used), 20 if added else None), tries, strict=False):
            more = letters | dict(zip(span.positions, word.cells, strict=True))
            if found := extended([*added, Placement(span.ori, span.i, span.j, word)], more):
                return found
        return None

    if (added := extended([], dict(board.letters))) is not None:
        with suppress(PlacementError):
            return rules.add_words(board, added)
    return None
