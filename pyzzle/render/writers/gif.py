"""A GIF of the grid being built."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from pyzzle.core.board import Board
from pyzzle.core.history import replay
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.timeline import Timeline
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path, atomic_write
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.text.language import is_right_to_left
from pyzzle.text.messages import printable

MAX_FRAMES = 120
MAX_PIXELS = 800  # This limits the longer side of the picture.
_MARGIN, _LARGEST_CELL, _SMALLEST_LETTERED_CELL = 8, 40, 8  # These sizes are in pixels.
# These times are in milliseconds.
_PLAYING_TIME, _SHORTEST_FRAME, _LONGEST_FRAME, _FINAL_PAUSE = 12_000, 100, 400, 3000

# Each background starts a run of palette entries that fade to the ink, so letters are smooth without dithering.
_SHADES = 16
_INK = (24, 26, 32)
_BACKGROUNDS = ((255, 255, 255), (255, 223, 128), (228, 226, 220))
_PAPER, _FRESH, _BLOCK = (n * _SHADES for n in range(len(_BACKGROUNDS)))
_LINE = _SHADES - 3
_PALETTE = np.concatenate([np.linspace(colour, _INK, _SHADES) for colour in _BACKGROUNDS]).astype(np.uint8).tobytes()

Pixels = NDArray[np.uint8]


def write_animation(record: PuzzleRecord, timeline: Timeline, path: FilePath) -> None:
    """Write the steps up to `timeline.step`, with new words in yellow. A long history is sampled."""
    if as_path(path).suffix.lower() != ".gif":
        raise PyzzleError(f"An animation is a GIF, so its name must end with .gif: {str(path)!r} does not.")
    if not timeline.step:
        raise PyzzleError("The puzzle has no history to show. Place some words first.")
    boards = list(_sampled_boards(timeline))
    painter = _Painter(max(b.height for b in boards), max(b.width for b in boards), is_right_to_left(record))
    # The finished grid comes once more, without any highlight.
    frames = [painter.frame(board, before) for before, board in pairwise([boards[0], *boards, boards[-1]])]
    duration = min(_LONGEST_FRAME, max(_SHORTEST_FRAME, round(_PLAYING_TIME // len(frames), -1)))
    durations = [duration] * len(boards) + [_FINAL_PAUSE]
    with atomic_write(path) as file:
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)


def _sampled_boards(timeline: Timeline) -> Iterator[Board]:
    most = MAX_FRAMES - 2  # The empty grid and the final pause take a frame each.
    steps = list(range(timeline.step + 1))
    if timeline.step > most and (ends := {step for step, _ in timeline.milestones if step <= timeline.step}):
        # Inside an epoch the grid is half taken apart, and samples of that would only flicker.
        first, last = min(ends), max(ends)
        steps = [step for step in steps if step in ends or not first < step < last]
    intervals = min(len(steps) - 1, most)
    board = timeline.origin
    yield board
    for start, stop in pairwise(steps[(len(steps) - 1) * n // intervals] for n in range(intervals + 1)):
        board = replay(board, timeline.events[start:stop])
        yield board


class _Painter:
    """Draws boards of up to `rows` by `columns` on canvases of one size."""

    def __init__(self, rows: int, columns: int, mirrored: bool) -> None:
        self.rows, self.columns, self.mirrored = rows, columns, mirrored
        self.cell = min(_LARGEST_CELL, (MAX_PIXELS - 2 * _MARGIN - 1) // max(rows, columns))
        self.glyph = cache(self._glyph)

    def frame(self, board: Board, before: Board) -> Image.Image:
        """`board`, highlighting the words that `before` lacks."""
        cell = self.cell
        usable = np.zeros((self.rows, self.columns), np.uint8)
        usable[: board.height, : board.width] = board.mask * _BLOCK
        blocks = np.fliplr(usable) if self.mirrored else usable
        pixels = np.pad(blocks.repeat(cell, 0).repeat(cell, 1), (_MARGIN, _MARGIN + 1), constant_values=_PAPER)
        known = {placement.word.cells for placement in before.placements}
        fresh = {at for p in board.placements if p.word.cells not in known for at in p.positions}
        for (i, j), letter in board.letters.items():
            top, left = _MARGIN + i * cell, _MARGIN + (self.columns - 1 - j if self.mirrored else j) * cell
            pixels[top : top + cell + 1, left : left + cell + 1] = _LINE
            background = _FRESH if (i, j) in fresh else _PAPER
            pixels[top + 1 : top + cell, left + 1 : left + cell] = self.glyph(letter) + background
        image = Image.fromarray(pixels)
        image.putpalette(_PALETTE)
        return image

    def _glyph(self, letter: str) -> Pixels:
        """The shade of each pixel inside a cell."""
        side = self.cell - 1
        if self.cell < _SMALLEST_LETTERED_CELL:
            return np.zeros((side, side), np.uint8)
        runs = fonts_for().runs(printable(letter))
        width = sum(run.width for run in runs)
        size = side * min(0.66, 0.9 / max(width, 1))
        tile = Image.new("L", (side, side))
        x = (side - width * size) / 2
        for run in runs:
            font = ImageFont.truetype(run.font.file, size, run.font.number)
            ImageDraw.Draw(tile).text((x, round(side / 2 + size * 0.37)), run.text, fill=255, font=font, anchor="ls")
            x += run.width * size
        return np.asarray(np.asarray(tile) // (256 // _SHADES), dtype=np.uint8)
