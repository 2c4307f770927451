"""The routes of the Wordle, rack and matchstick tabs. They keep no state: the page sends what it has."""

from dataclasses import asdict
from functools import cache
from itertools import groupby
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from pyzzle.errors import PyzzleError
from pyzzle.games import matchstick, rack
from pyzzle.games.matchstick._sticks import DIGITS, HEIGHT, positions_of, sticks_of, width_of
from pyzzle.games.wordle import ConflictError, Wordle
from pyzzle.words.dictionary import Dictionary

router = APIRouter(prefix="/api")

Short = Annotated[str, Field(max_length=40)]
Letters = Annotated[str, Field(max_length=rack.MAX_LETTERS)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Game(_Request):
    rows: list[tuple[Short, Short]] = Field([], max_length=6)
    words: Literal["english", "pokemon"] = "english"
    hard: bool = False


class _Rack(_Request):
    letters: Letters
    required: Letters = ""
    pattern: Letters = ""
    min_length: int = Field(3, ge=1, le=rack.MAX_LETTERS)
    anagram: bool = False
    fold_yo: bool = False
    fold_kana: bool = False


class _Shapes(_Request):
    seven: Literal[3, 4] = 4


class _Deal(_Shapes):
    moves: int = 1
    digits: int = 1
    previous: Short = ""


class _Attempt(_Shapes):
    equation: Short
    moves: int
    sticks: list[Short] = Field(max_length=140)


@cache
def _wordle(words: str, hard: bool) -> Wordle:
    return Wordle(hard=hard) if words == "english" else Wordle(Dictionary.dataset.pokemon, hard=hard, length=5)


@router.post("/wordle")
def advise(game: _Game) -> dict[str, Any]:
    """The candidates and the best guesses, or the numbers of the rows that no word fits."""
    try:
        advice = _wordle(game.words, game.hard).suggest(game.rows, top=6)
    except ConflictError as error:
        return {"conflict": error.rows}
    return advice.to_dict()


@router.post("/rack")
def find_words(asked: _Rack) -> dict[str, Any]:
    """The words of each length, longest first."""
    try:
        found = rack.find(**asked.model_dump())
    except PyzzleError as error:
        # The library's advice to name a list cannot be followed on this page.
        if error.kind == "no_list_for_script":
            raise PyzzleError("Use English letters, Russian letters or Japanese kana, and do not mix them.") from None
        raise
    groups = [{"length": length, "words": list(words)} for length, words in groupby(found, len)]
    return {"count": len(found), "groups": groups}


@router.post("/matchsticks/next")
def deal(asked: _Deal) -> dict[str, Any]:
    """A puzzle other than the previous one, with all that the page needs to draw it and its answers."""
    puzzles = matchstick.generate(2, moves=asked.moves, digits=asked.digits, seven=asked.seven)
    return _described(next(puzzle for puzzle in puzzles if puzzle.equation != asked.previous))


def _described(puzzle: matchstick.Puzzle) -> dict[str, Any]:
    return {
        "equation": puzzle.equation,
        "moves": puzzle.moves,
        "seven": puzzle.seven,
        "size": puzzle.size,
        "positions": [position._asdict() for position in puzzle.positions],
        "sticks": sorted(puzzle.sticks),
        "answers": [{"equation": answer, "moves": puzzle.moves_to(answer)} for answer in puzzle.answers],
    }


@router.post("/matchsticks/digits")
def digit_shapes(asked: _Shapes) -> dict[str, Any]:
    """The matches of the ten digits, in a row."""
    laid = sticks_of(DIGITS, asked.seven)
    positions = [position._asdict() for position in positions_of(DIGITS) if position.id in laid]
    return {"size": (width_of(DIGITS), HEIGHT), "positions": positions}


@router.post("/matchsticks/check")
def judge(attempt: _Attempt) -> dict[str, Any]:
    """The verdict on an arrangement of sticks."""
    return asdict(matchstick.Puzzle(attempt.equation, attempt.moves, seven=attempt.seven).check(attempt.sticks))
