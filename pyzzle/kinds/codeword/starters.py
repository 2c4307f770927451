"""From a grid to a codeword with one solution: its codes, its starter letters, its level and its keyword."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.levels import describe_level, stars_for
from pyzzle.core.record import Keyword, KnownWords, PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.word import Cells, Position
from pyzzle.errors import warn
from pyzzle.kinds.codeword.codes import cells_with
from pyzzle.kinds.codeword.decoding import PosedCodeword
from pyzzle.kinds.codeword.proving import Letters, fewest_starters
from pyzzle.kinds.codeword.solving import LEAST_WORK, discoveries, stars_of, work_of
from pyzzle.text.messages import Message, quoted, some_of

_SETS_KEPT = 2  # The sets of starter letters of each size that the search for a level goes on from.
_SHORT_LIST = 2000


def finished(record: PuzzleRecord, requirements: Requirements, seed: int) -> PuzzleRecord:
    """The record with as few starter letters as one solution, the level and `min_givens` need."""
    board, keyword, posed = record.board, requirements.keyword, PosedCodeword(record)
    kept = frozenset(board.letters[at] for at in record.own_givens)
    prize = keyword.cells if keyword else ()
    if keyword and (lacking := sorted(letter for letter in set(prize) if letter in kept or letter not in posed.codes)):
        text = "The keyword {word} needs {letters} in the grid, and not among the letters that you gave."
        reason = Message("keyword_codes_lacking", text, word=quoted(keyword.spelling), letters=some_of(lacking))
        raise RequirementError(reason, "keyword", len(lacking))
    allowed = by_frequency(board, withheld=prize)
    if (starters := fewest_starters(posed, kept, allowed)) is None:
        text = "The grid has one solution only if a letter of the keyword is given. Choose another keyword."
        raise RequirementError(Message("keyword_letter_given", text), "keyword")
    most = min(len(allowed), len(posed.codes) - 1)  # With every letter given, there would be no puzzle.
    if (least := requirements.min_givens) > most:
        text = "`min_givens` is {asked}, but this grid has only {count} to give."
        raise RequirementError(Message("too_many_givens", text, asked=least, count=most), "min_givens", least - most)
    if level := requirements.level:
        rarest = fewest_starters(posed, kept, allowed[::-1]) if starters != kept else None
        starters = _for_level(posed, [starters, rarest or starters], allowed, level, range(least, most + 1))
    else:
        starters = _topped_up(starters, allowed, least, Random(seed))
    if not least and not posed.lexicon.is_general and len(posed.lexicon.own) < _SHORT_LIST:
        text = (
            "There is no general list in this language, so the proof and the stars count only your words. "
            "A solver knows many more, and may need more starter letters."
        )
        warn(Message("no_general_list", text))
    return replace(
        record,
        codes=tuple(posed.codes),
        known=KnownWords(posed.lexicon.lists, frozenset(w for w in record.known.own if not posed.lexicon.is_listed(w))),
        givens=cells_with(board, starters),
        own_givens=cells_with(board, kept),
        keyword=keyword and Keyword(keyword.spelling, keyword_cells(board, prize, ()) or ()),
        leftover=None,
    )


def by_frequency(board: Board, withheld: Collection[str]) -> list[str]:
    """The letters that may be given, the commonest first."""
    counts = Counter(letter for letter in board.letters.values() if letter not in withheld)
    return sorted(counts, key=lambda letter: (-counts[letter], letter))


def keyword_cells(board: Board, keyword: Cells, givens: Collection[Position]) -> tuple[Position, ...] | None:
    """A cell with each letter, or None if one is absent or given. A cell serves twice only if there is no other."""
    marked = []
    for place, letter in enumerate(keyword):
        if not (cells := sorted(cells_with(board, {letter}).difference(givens))):
            return None
        marked.append(cells[keyword[:place].count(letter) % len(cells)])
    return tuple(marked)


def _topped_up(starters: Letters, allowed: Sequence[str], least: int, rng: Random) -> Letters:
    """At least so many letters. The commoner ones help more, and drawing them keeps E from being given every time."""
    spare, wanted = [letter for letter in allowed if letter not in starters], max(least - len(starters), 0)
    return starters.union(rng.sample(spare[: max(wanted, len(spare) // 2)], wanted))


def _for_level(
    posed: PosedCodeword, proofs: Sequence[Letters], allowed: Sequence[str], level: str | int, sizes: range
) -> Letters:
    """One of the `proofs`, with letters added one at a time until the work is in the level's range."""
    wanted = stars_for(level)
    bounds = (LEAST_WORK[0] * 0.6, *LEAST_WORK, LEAST_WORK[-1] * 2)
    middle = math.sqrt(bounds[wanted[0] - 1] * bounds[wanted[-1]])
    tried, reached = list(dict.fromkeys(proofs)), set[int]()
    while tried:
        work = {letters: max(work_of(list(discoveries(posed, letters))), 1) for letters in tried}
        tried.sort(key=lambda letters: abs(math.log(work[letters] / middle)))
        enough = [letters for letters in tried if len(letters) >= sizes.start]
        if found := [letters for letters in enough if stars_of(work[letters]) in wanted]:
            return min(found, key=len)
        reached.update(stars_of(work[letters]) for letters in enough)
        # More letters seldom make a puzzle harder, so the search goes on from those that are hard enough.
        hard = [letters for letters in tried if stars_of(work[letters]) >= wanted[0]]
        if not enough:
            hard = (
                sorted(tried, key=lambda letters: -work[letters]) if len(tried[0]) < sizes.start - 1 else hard or tried
            )
        grown = (letters | {letter} for letters in hard[:_SETS_KEPT] for letter in allowed if letter not in letters)
        tried = [letters for letters in dict.fromkeys(grown) if len(letters) in range(sizes.stop)]
    nearest = min(reached or {1}, key=lambda stars: min(abs(stars - each) for each in wanted))
    text = "Found no starter letters that make this grid {level}: the nearest has {stars} {stars:star|stars}."
    reason = Message("no_starters_for_level", text, level=describe_level(level), stars=nearest)
    distance = min(abs(nearest - each) for each in wanted)
    raise RequirementError(reason, "level", distance, kind="too_easy" if nearest < wanted[0] else None)
