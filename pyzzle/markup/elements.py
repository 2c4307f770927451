"""Pieces of HTML that keep text as text, take the page's colours, and survive in a notebook that is not trusted."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from pyzzle.text.messages import printable


def view(*parts: str) -> str:
    """The whole of a result's view, from parts that are HTML already."""
    # The classes stop MathJax from reading the text between two $ signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def side_by_side(*parts: str) -> str:
    """Parts of HTML in a row, or one under another where the page is narrow."""
    style = "display:inline-block;vertical-align:top;max-width:100%;margin-right:20px"
    return "".join(f'<div style="{style}">{part}</div>' for part in parts if part)


def isolated(text: object) -> str:
    """Any text on one line. If it runs from right to left, it does not reorder what is around it."""
    return f"<bdi>{escape(printable(str(text)))}</bdi>"


def paragraph(text: str, lead: str = "") -> str:
    """Text after a bold `lead`, or nothing if both are empty."""
    parts = [f"<b>{isolated(lead)}</b>"] * bool(lead) + [isolated(text)] * bool(text)
    return f'<p style="margin:4px 0;max-width:46em">{": ".join(parts)}</p>' if parts else ""


def table(headings: Sequence[str], rows: Iterable[Sequence[object] | int]) -> str:
    """A table of text. A number in the place of a row stands for so many rows that are left out."""
    body = "".join(
        f'<tr><td colspan="{len(headings)}" style="text-align:left">… {row:,} more</td></tr>'
        if isinstance(row, int)
        else _row("td", row)
        for row in rows
        if row
    )
    return f'<table style="margin:4px 0"><thead>{_row("th", headings)}</thead><tbody>{body}</tbody></table>'


def _row(tag: str, values: Iterable[object]) -> str:
    cells = (f'<{tag} style="text-align:left;padding:3px 8px">{isolated(value)}</{tag}>' for value in values)
    return f"<tr>{''.join(cells)}</tr>"


def image_html(svg: str, description: str, *, shrinks: bool = True) -> str:
    """An SVG document as an HTML image, which shows even in a notebook that is not trusted.

    There JupyterLab strips inline SVG and skips `image/svg+xml`, but keeps an `img` with a data address.
    A PNG beside the HTML would not help, since it always chooses the HTML.
    """
    source, alt = b64encode(svg.encode()).decode(), escape(printable(description))
    style = f"max-width:{'100%' if shrinks else 'none'};height:auto"
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{alt}" style="{style}"/>'
