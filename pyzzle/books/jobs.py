"""One puzzle of a book, as a piece of work that gives the same result on any machine."""

import hashlib
import json
import pickle
import threading
import warnings
import zlib
from dataclasses import dataclass, field
from functools import lru_cache

from pyzzle import __version__
from pyzzle.core.mask import BoolGrid
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, PyzzleWarning
from pyzzle.making.finishing import RequirementError
from pyzzle.making.generate import generate
from pyzzle.words.dictionary import Dictionary, words_in

# A hard puzzle takes several times as long to find, and to solve.
_MIX = ("easy", "medium", "hard", "easy", "medium")
_FALLBACKS = {"easy": (None,), "medium": (None,), "hard": ("medium", None)}
# Warning filters belong to the process, and a Dask worker may run several threads.
_WARNINGS_LOCK = threading.Lock()


def digest(*values: object) -> str:
    """A fingerprint of plain values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=float).encode()).hexdigest()


@dataclass(frozen=True)
class PackedList:
    """A word list, packed once for all the jobs that use it."""

    name: str
    fingerprint: str
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, dictionary: Dictionary) -> "PackedList":
        """Pack `dictionary`."""
        fingerprint = digest(list(words_in(dictionary).values()))
        return cls(dictionary.name, fingerprint, zlib.compress(pickle.dumps(dictionary), 1))


@dataclass(frozen=True)
class Job:
    """A puzzle to make, at the first of `levels` that the list can reach. `key` covers all that decides it."""

    words: PackedList
    serial: int
    mask: BoolGrid
    epoch: int
    levels: tuple[str | None, ...]
    seed: int
    key: str


@dataclass(frozen=True)
class Recipe:
    """What the puzzles of a book share."""

    mask: BoolGrid
    epoch: int
    level: str | None
    seed: int

    def job(self, words: PackedList, position: int, serial: int) -> Job:
        """Try number `serial` with the list at `position`. Each list starts at another place in the mix of levels."""
        wanted = _MIX[(position + serial - 1) % len(_MIX)]
        levels = (self.level,) if self.level else (wanted, *_FALLBACKS[wanted])
        seed = int(digest(self.seed, words.fingerprint, serial)[:8], 16)
        key = digest(__version__, words.fingerprint, self.mask.tolist(), self.epoch, levels, self.seed, serial)
        return Job(words, serial, self.mask, self.epoch, levels, seed, key)


@dataclass(frozen=True)
class Made:
    """A finished puzzle, its grade, and the warnings that making it gave."""

    record: PuzzleRecord
    level: str
    effort: int
    notes: list[str]


@dataclass(frozen=True)
class Miss:
    """Why a job gave no puzzle. If `final`, no other job with that list would."""

    reason: str
    final: bool


def run(job: Job) -> tuple[str, Made | Miss]:
    """The job's key, and its outcome."""
    with _WARNINGS_LOCK, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PyzzleWarning)
        return job.key, _outcome(job, caught)


def _outcome(job: Job, caught: list[warnings.WarningMessage]) -> Made | Miss:
    words = _unpacked(job.words.content)
    for level in job.levels:
        try:
            puzzle = generate(words, shape=job.mask, level=level, name=words.name, seed=job.seed, epoch=job.epoch)
        except RequirementError as error:
            reason = str(error)
            continue
        except PyzzleError as error:
            return Miss(str(error), final=True)
        if puzzle._interrupted:  # The grid is neither unique nor what this job stands for.
            raise KeyboardInterrupt
        if puzzle.nwords < 2:
            return Miss("No two of its words cross in this grid.", final=False)
        notes = [str(warning.message) for warning in caught if warning.category is PyzzleWarning]
        if level != job.levels[0]:
            notes.append(f"Some tries at a {job.levels[0]} puzzle failed, so other grades take their place.")
        grade = puzzle.grade()
        return Made(puzzle._state.record, grade.level, grade.effort, list(dict.fromkeys(notes)))
    return Miss(reason, final=False)


@lru_cache(maxsize=4)
def _unpacked(content: bytes) -> Dictionary:
    return pickle.loads(zlib.decompress(content))
