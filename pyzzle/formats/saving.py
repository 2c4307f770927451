"""Choosing a file format by its suffix. A writer is imported on first use, since some load heavy libraries."""

from dataclasses import replace
from functools import partial

from pyzzle.core.record import PuzzleRecord, with_licence_address
from pyzzle.core.rules import islands, spellings
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path, atomic_write, protecting
from pyzzle.formats.json_file import write_json
from pyzzle.formats.usable_options import SHEET_SUFFIXES, usable_options, warn_of_unusable
from pyzzle.kinds import as_shown, kind_of
from pyzzle.kinds.assessment import assess, doubt_about, status_of
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.options.papers import parse_length
from pyzzle.render.text.giveaways import warn_of_giveaways
from pyzzle.render.text.wording import title_of
from pyzzle.text.messages import Message

PICKLE_SUFFIXES = (".pickle", ".pkl")
_SUFFIXES = (*SHEET_SUFFIXES, ".html", ".ipuz", ".puz", ".txt", ".json", *PICKLE_SUFFIXES)


def check_suffix(path: FilePath, *, answer: bool = False, part: str | None = None) -> str:
    """The suffix of `path`, if it names a format that can show the `answer` or the `part` that is asked for."""
    suffix = as_path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise PyzzleError(f"Cannot tell the format of {str(path)!r}. End the name with one of {', '.join(_SUFFIXES)}.")
    if answer and suffix in (".html", ".ipuz", ".puz", ".txt"):
        raise PyzzleError(f"{str(path)!r} cannot be an answer sheet. End the name with .pdf, .png or .svg.")
    if part and suffix not in SHEET_SUFFIXES and (part, suffix) != ("list", ".txt"):
        raise PyzzleError(f"{str(path)!r} cannot hold the {part} alone. End the name with .pdf, .png or .svg.")
    return suffix


def check_part(style: SaveOptions, *, answer: bool) -> None:
    """Refuse options that contradict each other."""
    if style["cell_size"] and style["part"] != "grid":
        raise PyzzleError("A cell size is for the grid alone: add part='grid' (--part grid). A sheet fills its paper.")
    if answer and style["part"] == "list":
        raise PyzzleError("The list is the same for the problem and the answer, so save it as the problem's.")


def as_styled(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SaveOptions) -> PuzzleRecord:
    """The record as `style` shows it. Options that contradict each other or do not suit `path` are told of."""
    check_part(style, answer=answer)
    usable = usable_options(as_path(path).suffix.lower(), answer=answer, part=style["part"])
    record = as_shown(record, clues=style["clues"] and "clues" in usable)
    if not record.keyword:
        usable.discard("mark_keyword")
    if not kind_of(record).lists_words and not kind_of(record).needs_clues:
        usable.discard("tick_boxes")
    warn_of_unusable(style, [usable])
    return replace(record, language=style["language"] or record.language)


def save(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SaveOptions) -> None:
    """Write `record` in the format that the suffix names. A pickle holds more than a record, so it is not here."""
    suffix = check_suffix(path, answer=answer, part=style["part"])
    record = as_styled(record, path, answer=answer, style=style)
    match suffix:
        case ".txt":
            write_list(record, path, style)
            _pass_on_credit(record)
        case ".json":
            write_json(record, path)
        case ".html" | ".ipuz" | ".puz":
            from pyzzle.formats.ipuz_file import write_ipuz
            from pyzzle.formats.playable import write_html
            from pyzzle.formats.puz_file import write_puz

            {".html": write_html, ".ipuz": write_ipuz, ".puz": write_puz}[suffix](record, path, style)
            _warn_of_giveaways(record, style)
            _warn_if_in_pieces(record)
            _warn_unless_unique(status_of(record))
        case _:
            with protecting([style["picture"]]):
                _save_graded_sheet(record, path, answer=answer, style=style)


def save_image(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SaveOptions) -> None:
    """Write a sheet or a part of one, and refuse any other format."""
    with protecting([style["picture"]]):
        _save_graded_sheet(as_styled(record, path, answer=answer, style=style), path, answer=answer, style=style)


def _save_graded_sheet(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SaveOptions) -> None:
    """Write a sheet. A problem gets its grade, if it is unique and in one piece."""
    from pyzzle.render.sheets import save_sheet

    if style["part"]:
        _save_part(record, path, answer=answer, style=style)
        return
    if not answer:
        _warn_of_giveaways(record, style)
    save = partial(save_sheet, record, path, answer=answer, style=style, dpi=style["dpi"], live_text=style["live_text"])
    if answer:
        save()
        _warn_if_in_pieces(record)
        return
    status, grade = assess(record)
    stars = grade.stars if grade and len(islands(record.board)) == 1 else None
    save(stars=stars)
    _warn_if_in_pieces(record)
    _warn_unless_unique(status)


def _save_part(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SaveOptions) -> None:
    from pyzzle.render.layout.parts import lay_out_grid_alone, lay_out_list_alone
    from pyzzle.render.layout.solution import lay_out_solution, solution_language, solution_spelling
    from pyzzle.render.sheets import save_pages
    from pyzzle.render.text.sheet_fonts import fonts_of, with_printable_wording

    record = record if style["part"] == "grid" else with_printable_wording(record, style)
    fonts = fonts_of(record, style)
    if style["part"] == "grid":
        cell = parse_length(style["cell_size"]) if style["cell_size"] else None
        pages = [lay_out_grid_alone(record, fonts.width, answer=answer, style=style, cell=cell)]
    elif style["part"] == "list":
        pages = [lay_out_list_alone(record, fonts.width, style)]
    else:
        language, spell = solution_language(record, style), solution_spelling(record, style)
        steps = kind_of(record).explain(record, language, spell)
        pages = lay_out_solution(record, steps, fonts.width, style)
    save_pages(pages, fonts, path, title=title_of(record), dpi=style["dpi"], live_text=style["live_text"])
    if style["part"] == "list":
        _pass_on_credit(record)
    elif style["part"] == "grid" and not answer:
        _warn_if_in_pieces(record)
        _warn_unless_unique(status_of(record))


def _warn_of_giveaways(record: PuzzleRecord, style: SaveOptions) -> None:
    warn_of_giveaways(
        record, {"title": title_of(record), "instructions": style["instructions"], "footer": style["footer"]}
    )


def _pass_on_credit(record: PuzzleRecord) -> None:
    if record.credit:
        warn(
            f"The word list's licence asks for credit. Print this with the list: {with_licence_address(record.credit)}"
        )


def _warn_if_in_pieces(record: PuzzleRecord) -> None:
    pieces = sorted(islands(record.board), key=len, reverse=True)
    if stranded := [placement for piece in pieces[1:] for placement in piece]:
        text = (
            "The saved grid is in {count:,} pieces. Cut off from the rest: {words}. "
            "Add words that join them, or drop them, and save it again."
        )
        warn(Message("saved_in_pieces", text, count=len(pieces), words=spellings(stranded)))


def _warn_unless_unique(status: str) -> None:
    if status != "unique":
        text = "The saved puzzle {doubt}. Call make_unique() to add given letters, and save it again."
        warn(Message("saved_with_doubt", text, doubt=doubt_about(status)))


def write_list(record: PuzzleRecord, path: FilePath, style: SheetOptions) -> None:
    """Write the headings of the sheet, each over its words or its clues, one to a line. A tab follows a number."""
    kind = kind_of(record)
    groups = [
        (group.heading, [f"{number}\t{clue}" for number, clue in group.clues])
        for group in kind.clues(record, marked=style["mark_theme"])
    ]
    groups += kind.lists(record, style)
    text = "\n".join("\n".join([heading, *lines, ""]) for heading, lines in groups)
    with atomic_write(path) as file:
        file.write(text.encode())
