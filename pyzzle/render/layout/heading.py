"""The geometry of what surrounds the grid and the list: name line, title, rules, grade and answer boxes."""

from string import ascii_uppercase

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.text import printable
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.cell import Content, Lettering, cell_marks
from pyzzle.render.layout.page import (
    LEAST_LINE,
    Fill,
    Label,
    Mark,
    Measure,
    Rect,
    centred,
    frame,
    least_type,
    on_dots,
    wrap_evenly,
)
from pyzzle.render.text.coverage import without_missing_emoji
from pyzzle.render.text.language import is_numeric, is_right_to_left, language_of
from pyzzle.render.text.wording import Wording, wording_for

MAX_TITLE_LENGTH = 300
GAP = 18
_TITLE_SIZES = (14, 24)
_TEXT_SIZE, _LARGE_TEXT_SIZE = 10, 16
_LEADING = 1.5
_BOX, _LARGE_BOX = 30, 42
_QUIET_GREY = 0.3


def checked_title(name: str, measure: Measure) -> str:
    """The title as it is printed. Raises `PyzzleError` if it is too long, or if no font has one of its letters."""
    text = printable(" ".join(without_missing_emoji(name, measure).split()))
    if len(text) > MAX_TITLE_LENGTH:
        raise PyzzleError(f"A sheet's title can have {MAX_TITLE_LENGTH} characters. Shorten the puzzle's name.")
    measure(text)
    return text


def title(name: str, body: Rect, measure: Measure) -> tuple[list[Mark], Rect]:
    """The title's lines, and the area left under them."""
    text = checked_title(name, measure)
    if not measure(text):
        return [], body
    smallest, largest = _TITLE_SIZES
    fitting = body.width / measure(text)
    size = max(smallest, min(largest, fitting))
    return _lines([text] if fitting >= smallest else wrap_evenly(text, body.width / size, measure), size, body, measure)


def heading(
    record: PuzzleRecord, body: Rect, measure: Measure, *, answer: bool, style: SheetOptions, stars: int | None
) -> tuple[list[Mark], Rect]:
    """All that stands above the grid, and the area left under it."""
    wording, size = wording_for(language_of(record)), _text_size(style)
    marks: list[Mark] = []
    if style["name_line"] and not answer:
        baseline = body.top + 1.4 * size
        marks += _blank(wording.name, body.left, body.left + 0.6 * body.width, baseline, size, measure)
        marks += _blank(wording.date, body.left + 0.64 * body.width, body.right, baseline, size, measure)
        body = body.below(baseline + GAP)
    lines, body = title(record.name, body, measure)
    marks += lines
    rules = [wording.answer] if answer else _rules(record, wording, style)
    joined = " ".join(rules).replace("。 ", "。")
    if measure(joined) * size <= body.width:
        rules = [joined]
    rows = [row for rule in rules for row in wrap_evenly(rule, body.width / size, measure)]
    lines, body = _lines(rows, size, body, measure)
    marks += lines
    if stars:
        marks.append(centred(wording.grade(stars), body, body.top + size, size, measure)._replace(grey=_QUIET_GREY))
        body = body.below(body.top + _LEADING * size)
    return marks, body.below(body.top + GAP * 2 / 3)


def answer_boxes(
    record: PuzzleRecord, body: Rect, measure: Measure, *, answer: bool, style: SheetOptions
) -> tuple[list[Mark], Rect]:
    """The boxes for the keyword and the leftover word at the foot of `body`, and the area left above them."""
    wording, size = wording_for(language_of(record)), _text_size(style)
    side = on_dots(_LARGE_BOX if style["large_print"] else _BOX)
    captions = [wording.keyword] * bool(record.keyword) + [wording.leftover] * bool(record.leftover)
    if not captions:
        return [], body
    indent = (max(map(measure, captions)) + 1) * size
    room = body.width - indent - LEAST_LINE
    positions = record.keyword.positions if record.keyword else ()
    per_row = int(room / side)
    # The leftover's box is as wide for a short word as for a long one.
    wide = on_dots(min(room, max(8, min(per_row, len(positions))) * side))
    width = wide if record.leftover else min(per_row, len(positions)) * side
    left = on_dots(body.left + (body.width - indent - width) / 2 + indent)
    keyword_height = -(-len(positions) // per_row) * side
    height = keyword_height + side * bool(record.leftover) + GAP / 2 * (len(captions) - 1)
    top = on_dots(body.bottom - height - LEAST_LINE)

    def caption(text: str, row_top: float) -> Label:
        return Label(text, left - (measure(text) + 1) * size, row_top + side / 2 + 0.37 * size, size)

    marks: list[Mark] = [caption(wording.keyword, top)] if positions else []
    lettering = Lettering(least_type(style), LEAST_LINE, cornered=True, low=is_right_to_left(record))
    for number, (position, tag) in enumerate(zip(positions, ascii_uppercase, strict=False)):
        row, column = divmod(number, per_row)
        box = Rect(left + column * side, top + row * side, side + LEAST_LINE, side + LEAST_LINE)
        inside = Rect(box.left + LEAST_LINE, box.top + LEAST_LINE, side - LEAST_LINE, side - LEAST_LINE)
        letter = record.board.letters[position] if answer else ""
        marks += frame(box, LEAST_LINE) + cell_marks(inside, Content(letter, tag=tag, ringed=True), lettering, measure)
    if record.leftover:
        box = Rect(left, on_dots(body.bottom - side - LEAST_LINE), wide + LEAST_LINE, side + LEAST_LINE)
        marks += [caption(wording.leftover, box.top), *frame(box, LEAST_LINE)]
        if answer:
            text = printable(record.leftover.spelling)
            fitted = min(side / 2, (wide - size) / max(1, measure(text)))
            marks.append(centred(text, box, box.top + side / 2 + 0.37 * fitted, fitted, measure))
    return marks, body._replace(height=top - GAP - body.top)


def _rules(record: PuzzleRecord, wording: Wording, style: SheetOptions) -> list[str]:
    rule = wording.number_rule if is_numeric(record) else wording.rule
    task = wording.clue_rule if style["clues"] else wording.leftover_rule if record.leftover else rule
    return [task, wording.keyword_rule] if record.keyword else [task]


def _text_size(style: SheetOptions) -> float:
    return _LARGE_TEXT_SIZE if style["large_print"] else _TEXT_SIZE


def _lines(lines: list[str], size: float, body: Rect, measure: Measure) -> tuple[list[Mark], Rect]:
    baselines = [body.top + size * (1 + _LEADING * row) for row in range(len(lines))]
    marks: list[Mark] = [centred(line, body, y, size, measure) for line, y in zip(lines, baselines, strict=True)]
    return marks, body.below(body.top + size * _LEADING * len(lines))


def _blank(caption: str, left: float, right: float, baseline: float, size: float, measure: Measure) -> list[Mark]:
    start = on_dots(left + (measure(caption) + 0.5) * size)
    rule = Rect(start, on_dots(baseline + 1), on_dots(right - start), LEAST_LINE)
    return [Label(caption, left, baseline, size), Fill(rule)]
