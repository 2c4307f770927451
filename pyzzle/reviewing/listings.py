"""Results that are plain tuples and lists, and have a view besides: a history, a word's places, a worked solution."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pyzzle.core.history import Add, Drop, Event, Resize, Shift
from pyzzle.core.placing import WordPlace, why_no_place
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Placement, Word
from pyzzle.kinds import kind_of
from pyzzle.markup.elements import paragraph, side_by_side, table, view
from pyzzle.render.notebook.pictures import picture_of
from pyzzle.solver.human.explaining import Step, step_html
from pyzzle.text.messages import counting_note, printable, quoted, some_of

_ROWS_AT_EACH_END, _PLACES_SHOWN, _STEPS_SHOWN = 10, 10, 100


class History(tuple[Event, ...]):
    """The events that led to a puzzle: a tuple that a notebook shows as a table. `jump` takes a row's step."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        def rows(start: int, stop: int) -> list[tuple[object, ...]]:
            return [(n + 1, self[n].cause, *_described(self[n])) for n in range(start, stop)]

        end, hidden = _ROWS_AT_EACH_END, len(self) - 2 * _ROWS_AT_EACH_END
        body: list[Any] = [*rows(0, end), hidden, *rows(end + hidden, len(self))] if hidden > 1 else rows(0, len(self))
        return view(table(("step", "cause", "event", "word", "(row, column)"), body), paragraph(counting_note(0)))

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle that named this class would tie it to this module.
        return tuple, (tuple(self),)


class Places(list[WordPlace]):
    """Where a word could go, the best first: a list that a notebook shows as a table, beside the first place."""

    def __init__(self, places: Iterable[WordPlace], record: PuzzleRecord, word: Word) -> None:
        super().__init__(places)
        self._record, self._word = record, word

    def _summary(self) -> str:
        name = quoted(self._word.spelling)
        if not self:
            return f"There is no place for {name}: {why_no_place(self._record.board, self._word)}."
        return f"{len(self):,} {'place' if len(self) == 1 else 'places'} for {name}. {counting_note(0)}"

    def __str__(self) -> str:
        lines = [printable(f"[{n}] {' and '.join(map(str, place.placements))}") for n, place in enumerate(self)]
        return "\n".join([printable(self._summary()), *lines])

    def _repr_html_(self) -> str:
        if not self:
            return view(paragraph(self._summary()))
        new = {at: letter for p in self[0].placements for at, letter in zip(p.positions, p.word.cells, strict=True)}
        letters = {**self._record.board.letters, **new}
        picture = replace(picture_of(self._record), squares=letters, letters=letters, highlighted=new, numbers={})
        rows = [
            (n, _way(place), place.i, place.j, place.crossings, ", ".join(p.word.spelling for p in place.partners))
            for n, place in enumerate(self[:_PLACES_SHOWN])
        ]
        columns = 6 if any(row[-1] for row in rows) else 5
        headings = ("index", "direction", "row", "column", "crossings", "partners")[:columns]
        listing = table(headings, [*(row[:columns] for row in rows), len(self) - len(rows)])
        grid = picture.with_rulers(f"The first place for {self._word.spelling}")
        return view(side_by_side(grid, listing), paragraph(f"{self._summary()} The first is in yellow."))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


class Explanation(list[Step]):
    """A worked solution: a list of steps that a notebook shows beside the grid that they lead to.

    A slice has a view too, which leaves the later words out of the grid.
    """

    def __init__(self, steps: Iterable[Step], record: PuzzleRecord, whole: Iterable[Step] | None = None) -> None:
        super().__init__(steps)
        self._record, self._whole = record, list(self if whole is None else whole)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Explanation(found, self._record, self._whole) if isinstance(index, slice) else found

    def __str__(self) -> str:
        return "\n".join([counting_note(1), *map(str, self)])

    def _repr_html_(self) -> str:
        numbers = {step: number for number, step in enumerate(self._whole, 1)}
        reached = max((numbers.get(step, 0) for step in self), default=0)
        unsolved = {(step.ori, step.i, step.j) for step in self._whole[reached:]}
        picture = picture_of(self._record)
        seen = self._record.givens.union(*(p.positions for p in self._record.board.placements if p[:3] not in unsolved))
        seen = kind_of(self._record).given_cells(self._record.board, {at: picture.letters[at] for at in seen})
        grid = replace(picture, letters={at: picture.letters[at] for at in seen}).with_rulers(
            "The grid so far", first=1
        )
        steps = "".join(step_html(step, f"{numbers.get(step, '')}. ") for step in self[:_STEPS_SHOWN])
        more = f"… {len(self) - _STEPS_SHOWN:,} more steps. Take a slice to see them." * (len(self) > _STEPS_SHOWN)
        listing = f'<div style="max-width:30em;max-height:520px;overflow:auto">{steps}{paragraph(more)}</div>'
        return view(side_by_side(grid + paragraph(counting_note(1)), listing))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


def _way(placement: Placement) -> str:
    return "across" if placement.ori else "down"


def _described(event: Event) -> tuple[str, str, str]:
    """The kind of an event, its words and their places."""
    match event:
        case Add(placements) | Drop(placements):
            words = some_of([placement.word.spelling for placement in placements])
            places = some_of([f"{_way(p)} at ({p.i}, {p.j})" for p in placements])
            return "add" if isinstance(event, Add) else "drop", words, places
        case Shift(down, right):
            return "move", "", f"{down} down and {right} right"
        case Resize(mask):
            return "resize", "", f"{mask.shape[1]}×{mask.shape[0]}"
