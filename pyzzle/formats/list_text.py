"""A puzzle's list as plain text, to be set in a layout program."""

from pyzzle.core.record import PuzzleRecord
from pyzzle.files import FilePath, atomic_write
from pyzzle.options.groups import SheetOptions
from pyzzle.render.text.word_groups import clues_of, list_of, word_bank_of


def write_list(record: PuzzleRecord, path: FilePath, style: SheetOptions) -> None:
    """Write the headings of the sheet, each over its words or its clues, one to a line. A tab follows a number."""
    if style["clues"]:
        groups = [(heading, [f"{number}\t{clue}" for number, clue in clues]) for heading, clues in clues_of(record)]
        groups += [word_bank_of(record, style["case"])] if style["word_bank"] else []
    else:
        groups = list(list_of(record, style["case"]))
    text = "\n".join("\n".join([heading, *lines, ""]) for heading, lines in groups)
    with atomic_write(path) as file:
        file.write(text.encode())
