"""The rules that keep a grid consistent, with a reason for each refusal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from pyzzle.core.board import Board, with_placements
from pyzzle.core.symmetry import orbit_of
from pyzzle.core.word import ACROSS, DOWN, Placement, Position, Word, cell_at
from pyzzle.errors import PlacementError
from pyzzle.text.messages import Message, some_of

_STEP = {DOWN: (1, 0), ACROSS: (0, 1)}


def add_words(board: Board, additions: Sequence[Placement]) -> Board:
    """The board with all of `additions`; raises `PlacementError` if the result breaks a rule."""
    letters = dict(board.letters)
    placed = {placement.word.cells: placement for placement in board.placements}
    for addition in additions:
        if addition.word.cells in placed:
            raise _refusal(
                addition,
                Message("already_placed", "the word is already placed, as {twin}", twin=placed[addition.word.cells]),
            )
        _write(board, letters, addition)
        placed[addition.word.cells] = addition
    slots = {(p.ori, p.i, p.j, len(p.word.cells)) for p in placed.values()}
    checked: set[tuple[int, Position]] = set()
    for addition in additions:
        _check_runs(letters, slots, addition, checked)
        if not board.dense:
            _check_blocks(letters, addition)
    result = with_placements(board, placed.values())
    _check_nothing_swallowed(result, additions)
    return result


def drop_words(board: Board, dropped: Collection[Placement]) -> Board:
    """The board without `dropped`; raises `PlacementError` if a run that is no word would remain."""
    leaving = set(dropped)
    for bridge, first, second in bridges(board.placements):
        if bridge in leaving and first not in leaving and second not in leaving:
            raise PlacementError(
                Message(
                    "cannot_drop",
                    "Cannot drop {bridge}: {first} and {second} cross it side by side, and their letters would "
                    "form a run that is no word. Drop one of them first, or in the same call.",
                    bridge=bridge,
                    first=first.word.spelling,
                    second=second.word.spelling,
                )
            )
    return with_placements(board, (p for p in board.placements if p not in leaving))


def bridges(placements: Iterable[Placement]) -> Iterator[tuple[Placement, Placement, Placement]]:
    """Each word with two words that cross it in adjacent cells, and so cannot stand without it."""
    owners = _owners(placements)
    for ori, (di, dj) in _STEP.items():
        along, crossing = owners[ori], owners[1 - ori]
        for (i, j), bridge in along.items():
            if (i, j) in crossing and (i + di, j + dj) in crossing:
                yield bridge, crossing[i, j], crossing[i + di, j + dj]


def islands(board: Board) -> list[list[Placement]]:
    """The connected groups of words, each in an order in which every word crosses an earlier one."""
    owners = _owners(board.placements)
    seen: set[Placement] = set()
    groups = []
    for root in board.placements:
        if root in seen:
            continue
        seen.add(root)
        group = [root]
        for placement in group:
            for position in placement.positions:
                other = owners[1 - placement.ori].get(position)
                if other is not None and other not in seen:
                    seen.add(other)
                    group.append(other)
        groups.append(group)
    return groups


def unmatched(board: Board) -> list[Placement]:
    """The words that break the board's symmetry, because an image of their place holds no word."""
    if board.symmetry is None:
        return []
    spans, frame = {placement.span for placement in board.placements}, (board.symmetry, board.width, board.height)
    return [placement for placement in board.placements if not spans.issuperset(orbit_of(*frame, placement.span))]


def runs(letters: Mapping[Position, str]) -> list[Placement]:
    """Every maximal run of two or more letters, as a word spelt like its cells."""
    found = []
    for i, j in sorted(letters):
        for ori, (di, dj) in _STEP.items():
            if (i - di, j - dj) not in letters and (i + di, j + dj) in letters:
                found.append(_run_through(letters, ori, (i, j)))
    return found


def has_block(letters: Collection[Position]) -> bool:
    """Whether any 2×2 square is all letters."""
    return any(_is_block(letters, i, j) for i, j in letters)


def _refusal(placement: Placement, reason: str) -> PlacementError:
    return PlacementError(
        Message("cannot_add", "Cannot add {placement}: {reason}.", placement=placement, reason=reason)
    )


def _owners(placements: Iterable[Placement]) -> tuple[dict[Position, Placement], ...]:
    owners: tuple[dict[Position, Placement], ...] = ({}, {})
    for placement in placements:
        owners[placement.ori].update(dict.fromkeys(placement.positions, placement))
    return owners


def _write(board: Board, letters: dict[Position, str], addition: Placement) -> None:
    if len(addition.word.cells) < 2:
        raise _refusal(addition, Message("one_cell_word", "a word needs at least two cells"))
    for (i, j), letter in zip(addition.positions, addition.word.cells, strict=True):
        if not (0 <= i < board.height and 0 <= j < board.width):
            text = "it runs outside the {width}×{height} grid"
            raise _refusal(addition, Message("outside_grid", text, width=board.width, height=board.height))
        if not board.mask[i, j]:
            raise _refusal(addition, Message("outside_mask", "cell {cell} is outside the mask", cell=cell_at((i, j))))
        if letters.setdefault((i, j), letter) != letter:
            text = "cell {cell} holds {held}, not {letter}"
            raise _refusal(
                addition, Message("cell_taken", text, held=letters[i, j], letter=letter, cell=cell_at((i, j)))
            )


def _run_through(letters: Mapping[Position, str], ori: int, position: Position) -> Placement:
    (i, j), (di, dj) = position, _STEP[ori]
    while (i - di, j - dj) in letters:
        i, j = i - di, j - dj
    cells: list[str] = []
    while (ahead := (i + di * len(cells), j + dj * len(cells))) in letters:
        cells.append(letters[ahead])
    return Placement(ori, i, j, Word(tuple(cells), "".join(cells)))


def _check_runs(
    letters: Mapping[Position, str],
    slots: Collection[tuple[int, int, int, int]],
    addition: Placement,
    checked: set[tuple[int, Position]],
) -> None:
    own = _run_through(letters, addition.ori, (addition.i, addition.j))
    if len(own.word.cells) != len(addition.word.cells):
        raise _refusal(
            addition, Message("part_of_run", "it would be only a part of the longer run {text}", text=own.word.text)
        )
    for position in addition.positions:
        if (1 - addition.ori, position) in checked:
            continue
        ori, i, j, word = run = _run_through(letters, 1 - addition.ori, position)
        checked.update((ori, cell) for cell in run.positions)
        if len(word.cells) > 1 and (ori, i, j, len(word.cells)) not in slots:
            text = "at {cell} it would form {text}, which is no placed word"
            raise _refusal(addition, Message("stray_run", text, cell=cell_at(position), text=word.text))


def _is_block(letters: Collection[Position], i: int, j: int) -> bool:
    return (i, j) in letters and (i + 1, j) in letters and (i, j + 1) in letters and (i + 1, j + 1) in letters


def _check_blocks(letters: Collection[Position], addition: Placement) -> None:
    for i, j in addition.positions:
        if any(_is_block(letters, top, left) for top in (i - 1, i) for left in (j - 1, j)):
            text = "it would make a 2×2 block at {cell}, which needs dense=True"
            raise _refusal(addition, Message("square_block", text, cell=cell_at((i, j))))


def _check_nothing_swallowed(board: Board, additions: Sequence[Placement]) -> None:
    covered = {(p.ori, position): p for p in additions for position in p.positions}
    for placement in board.placements:
        cover = covered.get((placement.ori, (placement.i, placement.j)), placement)
        if cover != placement:
            raise _refusal(cover, Message("swallows", "it would swallow {placement}", placement=placement))


def spellings(placements: Iterable[Placement]) -> str:
    """A few of the words, for a message."""
    return some_of([placement.word.spelling for placement in placements])
