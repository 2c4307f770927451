"""The files that a command writes a puzzle to."""

from pathlib import Path
from typing import TYPE_CHECKING

from pyzzle.cli.console import note
from pyzzle.errors import PyzzleError
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions

if TYPE_CHECKING:
    from pyzzle.puzzle import Puzzle


class OutputFiles:
    """The files and their style. Both are checked at once, so that a mistake does not wait for the end of a search."""

    def __init__(self, problems: list[Path] | None, answers: list[Path] | None, style: SheetOptions) -> None:
        from pyzzle.formats.saving import check_suffix

        self._answers, self._style = answers or [], resolved(SheetOptions, style)
        self._paths = [*(problems or []), *self._answers]
        for path in self._paths:
            check_suffix(path, answer=path in self._answers)
            if [other.resolve() for other in self._paths].count(path.resolve()) > 1:
                raise PyzzleError(f"{str(path)!r} is named twice, so one file would replace the other.")
        if self._style["font"] is not None:
            from pyzzle.render.text.fonts import fonts_for

            fonts_for(self._style["font"])

    def write(self, puzzle: "Puzzle") -> bool:
        """Write each file, and say whether all were written. One that fails does not cost the others."""
        puzzle.language = self._style["language"] or puzzle.language
        written = True
        for path in self._paths:
            try:
                puzzle.save(path, answer=path in self._answers, **self._style)
            except PyzzleError as error:
                note(f"Error: {error}")
                written = False
        return written
