"""Searches that run in the background while the page asks how they are going."""

import math
import secrets
import threading
import time
from dataclasses import replace

from pyzzle import Board, Puzzle, PyzzleError
from pyzzle.errors import collected_notes
from pyzzle.making.driver import make
from pyzzle.search.budget import Stop
from pyzzle.search.engine.announcing import ANNOUNCER
from pyzzle.studio.left_out import left_out_by_search
from pyzzle.studio.requests import MAX_SECONDS, SearchRequest
from pyzzle.studio.translation import worded, worded_notes
from pyzzle.studio.views import View, board_view, puzzle_view
from pyzzle.text.messages import Message

_MOST_REMEMBERED = 20
_SECONDS_BETWEEN_REPORTS = 0.15
_BROKEN = Message("search_broken", "The search met an unexpected error. The studio's terminal has the details.")
_NO_FILL_YET = Message("no_fill_yet", "The search was stopped before it had a complete fill-in to keep.")


class Search:
    """One request, carried out in a thread. It ends early if nobody asks after it for `patience` seconds."""

    def __init__(self, asked: SearchRequest, patience: float) -> None:
        self._request, self._patience = asked, patience
        self._asked = time.monotonic()
        self._deadline: float | None = None
        self._latest: Board | None = None
        self._outcome: View = {"error": worded(_BROKEN)}
        self.stopping, self.ended = Stop(), threading.Event()
        for task in (self._run, self._watch):
            threading.Thread(target=task, daemon=True).start()

    def report(self) -> View:
        """The outcome, or else the best grid so far. It waits a moment, which paces the page's requests."""
        self._asked = time.monotonic()
        if self.ended.wait(_SECONDS_BETWEEN_REPORTS):
            return {"phase": "ended", **self._outcome}
        phase = "stopping" if self.stopping.is_set() else "searching" if self._latest else "preparing"
        return {"phase": phase, "board": self._latest and board_view(self._latest), "compiled": ANNOUNCER.parts}

    def _take_note(self, board: Board) -> None:
        # Counted from the first grid, so that compiling takes none of the time.
        self._deadline = self._deadline or time.monotonic() + MAX_SECONDS
        self._latest = board

    def _watch(self) -> None:
        """Stop the search once it has had its time, or has lost its page."""
        while not self.ended.wait(_SECONDS_BETWEEN_REPORTS):
            if time.monotonic() > min(self._deadline or math.inf, self._asked + self._patience):
                self.stopping.set()

    def _run(self) -> None:
        try:
            self._outcome = self._result()
        except PyzzleError as error:
            is_cut_short = self.stopping.is_set() and not error.impossible and self._request.chosen.get("fill_in")
            self._outcome = {"error": worded(_NO_FILL_YET if is_cut_short else error.message)}
        finally:
            self.ended.set()

    def _result(self) -> View:
        """The puzzle, or else the refusal with the nearest one. A stopped search keeps that without asking."""
        with collected_notes():  # The page has shown these beside the list.
            dictionary = self._request.source.dictionary()
        with collected_notes() as notes:
            outcome = make(self._request.request(dictionary, self._take_note), stop=self.stopping)
            puzzle, refusal = Puzzle.from_outcome(replace(outcome, refusal=None)), outcome.refusal
        if refusal and self.stopping.is_set():
            text = "The search was stopped early, so its best grid is kept without a chosen level or keyword. {error}"
            notes, refusal = [*notes, Message("stopped_early", text, error=refusal)], None
        # The library pins a kept word where it landed, but the next search may move it.
        puzzle.unpin([word for word in self._request.chosen.get("include", ()) if word in puzzle.pins])
        with collected_notes():  # The search has given these.
            left_out = left_out_by_search(puzzle, dictionary, self._request)
        view = puzzle_view(puzzle, self._request.recipe) | {"left_out": left_out, "notes": worded_notes(notes)}
        return {"error": worded(refusal.message), "nearest": view} if refusal else {"puzzle": view}


class Searches:
    """The running searches, and the last few that have ended, for a page that was reloaded meanwhile."""

    def __init__(self, at_once: int = 2, patience: float = 10) -> None:
        self._at_once, self._patience = at_once, patience
        self._searches: dict[str, Search] = {}
        self._lock = threading.Lock()

    @property
    def running(self) -> bool:
        """Whether any search has yet to end."""
        with self._lock:
            return not all(search.ended.is_set() for search in self._searches.values())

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
