"""Redraw the pictures of sheets in the README and the manual. Run it from the repository's root."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw

from pyzzle import Puzzle, fit, generate

GUESTS = "Olivia Noah Liam Sophie Lucas Amelia Henry Grace Oscar Chloe Daniel Ruby Ethan Alice Thomas Nora"
WEATHER = "rain cloud storm thunder snow wind frost sunshine rainbow breeze"


def draw(puzzle: Puzzle, name: str, shrink: int, **options: Any) -> None:
    """Save a sheet, and make it small."""
    path = Path("docs", f"{name}.png")
    puzzle.save(path, **options)
    with Image.open(path) as page:
        small = page.reduce(shrink)
    (small if small.mode == "L" else small.quantize(128, Image.Quantize.MAXCOVERAGE)).save(path, optimize=True)


def main() -> None:
    """Draw them all."""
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
