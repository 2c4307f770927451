"""The text that a book's maker supplies, checked before any puzzle is made."""

from collections.abc import Iterable
from typing import NamedTuple

from pyzzle.core.credits import asks_to_share_alike, with_licence_address
from pyzzle.core.text import printable
from pyzzle.errors import Message, PyzzleError, quoted, term
from pyzzle.options.groups import MatterOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.text.coverage import warn_of_missing_emoji, without_missing_emoji
from pyzzle.render.text.wording import Wording

_MAX_LINE_LENGTH, _MAX_COPYRIGHT_LENGTH = 200, 10_000


class FrontMatter(NamedTuple):
    """Printable text. `copyright` holds paragraphs of lines."""

    title: str
    subtitle: str
    author: str
    copyright: list[list[str]]

    def notices(self, credits: Iterable[str], wording: Wording) -> list[list[str]]:
        """The paragraphs of the copyright page: the maker's own or a line for the author, and the lists' `credits`."""
        credits = dict.fromkeys(map(with_licence_address, credits))
        rights = [] if any(map(asks_to_share_alike, credits)) else [wording.rights]
        default = [[f"© {self.author}", *rights]] if self.author else []
        return (self.copyright or default) + [[wording.credit.format(credit)] for credit in credits]


def front_matter(title: str, matter: MatterOptions, measure: Measure) -> FrontMatter:
    """Raises `PyzzleError` if a text is too long, or if no font has one of its letters."""
    lines = {"title": title, "subtitle": matter["subtitle"] or "", "author": matter["author"] or ""}
    notice = matter["copyright"] or ""
    for name, text in (lines | {"copyright": notice}).items():
        if len(text) > (most := _MAX_COPYRIGHT_LENGTH if name == "copyright" else _MAX_LINE_LENGTH):
            template = "The {name} must be text of up to {most:,} characters, not {text}."
            raise PyzzleError(Message("long_front_matter", template, name=term(name), most=most, text=quoted(text)))
    warn_of_missing_emoji([lines["subtitle"], lines["author"], notice], measure)
    paragraphs: list[list[str]] = [[]]
    for line in notice.splitlines():
        if printed := one_line(line, measure):
            paragraphs[-1].append(printed)
        else:
            paragraphs.append([])
    title, subtitle, author = (one_line(text, measure) for text in lines.values())
    return FrontMatter(title, subtitle, author, list(filter(None, paragraphs)))


def one_line(text: str, measure: Measure) -> str:
    """`text` as it is printed. Raises `PyzzleError` if no font has one of its letters."""
    line = printable(" ".join(without_missing_emoji(text, measure).split()))
    measure(line)
    return line
