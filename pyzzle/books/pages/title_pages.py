"""The title page, and the copyright page on its back."""

from collections.abc import Iterator, Sequence

from pyzzle.books.pages.design import Block, Design, paginated, placed, stacked
from pyzzle.errors import Message, PyzzleError
from pyzzle.render.layout.page import LEAST_LINE, Fill, Mark, Rect, on_dots

_TITLE_SIZES = (36, 30, 24, 18, 16, 14)
_MOST_TITLE_LINES = 3
_LEAST_SIZE_TO_KEEP_A_WORD = 24
_SUBTITLE_SHARE = 0.55
_RULE_SPACE = 20


def title_page(
    design: Design, body: Rect, title: str, subtitle: str = "", total: str = "", author: str = ""
) -> list[Mark]:
    """The title a third of the way down, with the subtitle and the `total` of puzzles, and the author at the foot."""
    least = design.text_size
    widest = max(map(design.measure, title.split()), default=0)
    foot = design.centred(author, max(least, 16), body)
    fitting = None
    for size in (size for size in _TITLE_SIZES if size >= least):
        lines = design.centred(title, size, body)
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
