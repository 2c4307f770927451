"""One puzzle of a book, as a piece of work that gives the same result on any machine."""

import hashlib
import json
import pickle
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from pyzzle.books.keywords import drawn_keyword
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.levels import describe_level
from pyzzle.core.mask import BoolGrid
from pyzzle.core.objectives import resolve
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.score import Score
from pyzzle.errors import FitError, PyzzleError, PyzzleWarning, check_whole, collected_notes
from pyzzle.formats.score_file import read_score
from pyzzle.making.fit import fit_words
from pyzzle.making.generate import generate_grid
from pyzzle.making.outcome import Outcome
from pyzzle.making.requirements import RequirementError
from pyzzle.making.searching import ALL_MEASURES
from pyzzle.options.declaration import options_of, part_of, resolved
from pyzzle.options.groups import FitOptions, GenerateOptions, RecipeOptions
from pyzzle.solver.human.grading import grade
from pyzzle.words.dictionary import Dictionary, vocabulary_of

_DEFAULT_EPOCHS = 4
# A hard puzzle takes several times as long to find, and to solve.
_MIX = ("easy", "medium", "hard", "easy", "medium")
_FALLBACKS = {"easy": (None,), "medium": (None,), "hard": ("medium", None)}
# Every key is salted with this. It must not change, or stopped books would not find their stored puzzles.
_KEY_SALT = "0.1.0"
_KEYED_APART = ("name", "seed", "epoch", "level")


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
    """A word list, packed once for all the jobs that use it. Its `title`, if it has one, heads its puzzles."""

    name: str
    fingerprint: str
    content: bytes = field(repr=False)
    title: str | None = None
    printed_with: tuple[str, ...] = ()  # The book's other texts that no drawn keyword may be in.

    @classmethod
    def of(cls, dictionary: Dictionary) -> "PackedList":
        """Pack `dictionary`."""
        fingerprint = digest(list(dictionary.vocabulary.words.values()))
        return cls(dictionary.name, fingerprint, zlib.compress(pickle.dumps(dictionary), 1))

    def unpacked(self) -> Dictionary:
        """The list, which other jobs of this process share."""
        return _unpacked(self.content)


class Place(NamedTuple):
    """The place of a puzzle that is yet to be made. It takes the first of `levels` that its list can reach.

    With no `levels`, the book's mix decides; a level of None is any.
    """

    number: int
    levels: tuple[str | int | None, ...]
    keyword: str | None


@dataclass(frozen=True)
class Job:
    """A puzzle to make, at the first of `levels` that the list can reach. `key` covers all that decides it.

    With `fit`, a `roomy` job does without the smallest grid, so as to differ from the list's other puzzles.
    """

    words: PackedList
    serial: int
    recipe: "Recipe"
    levels: tuple[str | int | None, ...]
    keyword: str | None
    roomy: bool
    key: str


@dataclass(frozen=True)
class Recipe:
    """What the puzzles of a book share. The seed in `options` is the book's, and with `fit` there is no `mask`."""

    mask: BoolGrid | None
    filler: PackedList | None
    options: RecipeOptions

    @classmethod
    def of(cls, mask: BoolGrid | None, filler: PackedList | None, options: RecipeOptions) -> "Recipe":
        """The recipe for `options`, in which nothing names a file, since a worker may be on another machine."""
        is_open_ended = options["epoch"] is None and not options["fit"] and options["time_limit"] is None
        if options["epoch"] is not None:
            check_whole("epoch", options["epoch"], 1)
        settled: RecipeOptions = {
            "epoch": _DEFAULT_EPOCHS if is_open_ended else options["epoch"],
            "objective_function": _with_scores_read(options["objective_function"]),
            "shape": None,
            "join": False,
            "filler": None,
            "keyword": None,
            "verbose": False,
        }
        return cls(mask, filler, part_of(RecipeOptions, options) | settled)

    def seeded(self, seed: int) -> "Recipe":
        """The recipe with the book's seed."""
        return replace(self, options=self.options | {"seed": seed})

    def job(self, words: PackedList, position: int, serial: int, place: Place, *, roomy: bool = False) -> Job:
        """Try number `serial` with the list at `position`. Each list starts at another place in the mix of levels."""
        wanted = _MIX[(position + serial - 1) % len(_MIX)]
        levels = place.levels or (wanted, *_FALLBACKS[wanted])
        settings = {**self.options, "keyword": place.keyword, "filler": self.filler and self.filler.fingerprint}
        # An option that is left at its default stays out of the key, so that adding options keeps old keys valid.
        others = [
            (name, value)
            for name, value in sorted(settings.items())
            if name not in _KEYED_APART and (value or None) != (options_of(RecipeOptions)[name].default or None)
        ]
        frame = ("roomy" if roomy else "smallest") if self.mask is None else self.mask.tolist()
        epoch, seed = self.options["epoch"], self.options["seed"]
        key = digest(_KEY_SALT, words.fingerprint, frame, epoch, levels, seed, serial, *others)
        return Job(words, serial, self, levels, place.keyword, roomy, key)


def _with_scores_read(wanted: object) -> list[object] | None:
    """The checked objectives. A score's points, not its file's name, must reach the workers and the store's keys."""
    if wanted is None:
        return None
    objectives = resolve(wanted, ALL_MEASURES, read_score=read_score)
    return [goal.name if goal.measure else (goal.name, goal.function) for goal in objectives]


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
    for level in job.levels:
        notes.clear()  # Those of an earlier level are about a grid that was given up.
        try:
            outcome = _search(job, level)
        except RequirementError as error:
            reason = error.message
            continue
        except FitError as error:
            # Another drawn keyword would leave other words to be placed.
            return Miss(error.message, final=error.impossible and not job.recipe.options["draw_keyword"])
        except PyzzleError as error:
            return Miss(error.message, final=True)
        if outcome.interrupted:  # The grid is neither unique nor what this job stands for.
            raise KeyboardInterrupt
        record = outcome.state.record
        if (wanted := job.levels[0]) and level != wanted:
            notes.append(f"Some tries at a {describe_level(wanted)} puzzle failed, so other grades take their place.")
        # The book tells of a list's unused words once, for all its puzzles.
        notes[:] = [note for note in notes if getattr(note, "key", "") != "words_left_out"]
        graded = grade(record.board, record.givens, record.spare)
        # Only the book knows whether the title is printed.
        told = [note for note in dict.fromkeys(notes) if PyzzleWarning(note).kind != "giveaway"]
        return Made(record, graded.stars, graded.effort, told)
    return Miss(reason, final=False)


def _search(job: Job, level: str | int | None) -> Outcome:
    recipe, words, keyword = job.recipe, job.words.unpacked(), job.keyword
    book_seed = recipe.options["seed"]
    if recipe.options["draw_keyword"]:
        seed = _seed_from(book_seed, job.words.fingerprint)
        printed = (job.words.title or "", *job.words.printed_with)
        keyword = drawn_keyword(vocabulary_of(words), recipe.options, seed, job.serial, printed).spelling
        words = words - keyword  # Otherwise `fit` would warn that it leaves the word out.
    options = {
        **recipe.options,
        "name": DEFAULT_TITLE if words.vocabulary.theme else job.words.title or job.words.name,
        "seed": _seed_from(book_seed, job.words.fingerprint, job.serial),
        "level": level,
        "keyword": keyword,
        "shape": recipe.mask,
        "filler": recipe.filler and recipe.filler.unpacked(),
    }
    if recipe.options["fit"]:
        return fit_words(words, resolved(FitOptions, part_of(FitOptions, options)), roomy=job.roomy)
    is_from_the_mix = job.levels[-1] is None  # Only the mix settles for any level.
    return generate_grid(
        words, None, None, resolved(GenerateOptions, part_of(GenerateOptions, options)), hurried=is_from_the_mix
    )


def _seed_from(*values: object) -> int:
    return int(digest(*values)[:8], 16)


@lru_cache(maxsize=4)
def _unpacked(content: bytes) -> Dictionary:
    dictionary: Dictionary = pickle.loads(zlib.decompress(content))
    return dictionary
