"""One puzzle of a book, as a piece of work that gives the same result on any machine."""

import hashlib
import json
import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple, cast

import numpy as np

from pyzzle.books.keywords import drawn_keyword
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.levels import MOST_STARS, describe_level, level_of, stars_for
from pyzzle.core.mask import BoolGrid
from pyzzle.core.objectives import resolve
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import RequirementError
from pyzzle.core.score import Score
from pyzzle.core.word import Cells
from pyzzle.errors import FitError, PyzzleError, PyzzleWarning, check_whole, collected_notes
from pyzzle.formats.score_file import read_score
from pyzzle.kinds import kind_named, kind_of
from pyzzle.making.driver import make
from pyzzle.making.methods.box_request import request_to_fit
from pyzzle.making.methods.frame_request import request_to_generate
from pyzzle.making.outcome import Outcome
from pyzzle.making.request import Request
from pyzzle.making.screening import Screen
from pyzzle.making.searching import ALL_MEASURES
from pyzzle.options.declaration import options_of, part_of, resolved
from pyzzle.options.groups import BookOptions, FitOptions, GenerateOptions, RecipeOptions, SheetOptions
from pyzzle.search.limits import is_long, longest_slot
from pyzzle.search.shortlist import carriers
from pyzzle.words.dictionary import Dictionary, vocabulary_of

_DEFAULT_EPOCHS = 4
# A hard puzzle takes several times as long to find, and to solve.
_MIX = (1, 3, 5, 2, 4)
# The keys name the mix by these levels, and not by its stars, so that stopped books find their stored puzzles.
_FALLBACKS = {"easy": (None,), "medium": (None,), "hard": ("medium", None)}
# Every key is salted with this. It must not change, or stopped books would not find their stored puzzles.
_KEY_SALT = "0.1.0"
_PATIENCE_OF_THE_MIX = 0.22
_SLOW_STARS = 4
_SCREENED = Screen(clues=False, answers=False, measure=None)  # A book screens each list once, before its jobs.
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
    origin: str | None = None  # Stands for an unedited bundled list and the way it was read, in any revision.

    @classmethod
    def of(cls, dictionary: Dictionary) -> "PackedList":
        """Pack `dictionary`."""
        fingerprint = digest([word.stored for word in dictionary.vocabulary.words.values()])
        return cls(dictionary.name, fingerprint, zlib.compress(pickle.dumps(dictionary), 1))

    def unpacked(self) -> Dictionary:
        """The list, which other jobs of this process share."""
        return _unpacked(self.content)


class Place(NamedTuple):
    """The place of a puzzle that is yet to be made. It takes the first of `levels` that its list can reach.

    With no `levels`, the book's mix decides; a level of None is any. `frame` counts the sizes of grid from 0.
    """

    number: int
    levels: tuple[str | int | None, ...]
    keyword: str | None
    frame: int = 0
    stars: int | None = None  # What the mix aims at here, if that is settled.


@dataclass(frozen=True)
class Job:
    """A puzzle to make, at the first of `levels` that the list can reach. `key` covers all that decides it.

    With `fit` and `any_box`, it does without the best grid, so as to differ from the list's other puzzles.
    """

    words: PackedList
    serial: int
    recipe: "Recipe"
    mask: BoolGrid | None
    levels: tuple[str | int | None, ...]
    keyword: str | None
    any_box: bool
    key: str
    usage: Mapping[Cells, float] = field(default_factory=dict)  # The share of the earlier puzzles that each word is in.


@dataclass(frozen=True)
class Recipe:
    """What the puzzles of a book share. The seed in `options` is the book's, and with `fit` there are no `masks`.

    With `fit`, new boxes suit the `style`. It is in no key, so a book keeps its puzzles on other paper.
    """

    masks: Sequence[BoolGrid]
    filler: PackedList | None
    options: RecipeOptions
    style: SheetOptions

    @classmethod
    def of(cls, masks: Sequence[BoolGrid], filler: PackedList | None, options: BookOptions) -> "Recipe":
        """The recipe for `options`, in which nothing names a file, since a worker may be on another machine."""
        is_open_ended = options["epoch"] is None and not options["fit"] and options["time_limit"] is None
        if options["epoch"] is not None:
            check_whole("epoch", options["epoch"], 1)
        settled: RecipeOptions = {
            "epoch": _DEFAULT_EPOCHS if is_open_ended else options["epoch"],
            "objective_function": _with_scores_read(options["objective_function"]),
            "shape": _portable(options["shape"]) if options["fit"] else None,
            "join": options["fit"] and options["join"],
            "filler": None,
            "keyword": None,
            "verbose": False,
        }
        return cls(
            masks,
            filler,
            part_of(RecipeOptions, options) | settled,
            part_of(SheetOptions, options) | {"font": None, "picture": None},
        )

    def seeded(self, seed: int) -> "Recipe":
        """The recipe with the book's seed."""
        return replace(self, options=self.options | {"seed": seed})

    def job(self, words: PackedList, position: int, serial: int, place: Place, *, any_box: bool = False) -> Job:
        """Try number `serial` with the list at `position`. Each list starts at another place in the mix of levels."""
        keyed = levels = place.levels or (None,)
        if not place.levels and kind_named(self.options["kind"]).is_graded:
            # Where the grids grow, the stars rise with them.
            stars = place.stars or _MIX[(position + serial - 1) % len(_MIX)]
            keyed = (level_of(stars), *_FALLBACKS[level_of(stars)])
            levels = keyed if stars == MOST_STARS else (stars, None)
        mask = self.masks[place.frame] if self.masks else None
        settings = {**self.options, "keyword": place.keyword, "filler": self.filler and self.filler.fingerprint}
        for name in ("include", "exclude"):
            settings[name] = [named if any(named[1:]) else named[0] for named in cast(Any, settings[name])]
        # An option that is left at its default stays out of the key, so that adding options keeps old keys valid.
        others = [
            (name, value)
            for name, value in sorted(settings.items())
            if name not in _KEYED_APART and (value or None) != (options_of(RecipeOptions)[name].default or None)
        ]
        frame = ("roomy" if any_box else "smallest") if mask is None else mask.tolist()
        epoch, seed = self.options["epoch"], self.options["seed"]
        key = digest(_KEY_SALT, words.fingerprint, frame, epoch, keyed, seed, serial, *others)
        return Job(words, serial, self, mask, levels, place.keyword, any_box, key)


def _portable(shape: Any) -> object:
    """The checked shape as plain values, which can be drawn at any size without a file."""
    if shape is None:
        return None
    from pyzzle.shapes.lookup import portable  # It loads Pillow, which a rectangle does not need.

    return portable(shape)


def _with_scores_read(wanted: object) -> list[object] | None:
    """The checked objectives. A score's points, not its file's name, must reach the workers and the store's keys."""
    if wanted is None:
        return None
    objectives = resolve(wanted, ALL_MEASURES, read_score=read_score)
    return [goal.name if goal.measure else (goal.name, goal.function) for goal in objectives]


@dataclass(frozen=True)
class BookPuzzle:
    """A finished puzzle, its grade, and the warnings that making it gave."""

    record: PuzzleRecord
    stars: int | None
    effort: int
    notes: list[str]


@dataclass(frozen=True)
class Failure:
    """Why a job gave no puzzle. If `final`, no other job with that list would."""

    reason: str
    final: bool


def run(job: Job) -> tuple[str, BookPuzzle | Failure]:
    """The job's key, and its outcome."""
    with collected_notes() as notes:
        return job.key, _outcome(job, notes)


def _outcome(job: Job, notes: list[str]) -> BookPuzzle | Failure:
    """The puzzle at the first level that the list reaches. A near miss of one level may do for a later one."""
    for position, level in enumerate(job.levels):
        try:
            outcome = _search(job, level)
        except PyzzleError as error:
            return _failure(job, error)
        if outcome.interrupted:  # The grid is neither unique nor what this job stands for.
            raise KeyboardInterrupt
        record, refusal = outcome.state.record, outcome.refusal
        if refusal and not isinstance(refusal, RequirementError):
            return _failure(job, refusal)
        graded = kind.grade(record) if (kind := kind_of(record)).is_graded else None
        stars, effort = (graded.stars, graded.effort) if graded else (None, 0)
        is_later = any(later is None or stars in stars_for(later) for later in job.levels[position + 1 :])
        if not refusal or (isinstance(refusal, RequirementError) and refusal.unmet == "level" and is_later):
            wanted = job.levels[0]
            if isinstance(wanted, int) and job.levels[-1] is None:  # The mix promises only a level.
                wanted = level_of(wanted)
            if wanted and (position or refusal) and stars not in stars_for(wanted):
                notes.append(
                    f"Some tries at a {describe_level(wanted)} puzzle failed, so other grades take their place."
                )
            # Only the book knows whether the title is printed.
            told = [note for note in dict.fromkeys([*notes, *outcome.notes]) if PyzzleWarning(note).kind != "giveaway"]
            return BookPuzzle(record, stars, effort, told)
    assert refusal
    return _failure(job, refusal)


def _failure(job: Job, error: PyzzleError) -> Failure:
    # Another drawn keyword would leave other words to be placed.
    may_differ = isinstance(error, FitError) and job.recipe.options["draw_keyword"]
    return Failure(error.message, final=error.impossible and not may_differ)


def _search(job: Job, level: str | int | None) -> Outcome:
    recipe, words, keyword = job.recipe, job.words.unpacked(), job.keyword
    book_seed = recipe.options["seed"]
    if recipe.options["draw_keyword"]:
        seed = _seed_from(book_seed, job.words.fingerprint)
        printed = (job.words.title or "", *job.words.printed_with)
        keyword = drawn_keyword(vocabulary_of(words), recipe.options, seed, job.serial, printed).spelling
        words = words - keyword  # Otherwise `fit` would warn that it leaves the word out.
    has_own_name = not (words.vocabulary.theme or job.words.origin)  # "english" is no title.
    options = {
        **recipe.options,
        "name": (job.words.title or job.words.name) if has_own_name else DEFAULT_TITLE,
        "seed": _seed_from(book_seed, job.words.fingerprint, job.serial),
        "level": level,
        "keyword": keyword,
        "shape": recipe.options["shape"] if job.mask is None else job.mask,
        "filler": recipe.filler and recipe.filler.unpacked(),
    }
    if recipe.options["fit"]:
        request = request_to_fit(
            words, resolved(FitOptions, part_of(FitOptions, options)), style=recipe.style, loose=job.any_box
        )
    else:
        request = request_to_generate(words, None, None, resolved(GenerateOptions, part_of(GenerateOptions, options)))
        request = _favouring_fresh_words(request, job)
    # Only the mix of levels settles for any. A long list soon reaches the one that it aims at, but for four
    # stars, and there three will do.
    may_settle = job.levels[-1] is None and (level == _SLOW_STARS or not is_long(request.vocabulary.words))
    return make(request, screen=_SCREENED, patience=_PATIENCE_OF_THE_MIX if may_settle else 1)


def _favouring_fresh_words(request: Request, job: Job) -> Request:
    """Leave words out at random: always the one that the book has used most, and none that is below average.

    Named words stay, and so does one for each rare letter of the keyword.
    """
    if not job.usage:
        return request
    vocabulary, kept = request.vocabulary, {word.cells for word in request.named_words}
    rng, mask = np.random.default_rng(_seed_from(job.key)), request.start.record.board.mask
    if keyword := request.requirements.keyword:
        longest = longest_slot(mask)
        fitting = [word for word in vocabulary.words.values() if len(word.cells) <= longest]
        kept.update(carriers(keyword, fitting, int(mask.sum()) // 2, rng, every_letter=False))
    usual, most = sum(job.usage.values()) / len(vocabulary.words), max(job.usage.values())
    draws = zip(job.usage.items(), rng.random(len(job.usage)), strict=True)
    resting = [cells for (cells, share), draw in draws if draw * (most - usual) < share - usual and cells not in kept]
    return replace(request, vocabulary=vocabulary.without(resting)) if resting else request


def _seed_from(*values: object) -> int:
    return int(digest(*values)[:8], 16)


@lru_cache(maxsize=4)
def _unpacked(content: bytes) -> Dictionary:
    dictionary: Dictionary = pickle.loads(zlib.decompress(content))
    return dictionary
