"""The start of a word list, as a table in a notebook."""

from collections.abc import Collection
from html import escape
from itertools import islice

from pyzzle.core.word import Word

_ROWS = 10


def preview_html(name: str, words: Collection[Word]) -> str:
    """The first words, with their weights and clues if the list has any."""
    fields = {"word": "spelling"} | {f: f for f in ("weight", "clue") if any(getattr(word, f) for word in words)}
    rows = [_row("td", [getattr(word, field) for field in fields.values()]) for word in islice(words, _ROWS)]
    if len(words) > _ROWS:
        rows.append(f'<tr><td colspan="{len(fields)}" style="text-align:left">… {len(words) - _ROWS:,} more</td></tr>')
    count = "1 word" if len(words) == 1 else f"{len(words):,} words"
    # The classes stop MathJax from reading the text between two $ signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b><bdi>{escape(name)}</bdi></b>: {count}</p>'
        f"<table><thead>{_row('th', list(fields))}</thead><tbody>{''.join(rows)}</tbody></table></div>"
    )


def _row(tag: str, values: list[object]) -> str:
    cells = (f'<{tag} dir="auto" style="text-align:start">{escape(str(value))}</{tag}>' for value in values)
    return f"<tr>{''.join(cells)}</tr>"
