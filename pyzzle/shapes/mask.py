"""The shape of a puzzle, as a value."""

import textwrap
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import regex
from numpy.typing import ArrayLike, DTypeLike, NDArray

from pyzzle.core.mask import MAX_SIDE, BoolGrid, as_mask, largest_piece
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath
from pyzzle.markup.elements import image_html
from pyzzle.shapes.outlines import outline
from pyzzle.shapes.scaling import size_for, stretched
from pyzzle.text.messages import quoted

if TYPE_CHECKING:
    from PIL.Image import Image
_BLANKS = frozenset(" ._-0・·．□⬜")
_MAX_CHARACTERS = 4 * MAX_SIDE**2


class Mask:
    """The shape of a puzzle: an immutable 2-D array of booleans, True where a cell is usable.

    Wherever a size is asked for, a side left out follows from the shape's proportions.
    """

    __slots__ = ("_cells",)

    def __init__(self, array: ArrayLike) -> None:
        self._cells = as_mask(array)

    @classmethod
    def named(cls, name: str, width: int | None = None, height: int | None = None) -> Self:
        """A "heart", "star", "circle", "ring" or "diamond" that fills the grid."""
        return cls(outline(name, width, height))

    @classmethod
    def from_drawing(cls, drawing: str, width: int | None = None, height: int | None = None) -> Self:
        """Lines of text, with "." or a space for a blank and "#" for a usable cell."""
        return cls(read_drawing(drawing)).resized(width, height)

    @classmethod
    def from_image(
        cls, image: "FilePath | Image", width: int | None = None, height: int | None = None, *, invert: bool = False
    ) -> Self:
        """The opaque part of an image with transparency, or else its dark part; with `invert`, the rest.

        Margins and specks are dropped, and the shape keeps its proportions.
        """
        from pyzzle.shapes.images import image_cells

        return cls(image_cells(image, width, height, invert))

    @classmethod
    def from_text(cls, text: str, width: int | None = None, height: int | None = None) -> Self:
        """Up to 12 characters in bold type, joined into one piece. They keep their proportions."""
        from pyzzle.shapes.lettering import text_cells

        return cls(text_cells(text, width, height))

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self._cells.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self._cells)

    def resized(self, width: int | None = None, height: int | None = None) -> Self:
        """This shape, stretched to another size."""
        return type(self)(stretched(self._cells, *size_for(self.width / self.height, width, height, self.height)))

    def joined(self) -> Self:
        """This shape in one piece, with bridges across its shortest gaps."""
        from pyzzle.shapes.scaling import joined

        return type(self)(joined(self._cells))

    def largest_piece(self) -> Self:
        """The largest piece of this shape, on a grid of the same size."""
        return type(self)(largest_piece(self._cells))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        # A view of a read-only array cannot be made writeable again.
        return np.array(self._cells.view(), dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        return np.array_equal(self._cells, other._cells) if isinstance(other, Mask) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.width, self._cells.tobytes()))

    def __getstate__(self) -> dict[str, str]:
        return {"drawing": str(self)}

    def __setstate__(self, data: dict[str, str]) -> None:
        self._cells = as_mask(read_drawing(data["drawing"]))

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in np.where(self._cells, "#", "."))

    def __repr__(self) -> str:
        return f"<Mask {self.width}×{self.height}, {self._cells.sum()} usable cells>"

    def _repr_html_(self) -> str:
        width, height = self.width, self.height
        # Each stretch of usable cells in a row gives two changes: its start and its end.
        changes = np.argwhere(np.diff(self._cells, axis=1, prepend=False, append=False)).reshape(-1, 4)
        shape = "".join(f"M{start} {i}H{end}v1H{start}z" for i, start, _, end in changes)
        rules = "".join([f"M0 {i}H{width}" for i in range(1, height)] + [f"M{j} 0V{height}" for j in range(1, width)])
        cell = max(2, min(12, 720 // max(width, height)))
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" '
            f'viewBox="0 0 {width} {height}" width="{width * cell}" height="{height * cell}">'
            f'<rect width="{width}" height="{height}" fill="#eee"/><path d="{shape}" fill="#357"/>'
            f'<path d="{rules}" stroke="#fff" stroke-width="0.06"/></svg>'
        )
        return image_html(svg, f"A mask of {width} by {height} cells")


def read_drawing(drawing: object) -> BoolGrid:
    """The cells of a drawing, in which every character but a blank is usable."""
    if not isinstance(drawing, str):
        raise PyzzleError(f"A drawing is text, with '#' for a usable cell and '.' for a blank, not {quoted(drawing)}.")
    too_large = PyzzleError(f"A drawing can have at most {MAX_SIDE} rows of {MAX_SIDE} characters.")
    if len(drawing) > _MAX_CHARACTERS:
        raise too_large
    lines = [line.rstrip() for line in drawing.removeprefix("\ufeff").replace("\u3000", " ").splitlines()]
    text = textwrap.dedent("\n".join(lines)).strip("\n")
    if "\t" in text:
        raise PyzzleError("The drawing holds a tab, which has no fixed width. Use '.' for a blank.")
    rows = [[cell[0] not in _BLANKS for cell in regex.findall(r"\X", line)] for line in text.splitlines()]
    if not any(map(any, rows)):
        raise PyzzleError("The drawing has no usable cell. Mark usable cells with '#'.")
    width = max(map(len, rows))
    if max(width, len(rows)) > MAX_SIDE:
        raise too_large
    return np.array([row + [False] * (width - len(row)) for row in rows])
