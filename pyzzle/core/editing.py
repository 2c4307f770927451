"""Changing a puzzle by hand. Each function returns the new state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from pyzzle.core import history, placing, rules
from pyzzle.core.board import Board, with_placements
from pyzzle.core.history import Resize, Shift
from pyzzle.core.mask import as_mask, check_symmetry
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.state import PuzzleState
from pyzzle.core.symmetry import cell_images
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Placement, Position, Word, cell_at
from pyzzle.errors import PlacementError, PyzzleError, warn
from pyzzle.text.messages import Message, quoted, some_of

LookUp = Callable[[str], Word]
"""Gives the listed word that a spelling means, or a new one."""
PlacesOf = Callable[[PuzzleRecord, Word], Sequence[placing.WordPlace]]


def add(state: PuzzleState, look_up: LookUp, requests: Iterable[object]) -> PuzzleState:
    """Place every (ori, i, j, word), or none."""
    placements = [placement for request in requests for placement in _placements(request, look_up)]
    board = rules.add_words(state.record.board, placements)
    return state.after(board, history.adds(board, placements, "add"))


def add_at_best(state: PuzzleState, words: Iterable[Word], places_of: PlacesOf) -> PuzzleState:
    """Put each word in turn in its best place, or none of them. A warning names any partners that came along."""
    partners: list[Word] = []
    for word in words:
        if word in partners:
            partners.remove(word)
            continue
        board = state.record.board
        if not (found := places_of(state.record, word)):
            raise PlacementError(f"Cannot add {quoted(word.spelling)}: {placing.why_no_place(board, word)}.")
        placements = found[0].placements
        state = state.after(rules.add_words(board, placements), history.adds(board, placements, "add"))
        partners += [partner.word for partner in found[0].partners]
    if partners:
        names = some_of([quoted(partner.spelling) for partner in partners], 8)
        warn(f"Added {names} too, so that the grid keeps its {state.record.board.symmetry} symmetry.")
    return state


def drop(state: PuzzleState, placements: Sequence[Placement]) -> PuzzleState:
    """Take every word off, or none."""
    before = state.record.board
    return state.after(rules.drop_words(before, placements), history.drops(before, [("drop", placements)]))


def candidates(record: PuzzleRecord, old: Placement, listed: Iterable[Word]) -> list[Word]:
    """The unused words that agree with all that cross `old`, the heaviest first."""
    crossed, length = _crossers(record.board, old), len(old.word.cells)
    used = {record.keyword_letters, *(word.cells for word in record.spare)}
    used.update(placement.word.cells for placement in record.board.placements)
    fitting = (
        word
        for word in listed
        if len(word.cells) == length
        and word.cells not in used
        and all(word.cells[offset] == old.word.cells[offset] for offset in crossed)
    )
    return sorted(fitting, key=lambda word: -word.weight)


def substitute(state: PuzzleState, old: Placement, word: Word) -> PuzzleState:
    """Put `word` in the place of `old`, whose pin it takes over."""
    before = state.record
    if reason := _misfit(before, old, word):
        text = "Cannot replace {old} with {new}: {reason}."
        raise PlacementError(
            Message("cannot_replace", text, old=quoted(old.word.spelling), new=quoted(word.spelling), reason=reason)
        )
    new = old._replace(word=word)
    board = with_placements(before.board, (new if p == old else p for p in before.board.placements))
    changed = state.changed_to(board, "replace")
    return pin(changed, [new], pinned=old.word.cells in before.pins)


def _misfit(record: PuzzleRecord, old: Placement, word: Word) -> str | None:
    """Why `word` cannot take the place of `old`. The same cells stay filled, so no other rule can break."""
    if len(word.cells) != len(old.word.cells):
        text = "the place has {place} cells, and the word {word}"
        return Message("other_length", text, place=len(old.word.cells), word=len(word.cells))
    for offset, crosser in sorted(_crossers(record.board, old).items()):
        if word.cells[offset] != old.word.cells[offset]:
            return Message(
                "other_crossing",
                "letter {number} must be {needed}, not {letter}, to cross {crosser} at {cell}",
                number=offset + 1,
                needed=old.word.cells[offset],
                letter=word.cells[offset],
                crosser=quoted(crosser.word.spelling),
                cell=cell_at(old.positions[offset]),
            )
    if twin := next((p for p in record.board.placements if p != old and p.word.cells == word.cells), None):
        return Message("already_placed", "the word is already placed, as {twin}", twin=twin)
    if word.cells == record.keyword_letters:
        return Message("is_the_keyword", "it is the keyword, and would give the prize away")
    return None


def _crossers(board: Board, placement: Placement) -> dict[int, Placement]:
    """The words that cross a word, by how far along it they do."""
    offsets = {position: offset for offset, position in enumerate(placement.positions)}
    return {offsets[at]: p for p in board.placements if p.ori != placement.ori for at in p.positions if at in offsets}


def pin(state: PuzzleState, placements: Iterable[Placement], pinned: bool) -> PuzzleState:
    """Pin or unpin placed words."""
    cells = {placement.word.cells for placement in placements}
    pins = state.record.pins | cells if pinned else state.record.pins - cells
    latest = state.latest and replace(state.latest, pins=state.latest.pins - cells | pins)
    return replace(state, record=replace(state.record, pins=pins), latest=latest)


def shrink(state: PuzzleState) -> PuzzleState:
    """Crop the rows and columns at the edges that have no letter, as far as the symmetry allows."""
    before = state.record.board
    if not before.placements:
        raise PyzzleError(Message("empty_grid", "The grid is empty, so there is nothing to shrink it to."))
    rows, columns = _box_to_keep(before)
    top, left, mask = rows.start, columns.start, as_mask(before.mask[rows, columns])
    if mask.shape == before.mask.shape:
        return state
    events: list[history.Event] = [Shift(-top, -left, "shrink")] if top or left else []
    events.append(Resize(mask, "shrink"))
    shrunk = state.after(history.replay(before, events), events)
    return replace(shrunk, record=state.record.moved(shrunk.record.board, -top, -left))


def _box_to_keep(board: Board) -> tuple[slice, slice]:
    """The rows and columns that hold the letters and their images, so that the centre stays the centre."""
    cells = [board.filled.nonzero()]
    if board.symmetry:
        cells += cell_images(board.symmetry, board.width, board.height, *cells[0])
    rows, columns = (slice(int(np.min(lines)), int(np.max(lines)) + 1) for lines in zip(*cells, strict=True))
    if board.symmetry:
        try:
            check_symmetry(board.mask[rows, columns], board.symmetry, board.dense)
        except PyzzleError:
            # Islands can lie in two lines, where no ring of words could join them around the centre.
            rows, columns = (slice(s.start - 1, s.stop + 1) if s.stop - s.start == 2 else s for s in (rows, columns))
    return rows, columns


def relist(state: PuzzleState, listed: Mapping[Cells, Word]) -> PuzzleState:
    """Give the placed words the spellings, weights and clues that they have in `listed`."""
    before = state.record.board
    if unlisted := [
        p for p in before.placements if p.word.cells not in listed and p.word.cells not in state.record.pins
    ]:
        text = "On the grid but not in this list: {words}. Use drop() or reinit() to take them off."
        warn(Message("placed_but_unlisted", text, words=rules.spellings(unlisted)))

    def relisted(word: Word) -> Word:
        new = listed.get(word.cells, word)
        return new._replace(clue=new.clue or word.clue, display=new.display or word.display)

    board = with_placements(before, (p._replace(word=relisted(p.word)) for p in before.placements))
    if board.placements == before.placements:
        return state
    changed = state.after(board, history.net_change(before, board, "import_dict"))
    return replace(changed, record=replace(state.record, board=board))


def find(board: Board, look_up: LookUp, words: Sequence[object]) -> list[Placement]:
    """The placements of `words`, each named by its spelling, its cells or what the sheet prints."""
    placed = {getattr(p.word, name): p for name in ("printed", "text", "spelling") for p in board.placements}
    found = []
    for word in words:
        if not isinstance(word, str):
            raise PyzzleError(f"Name a placed word by its text, not by {word!r}.")
        placement = placed.get(word) or placed.get(look_up(word).text)
        if placement is None:
            raise PlacementError(Message("not_on_grid", "The word {word!r} is not on the grid.", word=word))
        found.append(placement)
    return list(dict.fromkeys(found))


def cells_named(board: Board, look_up: LookUp, request: object) -> set[Position]:
    """The cells of a placed word, the filled cell at a (row, column), or the cells of several such."""
    if isinstance(request, str):
        return set(find(board, look_up, [request])[0].positions)
    if not isinstance(request, Iterable):
        raise PyzzleError(f"Name a placed word by its text, or a cell as (row, column); not {quoted(request)}.")
    match list(request):
        case [Integral() as i, Integral() as j]:
            if (position := (int(i), int(j))) not in board.letters:
                text = "Cell {cell} holds no letter. A cell is (row, column)."
                raise PyzzleError(Message("cell_without_letter", text, cell=cell_at(position)))
            return {position}
        case several:
            return {position for item in several for position in cells_named(board, look_up, item)}


def _placements(request: object, look_up: LookUp) -> list[Placement]:
    match request:
        case placing.WordPlace():
            return request.placements
        case (Integral() as ori, Integral() as i, Integral() as j, Word() as word) if ori in (0, 1):
            return [Placement(int(ori), int(i), int(j), word)]
        case (Integral() as ori, Integral() as i, Integral() as j, str() as spelling) if ori in (0, 1):
            word = look_up(spelling)
            if len(word.cells) > MAX_WORD_CELLS:
                text = "Cannot add {word!r}: a word has at most {most} cells."
                raise PlacementError(Message("word_too_long_to_add", text, word=spelling, most=MAX_WORD_CELLS))
            return [Placement(int(ori), int(i), int(j), word)]
    raise PlacementError(
        "A placement is (ori, i, j, word), with ori 0 for down or 1 for across, and row i and column j counted from 0; "
        f"not {request!r}. Give a word alone to have it put in its best place."
    )


def requests(arguments: Sequence[object]) -> list[Any]:
    """The placements or bare words in the arguments of `Puzzle.add`: one spelt out, several, or a list of them."""
    given = [argument for argument in arguments if argument is not None]
    if given and all(isinstance(argument, str) for argument in given):
        return given
    if not given or not isinstance(given[0], Iterable) or isinstance(given[0], str):
        return [tuple(given)]
    first = given[0]
    if len(given) > 1 or (isinstance(first, Sequence) and first and isinstance(first[0], Integral)):
        return given
    return list(first)
