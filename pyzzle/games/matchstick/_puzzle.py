"""A puzzle: its answers, and the judging of a player's attempt."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from pyzzle.errors import PyzzleError
from pyzzle.games.matchstick._sticks import (
    HEIGHT,
    Position,
    has_leading_zero,
    is_true,
    lookalike,
    positions_of,
    read_equation,
    rearrangements,
    spell,
    sticks_of,
    width_of,
)


class Move(NamedTuple):
    """The move of one stick, as the ids of two positions."""

    source: str
    target: str


@dataclass(frozen=True)
class Verdict:
    """Whether an attempt is `right`, the `equation` it shows (? for a shape that is no symbol), and why.

    `lookalike` is a digit that was laid in a form that the puzzle does not accept, such as a 7 of three sticks.
    """

    right: bool
    equation: str
    message: str
    lookalike: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.right


def check_choice(name: str, value: object, choices: tuple[int, ...]) -> int:
    """Refuse anything but one of a few whole numbers."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value not in choices:
        wanted = f"{', '.join(map(str, choices[:-1]))} or {choices[-1]}"
        raise PyzzleError(f"`{name}` must be {wanted}, not {reprlib.repr(value)}.")
    return int(value)


@dataclass(frozen=True)
class Puzzle:
    """An equation to make true by moving exactly `moves` sticks (1 or 2). A 7 has `seven` sticks (4 or 3)."""

    equation: str
    moves: int = 1
    seven: int = field(default=4, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "equation", read_equation(self.equation))
        object.__setattr__(self, "moves", check_choice("moves", self.moves, (1, 2)))
        object.__setattr__(self, "seven", check_choice("seven", self.seven, (3, 4)))

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """Every right answer, sorted."""
        return tuple(sorted(filter(is_true, rearrangements(self.equation, self.moves, self.seven))))

    @property
    def positions(self) -> tuple[Position, ...]:
        """Every place where a stick can lie, filled or not."""
        return positions_of(self.equation)

    @property
    def size(self) -> tuple[float, float]:
        """The width and height that hold the positions with a margin, in stick lengths."""
        return width_of(self.equation), HEIGHT

    @property
    def sticks(self) -> frozenset[str]:
        """The ids of the positions that are filled at the start."""
        return sticks_of(self.equation, self.seven)

    def check(self, attempt: str | Iterable[str]) -> Verdict:
        """Judge a typed equation, or an arrangement given as the ids of all its filled positions."""
        if isinstance(attempt, str):
            equation = read_equation(attempt)
            sticks = sticks_of(equation, self.seven)
        else:
            sticks = self._known(attempt)
            equation = spell(sticks, self.equation, self.seven)
        fault = self._fault(equation, sticks)
        return Verdict(fault is None, equation, fault or f"Right: {equation}.", lookalike(sticks, equation))

    def moves_to(self, answer: str) -> list[Move]:
        """The sticks to move for one of the answers."""
        if not (verdict := self.check(answer)):
            raise PyzzleError(f"{verdict.equation} is no answer to {self.equation}. {verdict.message}")
        before, after = self.sticks, sticks_of(verdict.equation, self.seven)
        ids = [position.id for position in self.positions]
        return list(map(Move, sorted(before - after, key=ids.index), sorted(after - before, key=ids.index)))

    def _repr_svg_(self) -> str:
        from pyzzle.games.matchstick._pictures import as_svg

        return as_svg(self)

    def _repr_html_(self) -> str:
        from pyzzle.markup.elements import image_html

        return image_html(self._repr_svg_(), self.equation)

    def _known(self, attempt: object) -> frozenset[str]:
        if not isinstance(attempt, Iterable):
            raise PyzzleError(f"Expected an equation or the ids of positions, not {type(attempt).__name__}.")
        ids, sticks = {position.id for position in self.positions}, set()
        for stick in attempt:
            if not isinstance(stick, str) or stick not in ids:
                raise PyzzleError(f"{self.equation} has no position {reprlib.repr(stick)}. Use ids from `positions`.")
            if stick in sticks:
                raise PyzzleError(f"The position {stick!r} is given twice, but holds only one stick.")
            sticks.add(stick)
        return frozenset(sticks)

    def _fault(self, equation: str, sticks: frozenset[str]) -> str | None:
        if "?" in equation:
            if equation[self.equation.index("=")] == "?":
                return "The sticks of the = stay where they are."
            form = self._form_of(lookalike(sticks, equation))
            return f"The sticks read {equation}, where ? is not a digit or a sign.{form}"
        if _layout(equation) != _layout(self.equation):
            return f"Digits and signs keep their places, as in {self.equation}."
        # A typed 7 may have been counted in its other form.
        changed = [new + old for new, old in zip(equation, self.equation, strict=True) if new != old]
        form = self._form_of("7") if "7" in "".join(changed) else ""
        if len(sticks) != len(self.sticks):
            return f"{equation} has {len(sticks)} sticks, but the puzzle has {len(self.sticks)}.{form}"
        if (moved := len(sticks - self.sticks)) != self.moves:
            return f"That moves {moved} {'stick' if moved == 1 else 'sticks'}. Move exactly {self.moves}.{form}"
        if has_leading_zero(equation):
            return "A number of several digits cannot start with 0."
        return None if is_true(equation) else f"{equation} is not true."

    def _form_of(self, digit: str) -> str:
        """A sentence to add to a refusal, if `digit` is one that has other forms elsewhere."""
        forms = {"1": "stands on the right", "6": "has 6 sticks", "7": f"has {self.seven} sticks", "9": "has 6 sticks"}
        return f" Here a {digit} {forms[digit]}." if digit else ""


def _layout(equation: str) -> str:
    return re.sub("[0-9]", "8", equation).replace("-", "+")


def solve(equation: str, moves: int = 1, *, seven: int = 4) -> list[str]:
    """Every true equation made by moving exactly `moves` sticks (1 or 2), sorted. A 7 has `seven` sticks (4 or 3)."""
    return list(Puzzle(equation, moves, seven=seven).answers)
