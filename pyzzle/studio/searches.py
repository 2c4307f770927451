"""Searches that run in the background while the page asks how they are going."""

import math
import secrets
import threading
import time

from pyzzle import Board, Dictionary, FitError, Puzzle, PyzzleError
from pyzzle.errors import Message, collected_notes, warn
from pyzzle.making.outcome import Outcome, blank_record, random_stream, state_showing
from pyzzle.options.declaration import part_of, resolved
from pyzzle.options.groups import PuzzleOptions
from pyzzle.studio.left_out import left_out_by_search
from pyzzle.studio.requests import MAX_SECONDS, SearchRequest
from pyzzle.studio.views import View, board_view, puzzle_view
from pyzzle.studio.wording import worded, worded_notes

_MOST_REMEMBERED = 20
_SECONDS_BETWEEN_REPORTS = 0.15
_BROKEN = Message("search_broken", "The search met an unexpected error. The studio's terminal has the details.")
_NO_FILL_YET = Message("no_fill_yet", "The search was stopped before it had a complete fill-in to keep.")


class Search:
    """One request, carried out in a thread. It ends early if nobody asks after it for `patience` seconds.

    It is the library's callback, and a `Supervisor`, since a fill-in has no grid to report until it is complete.
    """

    def __init__(self, asked: SearchRequest, patience: float) -> None:
        self._request, self._patience = asked, patience
        self._asked = time.monotonic()
        self._deadline: float | None = None
        self._latest: Board | None = None
        self._fullest: Board | None = None
        self._outcome: View = {"error": worded(_BROKEN)}
        self.stopping, self.ended = threading.Event(), threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def report(self) -> View:
        """The outcome, or else the best grid so far. It waits a moment, which paces the page's requests."""
        self._asked = time.monotonic()
        if self.ended.wait(_SECONDS_BETWEEN_REPORTS):
            return {"phase": "ended", **self._outcome}
        phase = "stopping" if self.stopping.is_set() else "searching" if self._latest else "preparing"
        return {"phase": phase, "board": self._latest and board_view(self._latest)}

    def __call__(self, board: Board) -> bool:
        """Take note of the best grid so far, and say whether to stop."""
        # Counted from the first grid, so that compiling takes none of the time.
        self._deadline = self._deadline or time.monotonic() + MAX_SECONDS
        self._latest = board
        self._fullest = max(board, self._fullest or board, key=lambda grid: (grid.nwords, -grid.mask.size))
        return self.wants_to_stop()

    def wants_to_stop(self) -> bool:
        """Whether the search was stopped, has had its time, or has lost its page."""
        if time.monotonic() > min(self._deadline or math.inf, self._asked + self._patience):
            self.stopping.set()
        return self.stopping.is_set()

    def _run(self) -> None:
        try:
            with collected_notes():  # The page has shown these beside the list.
                dictionary = self._request.source.dictionary()
            with collected_notes() as notes:
                puzzle = self._puzzle_from(dictionary)
            # The page lists the unused words itself.
            notes = [note for note in notes if getattr(note, "key", "") != "words_left_out"]
            left_out = left_out_by_search(puzzle, dictionary, self._request)
            self._outcome = {"puzzle": puzzle_view(puzzle) | {"left_out": left_out, "notes": worded_notes(notes)}}
        except PyzzleError as error:
            self._outcome = {"error": worded(error.message)}
        finally:
            self.ended.set()

    def _puzzle_from(self, dictionary: Dictionary) -> Puzzle:
        try:
            return self._request.carry_out(dictionary, self)
        except PyzzleError as error:
            cut_short = self.stopping.is_set() and isinstance(error, FitError) and not error.impossible
            if cut_short and self._request.chosen.get("fill_in") and not self._latest:
                raise PyzzleError(_NO_FILL_YET) from None
            if not (self.stopping.is_set() and self._fullest and self._fullest.nwords):
                raise
            warn(
                Message(
                    "stopped_early",
                    "The search was stopped early, so its best grid is kept without a chosen level or keyword. {error}",
                    error=error,
                )
            )
            blank = blank_record(
                self._fullest.mask, resolved(PuzzleOptions, part_of(PuzzleOptions, self._request.chosen))
            )
            state = state_showing(dictionary.vocabulary.passed_to(blank), self._fullest, self._request.mode)
            return Puzzle.from_outcome(Outcome(state, dictionary.vocabulary, random_stream(blank))).make_unique()


class Searches:
    """The running searches, and the last few that have ended, for a page that was reloaded meanwhile."""

    def __init__(self, at_once: int = 2, patience: float = 10) -> None:
        self._at_once, self._patience = at_once, patience
        self._searches: dict[str, Search] = {}
        self._lock = threading.Lock()

    def start(self, asked: SearchRequest) -> str:
        """Begin a search, and give the key that finds it."""
        with self._lock:
            ended = [key for key, search in self._searches.items() if search.ended.is_set()]
            if len(self._searches) - len(ended) >= self._at_once:
                raise PyzzleError(
                    Message(
                        "studio_busy",
                        "The studio is busy: it runs {at_once} at a time. Stop another search, or wait for it.",
                        at_once=self._at_once,
                    )
                )
            for key in ended[:-_MOST_REMEMBERED]:
                del self._searches[key]
            key = secrets.token_hex(8)
            self._searches[key] = Search(asked, self._patience)
            return key

    def __getitem__(self, key: str) -> Search:
        if (search := self._searches.get(key)) is None:
            raise PyzzleError(
                Message("search_gone", "That search is gone, perhaps because the studio was restarted. Search again.")
            )
        return search
