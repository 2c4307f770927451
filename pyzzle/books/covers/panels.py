"""The ground of a cover, and the text on its front and back. Each leaves room for a picture."""

from pyzzle.books.covers.look import YELLOW, Look
from pyzzle.books.covers.measures import Spread
from pyzzle.books.covers.texts import Texts
from pyzzle.books.pages.design import Block, joined, placed, stacked
from pyzzle.errors import PyzzleError
from pyzzle.render.layout.colours import WHITE
from pyzzle.render.layout.page import Fill, Label, Mark, Rect, mirrored, wrap
from pyzzle.text.messages import Message

_LEAST_PICTURE_SHARE = 0.2  # Of the front's height.
_LEAST_BLURB_SIZE = 9
_LEADING = 1.45
_MOST_FACTS = 4


def ground(spread: Spread, look: Look) -> list[Mark]:
    """Colour from edge to edge. Nothing changes at the folds, so it does not show if they fall a little aside."""
    rule = spread.foot._replace(height=_unit(spread) * 1.2)
    return [Fill(spread.sheet, colour=look.ground), Fill(spread.foot, colour=look.deep), Fill(rule, colour=YELLOW)]


def front(texts: Texts, spread: Spread, look: Look) -> tuple[list[Mark], Rect]:
    """The title above the room for a picture, and the facts and the author at the foot."""
    area, unit = spread.front, _unit(spread)
    title = look.display(texts.title, area._replace(height=30 * unit), 15 * unit, look.ink)
    size = min((mark.size for mark in title.marks if isinstance(mark, Label)), default=10 * unit)
    subtitle_room = area._replace(height=13 * unit)
    subtitle = look.display(texts.subtitle, subtitle_room, min(4.4 * unit, 0.6 * size), look.highlight)
    parts = [
        _banner(texts.banner, area, unit, look),
        title._replace(space=2 * unit),
        subtitle._replace(space=2 * unit * bool(texts.subtitle)),
    ]
    head = stacked(parts)

    base = area.below(spread.foot.top + 3 * unit)
    line = base._replace(height=base.height / 2)
    facts = look.display(joined(*texts.facts), line._replace(height=7 * unit), 5.8 * unit, YELLOW)
    author = look.display(texts.author, line, 4.2 * unit, WHITE)
    foot = stacked([facts, author._replace(space=1.5 * unit)] if texts.author else [facts])

    top = area.top + head.height + 3.5 * unit
    room = Rect(area.left, top, area.width, spread.foot.top - 3.5 * unit - top)
    # The foot's text may reach halfway into the margin, which is still well inside the trim.
    reach = base.height + spread.trim.margin / 2
    if room.height < _LEAST_PICTURE_SHARE * area.height or foot.height > reach:
        text = "The title, subtitle and author do not fit on the cover. Shorten them, or choose larger paper."
        raise PyzzleError(Message("crowded_front", text))
    return placed(head, area.top) + placed(foot, base.top + (reach - foot.height) / 2), room


def back(texts: Texts, spread: Spread, look: Look) -> tuple[list[Mark], Rect]:
    """The title, the blurb and the facts, above the room that they leave. The foot stays clear for the barcode."""
    unit = _unit(spread)
    area = spread.back.grown(-2 * unit)
    area = area._replace(height=spread.foot.top - 4 * unit - area.top)
    title_room = area._replace(height=16 * unit)
    title = look.display(texts.title, title_room, 7.5 * unit, look.highlight)
    facts = list(filter(None, [*texts.facts, texts.banner, texts.promise]))
    least = max(look.least_size, _LEAST_BLURB_SIZE)
    for halves in range(round(2 * max(least, 3.1 * unit)), round(2 * least) - 1, -1):
        size = halves / 2
        blurb = stacked(_lines(text, area, size, spread, look) for text in texts.blurb)
        # Room is kept for the most facts, so that a blurb which fits before the search fits after it too.
        if max(title.height, title_room.height) + blurb.height + (2.5 + _MOST_FACTS * _LEADING) * size <= area.height:
            listed = _listed(facts, area, size, spread, look)
            whole = stacked([title, blurb._replace(space=1.2 * size), listed._replace(space=size)])
            room = area.below(area.top + whole.height + 4 * unit)
            return placed(whole, area.top), room.grown(min(0, 52 * unit - room.height) / 2)
    text = "The back's text does not fit in {least:g}-point type. Shorten the `blurb`, or choose larger paper."
    raise PyzzleError(Message("crowded_back", text, least=least))


def _unit(spread: Spread) -> float:
    """A hundredth of the width of an upright book. Sizes are in this, so that a large cover looks like a small one."""
    return min(spread.trim.width, spread.trim.height * 0.7) / 100


def _banner(text: str, area: Rect, unit: float, look: Look) -> Block:
    marks, height, _ = label = look.display(text.upper(), area, 4.6 * unit, look.deep)
    if not text:
        return label
    left = min(mark.left for mark in marks if isinstance(mark, Label)) - 3 * unit
    plate = Rect(left, 0, 2 * (area.left - left) + area.width, height + 2 * unit)
    return Block([Fill(plate, colour=YELLOW), *placed(label, unit)], plate.height)


def _lines(text: str, area: Rect, size: float, spread: Spread, look: Look) -> Block:
    """A paragraph, flush with the side where the book's lines begin. An empty one is a gap."""
    measure = look.fonts().width
    lines = wrap(text, area.width / size, measure) if text else []
    marks = [Label(line, area.left, size * (1 + _LEADING * n), size, colour=look.ink) for n, line in enumerate(lines)]
    return Block(
        mirrored(marks, area, measure) if spread.backwards else [*marks], (len(lines) or 0.5) * _LEADING * size
    )


def _listed(facts: list[str], area: Rect, size: float, spread: Spread, look: Look) -> Block:
    """Each fact after a small square."""
    marks: list[Mark] = []
    for row, fact in enumerate(facts):
        baseline, fonts = size * (1 + _LEADING * row), look.fonts("".join(facts), bold=True)
        marks.append(Fill(Rect(area.left, baseline - 0.65 * size, 0.6 * size, 0.6 * size), colour=look.highlight))
        marks.append(look.bold(Label(fact, area.left + 1.3 * size, baseline, size, colour=look.ink), fonts))
    return Block(mirrored(marks, area, look.fonts().width) if spread.backwards else marks, len(facts) * _LEADING * size)
