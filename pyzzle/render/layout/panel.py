"""What a sheet asks of whatever stands beside its grid: a word list, clues or a key."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from pyzzle.render.layout.page import Mark, Rect


class Panel(Protocol):
    """Something set in type of `size` points, for one width. It divides into pieces, such as a list's columns."""

    size: float

    def balanced(self, height: float) -> list[Any] | None:
        """All its pieces, or None if `height` is too low."""

    def paginated(self, first_height: float, height: float) -> list[list[Any]]:
        """The pieces of each page. The first page may have none."""

    def height(self, pieces: Sequence[Any], /) -> float:
        """The height that `pieces` take, in points."""

    def marks(self, pieces: Sequence[Any], area: Rect, /) -> list[Mark]:
        """`pieces`, centred at the top of `area`."""

    def spread(self, pieces: Sequence[Any], height: float, /) -> "Panel":
        """The panel with more space in it, if that suits it, so that `pieces` come nearer to filling `height`."""

    def tightened(self) -> "Panel":
        """The panel with as little space in it as can be read."""


PanelSetter = Callable[[float, float], Panel]
"""Gives a panel for a type size and a width."""
