"""One puzzle of a book, as a piece of work that gives the same result on any machine."""

import hashlib
import json
import pickle
import zlib
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from pyzzle.core.mask import BoolGrid
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.score import Score
from pyzzle.errors import FitError, PyzzleError, collected_notes
from pyzzle.making.generate import generate_grid
from pyzzle.making.requirements import RequirementError
from pyzzle.options.declaration import options_of, resolved
from pyzzle.options.groups import GenerateOptions, RecipeOptions
from pyzzle.solver.human.grading import grade
from pyzzle.words.dictionary import Dictionary

# A hard puzzle takes several times as long to find, and to solve.
_MIX = ("easy", "medium", "hard", "easy", "medium")
_FALLBACKS = {"easy": (None,), "medium": (None,), "hard": ("medium", None)}
# Every key is salted with this. It must not change, or stopped books would not find their stored puzzles.
_KEY_SALT = "0.1.0"
_SET_BY_THE_BOOK = ("name", "seed", "epoch", "level")


def digest(*values: object) -> str:
    """A fingerprint of plain values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=_plain).encode()).hexdigest()


def _plain(value: Any) -> object:
    if isinstance(value, Score):
        cells = None if value.cell is None else np.asarray(value.cell).tolist()
        return [value.word, value.weight, dict(value.letter), dict(value.crossing), cells]
    return float(value) if isinstance(value, Real) else getattr(value, "__qualname__", None) or repr(value)


@dataclass(frozen=True)
class PackedList:
    """A word list, packed once for all the jobs that use it."""

    name: str
    fingerprint: str
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, dictionary: Dictionary) -> "PackedList":
        """Pack `dictionary`."""
        fingerprint = digest(list(dictionary.vocabulary.words.values()))
        return cls(dictionary.name, fingerprint, zlib.compress(pickle.dumps(dictionary), 1))


@dataclass(frozen=True)
class Job:
    """A puzzle to make, at the first of `levels` that the list can reach. `key` covers all that decides it."""

    words: PackedList
    serial: int
    options: GenerateOptions
    levels: tuple[str | int | None, ...]
    key: str


@dataclass(frozen=True)
class Recipe:
    """What the puzzles of a book share. The seed in `options` is the book's."""

    mask: BoolGrid
    options: RecipeOptions

    def job(self, words: PackedList, position: int, serial: int) -> Job:
        """Try number `serial` with the list at `position`. Each list starts at another place in the mix of levels."""
        book_seed, epoch, level = self.options["seed"], self.options["epoch"], self.options["level"]
        wanted = _MIX[(position + serial - 1) % len(_MIX)]
        levels = (level,) if level else (wanted, *_FALLBACKS[wanted])
        seed = int(digest(book_seed, words.fingerprint, serial)[:8], 16)
        # An option that is left at its default stays out of the key, so that adding options keeps old keys valid.
        others = [
            (name, value)
            for name, value in sorted(self.options.items())
            if name not in _SET_BY_THE_BOOK and (value or None) != (options_of(RecipeOptions)[name].default or None)
        ]
        key = digest(_KEY_SALT, words.fingerprint, self.mask.tolist(), epoch, levels, book_seed, serial, *others)
        options = resolved(GenerateOptions, {**self.options, "shape": self.mask, "name": words.name, "seed": seed})
        return Job(words, serial, options, levels, key)


@dataclass(frozen=True)
class Made:
    """A finished puzzle, its grade, and the warnings that making it gave."""

    record: PuzzleRecord
    stars: int
    effort: int
    notes: list[str]


@dataclass(frozen=True)
class Miss:
    """Why a job gave no puzzle. If `final`, no other job with that list would."""

    reason: str
    final: bool


def run(job: Job) -> tuple[str, Made | Miss]:
    """The job's key, and its outcome."""
    with collected_notes() as notes:
        return job.key, _outcome(job, notes)


def _outcome(job: Job, notes: list[str]) -> Made | Miss:
    words = _unpacked(job.words.content)
    for level in job.levels:
        try:
            outcome = generate_grid(words, None, None, job.options | {"level": level})
        except RequirementError as error:
            reason = str(error)
            continue
        except FitError as error:
            return Miss(str(error), final=error.impossible)
        except PyzzleError as error:
            return Miss(str(error), final=True)
        if outcome.interrupted:  # The grid is neither unique nor what this job stands for.
            raise KeyboardInterrupt
        record = outcome.state.record
        if record.board.nwords < 2:
            return Miss("No two of its words cross in this grid.", final=False)
        if level != job.levels[0]:
            notes.append(f"Some tries at a {job.levels[0]} puzzle failed, so other grades take their place.")
        graded = grade(record.board, record.givens, record.spare)
        return Made(record, graded.stars, graded.effort, list(dict.fromkeys(notes)))
    return Miss(reason, final=False)


@lru_cache(maxsize=4)
def _unpacked(content: bytes) -> Dictionary:
    dictionary: Dictionary = pickle.loads(zlib.decompress(content))
    return dictionary
