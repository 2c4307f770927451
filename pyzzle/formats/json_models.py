"""The keys and types of a puzzle's JSON, as pydantic models, with errors that say which value is wrong."""

import reprlib
import sys
from collections.abc import Collection, Sequence, Sized
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    StrictInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from pyzzle.core.defaults import DEFAULT_KIND, KINDS
from pyzzle.core.levels import LEVELS, MOST_STARS
from pyzzle.core.mask import check_size
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.symmetry import SYMMETRIES
from pyzzle.core.word import Position
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message

Item = TypeVar("Item")
Model = TypeVar("Model", bound=BaseModel)

_CONTAINERS = {"list_type": "a list", "model_type": "an object"}
_LARGEST_FLOAT = int(sys.float_info.max)


def _must_be(wanted: str) -> WrapValidator:
    """Reword the failure of the checks before it, since pydantic speaks of Python's types."""

    def reword(value: object, check: ValidatorFunctionWrapHandler) -> object:
        try:
            return check(value)
        except ValidationError:
            raise ValueError(wanted) from None

    return WrapValidator(reword)


def _without_point(value: object) -> object:
    """JSON does not tell 15 from 15.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _encodable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("valid Unicode (it holds half of a surrogate pair)") from None
    return text


def _one_of(choices: Collection[object]) -> AfterValidator:
    def check(value: object) -> object:
        if value not in choices:
            raise ValueError(f"one of {', '.join(map(str, choices))}")
        return value

    return AfterValidator(check)


_Integer = Annotated[StrictInt, BeforeValidator(_without_point)]
Whole = Annotated[_Integer, Field(ge=0), _must_be("a whole number, 0 or more")]
Text = Annotated[str, _must_be("text"), AfterValidator(_encodable)]
# Other tools write true and false as 1 and 0.
Flag = Annotated[
    bool,
    Field(strict=True),
    BeforeValidator(lambda value: bool(value) if value in (0, 1) else value),
    _must_be("true or false"),
]
Weight = Annotated[
    Annotated[StrictInt, Field(ge=-_LARGEST_FLOAT, le=_LARGEST_FLOAT)]
    | Annotated[float, Field(strict=True, allow_inf_nan=False)],
    _must_be("a finite number"),
]
Pair = Annotated[tuple[Whole, Whole], _must_be("a pair [row, column] of whole numbers, 0 or more")]
# Only the first error is shown, and a large file could hold millions.
Items = Annotated[list[Item], Field(fail_fast=True)]


class Versioned(BaseModel):
    """The one key that every version of the format has."""

    format_version: Whole


class WordStart(BaseModel):
    """A word, with its direction and its first cell."""

    word: Text
    ori: Annotated[Whole, Field(le=1), _must_be("0 (down) or 1 (across)")]
    i: Whole
    j: Whole


class WordDetails(BaseModel):
    """What the word list said about a word."""

    spelling: Text | None = None
    weight: Weight = 0
    clue: Text = ""
    display: Text = ""


class WordEntry(WordDetails, WordStart):
    """An item of `words`."""

    pinned: Flag = False
    filler: Flag = False


class LeftoverEntry(WordDetails):
    """The listed word that is not on the grid."""

    word: Text | None = None
    cells: Items[Text]


class KeywordEntry(BaseModel):
    """The marked cells, and the word that they spell."""

    spelling: Text | None = None
    cells: Items[Pair]


class KnownEntry(BaseModel):
    """The bundled lists and the other words that one solution is proven against."""

    lists: Items[Text] = []
    words: Items[Text] = []


class FoldingEntry(BaseModel):
    """How the spellings became cells."""

    kana: Flag = False
    accents: Flag = False
    language: Text | None = None
    script_rules: Flag = True


class AskedEntry(BaseModel):
    """What the puzzle was made to be, for a further search."""

    level: Annotated[StrictInt | Text, _must_be("a level"), _one_of((*LEVELS, *range(1, MOST_STARS + 1)))] | None = None
    whole_words: Flag = False
    first_letters: Flag = False
    min_givens: Whole = 0
    fixed_pattern: Flag = False


class GridDocument(BaseModel):
    """The size of a grid, and the keys that have one value for each cell."""

    width: Whole
    height: Whole
    cell: Items[Items[Text]] | None = None
    mask: Items[Items[Flag]] | None = None

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        check_size(self.width, self.height)
        for key, rows in (("mask", self.mask), ("cell", self.cell)):
            if rows is not None:
                self._check_shape(key, rows)
        return self

    def _check_shape(self, key: str, rows: Sequence[Sized]) -> None:
        if len(rows) != self.height:
            text = "`{key}` has {count} rows, but `height` is {height}."
            raise PyzzleError(Message("other_row_count", text, key=key, count=len(rows), height=self.height))
        for i, row in enumerate(rows):
            if len(row) != self.width:
                text = "`{key}[{i}]` has {count} cells, but `width` is {width}."
                raise PyzzleError(Message("other_cell_count", text, key=key, i=i, count=len(row), width=self.width))

    def letters(self) -> dict[Position, str]:
        """The filled cells."""
        return {(i, j): letter for i, row in enumerate(self.cell or ()) for j, letter in enumerate(row) if letter}


class OlderDocument(GridDocument):
    """A file of the older pyzzle library, which has two names for the words."""

    words: Items[WordStart] = Field(validation_alias=AliasChoices("words", "list"))


class PuzzleDocument(GridDocument):
    """A puzzle in format version 1. Unknown keys are ignored, so that other tools may add their own."""

    cell: Items[Items[Text]]
    words: Items[WordEntry]
    nwords: Whole | None = None
    name: Text = PuzzleRecord.name
    theme: Text = ""
    language: Text | None = None
    credit: Text = ""
    author: Text = ""
    copyright: Text = ""
    note: Text = ""
    folding: FoldingEntry | None = None
    seed: Whole | None = None
    epoch: Whole = 0
    dense: Flag = False
    symmetry: Annotated[Text, _one_of(SYMMETRIES)] | None = None
    kind: Annotated[Text, _one_of(KINDS)] = DEFAULT_KIND
    asked: AskedEntry = AskedEntry()
    codes: Items[Text] = []
    known: KnownEntry = KnownEntry()
    givens: Items[Pair] = []
    own_givens: Items[Pair] = []
    circles: Items[Pair] = []
    keyword: KeywordEntry | None = None
    leftover: LeftoverEntry | None = None


def validated(model: type[Model], document: dict[str, Any]) -> Model:
    """`document` as a `model`. The error names the first value that is missing or wrong."""
    try:
        return model.model_validate(document)
    except ValidationError as failure:
        error = failure.errors()[0]
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"]).lstrip(".")
    if error["type"] == "missing":
        raise PyzzleError(Message("missing_entry", "`{where}` is missing.", where=where))
    wanted = _CONTAINERS.get(error["type"], error["msg"].removeprefix("Value error, "))
    raise wrong_value(where, wanted, error["input"])


def wrong_value(where: str, wanted: str, value: object) -> PyzzleError:
    """The error for a value of the wrong kind."""
    text = "`{where}` must be {wanted}, not {value}."
    return PyzzleError(Message("wrong_entry", text, where=where, wanted=wanted, value=reprlib.repr(value)))
