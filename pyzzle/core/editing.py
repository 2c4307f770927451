"""Changing a puzzle by hand. Each function returns the new state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral

from pyzzle.core import history, rules
from pyzzle.core.board import Board, with_placements
from pyzzle.core.history import Resize, Shift
from pyzzle.core.mask import as_mask
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Placement, Word
from pyzzle.errors import PlacementError, PyzzleError, warn

LookUp = Callable[[str], Word]
"""Gives the listed word that a spelling means, or a new one."""


def add(state: PuzzleState, look_up: LookUp, requests: Iterable[object]) -> PuzzleState:
    """Place every (ori, i, j, word), or none."""
    placements = [_placement(request, look_up) for request in requests]
    board = rules.add_words(state.record.board, placements)
    return state.after(board, history.adds(board, placements, "add"))


def drop(state: PuzzleState, placements: Sequence[Placement]) -> PuzzleState:
    """Take every word off, or none."""
    before = state.record.board
    return state.after(rules.drop_words(before, placements), history.drops(before, [("drop", placements)]))


def pin(state: PuzzleState, placements: Iterable[Placement], pinned: bool) -> PuzzleState:
    """Pin or unpin placed words."""
    cells = {placement.word.cells for placement in placements}
    pins = state.record.pins | cells if pinned else state.record.pins - cells
    latest = state.latest and replace(state.latest, pins=state.latest.pins - cells | pins)
    return replace(state, record=replace(state.record, pins=pins), latest=latest)


def shrink(state: PuzzleState) -> PuzzleState:
    """Crop the rows and columns at the edges that have no letter."""
    before = state.record.board
    if not before.placements:
        raise PyzzleError("The grid is empty, so there is nothing to shrink it to.")
    rows, columns = before.filled.nonzero()
    top, left = int(rows.min()), int(columns.min())
    mask = as_mask(before.mask[top : rows.max() + 1, left : columns.max() + 1])
    if mask.shape == before.mask.shape:
        return state
    events: list[history.Event] = [Shift(-top, -left, "shrink")] if top or left else []
    events.append(Resize(mask, "shrink"))
    shrunk = state.after(history.replay(before, events), events)
    return replace(shrunk, record=state.record.moved(shrunk.record.board, -top, -left))


def relist(state: PuzzleState, listed: Mapping[Cells, Word]) -> PuzzleState:
    """Give the placed words the spellings, weights and clues that they have in `listed`."""
    before = state.record.board
    if unlisted := [
        p for p in before.placements if p.word.cells not in listed and p.word.cells not in state.record.pins
    ]:
        warn(f"On the grid but not in this list: {rules.spellings(unlisted)}. Use drop() or reinit() to take them off.")

    def relisted(word: Word) -> Word:
        new = listed.get(word.cells, word)
        return new._replace(clue=new.clue or word.clue)

    board = with_placements(before, (p._replace(word=relisted(p.word)) for p in before.placements))
    if board.placements == before.placements:
        return state
    changed = state.after(board, history.net_change(before, board, "import_dict"))
    return replace(changed, record=replace(state.record, board=board))


def find(board: Board, look_up: LookUp, words: Sequence[object]) -> list[Placement]:
    """The placements of `words`, each named by its spelling or its cells."""
    placed = {p.word.text: p for p in board.placements} | {p.word.spelling: p for p in board.placements}
    found = []
    for word in words:
        if not isinstance(word, str):
            raise PyzzleError(f"Name a placed word by its text, not by {word!r}.")
        placement = placed.get(word) or placed.get(look_up(word).text)
        if placement is None:
            raise PlacementError(f"The word {word!r} is not on the grid.")
        found.append(placement)
    return list(dict.fromkeys(found))


def _placement(request: object, look_up: LookUp) -> Placement:
    match request:
        case Placement():
            return request
        case (Integral() as ori, Integral() as i, Integral() as j, str() as spelling) if ori in (0, 1):
            word = look_up(spelling)
            if len(word.cells) > MAX_WORD_CELLS:
                raise PlacementError(f"Cannot add {spelling!r}: a word has at most {MAX_WORD_CELLS} cells.")
            return Placement(int(ori), int(i), int(j), word)
    raise PlacementError(
        f"A placement is (ori, i, j, word), with ori 0 for down or 1 for across, row i and column j; not {request!r}."
    )


def requests(arguments: Sequence[object]) -> Iterable[object]:
    """The placements in the arguments of `Puzzle.add`: one spelt out, several, or a list of them."""
    given = [argument for argument in arguments if argument is not None]
    if not given or not isinstance(given[0], Iterable) or isinstance(given[0], str):
        return [tuple(given)]
    first = given[0]
    if len(given) > 1 or (isinstance(first, Sequence) and first and isinstance(first[0], Integral)):
        return given
    return first
