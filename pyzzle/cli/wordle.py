"""The Wordle helper's commands."""

import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from pyzzle.cli.console import note
from pyzzle.cli.flags import SectionedCommand, with_flags
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import ReadingOptions
from pyzzle.text.messages import printable, some_of

if TYPE_CHECKING:
    from pyzzle.games.wordle import Advice, Wordle

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Get help with a game of Wordle.")

Answers = Annotated[str | None, Option(metavar="LIST", help="The possible answers. [default: five-letter English]")]
Guesses = Annotated[str | None, Option(metavar="LIST", help="Other words that may be guessed.")]
Hard = Annotated[bool, Option("--hard", help="Greens stay in place, and revealed letters are used again.")]
Length = Annotated[int | None, Option(metavar="N", help="Take the words of N letters from the lists.")]
Top = Annotated[int, Option(metavar="N", help="Show up to N suggestions.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

_HOW_TO_PLAY = """Type your guess and its colours, such as: speed BBYBY
G is green, Y yellow and B grey (or 2, 1 and 0). Colours alone stand for the first suggestion.
Other commands: all (list every word that fits), undo, restart, quit."""


@app.command(cls=SectionedCommand)
@with_flags
def play(
    answers: Answers = None,
    guesses: Guesses = None,
    hard: Hard = False,
    length: Length = None,
    top: Top = 5,
    *,
    reading: ReadingOptions,
) -> None:
    """Get advice turn by turn."""
    helper = _helper(answers, guesses, hard, length, reading)
    rows: list[tuple[str, str]] = []
    history = [helper.suggest(top=top)]
    print(_HOW_TO_PLAY, end="\n\n")
    _show(history[-1])
    while not history[-1].solved and (line := _ask(f"\nGuess {len(rows) + 1}> ")) != "quit":
        try:
            if line == "all":
                _show(history[-1], every_word=True)
                continue
            if line in ("undo", "restart"):
                if not rows:
                    raise PyzzleError("No guess has been made yet.")
                kept = len(rows) - 1 if line == "undo" else 0
                del rows[kept:], history[kept + 1 :]
            else:
                row = _row_of(line, history[-1])
                helper.check_guess(row[0], rows)
                history.append(helper.suggest([*rows, row], top=top))
                rows.append(row)
        except PyzzleError as error:
            note(f"{error} Try again{', or undo' if rows else ''}.")
        else:
            _show(history[-1])


@app.command(cls=SectionedCommand)
@with_flags
def suggest(
    rows: Annotated[list[str] | None, Argument(metavar="GUESS:COLOURS", help="Such as speed:BBYBY.")] = None,
    absent: Annotated[str, Option(metavar="LETTERS", help="Letters that are not in the answer.")] = "",
    green: Annotated[str, Option(metavar="PATTERN", help="Letters in their places, such as .n...")] = "",
    yellow: Annotated[
        list[str] | None, Option(metavar="PATTERN", help="Letters that belong elsewhere, such as d.... Repeatable.")
    ] = None,
    answers: Answers = None,
    guesses: Guesses = None,
    hard: Hard = False,
    length: Length = None,
    top: Top = 10,
    every_word: Annotated[bool, Option("--all", help="List every word that fits.")] = False,
    as_json: Json = False,
    *,
    reading: ReadingOptions,
) -> None:
    """Show the words that fit, and the best next guesses.

    G is green, Y yellow and B grey (or 2, 1 and 0).
    """
    helper = _helper(answers, guesses, hard, length, reading)
    advice = helper.suggest(rows or (), absent=absent, green=green, yellow=yellow or (), top=top)
    if as_json:
        print(json.dumps(advice.to_dict()))
    else:
        _show(advice, every_word=every_word)


@app.command(cls=SectionedCommand)
@with_flags
def evaluate(
    opener: Annotated[str | None, Option(metavar="WORD", help="The first guess. [default: as suggested]")] = None,
    answers: Answers = None,
    guesses: Guesses = None,
    hard: Hard = False,
    length: Length = None,
    as_json: Json = False,
    *,
    reading: ReadingOptions,
) -> None:
    """Play every answer, always taking the first suggestion."""
    games = _helper(answers, guesses, hard, length, reading).evaluate(opener)
    if as_json:
        print(json.dumps({"games": games}))
        return
    total = sum(map(len, games.values()))
    print(f"Games: {len(games):,}; guesses: {total:,}; mean: {total / len(games):.4f}\nGuesses   Games")
    for turns, count in sorted(Counter(map(len, games.values())).items()):
        print(f"{turns:>7}  {count:>6,}")


def _helper(
    answers: str | None,
    guesses: str | None,
    hard: bool,
    length: int | None,
    reading: ReadingOptions,
) -> "Wordle":
    from pyzzle.games.wordle import Wordle
    from pyzzle.words.dictionary import Dictionary

    def read(source: str | None) -> Dictionary | None:
        if source is None:
            return None
        return Dictionary(source, **reading)

    if reading and answers is None and guesses is None:
        note("Note: Flags such as --min-weight apply only to a list that --answers or --guesses names.")
    return Wordle(read(answers), read(guesses), hard=hard, length=length)


def _ask(prompt: str) -> str:
    from pyzzle.text.spelling import tidy

    try:
        return tidy([input(prompt)])[0].lower()
    except EOFError:
        print()
        return "quit"
    except UnicodeDecodeError:
        raise PyzzleError(f"The input is not {sys.stdin.encoding} text.") from None


def _row_of(line: str, advice: "Advice") -> tuple[str, str]:
    # A word may have a colon or a space of its own, as タイプ:ヌル has.
    parts = line.replace(":", " ").rsplit(maxsplit=1)
    if len(parts) == 2:
        return parts[0], parts[1]
    if len(parts) == 1 and set(parts[0]) <= set("gyb210") and advice.suggestions:
        return advice.suggestions[0].word, parts[0]
    raise PyzzleError("Type a guess and its colours (speed BBYBY), or all, undo, restart or quit.")


def _show(advice: "Advice", *, every_word: bool = False) -> None:
    from wcwidth import wcswidth

    if advice.solved:
        print(f"Solved: {printable(advice.candidates[0])}")
        return
    for label, words in ("Likely", advice.candidates[: advice.likely]), ("Rarer", advice.candidates[advice.likely :]):
        if words:
            print(f"{label} words ({len(words):,}): {printable(some_of(words, len(words) if every_word else 6))}")
    shown = [printable(suggestion.word) for suggestion in advice.suggestions]
    width = max(map(wcswidth, ["Try", *shown]))
    if shown:
        counted = " (of the likely words)" if 0 < advice.likely < len(advice.candidates) else ""
        print(f"  {'Try':<{width}}  Expected left{counted}")
    for word, (_, left, is_candidate) in zip(shown, advice.suggestions, strict=True):
        padding = " " * (width - wcswidth(word))
        print(f"  {word}{padding}  {left:>13.2f}{'  may be the answer' if is_candidate else ''}")
