"""A puzzle's history, as a table in a notebook."""

from html import escape

from pyzzle.core.history import Add, Drop, Event, Resize, Shift
from pyzzle.core.text import printable
from pyzzle.errors import some_of

_ROWS_AT_EACH_END = 10
_COLUMNS = ("step", "cause", "event", "word", "place")


class History(tuple[Event, ...]):
    """The events that led to a puzzle: a tuple that a notebook shows as a table. `jump` takes a row's step."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        def rows(start: int, stop: int) -> str:
            return "".join(_row("td", str(n + 1), self[n].cause, *_described(self[n])) for n in range(start, stop))

        hidden = len(self) - 2 * _ROWS_AT_EACH_END
        if hidden > 1:
            gap = f'<tr><td colspan="{len(_COLUMNS)}" style="text-align:start">… {hidden:,} more</td></tr>'
            body = rows(0, _ROWS_AT_EACH_END) + gap + rows(_ROWS_AT_EACH_END + hidden, len(self))
        else:
            body = rows(0, len(self))
        # The classes stop MathJax from reading the text between two $ signs as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<table><thead>{_row('th', *_COLUMNS)}</thead><tbody>{body}</tbody></table></div>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle that named this class would tie it to this module.
        return tuple, (tuple(self),)


def _described(event: Event) -> tuple[str, str, str]:
    """The kind of an event, its words and their places."""
    match event:
        case Add(placements) | Drop(placements):
            words = some_of([placement.word.spelling for placement in placements])
            places = some_of([f"{'across' if p.ori else 'down'} at ({p.i}, {p.j})" for p in placements])
            return "add" if isinstance(event, Add) else "drop", words, places
        case Shift(down, right):
            return "move", "", f"{down} down and {right} right"
        case Resize(mask):
            return "resize", "", f"{mask.shape[1]}×{mask.shape[0]}"


def _row(tag: str, *texts: str) -> str:
    cells = (f'<{tag} style="text-align:start"><bdi>{escape(printable(text))}</bdi></{tag}>' for text in texts)
    return f"<tr>{''.join(cells)}</tr>"
