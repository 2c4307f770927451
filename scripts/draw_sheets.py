"""Redraw the pictures of sheets in the README and the manual. Run it from the repository's root."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypdfium2
from PIL import Image, ImageDraw

from pyzzle import Puzzle, fit, generate, make_book

GUESTS = "Olivia Noah Liam Sophie Lucas Amelia Henry Grace Oscar Chloe Daniel Ruby Ethan Alice Thomas Nora"
WEATHER = "rain cloud storm thunder snow wind frost sunshine rainbow breeze"


def draw(puzzle: Puzzle, name: str, shrink: int, **options: Any) -> None:
    """Save a sheet, and make it small."""
    path = Path("docs", f"{name}.png")
    puzzle.save(path, **options)
    with Image.open(path) as page:
        small = page.reduce(shrink)
    (small if small.mode == "L" else small.quantize(128, Image.Quantize.MAXCOVERAGE)).save(path, optimize=True)


def draw_book() -> None:
    """Set four pages of a large-print book side by side."""
    with TemporaryDirectory() as folder:
        look: dict[str, Any] = {"paper": "8x10", "large_print": True}
        book = make_book(["countries", "animals_english"], Path(folder, "book.pdf"), 6, level="2-3", seed=1, **look)
        pdf = pypdfium2.PdfDocument(book.path.read_bytes())
    pages = [pdf[number].render(2).to_pil().convert("L").reduce(4) for number in (2, 3, 4, 10)]
    width, height = pages[0].size
    strip = Image.new("L", (len(pages) * (width + 2) + 2, height + 4), 170)
    for place, page in enumerate(pages):
        strip.paste(page, (2 + place * (width + 2), 2))
    strip.quantize(16).save("docs/book.png", optimize=True)


def draw_cover() -> None:
    """Show the cover that the manual's command makes."""
    with TemporaryDirectory() as folder:
        cover, blurb = Path(folder, "cover.pdf"), "Put the kettle on and pick up a pencil."
        texts: dict[str, Any] = {"name": "Teatime Criss Cross", "author": "Example Press", "blurb": blurb}
        make_book("english", Path(folder, "book.pdf"), 80, cover=cover, seed=1, **texts)
        (page,) = pypdfium2.PdfDocument(cover.read_bytes())
    page.render(2).to_pil().reduce(2).quantize(64).save("docs/cover.png", optimize=True)


def main() -> None:
    """Draw them all."""
    draw_book()
    draw_cover()
    countries = generate("countries", 13, symmetry="half-turn", level=4, seed=1, keyword="atlas", name="Countries")
    draw(countries, "problem", 3, paper="6x9")
    draw(countries, "answer", 3, paper="6x9", answer=True)
    draw(generate("animals_english", 11, symmetry="half-turn", seed=1), "grid", 4, part="grid", heavy_border=True)

    week = fit(WEATHER.split(), name="Week 3", keyword="hot", seed=1)
    draw(week, "worksheet", 6, name_line=True, tick_boxes=True, case="lower", blocks="white", hide_grade=True)

    rings = Image.new("RGBA", (600, 340))
    for left, colour in ((20, "#c9a227"), (260, "#c2185b")):
        ImageDraw.Draw(rings).ellipse((left, 10, left + 320, 330), outline=colour, width=30)
    heart = fit(GUESTS.split(), shape="heart", name="Clara and Martin", keyword="cheers", seed=1)
    with TemporaryDirectory() as folder:
        rings.save(picture := Path(folder, "rings.png"))
        draw(heart, "heart", 6, colour="#c2185b", picture=picture, footer="12 June 2027", hide_grade=True)


if __name__ == "__main__":
    main()
