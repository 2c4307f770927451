"""A grid as an image that suits light and dark pages."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

import numpy as np
from numpy.typing import NDArray
from wcwidth import wcswidth

from pyzzle.markup.elements import image_html
from pyzzle.text.messages import printable

_Position = tuple[int, int]

_LARGEST_CELL, _SMALLEST_CELL, _PREFERRED_SIDE, _RULER = 32, 18, 720, 22  # These sizes are in CSS pixels.
_FONTS = "system-ui,'Hiragino Sans','Yu Gothic','Noto Sans CJK JP',sans-serif"
_GIVEN_FILL, _HIGHLIGHT_FILL, _MARK_COLOUR = "#cfe2ff", "#ffe58a", "#b45309"
_RULER_COLOUR = "#7b7b7b"  # An image cannot take the page's colours, and this grey is as plain on white as on black.


@dataclass(frozen=True)
class GridPicture:
    """What to draw. `mask` has the usable cells, `squares` those of the words, and `letters` only what may be seen.

    `marked` are a keyword's cells, in the order of their `tags`. A `mirrored` grid has its first column on the right.
    """

    mask: NDArray[np.bool_]
    squares: Collection[_Position]
    letters: Mapping[_Position, str]
    mirrored: bool = False
    givens: Collection[_Position] = ()
    highlighted: Collection[_Position] = ()
    marked: Sequence[_Position] = ()
    tags: Sequence[str] = ()
    circles: Collection[_Position] = ()
    numbers: Mapping[_Position, int] = field(default_factory=dict)

    def image(self, description: str) -> str:
        """The grid alone, as an `img` that shrinks to the page."""
        return image_html(self._svg(None), description)

    def with_rulers(self, description: str, first: int = 0) -> str:
        """The grid with rulers that count from `first`. A large one scrolls, so that its letters can be read."""
        image = image_html(self._svg(first), description, shrinks=not self._is_large)
        return f'<div style="overflow:auto;max-height:800px">{image}</div>' if self._is_large else image

    @property
    def _cell(self) -> int:
        return max(_SMALLEST_CELL, min(_LARGEST_CELL, _PREFERRED_SIDE // int(max(self.mask.shape))))

    @property
    def _is_large(self) -> bool:
        return self._cell * int(max(self.mask.shape)) > _PREFERRED_SIDE

    def _shown(self, position: Iterable[int]) -> _Position:
        i, j = position
        return i, self.mask.shape[1] - 1 - j if self.mirrored else j

    def _svg(self, first: int | None) -> str:
        cell, shown = self._cell, self._shown
        top, bottom = (0, 0) if first is None else (_RULER, _RULER * self._is_large)
        left, right = (bottom, top) if self.mirrored else (top, bottom)
        height, width = self.mask.shape[0] * cell + 1 + top + bottom, self.mask.shape[1] * cell + 1 + left + right
        empties = [(i, j) for i, j in np.argwhere(self.mask).tolist() if (i, j) not in self.squares]
        letters = "".join(
            _letter(shown(at), letter, cell, at in self.givens) for at, letter in sorted(self.letters.items())
        )
        marks = "".join(_mark(shown(at), mark, cell) for at, mark in zip(self.marked, self.tags, strict=False))
        marks += "".join(_mark(shown(at), "", cell) for at in sorted(self.circles))
        numbers = "".join(_number(shown(at), number, cell) for at, number in sorted(self.numbers.items()))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-left} {-top} {width} {height}" font-family="{_FONTS}" text-anchor="middle">'
            f'<path d="{self._path(empties)}" fill="#888" fill-opacity=".2" stroke="#888" stroke-opacity=".2"/>'
            f'<path d="{self._path(self.squares)}" fill="#fff" stroke="#222"/>'
            f'<path d="{self._path(self.givens)}" fill="{_GIVEN_FILL}" stroke="#222"/>'
            f'<path d="{self._path(self.highlighted)}" fill="{_HIGHLIGHT_FILL}" stroke="#222"/>'
            f'{marks}<g fill="#111" font-size="{cell * 0.6:.1f}">{letters}</g>{numbers}'
            f"{'' if first is None else self._rulers(first)}</svg>"
        )

    def _path(self, positions: Iterable[_Position]) -> str:
        # Half-pixel corners put each one-pixel line on exactly one row of pixels.
        cell = self._cell
        return "".join(
            f"M{j * cell}.5 {i * cell}.5h{cell}v{cell}h-{cell}z" for i, j in sorted(map(self._shown, positions))
        )

    def _rulers(self, first: int) -> str:
        """Numbers along the top and the side where rows start. A grid that scrolls has them on all four sides."""
        (height, width), cell, sides = self.mask.shape, self._cell, 1 + self._is_large
        beside = [-_RULER / 2, width * cell + _RULER / 2][:: -1 if self.mirrored else 1][:sides]
        above = [-_RULER / 2 + 2, height * cell + _RULER / 2][:sides]
        labels = [((self._shown((0, j))[1] + 0.5) * cell, y, j) for y in above for j in range(width)]
        labels += [(x, (i + 0.5) * cell, i) for x in beside for i in range(height)]
        texts = "".join(f'<text x="{x + 0.5:g}" y="{y + 4.5:g}">{index + first}</text>' for x, y, index in labels)
        size = 9 if width + first > 100 else min(12, cell * 0.6)
        return f'<g id="rulers" fill="{_RULER_COLOUR}" font-size="{size:.1f}">{texts}</g>'


def _letter(position: _Position, letter: str, cell: int, given: bool) -> str:
    (i, j), text = position, printable(letter)
    squeeze = f' textLength="{cell * 0.85:.1f}" lengthAdjust="spacingAndGlyphs"' if wcswidth(text) > 2 else ""
    bold = ' font-weight="bold"' if given else ""
    x, baseline = (j + 0.5) * cell + 0.5, (i + 0.72) * cell + 0.5
    return f'<text x="{x:.1f}" y="{baseline:.1f}"{squeeze}{bold}>{escape(text)}</text>'


def _number(position: _Position, number: int, cell: int) -> str:
    x, baseline = (position[1] + 1) * cell - 0.5, (position[0] + 0.27) * cell + 0.5  # A keyword's mark is on the left.
    return f'<text x="{x}" y="{baseline:.1f}" font-size="{cell * 0.26:.1f}" text-anchor="end">{number}</text>'


def _mark(position: _Position, mark: str, cell: int) -> str:
    top, left = (index * cell + 0.5 for index in position)
    # The white edge of the tag breaks the circle behind it.
    return (
        f'<circle cx="{left + cell / 2}" cy="{top + cell / 2}" r="{cell / 2 - 1}" fill="none" stroke="{_MARK_COLOUR}"/>'
        f'<text x="{left + cell * 0.16:.1f}" y="{top + cell * 0.27:.1f}" font-size="{cell * 0.26:.1f}" '
        f'font-weight="bold" fill="{_MARK_COLOUR}" stroke="#fff" stroke-width="2" paint-order="stroke">{mark}</text>'
    )
