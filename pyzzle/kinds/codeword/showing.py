"""What a codeword puts in its cells and beside its grid."""

from collections.abc import Callable
from typing import Any

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.kinds.codeword.codes import codes_of
from pyzzle.kinds.kind import Kind
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.layout.word_list import WordList, word_list
from pyzzle.render.text.word_groups import WordGroup


class ShownCodeword(Kind):
    """The part of the kind that sheets and pages use."""

    def numbers(self, record: PuzzleRecord) -> dict[Position, int]:
        """The code of each cell's letter."""
        codes = codes_of(record)
        return {at: codes[letter] for at, letter in record.board.letters.items()}

    def lists(self, record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
        """A codeword has no list."""
        return []

    def list_setter(
        self, record: PuzzleRecord, measure: Measure, style: SheetOptions
    ) -> Callable[[float, float], WordList]:
        """Nothing stands beside the grid."""
        return lambda size, width: word_list([], size, width, measure)

    def page_data(self, record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
        """There are no words to pick."""
        return {"groups": []}
