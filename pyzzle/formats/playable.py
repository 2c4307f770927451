"""One self-contained web page on which to solve the puzzle. Its sources are in the folder `page`."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from pyzzle.core.board import is_numeric
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, atomic_write
from pyzzle.kinds import kind_of, note_of
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SaveOptions
from pyzzle.render.images import load_artwork
from pyzzle.render.layout.colours import hex_of, legible, toned
from pyzzle.render.layout.grid import enclosed
from pyzzle.render.layout.page import paper_for
from pyzzle.render.layout.palette import palette_of
from pyzzle.render.text.language import is_right_to_left, language_of, language_of_words
from pyzzle.render.text.word_groups import legend_of
from pyzzle.render.text.wording import credit_of, display_rules_for, keyword_tags, small_kana_rule_for, title_of
from pyzzle.text.catalogue import catalogue_for, or_english
from pyzzle.text.conventions import LIGATURES, conventions_of
from pyzzle.text.messages import Message, printable
from pyzzle.text.spelling import DASHES, SCRIPT_FORMS, Folding

_SCRIPTS = ("letters", "game", "progress", "timer", "mistakes", "wording", "view")
_PICTURE_HEIGHT = 24  # In points at a printer's resolution, which is enough for a sharp screen.
_HEADING_CONTRAST = 5  # The page is a little darker than white.
_PLAIN = resolved(SaveOptions, {})
# The options that page.css carries out, as attributes of the body.
_LOOKS = ("blocks", "case", "heavy_border", "large_print", "name_line")


def write_html(record: PuzzleRecord, path: FilePath, style: SaveOptions = _PLAIN) -> None:
    """Write the playable page."""
    page = playable_html(record, style)
    with atomic_write(path) as file:
        file.write(page.encode())


def playable_html(record: PuzzleRecord, style: SaveOptions = _PLAIN) -> str:
    """The playable page, which needs no other file and no network."""
    if not record.board.placements:
        raise PyzzleError(
            Message("nothing_to_play", "The grid is empty, so there is nothing to play. Place some words first.")
        )
    language = or_english(language_of(record))
    catalogue = catalogue_for(language, numeric=is_numeric(record.board), kind=record.kind)
    phrases = catalogue["page"]
    rules = [
        phrases["rules"],
        *(display_rules_for(record) if kind_of(record).lists_words else []),
        small_kana_rule_for(record),
        record.leftover and phrases["leftover_rule"],
        record.keyword and phrases["keyword_rule"],
        printable(note_of(record)),
    ]
    told = "" if style["hide_rules"] else phrases["space"].join(filter(None, rules))
    if style["instructions"] is not None:
        told = "\n".join(map(printable, style["instructions"].strip().splitlines()))
    if legend_of(record) in kind_of(record).lists(record, style):
        told = f"{told}\n{legend_of(record).heading}".lstrip()
    puzzle = _puzzle(record, style) | {"phrases": phrases, "reasons": catalogue["explanation"]}
    shared = ["formats/page/page.css", *(f"formats/page/{name}.js" for name in _SCRIPTS)]
    sources = [*shared, *kind_of(record).page_files, "formats/page/print.css", "formats/page/controls.js"]
    return Template(_source("formats/page/page.html")).substitute(
        {name: escape(phrase) for name, phrase in phrases.items()},
        language=language,
        text_direction=catalogue["direction"],
        word_language=escape(language_of_words(record)),
        direction="rtl" if is_right_to_left(record) else "ltr",
        title=escape(printable(title_of(record))),
        all_rules=escape(told),
        name=escape(catalogue["sheet"]["name"]),
        date=escape(catalogue["sheet"]["date"]),
        looks=" ".join(f'data-{name}="{value}"' for name, value in style.items() if name in _LOOKS and value),
        picture=_picture(style),
        credit=escape(
            "\n".join(map(printable, filter(None, [*(style["footer"] or "").splitlines(), credit_of(record)])))
        ),
        style="".join(_source(name) for name in sources if name.endswith(".css")) + _page_size(style) + _colours(style),
        # Without a "<", no word can end the script element or open a comment in it.
        puzzle=json.dumps(puzzle, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(_source(name) for name in sources if name.endswith(".js")),
    )


def _source(name: str) -> str:
    return (files("pyzzle") / name).read_text(encoding="utf-8")


def _picture(style: SaveOptions) -> str:
    if style["picture"] is None:
        return ""
    artwork = load_artwork(style["picture"])
    return f'<img id="picture" alt="" src="{artwork.as_address(_PICTURE_HEIGHT * artwork.aspect, _PICTURE_HEIGHT)}">'


def _colours(style: SaveOptions) -> str:
    """The rules for an accent colour. On a dark screen its tones are lighter."""
    palette = palette_of(style)
    if not (palette.heading and palette.block and palette.solid_block):
        return ""
    heading = legible(palette.heading, _HEADING_CONTRAST)
    light = f"--heading: {hex_of(heading)}; --block: {hex_of(palette.block)}; --solid: {hex_of(palette.solid_block)}"
    dark = f"--heading: {hex_of(toned(heading, 2))}; --block: {hex_of(toned(palette.block, 5))}"
    return f":root {{ {light}; }}\n@media screen and (prefers-color-scheme: dark) {{ :root {{ {dark}; }} }}\n"


def _page_size(style: SaveOptions) -> str:
    """The rule for the paper. Unless one is chosen, the solver's printer decides."""
    if style["paper"] == _PLAIN["paper"]:
        return "@page { size: landscape; }\n" if style["landscape"] else ""
    paper = paper_for(style)
    return f"@page {{ size: {paper.width:g}pt {paper.height:g}pt; }}\n"


def _puzzle(record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
    """What the scripts know. Slots and the keyword refer to cells by their place in `cells`."""
    board, kind = record.board, kind_of(record)
    positions = sorted(board.letters)
    number = {position: n for n, position in enumerate(positions)}
    placements = sorted(board.placements, key=lambda placement: (-placement.ori, placement.i, placement.j))
    numbers = kind.numbers(record)
    cells = [{"i": i, "j": j, "answer": board.letters[i, j], "given": (i, j) in record.givens} for i, j in positions]
    marked = record.keyword.positions if record.keyword else ()
    # Browsers may give all local files one store, so progress is filed under the puzzle's content.
    # Any change to this identity would lose the progress that players have stored.
    identity = json.dumps([record.name, cells, sorted(word.cells for word in record.listed)])
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:20],
        "mask": ["".join("#" if usable else " " for usable in row) for row in board.mask],
        "enclosed": np.argwhere(enclosed(board)).tolist(),
        "cells": [
            {"i": i, "j": j, "given": (i, j) in record.givens, "number": numbers.get((i, j))} for i, j in positions
        ],
        # This keeps the answers from a glance at the source. It is no secret from a solver who can program.
        "answer": base64.b64encode(json.dumps([cell["answer"] for cell in cells]).encode()).decode(),
        "slots": [{"across": bool(p.ori), "cells": [number[at] for at in p.positions]} for p in placements],
        "keyword": [{"mark": mark, "cell": number[at]} for mark, at in zip(keyword_tags(record), marked, strict=False)],
        **({"circles": sorted(number[at] for at in record.circles)} if record.circles else {}),
        "folding": _folding(record.folding),
        "unique": kind.check(record).status == "unique",
        **kind.page_data(record, style),
    }


def _folding(folding: Folding) -> dict[str, Any]:
    """What the page needs to fold typed letters as the cells were."""
    conventions = conventions_of(folding.language)
    ligatures = LIGATURES if folding.script_rules else {}
    stripped = {**ligatures, **conventions.stripped} if folding.accents else {}
    stripped = {letter: plain for letter, plain in stripped.items() if letter not in conventions.own_letters}
    return {
        "scriptRules": folding.script_rules,
        "scriptForms": SCRIPT_FORMS,
        "dashes": DASHES,
        "capitals": conventions.capitals,
        "digraphs": conventions.digraphs,
        "writtenOut": {**conventions.written_out, **stripped},
        "ownLetters": conventions.own_letters,
    }
