"""Gathering different puzzles from several lists.

Jobs finish in any order, but are judged in a fixed one. So the book does not depend on the workers,
nor on which puzzles an earlier run left in the store.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import NamedTuple

from pyzzle.books.binding import PageCounter
from pyzzle.books.jobs import BookPuzzle, Failure, Job, Place, Recipe
from pyzzle.books.lists import BookList
from pyzzle.books.store import Entry, Store
from pyzzle.books.workers import Runner
from pyzzle.core.board import Board
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Cells, Position
from pyzzle.errors import PyzzleError
from pyzzle.render.text.giveaways import prizes_shown
from pyzzle.render.text.language import language_of
from pyzzle.render.text.wording import theme_title
from pyzzle.text.messages import quoted

_FIRST_BATCH = 16
_MOST_REFUSALS, _MOST_REPEATS = 3, 10  # So many refusals or repeats in a row end a list.
_MOST_REPEATS_IN_ANY_BOX = 40  # These tries are quick, and a few words have few layouts.
_REPEAT = Failure("Further tries gave no different puzzle. Add words, or ask for fewer puzzles.", final=False)


class SeenPuzzles:
    """Puzzles are alike if they share more than half of their crossings, wherever and whichever way those lie."""

    def __init__(self) -> None:
        self._seen: list[array[int]] = []

    def admit(self, board: Board) -> bool:
        """Take note of `board`, unless it is like an earlier one."""
        crossings = _crossings(board)
        if any(2 * len(crossings.intersection(seen)) > min(len(crossings), len(seen)) for seen in self._seen):
            return False
        self._seen.append(array("q", crossings))
        return True


def _crossings(board: Board) -> set[int]:
    through: defaultdict[Position, set[tuple[Cells, int]]] = defaultdict(set)
    for placement in board.placements:
        for index, position in enumerate(placement.positions):
            through[position].add((placement.word.cells, index))
    return {hash(frozenset(words)) for words in through.values() if len(words) == 2}


class _Try(NamedTuple):
    source: BookList
    place: Place
    job: Job


def _usage(source: BookList) -> dict[Cells, float]:
    """The share of a list's puzzles that each word is in. A short list's words are all wanted, until it repeats."""
    is_exempt = source.expected and not source.repeats_itself
    return {} if is_exempt else {cells: count / len(source.entries) for cells, count in source.used.items()}


@dataclass
class Collector:
    """Fills the `entries` of the `sources`. `advance` hears of each entry."""

    sources: Sequence[BookList]
    recipe: Recipe
    store: Store
    run: Runner
    count_pages: PageCounter
    advance: Callable[[], object]
    language: str | None  # That which was chosen for the book.
    _seen: SeenPuzzles | None = field(default=None, init=False)

    def take_one_each(self, places: Sequence[Place]) -> None:
        """A puzzle from each list, for the place at the list's position. Themes may well have words in common."""
        while waiting := [source for source in self.sources if source.failure is None and not source.entries]:
            self._carry_out([self._next_try(source, places[source.position]) for source in waiting])

    def share_out(self, places: Sequence[Place]) -> None:
        """Different puzzles in equal shares. The other lists make up for one that fails, as far as they can."""
        self._seen = SeenPuzzles()
        while planned := self._shares(places):
            # Each batch learns from those before it which words are worn. They double, so that workers seldom wait.
            done = 0
            while batch := planned[done : max(2 * done, _FIRST_BATCH)]:
                usage = {source.position: _usage(source) for source in self.sources}
                self._carry_out([t._replace(job=replace(t.job, usage=usage[t.source.position])) for t in batch])
                done += len(batch)

    def _shares(self, places: Sequence[Place]) -> list[_Try]:
        live = [source for source in self.sources if source.failure is None]
        if not live:
            return []
        filled = {place for source in self.sources for place in source.entries}
        empty = [place for place in places if place not in filled]
        queues: list[list[BookList]] = [[] for _ in live]
        for _ in empty:
            source, queue = min(zip(live, queues, strict=True), key=lambda pair: len(pair[0].entries) + len(pair[1]))
            queue.append(source)
        turns = filter(None, chain.from_iterable(zip_longest(*queues)))
        return [self._next_try(source, place) for source, place in zip(turns, empty, strict=True)]

    def _next_try(self, source: BookList, place: Place) -> _Try:
        source.tries += 1
        any_box = self.recipe.options["fit"] and source.repeats_itself
        return _Try(source, place, self.recipe.job(source.words, source.position, source.tries, place, any_box=any_box))

    def _carry_out(self, planned: list[_Try]) -> None:
        missing = {task.job.key: task for task in planned if self.store.load(task.job) is None}
        unfinished, waiting = set(missing), deque(planned)
        misses: dict[str, Failure] = {}

        def judge_finished() -> None:
            while waiting and (waiting[0].source.failure or waiting[0].job.key not in unfinished):
                task = waiting.popleft()
                if task.source.failure is None:
                    self._judge(task, misses.get(task.job.key) or self.store.load(task.job))

        judge_finished()
        if not waiting:
            return
        for key, outcome in self.run(task.job for task in missing.values() if task.source.failure is None):
            if isinstance(outcome, BookPuzzle):
                self.store.save(missing[key].job, outcome)
            else:
                misses[key] = outcome
            unfinished.remove(key)
            judge_finished()

    def _judge(self, task: _Try, outcome: BookPuzzle | Failure | None) -> None:
        source, _, job = task
        if outcome is None:
            raise PyzzleError(f"{str(self.store.path_of(job))!r} was changed during the run. Run it again.")
        miss = outcome if isinstance(outcome, Failure) else self._enter(task, outcome)
        source.repeats_itself |= miss is _REPEAT
        if miss is _REPEAT and not (job.any_box if self.recipe.options["fit"] else job.usage):
            return  # Looser boxes, or fresher words, will give far more variety.
        patience = _MOST_REFUSALS if miss is not _REPEAT else _MOST_REPEATS_IN_ANY_BOX if job.any_box else _MOST_REPEATS
        source.misses = source.misses + 1 / patience if miss else 0
        if miss and (miss.final or source.misses > 0.999):
            source.failure = miss.reason

    def _enter(self, task: _Try, made: BookPuzzle) -> Failure | None:
        source, place, job = task
        credit, language = source.listed.vocabulary.credit, source.listed.vocabulary.language
        record = replace(made.record, language=language).crediting(credit)
        title = _title_for(record, source, self.language)
        try:
            pages = self.count_pages(record.named(title or DEFAULT_TITLE))
        except PyzzleError as error:
            return Failure(error.message, final=True)
        if self._seen and not self._seen.admit(made.record.board):
            return _REPEAT
        path = self.store.path_of(job)
        source.entries[place] = Entry(path, made.stars, made.effort, pages, title, credit=credit, language=language)
        source.notes.update(dict.fromkeys(made.notes))
        source.used.update(placement.word.cells for placement in made.record.board.placements)
        self.advance()
        return None


def _title_for(record: PuzzleRecord, source: BookList, language: str | None) -> str | None:
    """The list's title, if its puzzles have one and it keeps this puzzle's prizes secret."""
    title = source.words.title
    if title and source.theme is not None:
        record = replace(record, theme=source.theme, language=language or record.language)
        return theme_title(record, language_of(record)) or None
    if title and (prizes := prizes_shown(record, title)):
        note = f"The title would give the prize word {quoted(prizes[0].spelling)} away, so it is left off."
        source.notes[note] = None
        return None
    return title
