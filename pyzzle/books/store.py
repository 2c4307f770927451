"""The folder of finished puzzles, from which a run resumes."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import regex

from pyzzle.books.jobs import BookPuzzle, Job, PackedList, digest
from pyzzle.core.levels import level_of
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import as_path, atomic_write, check_writable, read_bytes
from pyzzle.formats.earlier import completed_grade
from pyzzle.formats.json_file import parse_json, read_json, to_document
from pyzzle.kinds import as_shown

OWN_FILES = SEED_FILE, CONTENTS_FILE, LISTS_FILE = "book-seed.txt", "book-contents.json", "book-fingerprints.json"


class Entry(NamedTuple):
    """A puzzle of the book. Without `stars` it has no grade, and without a `title` only its number heads it.

    A finished puzzle is `held`, and has no `path` if it came as an object. Of one that the book makes, only the file
    holds the grid, so that a long book takes no more memory. An older file lacks the `credit` of its list,
    and the `language` may have changed since it was stored.
    """

    path: Path | None
    stars: int | None
    effort: int
    pages: int
    title: str | None = None
    held: PuzzleRecord | None = None
    credit: str = ""
    language: str | None = None
    clues: bool = False

    def load(self) -> PuzzleRecord:
        """The puzzle as the book shows it."""
        record = self.held or replace(read_json(as_path(self.path)), language=self.language)
        return as_shown(record.crediting(self.credit), clues=self.clues)


class Store:
    """Each job has a file of its own, named after its key, so other lists and settings never meet it.

    The store `is_earlier` if it may hold puzzles from before folders recorded their lists.
    """

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PyzzleError(f"Cannot keep the puzzles in {str(folder)!r}: {error.strerror}.") from None
        check_writable(folder / CONTENTS_FILE)
        self.folder, path = folder, folder / LISTS_FILE
        self._record: dict[str, Any] = {"format_version": 1, "earlier": any(folder.glob("*.json")), "lists": {}}
        try:
            self._record = json.loads(read_bytes(path)) if path.exists() else self._record
            self.is_earlier, self._lists = self._record["earlier"], dict(self._record["lists"])
        except (ValueError, LookupError, TypeError):
            raise PyzzleError(f"{str(path)!r} is damaged. Delete that file, and run the command again.") from None

    def as_begun(self, words: PackedList, seed: int | None) -> PackedList:
        """Record the list. A bundled one gets the fingerprint that it had when the book with this seed was begun."""
        key = f"{words.name}-{digest(words.origin or words.fingerprint, seed)[:12]}"
        if key not in self._lists:
            self._lists[key] = words.fingerprint
            _write(self.folder / LISTS_FILE, json.dumps(self._record | {"lists": self._lists}, indent=2))
        return replace(words, fingerprint=self._lists[key])

    def seed(self) -> int:
        """The seed for runs that name none: drawn once, and then kept."""
        path = self.folder / SEED_FILE
        if not path.exists():
            _write(path, str(secrets.randbelow(2**31)))
        if not regex.fullmatch(rb"\d{1,10}\s*", text := read_bytes(path)):
            raise PyzzleError(f"{str(path)!r} is damaged. Give a seed, or delete that file to begin a new book.")
        return int(text)

    def path_of(self, job: Job) -> Path:
        """Where the job's puzzle is kept."""
        name = regex.sub(r"\W+", "_", job.words.name)[:40]
        return self.folder / f"{name}-{job.serial:04}-{job.key[:12]}.json"

    def save(self, job: Job, made: BookPuzzle) -> None:
        """Write an ordinary puzzle file, with the grade, the warnings and a checksum in one more member."""
        level = made.stars and level_of(made.stars)
        about = {"level": level, "stars": made.stars, "effort": made.effort, "notes": made.notes}
        document = to_document(made.record) | {"book": about}
        document["checksum"] = digest(job.key, document)
        _write(self.path_of(job), json.dumps(document, ensure_ascii=False))

    def load(self, job: Job) -> BookPuzzle | None:
        """The job's puzzle, if it is stored. A file that is not as it was written is set aside."""
        path = self.path_of(job)
        if not path.exists():
            return None
        content = read_bytes(path)
        try:
            record, document = parse_json(content), json.loads(content)
            if document.pop("checksum", None) == digest(job.key, document):
                about = completed_grade(document["book"], record)
                return BookPuzzle(record, about["stars"], about["effort"], about["notes"])
        except (PyzzleError, ValueError):
            pass
        _set_aside(path)
        return None

    def holds_first_format(self, job: Job) -> bool:
        """Whether the job's puzzle was stored by release 0.1.0, whose files have no stars."""
        return self.load(job) is not None and "stars" not in json.loads(read_bytes(self.path_of(job)))["book"]

    def list_contents(self, entries: Sequence[Entry], seed: int) -> None:
        """Write down which file holds each of the book's puzzles."""
        puzzles = [
            {
                "number": number,
                "file": path and (path.name if path.parent == self.folder else str(path.absolute())),
                "level": stars and level_of(stars),
                "stars": stars,
                "effort": effort,
                **({"title": title} if title else {}),
            }
            for number, (path, stars, effort, _, title, *_) in enumerate(entries, 1)
        ]
        contents = {"format_version": 1, "seed": seed, "puzzles": puzzles}
        _write(self.folder / CONTENTS_FILE, json.dumps(contents, ensure_ascii=False, indent=2))


def _write(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(f"{text}\n".encode(errors="backslashreplace"))


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.damaged{number if number > 1 else ''}") for number in count(1))
    spare = next(name for name in names if not name.exists())
    try:
        path.rename(spare)
    except OSError as error:
        raise PyzzleError(f"{str(path)!r} is damaged, and cannot be moved aside: {error.strerror}.") from None
    warn(f"{str(path)!r} was damaged or edited, so that puzzle is made again. The file is kept as {spare.name!r}.")
