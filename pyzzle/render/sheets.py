"""Saving problem and answer sheets."""

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, some_of, warn
from pyzzle.files import FilePath, as_path, atomic_write
from pyzzle.render.drawing import write_png
from pyzzle.render.fonts import bundled_fonts
from pyzzle.render.layout import lay_out_sheet


def save_sheet(record: PuzzleRecord, path: FilePath, *, answer: bool) -> None:
    """Save the problem or the answer as an A4 PNG at 300 dpi.

    A list too long for `sheet.png` goes on in `sheet.page2.png` and so on, with a warning.
    """
    target = as_path(path)
    if target.suffix.lower() != ".png":
        raise PyzzleError(f"Cannot save a sheet as {str(path)!r}: give it a name that ends in .png.")
    fonts = bundled_fonts()
    pages = lay_out_sheet(record, fonts.width, answer=answer)
    extras = [target.with_stem(f"{target.stem}.page{number}") for number in range(2, len(pages) + 1)]
    with atomic_write(target) as first:  # It appears last, so it never stands without its list.
        write_png(pages[0], fonts, first)
        for extra, page in zip(extras, pages[1:], strict=True):
            with atomic_write(extra) as file:
                write_png(page, fonts, file)
    if extras:
        names = some_of([repr(extra.name) for extra in extras])
        warn(f"The word list does not fit on the page of {target.name!r}, so it is in {names}.")
