"""How hard a puzzle is: the work of its whole solve, the five stars that follow from it, and the three levels.

A solver writes in the words that are *sure*: alone in their slot, or with only one slot left. Where there is none, the
solver *stalls*, and looks ahead a round at a time. *Work* is the number of slots examined for each word written.
The search compiles the functions of numbers here, so that it and the grader agree.
"""

import math
from typing import Literal, NamedTuple

from pyzzle.text.messages import Message, term

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
MOST_STARS = 5
DEEPEST_LOOK = 4  # A deeper look, or a case, counts as this many rounds.
FAIR_ROUNDS = 2  # A stall that needs no more has a short argument.
_WORK_FOR_TWO_STARS, _WORK_RATIO = 2.8, 1.45  # For 25 words. Each further star takes this many times the work.
_MARGIN = 0.06  # A search keeps this far inside the stars' range of work, on a logarithmic scale.
_WIDE_MARGIN = 0.15  # Three and four stars share a level, and would feel alike if they met at their boundary.
_STARS: dict[str, range] = {"easy": range(1, 3), "medium": range(3, 5), "hard": range(5, 6)}


def stars_for(level: str | int) -> range:
    """The stars that a level's name, or a number of stars, stands for."""
    return _STARS[level] if isinstance(level, str) else range(level, level + 1)


def level_of(stars: int) -> Level:
    """The level that so many stars belong to."""
    return next(level for level in LEVELS if stars in _STARS[level])


def step_work(open_slots: int, rounds: int, sure: int) -> float:
    """The slots examined in one step: all of them for each round of looking, and a share for each word written.

    A step writes all the `sure` words, but a stall only one of them.
    """
    return rounds * open_slots + (1 if rounds else sure) * (open_slots + 1) / (sure + 1)


def least_work(stars: int, words: int) -> float:
    """The work that earns so many stars. More words mean more slots to examine, even where none is hard to place."""
    size: float = (min(max(words, 14), 90) / 25) ** 0.7
    return _WORK_FOR_TWO_STARS * _WORK_RATIO ** (stars - 2) * size


def most_stars(words: int, stalls: int) -> int:
    """The stars that a puzzle can have, whatever its work: a tiny one is easy, and a hard one stalls often."""
    return min(max(words // 3, 2), 3 + (stalls > 0) + (stalls > 2))


class Aim(NamedTuple):
    """What a search is steered toward: from `least` to `most` stars.

    With `hardest`, more work is better still. With `starter`, the word nearest the centre will be given.
    """

    least: int
    most: int
    hardest: bool = False
    starter: bool = False


def fair_rounds(most: int) -> int:
    """The deepest look that a search allows in a puzzle of at most so many stars. An easy one never stalls."""
    return 0 if most <= 2 else FAIR_ROUNDS


def shortfall(least: int, most: int, words: int, work: float, stalls: int, unfair: int, free_starts: int) -> float:
    """0 for a fair solve that is well within `least` to `most` stars, and more the further it is from that.

    `unfair` counts the stalls that need a deeper look than `fair_rounds`, or that looking does not end.
    """
    gap = 0.5 * math.log(1 + unfair) + 0.1 * unfair
    if least > 1:
        gap += max(math.log(least_work(least, words) / work) + (_WIDE_MARGIN if least == 4 else _MARGIN), 0)
    if most < MOST_STARS:
        gap += max(math.log(work / least_work(most + 1, words)) + (_WIDE_MARGIN if most == 3 else _MARGIN), 0)
    if least > 2:
        gap += 0.1 * (max(3 * least - words, 0) + max((1, 3, 4)[least - 3] - stalls, 0))
    return gap + (0.1 * max(free_starts - 1, 0) if least == MOST_STARS else 0)


def hardness(work: float, stalls: int) -> float:
    """What the search for the hardest puzzle raises. Many short stalls count for more than a few deep ones."""
    return math.log(work) + 0.6 * math.log(1 + stalls)


LETTERS_AGAINST_HARDNESS = 5.0  # One letter in a hundred is worth this many hundredths of hardness.


def describe_level(level: str | int) -> str:
    """A level as an adjective, such as "hard" or "4-star"."""
    return term(level) if isinstance(level, str) else Message("star_level", "{stars}-star", stars=level)


def star_rating(stars: int) -> str:
    """So many stars as they are printed, such as "★★★★☆"."""
    return ("★" * stars).ljust(MOST_STARS, "☆")
