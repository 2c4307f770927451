"""The geometry of what surrounds the grid and the list: name line, picture, title, rules, grade, boxes and foot."""

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.kinds import kind_of, note_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.images import load_artwork
from pyzzle.render.layout.cell import Content, Lettering, cell_marks
from pyzzle.render.layout.page import (
    LEAST_LINE,
    Fill,
    Label,
    Mark,
    Measure,
    Picture,
    Rect,
    centred,
    frame,
    least_type,
    on_dots,
    wrap,
    wrap_evenly,
)
from pyzzle.render.layout.palette import palette_of
from pyzzle.render.text.casing import keyword_in_case, spelling_in_case
from pyzzle.render.text.coverage import without_missing_emoji
from pyzzle.render.text.language import is_right_to_left, language_of_words
from pyzzle.render.text.wording import (
    Wording,
    display_rules_for,
    keyword_tags,
    small_kana_rule_for,
    title_of,
    wording_of,
)
from pyzzle.text.messages import Message, printable

MAX_TITLE_LENGTH = 300
GAP = 18
_LEAST_TITLE_SIZE, _TITLE_SIZE = 14, 26
_PICTURE_HEIGHT_SHARE, _PICTURE_WIDTH_SHARE = 0.11, 0.2
_TEXT_SIZE, _LARGE_TEXT_SIZE = 10, 16
_LOW_PAGE, _LOW_PAGE_TITLE_SIZE = 380, 19  # Half a page has no height to spare for a large title.
_LEADING, _TITLE_LEADING, _CREDIT_LEADING = 1.5, 1.38, 1.25
_TITLE_RISE = 0.15  # In ems. It keeps the title clear of the rules under it.
_BOX, _LARGE_BOX = 30, 42
_QUIET_GREY = 0.3


def checked_title(name: str, measure: Measure) -> str:
    """The title as it is printed. Raises `PyzzleError` if it is too long, or if no font has one of its letters."""
    text = _one_line(name, measure)
    if len(text) > MAX_TITLE_LENGTH:
        template = "A sheet's title can have {most} characters. Shorten the puzzle's name."
        raise PyzzleError(Message("long_title", template, most=MAX_TITLE_LENGTH))
    measure(text)
    return text


def checked_paragraphs(instructions: str, measure: Measure) -> list[str]:
    """The lines of `instructions`, not yet wrapped. Raises `PyzzleError` if no font has one of their letters."""
    paragraphs = [_one_line(line, measure) for line in instructions.strip().splitlines()]
    measure(" ".join(paragraphs))
    return paragraphs


def check_branding(style: SheetOptions, measure: Measure) -> None:
    """Raises `PyzzleError` if the picture cannot be used, or if no font has one of the footer's letters."""
    checked_paragraphs(style["footer"] or "", measure)
    if style["picture"] is not None:
        load_artwork(style["picture"])


def title(
    name: str, body: Rect, measure: Measure, style: SheetOptions, *, pattern: str = "{}", most: float = _TITLE_SIZE
) -> tuple[list[Mark], Rect]:
    """The lines of the title, put into `pattern`, and the area left under them."""
    from pyzzle.render.text.fonts import fonts_for, title_fonts  # A notebook needs the rules, but not Matplotlib.

    text = checked_title(name, measure)
    if not measure(text):
        return [], body
    text = pattern.format(text)
    fonts, colour = title_fonts(text, style["font"]), palette_of(style).heading
    # Without a display face the title takes the page's fonts, which may have been chosen for its language.
    own, measure = (None, measure) if fonts == fonts_for(style["font"]) else (fonts, fonts.width)
    smallest, fitting = max(_LEAST_TITLE_SIZE, least_type(style)), body.width / measure(text)
    size = max(smallest, min(_title_size(body), most, fitting))
    rows = [text] if fitting >= smallest else wrap_evenly(text, body.width / size, measure)
    labels, body = _lines(rows, size, body, measure, leading=_TITLE_LEADING)
    return [
        label._replace(baseline=label.baseline - _TITLE_RISE * size, colour=colour, fonts=own) for label in labels
    ], body


def _title_size(body: Rect) -> float:
    return _TITLE_SIZE if body.height > _LOW_PAGE else _LOW_PAGE_TITLE_SIZE


def _title_with_picture(
    name: str, body: Rect, measure: Measure, style: SheetOptions, most: float
) -> tuple[list[Mark], Rect]:
    """The picture stands over the title, or beside it where the page has no height to spare."""
    if style["picture"] is None:
        return title(name, body, measure, style, most=most)
    artwork = load_artwork(style["picture"])
    if body.height > _LOW_PAGE and not style["large_print"]:
        height = min(_PICTURE_HEIGHT_SHARE * body.height, body.width / artwork.aspect)
        width = height * artwork.aspect
        place = Rect(body.left + (body.width - width) / 2, body.top, width, height)
        marks, rest = title(name, body.below(place.bottom + GAP / 4), measure, style, most=most)
    else:
        height = min(_TITLE_LEADING * _title_size(body), _PICTURE_WIDTH_SHARE * body.width / artwork.aspect)
        place = Rect(body.left, body.top, height * artwork.aspect, height)
        inset = place.width + GAP / 2
        marks, rest = title(
            name, body._replace(left=body.left + inset, width=body.width - 2 * inset), measure, style, most=most
        )
    return [Picture(place, artwork), *marks], body.below(max(rest.top, place.bottom))


def heading(
    record: PuzzleRecord,
    body: Rect,
    measure: Measure,
    *,
    answer: bool,
    style: SheetOptions,
    stars: int | None,
    title_size: float | None = None,
) -> tuple[list[Mark], Rect]:
    """All that stands above the grid, and the area left under it."""
    wording, size = wording_of(record), _text_size(style)
    marks: list[Mark] = []
    if style["name_line"] and not answer:
        baseline = body.top + 1.4 * size
        marks += _blank(wording.name, body.left, body.left + 0.6 * body.width, baseline, size, measure)
        marks += _blank(wording.date, body.left + 0.64 * body.width, body.right, baseline, size, measure)
        body = body.below(baseline + GAP)
    titled, body = _title_with_picture(title_of(record), body, measure, style, title_size or _TITLE_SIZE)
    marks += titled
    if style["instructions"] is not None and not answer:
        lines, body = _instructions(style["instructions"], size, body, measure)
    else:
        rules = [wording.answer] if answer else [] if style["hide_rules"] else rules_of(record, wording)
        joined = " ".join(rules).replace("。 ", "。").replace("？ ", "？")
        if rules and measure(joined) * size <= body.width:
            rules = [joined]
        rows = [row for rule in rules for row in wrap_evenly(rule, body.width / size, measure)]
        lines, body = _lines(rows, size, body, measure)
    marks += lines
    if stars and not style["hide_grade"]:
        lines, body = _lines(
            wrap_evenly(wording.grade(stars), body.width / size, measure), size, body, measure, _QUIET_GREY
        )
        marks += lines
    return marks, body.below(body.top + GAP * 2 / 3) if marks else body


def small_print(credit: str, body: Rect, measure: Measure, style: SheetOptions) -> tuple[list[Mark], Rect]:
    """The style's footer and a word list's `credit` at the foot of `body`, and the area left above them."""
    size, texts = least_type(style), [*checked_paragraphs(style["footer"] or "", measure), _one_line(credit, measure)]
    if not (rows := [row for text in filter(None, texts) for row in wrap_evenly(text, body.width / size, measure)]):
        return [], body
    foot = body.below(body.bottom - size * _CREDIT_LEADING * len(rows))
    labels, _ = _lines(rows, size, foot, measure, _QUIET_GREY, _CREDIT_LEADING)
    return [*labels], body._replace(height=foot.top - GAP / 2 - body.top)


def answer_boxes(
    record: PuzzleRecord, body: Rect, measure: Measure, *, answer: bool, style: SheetOptions
) -> tuple[list[Mark], Rect]:
    """The boxes for the keyword and the leftover word at the foot of `body`, and the area left above them."""
    wording, size = wording_of(record), _text_size(style)
    side = on_dots(_LARGE_BOX if style["large_print"] else _BOX)
    captions = [wording.keyword] * bool(record.keyword) + [wording.leftover] * bool(record.leftover)
    if not captions:
        return [], body
    indent = (max(map(measure, captions)) + 1) * size
    room = body.width - indent - LEAST_LINE
    positions = record.keyword.positions if record.keyword else ()
    per_row = max(1, int(room / side))
    numbers = {} if kind_of(record).marks_keyword else kind_of(record).numbers(record)
    pitch = side + (on_dots(_LEADING * size) if numbers else 0)
    # The leftover's box is as wide for a short word as for a long one, unless it has to show a very long one.
    wide = max(8, min(per_row, len(positions))) * side
    spare = (
        printable(spelling_in_case(record.leftover, style["case"], language_of_words(record)))
        if record.leftover and answer
        else ""
    )
    wide = on_dots(min(room, max(wide, measure(spare) * least_type(style) + 2 * size)))
    fitted = max(least_type(style), min(side / 2, (wide - size) / max(1, measure(spare))))
    rows = wrap_evenly(spare, (wide - size) / fitted + 1e-6, measure) if spare else []
    tall = on_dots(side + max(0, len(rows) - 1) * _LEADING * fitted)
    width = wide if record.leftover else min(per_row, len(positions)) * side
    left = on_dots(body.left + (body.width - indent - width) / 2 + indent)
    keyword_height = -(-len(positions) // per_row) * pitch
    height = keyword_height + tall * bool(record.leftover) + GAP / 2 * (len(captions) - 1)
    top = on_dots(body.bottom - height - LEAST_LINE)

    colour = palette_of(style).heading

    def caption(text: str, row_top: float) -> Label:
        return Label(text, left - (measure(text) + 1) * size, row_top + side / 2 + 0.37 * size, size, 0, colour)

    marks: list[Mark] = [caption(wording.keyword, top)] if positions else []
    tagged = not (answer and style["large_print"])  # A large tag would vie with the letter.
    lettering = Lettering(least_type(style), LEAST_LINE, cornered=True, low=is_right_to_left(record))
    for number, (letter, tag) in enumerate(
        zip(keyword_in_case(record, style["case"]), keyword_tags(record), strict=False)
    ):
        row, column = divmod(number, per_row)
        box = Rect(left + column * side, top + row * pitch, side + LEAST_LINE, side + LEAST_LINE)
        inside = Rect(box.left + LEAST_LINE, box.top + LEAST_LINE, side - LEAST_LINE, side - LEAST_LINE)
        content = Content(letter * answer) if numbers else Content(letter * answer, tag=tag * tagged, ringed=True)
        marks += frame(box, LEAST_LINE) + cell_marks(inside, content, lettering, measure)
        if numbers:
            marks.append(centred(str(numbers[positions[number]]), box, box.bottom + 1.1 * size, size, measure))
    if record.leftover:
        box = Rect(left, on_dots(body.bottom - tall - LEAST_LINE), wide + LEAST_LINE, tall + LEAST_LINE)
        marks += [caption(wording.leftover, box.top), *frame(box, LEAST_LINE)]
        for row, text in enumerate(rows):
            marks.append(centred(text, box, box.top + side / 2 + (0.37 + row * _LEADING) * fitted, fitted, measure))
    return marks, body._replace(height=top - GAP - body.top)


def rules_of(record: PuzzleRecord, wording: Wording) -> list[str]:
    """The sentences that tell the solver what to do."""
    task = wording.leftover_rule if record.leftover else wording.rule
    shown = display_rules_for(record) if kind_of(record).lists_words else []
    rules = [task, *shown, small_kana_rule_for(record), wording.keyword_rule if record.keyword else ""]
    return list(filter(None, [*rules, printable(note_of(record))]))


def _instructions(text: str, size: float, body: Rect, measure: Measure) -> tuple[list[Label], Rect]:
    """One line is centred. Several, which may be numbered steps, start under each other in a centred block."""
    rows = [
        row for paragraph in checked_paragraphs(text, measure) for row in wrap(paragraph, body.width / size, measure)
    ]
    left = body.left + (body.width - max(map(measure, rows), default=0) * size) / 2
    marks = [
        Label(row, left, body.top + size * (1 + _LEADING * number), size) for number, row in enumerate(rows) if row
    ]
    return marks, body.below(body.top + size * _LEADING * len(rows))


def _one_line(text: str, measure: Measure) -> str:
    return printable(" ".join(without_missing_emoji(text, measure).split()))


def _text_size(style: SheetOptions) -> float:
    return _LARGE_TEXT_SIZE if style["large_print"] else _TEXT_SIZE


def _lines(
    lines: list[str], size: float, body: Rect, measure: Measure, grey: float = 0, leading: float = _LEADING
) -> tuple[list[Label], Rect]:
    marks = [
        centred(line, body, body.top + size * (1 + leading * row), size, measure)._replace(grey=grey)
        for row, line in enumerate(lines)
    ]
    return marks, body.below(body.top + size * leading * len(lines))


def _blank(caption: str, left: float, right: float, baseline: float, size: float, measure: Measure) -> list[Mark]:
    start = on_dots(left + (measure(caption) + 0.5) * size)
    rule = Rect(start, on_dots(baseline + 1), on_dots(right - start), LEAST_LINE)
    return [Label(caption, left, baseline, size), Fill(rule)]
