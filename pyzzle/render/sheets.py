"""Saving problem and answer sheets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path, atomic_write, check_writable
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import DPI, Page
from pyzzle.render.layout.sheet import lay_out_sheet
from pyzzle.render.text.coverage import warn_of_missing_emoji
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.sheet_fonts import fonts_of, with_printable_wording
from pyzzle.render.text.wording import title_of
from pyzzle.text.messages import Message, some_of


def save_sheet(
    record: PuzzleRecord,
    path: FilePath,
    *,
    answer: bool,
    style: SheetOptions,
    stars: int | None = None,
    dpi: int = DPI,
    live_text: bool = False,
) -> None:
    """Save the problem or the answer as PDF, SVG or PNG, with `stars` as its grade."""
    record = with_printable_wording(record, style)
    fonts = fonts_of(record, style)
    pages = lay_out_sheet(record, fonts.width, answer=answer, style=style, stars=stars)
    own_texts = [record.name, style["instructions"] or "", style["footer"] or ""]
    warn_of_missing_emoji([*own_texts, *kind_of(record).clue_texts(record)], fonts.width)
    title = title_of(replace(record, language=style["language"] or record.language))
    save_pages(pages, fonts, path, title=title, dpi=dpi, live_text=live_text)


def save_pages(
    pages: Sequence[Page], fonts: FontStack, path: FilePath, *, title: str, dpi: int, live_text: bool
) -> None:
    """Save pages as PDF, SVG or PNG. After `sheet.png` come `sheet.page2.png` and so on, with a warning; SVG too."""
    target = as_path(path)
    suffix = target.suffix.lower()
    if suffix not in (".png", ".pdf", ".svg"):
        raise PyzzleError(f"Cannot save a sheet as {str(path)!r}: give it a name that ends in .png, .pdf or .svg.")
    if suffix == ".pdf":
        from pyzzle.render.writers.pdf import write_pdf

        with atomic_write(target) as file:
            write_pdf(pages, fonts, file, title=title)
        return
    if suffix == ".svg":
        from pyzzle.render.writers.svg import write_svg

        write = partial(write_svg, live_text=live_text)
    else:
        from pyzzle.render.writers.png import write_png

        write = partial(write_png, dpi=dpi)
    extras = [target.with_stem(f"{target.stem}.page{number}") for number in range(2, len(pages) + 1)]
    for extra in extras:
        check_writable(extra)
    with atomic_write(target) as first:  # It appears last, so it never stands without the rest.
        write(pages[0], fonts, first)
        for extra, page in zip(extras, pages[1:], strict=True):
            with atomic_write(extra) as file:
                write(page, fonts, file)
    if extras:
        names = some_of([repr(extra.name) for extra in extras])
        text = "The text does not fit on the page of {file!r}, so it goes on in {names}."
        warn(Message("further_files.sheet", text, file=target.name, names=names))
