"""Gathering different puzzles from several lists.

Jobs finish in any order, but are judged in a fixed one. So the book does not depend on the workers,
nor on which puzzles an earlier run left in the store.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from pyzzle.books.jobs import Job, Made, Miss, PackedList, Recipe
from pyzzle.books.likeness import SeenPuzzles
from pyzzle.books.store import Entry, Store
from pyzzle.books.workers import Runner
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError

_MOST_MISSES = 10  # In a row, before a list is given up.


@dataclass
class Contributor:
    """A list, and how it has done so far. `position` is its place among the lists that the user gave."""

    words: PackedList
    position: int
    tries: int = 0
    accepted: int = 0
    misses: int = 0
    failure: str | None = None
    notes: dict[str, None] = field(default_factory=dict)


@dataclass
class Collector:
    """`count_pages` raises a `PyzzleError` for a puzzle that cannot be printed; `advance` hears of each entry."""

    sources: Sequence[Contributor]
    recipe: Recipe
    store: Store
    run: Runner
    count_pages: Callable[[PuzzleRecord], int]
    advance: Callable[[], object]
    _entries: list[Entry] = field(default_factory=list)
    _seen: SeenPuzzles = field(default_factory=SeenPuzzles)

    def collect(self, count: int) -> list[Entry]:
        """`count` puzzles in equal shares. The other lists make up for one that fails, as far as they can."""
        while planned := self._plan(count - len(self._entries)):
            self._carry_out(planned)
        return self._entries

    def _plan(self, wanted: int) -> list[tuple[Contributor, Job]]:
        live = [source for source in self.sources if source.failure is None]
        if not live:
            return []
        queues: list[list[tuple[Contributor, Job]]] = [[] for _ in live]
        for _ in range(wanted):
            source, queue = min(zip(live, queues, strict=True), key=lambda pair: pair[0].accepted + len(pair[1]))
            source.tries += 1
            queue.append((source, self.recipe.job(source.words, source.position, source.tries)))
        return [task for task in chain.from_iterable(zip_longest(*queues)) if task]

    def _carry_out(self, planned: list[tuple[Contributor, Job]]) -> None:
        missing = {job.key: (source, job) for source, job in planned if self.store.load(job) is None}
        unfinished, waiting = set(missing), deque(planned)
        misses: dict[str, Miss] = {}

        def judge_finished() -> None:
            while waiting and (waiting[0][0].failure or waiting[0][1].key not in unfinished):
                source, job = waiting.popleft()
                if source.failure is None:
                    self._judge(source, job, misses.get(job.key) or self.store.load(job))

        judge_finished()
        if not waiting:
            return
        for key, outcome in self.run(job for source, job in missing.values() if source.failure is None):
            if isinstance(outcome, Made):
                self.store.save(missing[key][1], outcome)
            else:
                misses[key] = outcome
            unfinished.remove(key)
            judge_finished()

    def _judge(self, source: Contributor, job: Job, outcome: Made | Miss | None) -> None:
        if outcome is None:
            raise PyzzleError(f"{str(self.store.path_of(job))!r} was changed during the run. Run it again.")
        miss = outcome if isinstance(outcome, Miss) else self._enter(source, job, outcome)
        source.misses = source.misses + 1 if miss else 0
        if miss and (miss.final or source.misses == _MOST_MISSES):
            source.failure = miss.reason

    def _enter(self, source: Contributor, job: Job, made: Made) -> Miss | None:
        try:
            pages = self.count_pages(made.record)
        except PyzzleError as error:
            return Miss(str(error), final=True)
        if not self._seen.admit(made.record.board):
            return Miss("Further tries gave no different puzzle. Add words, or ask for fewer puzzles.", final=False)
        self._entries.append(Entry(self.store.path_of(job), made.stars, made.effort, pages))
        source.accepted += 1
        source.notes.update(dict.fromkeys(made.notes))
        self.advance()
        return None
