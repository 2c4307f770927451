"""A puzzle's list as plain text, to be set in a layout program."""

from pyzzle.core.record import PuzzleRecord
from pyzzle.files import FilePath, atomic_write
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions


def write_list(record: PuzzleRecord, path: FilePath, style: SheetOptions) -> None:
    """Write the headings of the sheet, each over its words or its clues, one to a line. A tab follows a number."""
    kind = kind_of(record)
    groups = [(group.heading, [f"{number}\t{clue}" for number, clue in group.clues]) for group in kind.clues(record)]
    groups += kind.lists(record, style)
    text = "\n".join("\n".join([heading, *lines, ""]) for heading, lines in groups)
    with atomic_write(path) as file:
        file.write(text.encode())
