"""The matchstick quiz's commands."""

import json
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from pyzzle.cli.console import note
from pyzzle.cli.outputs import keep_as_json
from pyzzle.errors import PyzzleError
from pyzzle.files import check_writable
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions
from pyzzle.text.catalogue import LANGUAGES, catalogue_for

if TYPE_CHECKING:
    from pyzzle.games.matchstick import Puzzle

app = Typer(help="Solve, make and play matchstick equations.", no_args_is_help=True, rich_markup_mode=None)

_HOW_TO_PLAY = "Type the true equation, or: hint, answer, skip, quit."

Moves = Annotated[int, Option(metavar="1|2", help="How many sticks to move.")]
Seven = Annotated[int, Option(metavar="4|3", help="How many sticks a 7 has.")]
Count = Annotated[int, Option(metavar="N", help="How many puzzles.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same puzzles.")]
Digits = Annotated[int, Option(metavar="1|2|3", help="The digits in each number left of the =.")]
Single = Annotated[bool, Option("--single", help="Only puzzles with one answer.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Outputs = Annotated[
    list[str] | None,
    Option("--output", "-o", metavar="FILE", help="Write .json, a .pdf worksheet, .png or .svg. Repeatable."),
]
Paper = Annotated[str, Option(metavar="SIZE", help="The worksheet's paper: a name such as a4 or letter, or 148x210mm.")]
Language = Annotated[str, Option(metavar="|".join(LANGUAGES), help="The worksheet's language.")]


@app.command()
def solve(
    equation: Annotated[str, Argument(metavar="EQUATION", help="Such as 6+4=4.")],
    moves: Moves = 1,
    seven: Seven = 4,
    show: Annotated[bool, Option("--show", help="Draw each answer, with the moved sticks marked.")] = False,
    as_json: Json = False,
    output: Outputs = None,
    paper: Paper = "a4",
    language: Language = "en",
) -> None:
    """Print every true equation that moving sticks can make."""
    from pyzzle.games.matchstick import Puzzle

    if show and as_json:
        raise PyzzleError("Give --show or --json, not both.")
    paths = _checked_paths(output or [], paper, language)
    puzzle = Puzzle(equation, moves, seven=seven)
    _save([puzzle], paths, paper, language)
    if as_json:
        print(json.dumps({"answers": puzzle.answers}))
    elif not puzzle.answers:
        note(f"Moving exactly {_sticks(moves)} makes no true equation from {puzzle.equation}.")
        other = 3 if seven == 4 else 4
        if Puzzle(equation, moves, seven=other).answers:
            note(f"Here a 7 has {seven} sticks. With --seven {other} there is an answer.")
    elif show:
        _show_answers(puzzle)
    else:
        print("\n".join(puzzle.answers))


@app.command()
def generate(
    count: Count = 10,
    seed: Seed = None,
    moves: Moves = 1,
    digits: Digits = 1,
    single: Single = False,
    seven: Seven = 4,
    as_json: Json = False,
    output: Outputs = None,
    paper: Paper = "a4",
    language: Language = "en",
) -> None:
    """Make puzzles, and print them one a line."""
    from pyzzle.games import matchstick
    from pyzzle.games.matchstick import _files

    paths = _checked_paths(output or [], paper, language, numbered=count > 1)
    puzzles = matchstick.generate(count, seed=seed, moves=moves, digits=digits, single=single, seven=seven)
    try:
        _save(puzzles, paths, paper, language)
    except PyzzleError as error:
        kept = keep_as_json(lambda path: matchstick.save(puzzles, path))
        raise PyzzleError(f"{error}\n{kept}") from None
    print(_files.as_json(puzzles).rstrip() if as_json else "\n".join(puzzle.equation for puzzle in puzzles))


@app.command()
def play(
    file: Annotated[str | None, Argument(metavar="FILE", help="Saved puzzles. [default: new ones]")] = None,
    count: Count = 10,
    seed: Seed = None,
    moves: Moves = 1,
    digits: Digits = 1,
    single: Single = False,
    seven: Seven = 4,
) -> None:
    """Play a quiz in the terminal."""
    from pyzzle.games import matchstick
    from pyzzle.games.matchstick.text import as_text, digits_as_text

    if file is None:
        puzzles = matchstick.generate(count, seed=seed, moves=moves, digits=digits, single=single, seven=seven)
    elif (count, seed, moves, digits, single, seven) != (10, None, 1, 1, False, 4):
        raise PyzzleError("A file's puzzles are played as they were saved. Leave out the file or the options.")
    else:
        puzzles = matchstick.load(file)
    print(_HOW_TO_PLAY)
    results, shown_seven = [], None
    try:
        for number, puzzle in enumerate(puzzles, 1):
            if puzzle.seven != shown_seven:
                print(f"\nThe digits have these shapes:\n\n{digits_as_text(puzzle.seven)}")
                shown_seven = puzzle.seven
            print(f"\nPuzzle {number} of {len(puzzles)}: {puzzle.equation}. Move {_sticks(puzzle.moves)}.")
            print(f"\n{as_text(puzzle)}\n")
            results.append(_ask(puzzle))
    except (EOFError, KeyboardInterrupt):
        print()
    print(f"You solved {sum(results)} of {len(results)}.")


def _ask(puzzle: "Puzzle") -> bool:
    """Whether the player solves `puzzle`. Quitting raises `EOFError`."""
    if not puzzle.answers:
        print("This one has no answer.")
        return False
    while True:
        try:
            typed = input("> ").strip()
            word = unicodedata.normalize("NFKC", typed).lower()
            if word in ("q", "quit"):
                raise EOFError
            if word in ("s", "skip"):
                return False
            if word in ("a", "answer"):
                _show_answers(puzzle)
                return False
            if word in ("h", "hint"):
                index = int(puzzle.moves_to(puzzle.answers[0])[0].source[:-1])
                print(f"{puzzle.equation}\n{' ' * index}^ Take a stick from here.")
            elif not word or word.isalpha():
                print(_HOW_TO_PLAY)
            else:
                verdict = puzzle.check(typed)
                print(verdict.message)
                if verdict:
                    return True
        except (PyzzleError, UnicodeDecodeError) as error:
            print(error)


def _show_answers(puzzle: "Puzzle") -> None:
    from pyzzle.games.matchstick.text import as_text

    for answer in puzzle.answers:
        print(f"{answer}\n\n{as_text(puzzle, answer)}\n")
    print("# is a moved stick, and dots show where it was.")


def _sticks(count: int) -> str:
    return "one stick" if count == 1 else "two sticks"


def _checked_paths(names: list[str], paper: str, language: str, *, numbered: bool = False) -> list[Path]:
    paths = [Path(name) for name in names]
    for path in paths:
        if path.suffix.lower() not in (".json", ".pdf", ".png", ".svg"):
            raise PyzzleError(f"Cannot save {str(path)!r}: give it a name that ends in .json, .pdf, .png or .svg.")
        is_picture = path.suffix.lower() in (".png", ".svg")
        check_writable(path.with_stem(f"{path.stem}-1") if is_picture and numbered else path)
        if path.suffix.lower() == ".pdf":
            from pyzzle.render.text.sheet_fonts import require_wording

            resolved(SheetOptions, {"paper": paper})
            catalogue_for(language)
            require_wording(language)
    return paths


def _save(puzzles: list["Puzzle"], paths: list[Path], paper: str, language: str) -> None:
    from pyzzle.games import matchstick

    for path in paths:
        if path.suffix.lower() == ".json":
            matchstick.save(puzzles, path)
        elif path.suffix.lower() == ".pdf":
            matchstick.save_worksheet(puzzles, path, paper=paper, language=language)
        else:
            for number, puzzle in enumerate(puzzles, 1):
                stem = path.stem if len(puzzles) == 1 else f"{path.stem}-{number}"
                matchstick.save_picture(puzzle, path.with_stem(stem))
                for index, answer in enumerate(puzzle.answers, 1):
                    matchstick.save_picture(puzzle, path.with_stem(f"{stem}.answer{index}"), answer=answer)
