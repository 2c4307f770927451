"""Undo and redo for a puzzle that cells of the notebook may change too."""

from collections import deque
from collections.abc import Callable
from copy import copy

from pyzzle import Puzzle

_MOST_UNDOS = 100


class Versions:
    """Copies of one puzzle as it has been. `restore` makes the puzzle itself like such a copy."""

    def __init__(self, puzzle: Puzzle, restore: Callable[[Puzzle], None]) -> None:
        self._puzzle, self._restore = puzzle, restore
        self.current = copy(puzzle)
        self.earlier = deque[Puzzle](maxlen=_MOST_UNDOS)
        self.later: list[Puzzle] = []

    def catch_up(self) -> bool:
        """Whether the puzzle was changed from elsewhere. Such a change is a version like any other."""
        if self._puzzle.record is self.current.record:  # Every change makes a new record.
            return False
        self._append(copy(self._puzzle))
        return True

    def commit(self, version: Puzzle) -> None:
        """Make the puzzle like `version`."""
        self._restore(version)
        self._append(version)

    def undo(self) -> None:
        """Go to the version before this one, if there is one."""
        if self.earlier:
            self.later.append(self.current)
            self.current = self.earlier.pop()
            self._restore(self.current)

    def redo(self) -> None:
        """Go to the version after this one, if there is one."""
        if self.later:
            self.earlier.append(self.current)
            self.current = self.later.pop()
            self._restore(self.current)

    def _append(self, version: Puzzle) -> None:
        self.earlier.append(self.current)
        self.current, self.later = version, []
