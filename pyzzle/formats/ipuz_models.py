"""The keys and types of an ipuz crossword that pyzzle reads, as pydantic models. Other keys are ignored."""

import re
from html.parser import HTMLParser
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

from pyzzle.formats.json_models import Items, Pair, Text, Whole

_SCRIPTS = {"sup": str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"), "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}
_BREAKS = ("br", "p", "div", "li")
_TAGS = "|".join([*_BREAKS, *_SCRIPTS, "[abisu]|em|strong|span|font|big|small|strike|del|code|tt|[ou]l|img|h\\d"])
# Many files leave the < of "x <y" unescaped, and a parser would take the rest of the clue for a tag.
_LITERAL = re.compile(rf"<(?!/?(?:{_TAGS})(?:\s[^<>=]*=[^<>]*|\s*/?)>)|&(?!#?\w{{1,30}};)", re.IGNORECASE)


class _PlainText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._script: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._script = _SCRIPTS.get(tag, self._script)
        self.pieces.append("\n" if tag in _BREAKS else f"[{dict(attrs).get('alt') or '…'}]" if tag == "img" else "")

    def handle_endtag(self, tag: str) -> None:
        self._script = {} if tag in _SCRIPTS else self._script

    def handle_data(self, data: str) -> None:
        self.pieces.append(data.translate(self._script))


def plain_text(html: str) -> str:
    """The text that `html` shows, without empty lines."""
    parser = _PlainText()
    parser.feed(_LITERAL.sub(lambda found: "&lt;" if found[0] == "<" else "&amp;", html))
    parser.close()
    return "\n".join(filter(None, map(str.strip, "".join(parser.pieces).splitlines())))


def _as_text(value: object) -> object:
    """Files write 1, 1.0 and "1" alike."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value) if type(value) is int else value


Label = Annotated[Text, BeforeValidator(_as_text)]
Html = Annotated[Text, BeforeValidator(lambda x: "" if x is None else _as_text(x)), AfterValidator(plain_text)]
Line = Annotated[Html, AfterValidator(lambda text: text.replace("\n", " "))]


class Style(BaseModel):
    """How a cell is drawn."""

    shapebg: Text | None = None
    highlight: bool | None = None
    color: Label | None = None
    barred: Text | None = None
    mark: dict[str, Label] | None = None


class PuzzleCell(BaseModel):
    """A cell as the solver sees it. `cell` is its number, a block, or None if it is omitted."""

    cell: Label | None = ""
    style: Style | Text | None = None
    value: Label | None = None

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, value: object) -> object:
        return value if isinstance(value, dict) else {"cell": value}


def _answer(value: object) -> object:
    """A cell with several answers becomes a rebus, and the number 0 is a cell without one."""
    if isinstance(value, dict):
        value = value.get("value", [answer for key, answer in value.items() if key != "style"] or None)
    if isinstance(value, list):
        return "/".join(dict.fromkeys(map(str, value)))
    return "" if value == 0 else _as_text(value)


class Reference(BaseModel):
    """The entry in which an answer goes on."""

    direction: Text = ""
    number: Label


class Clue(BaseModel):
    """A clue, which may be written as [number, text] or as its text alone."""

    number: Label | None = None
    numbers: Items[Label] = []
    clue: Line = ""
    enumeration: Label | None = None
    cells: Items[Pair] | None = None
    continued: Items[Reference] = []

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, value: Any) -> object:
        if isinstance(value, list):
            return dict(zip(("number", "clue"), value, strict=False))
        return {"clue": value} if isinstance(value, str) else value


class Dimensions(BaseModel):
    """The size of the grid."""

    width: Annotated[Whole, BeforeValidator(lambda x: int(x) if isinstance(x, str) and x.isdecimal() else x)]
    height: Annotated[Whole, BeforeValidator(lambda x: int(x) if isinstance(x, str) and x.isdecimal() else x)]


class Kinded(BaseModel):
    """The one key that every kind of ipuz puzzle has."""

    kind: Annotated[Items[Text], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class IpuzDocument(BaseModel):
    """A crossword."""

    origin: Line = ""
    title: Line = ""
    author: Line = ""
    copyright: Line = ""
    intro: Html = ""
    notes: Html = ""
    block: Label = "#"
    empty: Label | None = "0"
    styles: dict[str, Style] | None = None
    dimensions: Dimensions
    puzzle: Items[Items[PuzzleCell]]
    solution: Items[Items[Annotated[Text | None, BeforeValidator(_answer)]]] | None = None
    clues: dict[str, Items[Clue]] | None = None

    def style_of(self, cell: PuzzleCell) -> Style:
        """The cell's own style, or the one that it names."""
        style = (self.styles or {}).get(cell.style) if isinstance(cell.style, str) else cell.style
        return style or _PLAIN


_PLAIN = Style()
