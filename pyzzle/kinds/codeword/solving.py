"""A simulated solver, and the grade that follows from its work. It is a model: nobody has been timed against it.

At each step the solver turns to the slot that the fewest familiar words fit, and among those to the one with the
smallest share of blanks. Each word that fits has to be called to mind, which is harder the more blanks it has.
The slot has to be found too, which is harder the emptier the grid is.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyzzle.core.levels import Level, level_of, star_rating
from pyzzle.kinds.codeword.decoding import Fits, Key, PosedCodeword
from pyzzle.markup.elements import paragraph, view
from pyzzle.solver.human.grading import Grade

_ALL_BLANK = 64  # Recalling a long word from its repeats alone is about this many times the work of reading it.
_EMPTY_GRID = 8  # Any step is this many times the work in an empty grid that it is in a full one.
_STEPS_THAT_COUNT = 3  # A codeword is as hard as its worst steps, since the rest follows from them.
LEAST_WORK = (22, 36, 72, 180)  # For two stars, and so on up to five.


class Discovery(NamedTuple):
    """One step: with `key` known and `fits` left, the solver settles `slot` from among the `candidates`."""

    slot: int
    key: Key
    fits: Fits
    candidates: int
    blank: float  # The share of the slot's cells that have no letter yet.
    work: float

    @property
    def level(self) -> Level:
        """How hard this step is."""
        return level_of(stars_of(self.work))


def discoveries(posed: PosedCodeword, starters: frozenset[str]) -> Iterator[Discovery]:
    """The steps until every code is known. A slot whose word is obscure is searched among all words."""
    recalled = [
        group.familiar if group.familiar >> bisect_left(group.words, p.word.cells) & 1 else group.every
        for group, p in zip(posed.groups, posed.placements, strict=True)
    ]
    key = dict(posed.key_of(starters))
    fits = posed.fits(key)
    lengths = [len(slot) for slot in posed.slots]
    while blanks := {slot: count for slot in fits if (count := sum(code not in key for code in posed.slots[slot]))}:
        slot = min(blanks, key=lambda slot: ((fits[slot] & recalled[slot]).bit_count(), blanks[slot] / lengths[slot]))
        candidates = fits[slot] & recalled[slot]
        # The length is a clue too, worth about one letter.
        recall = _ALL_BLANK ** (blanks[slot] / (lengths[slot] + 1))
        work = candidates.bit_count() * recall * _EMPTY_GRID ** (sum(blanks.values()) / sum(lengths))
        yield Discovery(slot, key, fits, candidates, blanks[slot] / lengths[slot], work)
        learnt = {code: posed.answer[code] for code in posed.slots[slot] if code not in key}
        key, fits = key | learnt, posed.narrowed({slot: fits[slot] for slot in blanks}, learnt)


def work_of(steps: Sequence[Discovery]) -> float:
    """The work of the hardest few steps."""
    return sum(sorted(step.work for step in steps)[-_STEPS_THAT_COUNT:])


def stars_of(work: float) -> int:
    """The stars that so much work earns."""
    return 1 + bisect(LEAST_WORK, work)


@dataclass(frozen=True)
class CodewordGrade(Grade):
    """How hard a codeword is. `work` is that of its three hardest steps, and `effort` that of them all.

    The steps are counted by how hard each is. At `stalls` of them several words fit, and `choice` is the most that do.
    `opening` is the share of blanks in the first slot that the solver settles.
    """

    starters: int = 0
    opening: float = 0.0

    def __str__(self) -> str:
        steps = self.easy_steps + self.medium_steps + self.hard_steps
        name = f"{self.level.capitalize()} {star_rating(self.stars)}"
        if not steps:
            return f"{name}: every letter is given."
        starters = {0: "no starter letter", 1: "1 starter letter"}.get(
            self.starters, f"{self.starters} starter letters"
        )
        times = "once" if self.stalls == 1 else f"{self.stalls} times"
        stalls = f"has to choose {times}, among up to {self.choice:.0f} words" if self.stalls else "never has to choose"
        return (
            f"{name}: from {starters} the solver opens with a word that is {self.opening:.0%} blank, finds the key "
            f"in {steps} {'word' if steps == 1 else 'words'} and {stalls} (work {self.work:.0f})."
        )

    def _repr_html_(self) -> str:
        name, _, reason = str(self).partition(": ")
        return view(paragraph(reason, name))


def graded(posed: PosedCodeword, starters: frozenset[str]) -> CodewordGrade:
    """The grade of a codeword that has one solution."""
    steps = list(discoveries(posed, starters))
    work, levels = work_of(steps), [step.level for step in steps]
    counts = [step.candidates.bit_count() for step in steps]
    return CodewordGrade(
        level=level_of(stars_of(work)),
        effort=round(sum(step.work for step in steps)),
        easy_steps=levels.count("easy"),
        medium_steps=levels.count("medium"),
        hard_steps=levels.count("hard"),
        stars=stars_of(work),
        stalls=sum(count > 1 for count in counts),
        work=work,
        choice=max(counts, default=0),
        starters=len(starters),
        opening=steps[0].blank if steps else 0,
    )
