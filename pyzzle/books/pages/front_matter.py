"""The text that a book's maker supplies, and the title and copyright pages that show it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pyzzle.books.pages.design import Block, Design, paginated, placed, stacked
from pyzzle.core.record import asks_to_share_alike, with_licence_address
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import MatterOptions
from pyzzle.render.layout.page import LEAST_LINE, Fill, Mark, Measure, Rect, on_dots
from pyzzle.render.text.coverage import warn_of_missing_emoji, without_missing_emoji
from pyzzle.render.text.wording import Wording
from pyzzle.text.messages import Message, printable, quoted, term

_MAX_LINE_LENGTH, _MAX_COPYRIGHT_LENGTH = 200, 10_000
_TITLE_SIZES = (36, 30, 24, 18, 16, 14)
_MOST_TITLE_LINES = 3
_LEAST_SIZE_TO_KEEP_A_WORD = 24
_SUBTITLE_SHARE = 0.55
_RULE_SPACE = 20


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


def title_page(
    design: Design, body: Rect, title: str, subtitle: str = "", total: str = "", author: str = ""
) -> list[Mark]:
    """The title a third of the way down, with the subtitle and the `total` of puzzles, and the author at the foot."""
    least = design.text_size
    widest = max(map(design.measure, title.split()), default=0)
    foot = design.centred(author, max(least, 16), body)
    fitting = None
    for size in (size for size in _TITLE_SIZES if size >= least):
        lines = design.display(title, size, body)
        parts = [lines]
        if subtitle:
            parts.append(design.centred(subtitle, max(least, size * _SUBTITLE_SHARE), body)._replace(space=8))
        if total:
            rule = Fill(Rect(on_dots(body.left + body.width * 3 / 8), 0, body.width / 4, LEAST_LINE))
            parts += [Block([rule], _RULE_SPACE, _RULE_SPACE), design.centred(total, max(least, 14), body)]
        head = stacked(parts)
        if head.height + foot.height + _RULE_SPACE * bool(author) <= body.height:
            fitting = head
            whole_words = widest * size <= body.width or size <= _LEAST_SIZE_TO_KEEP_A_WORD
            if len(lines.marks) <= _MOST_TITLE_LINES and whole_words:
                break
    if fitting is None:
        raise PyzzleError(
            Message(
                "title_page_too_large",
                "The title, subtitle and author do not fit on a page. Shorten them, or choose larger paper.",
            )
        )
    spare = body.height - fitting.height - foot.height
    return placed(fitting, body.top + spare / 3) + placed(foot, body.bottom - foot.height - spare / 8)


def copyright_pages(design: Design, body: Rect, paragraphs: Sequence[Sequence[str]]) -> Iterator[list[Mark]]:
    """Paragraphs of lines in small type, at the foot of the page, or on as many full pages as they need."""
    size = design.small_size
    blocks = []
    for paragraph in paragraphs:
        rows = [row for line in paragraph for row in design.lines(line, size, body)]
        blocks += [row._replace(space=0 if place else size) for place, row in enumerate(rows)]
    pages = list(paginated(blocks, body.height))
    for page in pages:
        yield placed(page, body.bottom - page.height if len(pages) == 1 else body.top)
