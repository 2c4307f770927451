"""The files that a command writes a puzzle to."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pyzzle.cli.console import note
from pyzzle.errors import PyzzleError, notes_to, warn
from pyzzle.files import as_path, check_writable, protecting
from pyzzle.formats.usable_options import SHEET_SUFFIXES, keeping_only, usable_options, warn_of_unusable
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SaveOptions

if TYPE_CHECKING:
    from pyzzle.making.screening import Screen
    from pyzzle.puzzle import Puzzle


class OutputFiles:
    """The files and their style. Both are checked at once, so that a mistake does not wait for the end of a search.

    No file replaces the font, the picture or an input. Only JSON may replace `original`, the puzzle's own file.
    """

    def __init__(
        self,
        problems: list[Path] | None,
        answers: list[Path] | None,
        style: SaveOptions,
        inputs: Sequence[object] = (),
        original: Path | None = None,
    ) -> None:
        from pyzzle.formats.saving import check_part, check_suffix

        self._answers, self._style = answers or [], resolved(SaveOptions, style)
        self._paths = [*(problems or []), *self._answers]
        self._inputs, self._original = [*inputs, self._style["font"], self._style["picture"]], original
        self._suffixes = {path: check_suffix(path, answer=path in self._answers) for path in self._paths}
        self._sheets = [path for path in self._paths if self._suffixes[path] in SHEET_SUFFIXES]
        check_part(self._style, answer=any(path in self._answers for path in self._sheets))
        for path in [] if self._sheets else self._paths:
            check_suffix(path, part=self._style["part"])
        places = [os.path.realpath(as_path(path)) for path in self._paths]
        for path, place in zip(self._paths, places, strict=True):
            if places.count(place) > 1:
                raise PyzzleError(f"{str(path)!r} is named twice, so one file would replace the other.")
            with self._protecting_from(path):
                check_writable(path)
        if self._style["font"] is not None:
            from pyzzle.render.text.fonts import fonts_for

            fonts_for(self._style["font"])
        if self._style["picture"] is not None:
            from pyzzle.render.images import load_artwork

            load_artwork(self._style["picture"])
        self._usable = {
            path: usable_options(suffix, answer=path in self._answers, part=self._style["part"])
            for path, suffix in self._suffixes.items()
        }
        warn_of_unusable(self._style, self._usable.values())

    @property
    def sheet_style(self) -> SaveOptions | None:
        """The style, if a whole sheet is to be printed."""
        return self._style if self._sheets and not self._style["part"] else None

    def screen(self, title: str) -> "Screen":
        """What these files need of each word. A title that they cannot print is refused."""
        from pyzzle.making.screening import Screen

        self.check_shows(title)
        if not self._sheets:
            has_clues = self._style["clues"] and any("clues" in usable for usable in self._usable.values())
            return Screen(has_clues, answers=False, measure=None)
        from pyzzle.render.layout.heading import checked_paragraphs, checked_title
        from pyzzle.render.text.fonts import fonts_for
        from pyzzle.render.text.sheet_fonts import require_wording

        if self._style["part"] != "grid":
            require_wording(self._style["language"], self._style["font"])
        measure = fonts_for(self._style["font"]).width
        checked_title(title, measure)
        checked_paragraphs(self._style["instructions"] or "", measure)
        checked_paragraphs(self._style["footer"] or "", measure)
        shows_answer = self._style["part"] == "solution" or any(path in self._answers for path in self._sheets)
        return Screen(self._style["clues"], shows_answer, measure)

    def check_shows(self, title: str) -> None:
        """Warn if a title is given, and each file holds only the list or the grid."""
        bare = self._sheets if self._style["part"] in ("grid", "list") else []
        if title and self._paths and all(path in bare or suffix == ".txt" for path, suffix in self._suffixes.items()):
            warn("No file that is being saved shows a title, so --name is not used.")

    def write(self, puzzle: "Puzzle") -> bool:
        """Write each file, and say whether all were written. One that fails does not cost the others.

        After a failure, a puzzle that has no `original` is kept as JSON.
        """
        puzzle.language = self._style["language"] or puzzle.language
        written, notes = [], dict[str, None]()
        for path in self._paths:
            try:
                # An option may be meant for only some of the files.
                style = keeping_only(self._usable[path], self._style)
                with self._protecting_from(path), notes_to(notes.setdefault):
                    puzzle.save(path, answer=path in self._answers, **style)
                written.append(path)
            except PyzzleError as error:
                note(f"Error: {error}")
        for told in notes:  # Each is said once, however many files it is about.
            warn(told)
        if written != self._paths and self._original is None:
            stored = next((path for path in written if self._suffixes[path] == ".json"), None)
            note(_kept_in(stored) if stored else keep_as_json(puzzle.export_json))
        return written == self._paths

    def _protecting_from(self, path: Path) -> AbstractContextManager[None]:
        return protecting([*self._inputs, None if self._suffixes[path] == ".json" else self._original])


def keep_as_json(write: Callable[[Path], None], what: str = "The result") -> str:
    """Write a new file in the current folder or else the temporary one, and give a message that says where."""
    from tempfile import gettempdir

    for folder in (os.getcwd, gettempdir):
        with suppress(PyzzleError, OSError):
            path = Path(folder(), f"puzzle-{os.urandom(4).hex()}.json")
            write(path)
            return _kept_in(path, what)
    return f"{what} could not be kept as JSON either, here or in the temporary folder."


def _kept_in(path: Path, what: str = "The result") -> str:
    return f"{what} is kept in {str(path)!r}."
