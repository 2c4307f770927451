"""What each puzzle is called, above its grid and above its answer."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from pyzzle.render.text.wording import Wording

_BETWEEN = " · "


def numbered(titles: Sequence[str], wording: Wording) -> list[str]:
    """The headings of a book: each puzzle's number, and its title if it has one."""
    return [joined(wording.puzzle.format(number), title) for number, title in enumerate(titles, 1)]


def lettered(titles: Sequence[str], wording: Wording) -> list[str]:
    """The headings of a handout: each sheet's title, and a letter if other sheets share it."""
    totals, seen = Counter(titles), Counter[str]()
    headings = []
    for title in titles:
        seen[title] += 1
        headings.append(joined(title, wording.version.format(_letters(seen[title]))) if totals[title] > 1 else title)
    return headings


def joined(*parts: str) -> str:
    """The parts as one line, with dots between them."""
    return _BETWEEN.join(filter(None, parts))


def _letters(number: int) -> str:
    """A for 1, Z for 26, AA for 27."""
    more, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(more) if more else "") + ascii_uppercase[last]
