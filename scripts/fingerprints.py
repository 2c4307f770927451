"""Print a fingerprint of seeded puzzles, sheets and a book, made with a spread of options.

Run it before and after a change that should alter no result, and compare the two outputs.
"""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import pyzzle
from pyzzle import Dictionary, FancyPuzzle, Mask, Puzzle, PyzzleError, fit, generate, make_book, solve_grid

PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
HEBREW = ["שלום", "מים", "לחם", "ספר", "בית ספר", "מלח", "חלום", "ילד (1)"]
SHEETS = [
    {},
    {"paper": "6x9", "blocks": "outline", "name_line": True},
    {"paper": "letter", "landscape": True, "blocks": "black", "language": "ja"},
    {"paper": "b5", "large_print": True, "answer": True},
]
COMMANDS = [
    "generate countries --size 11x9 --seed 1 --epochs 2 --keyword atlas --leftover --paper b5 -o a.pdf -o a.json",
    "generate english --shape text:ii --join --seed 2 --epochs 1 --max-length 6 --objective nwords -o a.json",
    "generate birds --fold-kana --seed 3 --epochs 1 --starts 2 --jobs 2 --dense --min-givens 3 --answer a.svg",
    "generate countries --pin chad,across,0,0 --include peru --leftover-word mali --seed 4 --epochs 1 -o a.json",
    "fit fukui --max-size 14x14 --allow-missing --whole-words --name Fukui --seed 5 --epochs 2 -o a.json",
    "render a.json --name Other --large-print --language ru -o a.pdf -o a.html",
    "solve a.json",
    "book countries --count 2 --size 9 --seed 1 --jobs 1 --paper a4 -o a.pdf",
    "generate countries --epochs 1 --time 1",
]


class Rebuild:
    """An optimizer of the user's own."""

    def run_epoch(self, draft: Puzzle, score: object, rng: object) -> Puzzle:
        """Run the three phases of a local search."""
        draft.collapse()
        draft.kick()
        draft.add_to_limit()
        return draft


def by_hand() -> Puzzle:
    """A puzzle that was searched, edited and pickled."""
    puzzle = FancyPuzzle(Mask.named("ring", 15), seed=3)
    puzzle.import_dict("pokemon")
    puzzle.first_solve().solve(5, "local_search", ["circulation", "nwords"], verbose=False)
    puzzle.pin(puzzle.words[0])
    puzzle.solve(3, Rebuild(), verbose=False).solve(1, objective_function=lambda board: board.nwords, verbose=False)
    return pickle.loads(pickle.dumps(puzzle)).solve(1, verbose=False).make_unique(min_givens=2, leftover=True)


PUZZLES: dict[str, Callable[[], Puzzle]] = {
    "default": lambda: generate("countries", seed=1, epoch=3),
    "japanese": lambda: generate("animals", 13, 11, seed=2, epoch=2, keyword="ネコ", leftover=True),
    "dense": lambda: generate("english", 9, dense=True, objective_function="nwords", seed=3, epoch=2, whole_words=True),
    "shape": lambda: generate("russian", shape="heart", seed=4, epoch=1, min_length=3, max_length=7, name="Сердце"),
    "pins": lambda: generate("english", 11, include=["quiz"], pin=[(1, 0, 0, "apple")], seed=5, epoch=2, starts=2),
    "easy": lambda: generate("r10000", 11, level="easy", seed=6, epoch=1),
    "medium": lambda: generate("countries", 11, level="medium", seed=7, epoch=1),
    "hard": lambda: generate("english", 9, level="hard", seed=8, epoch=1),
    "large": lambda: generate("r10000", 60, objective_function="nwords", seed=9, epoch=1, max_length=9),
    "fit": lambda: fit(PLANETS, keyword="Sun", seed=1),
    "fit tiny": lambda: fit(PLANETS[:5], leftover=True, seed=2),
    "fit filler": lambda: fit(["abc", "xyz", "cab", "zoo"], filler="english", seed=3),
    "fit level": lambda: fit(Dictionary("countries").word[::6], level="medium", seed=4, epoch=3),
    "fit missing": lambda: fit("prefectures", max_size=12, allow_missing=True, seed=5, epoch=3),
    "fit hebrew": lambda: fit(HEBREW, allow_missing=True, seed=6, epoch=1, name="חידה 12 abc"),
    "fit clues": lambda: fit({word: f"The planet {word[::-1]}" for word in PLANETS}, seed=7, epoch=1),
    "by hand": by_hand,
}


def show(label: str, *contents: object) -> None:
    """Print one line for `contents`."""
    print(f"{label:<60} {hashlib.sha256(repr(contents).encode()).hexdigest()[:16]}", flush=True)


def show_puzzle(label: str, puzzle: Puzzle) -> None:
    """Print a line for the puzzle's past, its solution and each of its files."""
    show(f"{label}: history and log", puzzle.history, puzzle.log.to_csv(), puzzle.unplaced)
    saves = [(".json", {}), (".pickle", {})]
    if puzzle.nwords < 200:
        show(f"{label}: solution", puzzle.grade(), [step.text for step in puzzle.explain()], str(solve_grid(puzzle)))
        saves += [(".html", {}), (".ipuz", {}), (".png", {}), (".svg", {}), *((".pdf", sheet) for sheet in SHEETS)]
    if label == "fit clues":
        saves += [(".pdf", {"clues": True}), (".ipuz", {"clues": True})]
    for suffix, options in saves:
        puzzle.save(path := Path(f"puzzle{suffix}"), **options)
        content = pickle.loads(path.read_bytes()).__getstate__() if suffix == ".pickle" else path.read_bytes()
        show(f"{label}: {suffix} {' '.join(options)}", content)


def main() -> None:
    """Make everything in the current folder."""
    for label, make in PUZZLES.items():
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                show_puzzle(label, make())
            except PyzzleError as error:
                print(f"{label}: {error}")
        show(f"{label}: notes", [str(warning.message) for warning in caught])
    with warnings.catch_warnings(action="ignore"):
        book = make_book(["countries", "birds"], "book.pdf", 5, width=11, seed=1, epoch=1, name="Book", verbose=False)
    show("book", book.path.read_bytes(), [(path.name, path.read_bytes()) for path in book.puzzles])
    source = {"PYTHONPATH": str(Path(pyzzle.__file__).parents[1])}
    for command in COMMANDS:
        run = subprocess.run(
            [sys.executable, "-m", "pyzzle", *command.split()], env=os.environ | source, capture_output=True
        )
        show(command[:60], run.returncode, run.stdout, [path.read_bytes() for path in sorted(Path().glob("a.*"))])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
