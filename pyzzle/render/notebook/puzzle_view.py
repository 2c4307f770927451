"""A puzzle's answer, or its problem with all that its kind puts beside the grid."""

from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds import kind_of
from pyzzle.kinds.caption import caption_of
from pyzzle.markup.elements import isolated, paragraph, side_by_side, view
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.heading import rules_of
from pyzzle.render.notebook.pictures import picture_of
from pyzzle.render.notebook.plain_text import ruled_text
from pyzzle.render.text.word_groups import WordGroup
from pyzzle.render.text.wording import credit_of, keyword_tags, title_of, wording_of
from pyzzle.text.messages import counting_note, printable

# A line may otherwise break inside a Japanese word.
_LIST_STYLE = "max-width:28em;word-break:keep-all;overflow-wrap:anywhere"


def puzzle_html(record: PuzzleRecord, caption: str = "", *, answer: bool = True) -> str:
    """The grid with its rulers, over its title and a `caption`, which is worked out unless it is given."""
    title, picture = title_of(record), picture_of(record, answer=answer)
    grid, under = picture.with_rulers(title), paragraph(f"{caption or caption_of(record)}. {counting_note(0)}", title)
    if answer:
        return view(grid, under)
    clues, lists = _beside(record)
    lines = [paragraph(rule) for rule in rules_of(record, wording_of(record))]
    for groups, gap in ((clues, "<br/>"), (lists, ", ")):
        for heading, entries in groups:
            lines.append(f'{paragraph("", heading)}<p style="margin:0 0 8px">{gap.join(map(isolated, entries))}</p>')
    direction = "rtl" if picture.mirrored else "ltr"
    beside = f'<div dir="{direction}" style="{_LIST_STYLE}">{"".join(lines)}</div>'
    return view(side_by_side(grid, beside), under, paragraph(credit_of(record)))


def puzzle_text(record: PuzzleRecord, caption: str, answer: bool, encoding: str) -> str:
    """The same for a terminal. In the problem, a cell has its number and any given letter, or else `_`."""
    board, picture = record.board, picture_of(record, answer=answer)
    cells = board.letters
    if not answer:
        cells = {at: f"{picture.numbers.get(at, '')}{picture.letters.get(at, '_')}" for at in picture.squares}
    lines = [f"{title_of(record)}: {caption}. {counting_note(0)}".removeprefix(": ")]
    if not answer:
        clues, lists = _beside(record)
        lines += ["", *rules_of(record, wording_of(record))]
        if marks := [f"{mark} {at}" for mark, at in zip(keyword_tags(record), picture.marked, strict=False)]:
            lines.append(f"{wording_of(record).keyword}: {', '.join(marks)}")
        lines += [line for heading, entries in clues for line in ("", heading, *entries)]
        lines += [""] * bool(lists) + [f"{heading}: {', '.join(entries)}" for heading, entries in lists]
        lines += filter(None, [credit_of(record)])
    return "\n".join([ruled_text(board.mask, cells, encoding), *map(printable, lines)])


def _beside(record: PuzzleRecord) -> tuple[list[WordGroup], list[WordGroup]]:
    """The numbered clues, and the lists."""
    kind = kind_of(record)
    clues = [WordGroup(group.heading, [f"{n}. {clue}" for n, clue in group.clues]) for group in kind.clues(record)]
    return clues, kind.lists(record, resolved(SheetOptions, {}))
