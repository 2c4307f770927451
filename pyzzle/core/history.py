"""The steps that led to a puzzle. The grid is consistent after each one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid, as_mask
from pyzzle.core.rules import bridges
from pyzzle.core.word import Placement


@dataclass(frozen=True, slots=True)
class Add:
    """A word was placed; several, if none of them could stand without the others."""

    placements: tuple[Placement, ...]
    cause: str

    def __repr__(self) -> str:
        return f"<{self.cause}: add {', '.join(map(str, self.placements))}, counted from 0>"


@dataclass(frozen=True, slots=True)
class Drop:
    """A word was taken off; several, if none of them could stand without the others."""

    placements: tuple[Placement, ...]
    cause: str

    def __repr__(self) -> str:
        return f"<{self.cause}: drop {', '.join(map(str, self.placements))}, counted from 0>"


@dataclass(frozen=True, slots=True)
class Shift:
    """Every word was shifted, and the mask was rolled along with them."""

    down: int
    right: int
    cause: str

    def __repr__(self) -> str:
        return f"<{self.cause}: move {self.down} down and {self.right} right>"


@dataclass(frozen=True, slots=True, eq=False)
class Resize:
    """The grid got another frame, with the same top left corner."""

    mask: BoolGrid
    cause: str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resize) and (self.cause, self.mask.tolist()) == (
            other.cause,
            other.mask.tolist(),
        )

    def __repr__(self) -> str:
        return f"<{self.cause}: resize to {self.mask.shape[1]}×{self.mask.shape[0]}>"


Event = Add | Drop | Shift | Resize


def replay(board: Board, events: Iterable[Event]) -> Board:
    """The board after `events`, unchecked."""
    mask, placed = board.mask, {placement.word.cells: placement for placement in board.placements}
    for event in events:
        match event:
            case Add(placements):
                placed.update((placement.word.cells, placement) for placement in placements)
            case Drop(placements):
                for placement in placements:
                    del placed[placement.word.cells]
            case Shift(down, right):
                mask = as_mask(np.roll(mask, (down, right), axis=(0, 1)))
                placed = {cells: placement.moved(down, right) for cells, placement in placed.items()}
            case Resize():
                mask = event.mask
    return Board(mask, tuple(placed.values()), board.dense, board.symmetry)


class _Supports:
    """Which words of one consistent grid need which: two that cross side by side need the word they cross."""

    def __init__(self, placements: Iterable[Placement]) -> None:
        self.needs: dict[Placement, list[tuple[Placement, Placement]]] = defaultdict(list)
        for bridge, first, second in bridges(placements):
            self.needs[first].append((second, bridge))
            self.needs[second].append((first, bridge))

    def lacking(self, placement: Placement, present: set[Placement]) -> list[Placement]:
        """The absent words without which `placement` cannot stand among `present`."""
        needs = self.needs.get(placement, ())
        return [bridge for neighbour, bridge in needs if neighbour in present and bridge not in present]

    def order(self, present: set[Placement], pending: Sequence[Placement]) -> list[tuple[Placement, ...]]:
        """Groups, as small as can be, in which to add `pending`. They are added to `present`."""
        groups: list[tuple[Placement, ...]] = []
        while pending:
            waiting = []
            for placement in pending:
                if self.lacking(placement, present):
                    waiting.append(placement)
                else:
                    present.add(placement)
                    groups.append((placement,))
            if len(waiting) == len(pending):
                group = [waiting[0]]
                present.add(waiting[0])
                for member in group:
                    needed = list(dict.fromkeys(self.lacking(member, present)))
                    present.update(needed)
                    group += needed
                groups.append(tuple(group))
            pending = [placement for placement in waiting if placement not in present]
        return groups


def drops(before: Board, phases: Sequence[tuple[str, Sequence[Placement]]]) -> list[Event]:
    """Events that take the words of each (cause, words) off `before`. Each phase must end consistent."""
    supports, present = _Supports(before.placements), set(before.placements)
    events: list[Event] = []
    for cause, dropped in phases:
        present.difference_update(dropped)
        events += [Drop(group, cause) for group in reversed(supports.order(set(present), dropped[::-1]))]
    return events


def adds(after: Board, added: Sequence[Placement], cause: str) -> list[Event]:
    """Events that complete `after` with the words `added`."""
    present = set(after.placements).difference(added)
    return [Add(group, cause) for group in _Supports(after.placements).order(present, added)]


def net_change(before: Board, after: Board, cause: str) -> list[Event]:
    """Few drops and adds that turn one consistent board into another."""
    kept = set(before.placements).intersection(after.placements)
    old, new = _Supports(before.placements), _Supports(after.placements)
    # A word that stays must still come off for a moment if the word that it leans on is exchanged.
    unsettled = True
    while unsettled:
        unsettled = False
        for placement in old.needs:
            if placement in kept and old.lacking(placement, kept):
                kept.remove(placement)
                unsettled = True
    leaving = old.order(set(kept), [p for p in before.placements if p not in kept])
    coming = new.order(kept, [p for p in after.placements if p not in kept])
    return [*(Drop(group, cause) for group in reversed(leaving)), *(Add(group, cause) for group in coming)]
