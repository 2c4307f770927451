"""The names for how hard a puzzle is: three levels, which five stars refine."""

from typing import Literal

from pyzzle.text.messages import Message, term

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
MOST_STARS = 5
FEW_PLACES = 2  # A step that offers no more places to go on than this takes a second star.
_STARS: dict[str, range] = {"easy": range(1, 3), "medium": range(3, 5), "hard": range(5, 6)}


def stars_for(level: str | int) -> range:
    """The stars that a level's name, or a number of stars, stands for."""
    return _STARS[level] if isinstance(level, str) else range(level, level + 1)


def level_of(stars: int) -> Level:
    """The level that so many stars belong to."""
    return next(level for level in LEVELS if stars in _STARS[level])


def is_near_the_end(words_left: int, words: int) -> bool:
    """Whether so few words are left that any solve must be running out of places to go on."""
    return words_left <= 4 or 4 * words_left <= words


def describe_level(level: str | int) -> str:
    """A level as an adjective, such as "hard" or "4-star"."""
    return term(level) if isinstance(level, str) else Message("star_level", "{stars}-star", stars=level)


def star_rating(stars: int) -> str:
    """So many stars as they are printed, such as "★★★★☆"."""
    return ("★" * stars).ljust(MOST_STARS, "☆")
