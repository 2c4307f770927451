"""The introduction and the closing page, which the book's maker writes."""

import os
from collections.abc import Iterator
from typing import NamedTuple

import regex

from pyzzle.books.pages.design import Block, Design, paginated, placed, stacked
from pyzzle.books.pages.front_matter import one_line
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, decode, read_bytes
from pyzzle.render.layout.page import Mark, Measure, Rect
from pyzzle.render.text.coverage import warn_of_missing_emoji
from pyzzle.text.messages import Message, quoted, term

_MAX_LENGTH = 10_000
# An editor that wraps text leaves long lines that stop in the middle of a sentence.
_WRAPPED = regex.compile(r"(?<=[^\n]{50})(?<![\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\"']? *)\n(?= *\p{L})")
_HEADING = regex.compile(r"#+ +(.*)\n?")
_LARGER = 1.1  # Than a caption, since this text is read at length.


class OwnText(NamedTuple):
    """Printable paragraphs of lines, under any `heading`."""

    heading: str
    paragraphs: list[list[str]]


def text_of(name: str, given: FilePath | None) -> str | None:
    """The text of an option: a string as it is, or the content of the file that a path names."""
    if not isinstance(given, os.PathLike):
        return given
    notes: list[str] = []
    content = read_bytes(given)
    try:
        text = decode(content, None, notes) if content.strip() else ""
    except PyzzleError:
        raise PyzzleError(f"The {name} in {str(given)!r} is not plain text. Save it as UTF-8 text.") from None
    if not text.strip():
        raise PyzzleError(f"The {name} in {str(given)!r} is empty.")
    if notes:
        warn(f"Guessed the encoding of {str(given)!r}. If its letters come out wrong, save it as UTF-8 text.")
    return text


def own_text(name: str, text: str, measure: Measure) -> OwnText:
    """A first line that starts with # is the heading. Raises `PyzzleError` if the text cannot be printed."""
    if len(text) > _MAX_LENGTH:
        template = "The {name} must be text of up to {most:,} characters, not {text}."
        raise PyzzleError(Message("long_front_matter", template, name=term(name), most=_MAX_LENGTH, text=quoted(text)))
    warn_of_missing_emoji([text], measure)
    text = "\n".join(text.strip().splitlines())
    heading = _HEADING.match(text)
    parts = regex.split(r"\n\s*\n", _WRAPPED.sub(" ", text[heading.end() :] if heading else text))
    paragraphs = [[one_line(line, measure) for line in part.strip().splitlines()] for part in parts]
    return OwnText(one_line(heading[1], measure) if heading else "", list(filter(None, paragraphs)))


def own_pages(design: Design, body: Rect, text: OwnText) -> Iterator[list[Mark]]:
    """The text on as many pages as it takes. Short lines without a heading, such as thanks, stand mid-page."""
    size = design.text_size if design.style["large_print"] else design.text_size * _LARGER
    is_short = not text.heading and sum(len(line) for lines in text.paragraphs for line in lines) < 300
    blocks: list[Block] = [design.heading(text.heading, body)] if text.heading else []
    for lines in text.paragraphs:
        rows = (
            [design.centred(line, size, body) for line in lines]
            if is_short
            else [row for line in lines for row in design.lines(line, size, body)]
        )
        # A paragraph's first line is never left alone at the foot of a page.
        blocks += [stacked(rows[:2], size * 0.8), *rows[2:]]
    for page in paginated(blocks, body.height):
        yield placed(page, body.top + is_short * (body.height - page.height) / 3)
