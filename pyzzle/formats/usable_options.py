"""Which of the options for saving each kind of output can follow."""

from collections.abc import Collection, Iterable
from typing import Any, cast

from pyzzle.errors import warn
from pyzzle.options.declaration import options_of
from pyzzle.options.groups import SaveOptions
from pyzzle.text.messages import Message, some_of, term

SHEET_SUFFIXES = (".pdf", ".png", ".svg")

# An output that has no rules or grade is already as these two ask.
_ALWAYS = {"language", "hide_rules", "hide_grade"}
_LIST = {"case", "clues", "word_bank", "mark_theme"}
_GRID = {"case", "blocks", "heavy_border", "labels", "colour"}
_PAPER = {"paper", "landscape"}
_HEADING = {"name_line", "instructions"}
_BRANDING = {"picture", "footer"}
_TYPE = {"font", "large_print"}

_BY_SUFFIX = {
    ".png": {"dpi"},
    ".svg": {"live_text"},
    ".html": _LIST | _GRID | _PAPER | _HEADING | _BRANDING | {"large_print", "hints"},
    ".ipuz": _LIST | {"instructions"},
    ".puz": _LIST | {"instructions"},
    ".txt": _LIST,
}
_BY_PART = {
    None: _LIST | _GRID | _PAPER | _BRANDING | {"two_up", "tick_boxes"},
    "grid": _GRID | {"clues", "cell_size"},
    "list": _LIST | _PAPER | {"colour", "tick_boxes"},
    "solution": _GRID | _PAPER | {"mark_theme"},
}


def usable_options(suffix: str, *, answer: bool, part: str | None) -> set[str]:
    """The options that a file with this suffix follows, if it holds the problem or the `answer`, or a `part`."""
    usable = _ALWAYS | _BY_SUFFIX.get(suffix, set())
    if suffix in SHEET_SUFFIXES:
        usable |= {"mark_theme"} if answer else set()
        usable |= {"mark_keyword"} if answer and part != "solution" else set()
        return usable | _TYPE | _BY_PART[part] | {"part"} | (set() if answer or part else _HEADING)
    return usable | {"part"} if (suffix, part) == (".txt", "list") else usable


def keeping_only(usable: Collection[str], style: SaveOptions) -> SaveOptions:
    """`style` without the options that are not `usable`."""
    return cast(SaveOptions, {name: value for name, value in style.items() if name in usable})


def warn_of_unusable(style: SaveOptions, outputs: Iterable[Collection[str]]) -> None:
    """Name the chosen options that none of the `outputs` follows. Each output is given by its usable options."""
    usable, declared = _ALWAYS.union(*outputs), options_of(SaveOptions)
    chosen: dict[str, Any] = dict(style)
    if idle := [name for name, value in chosen.items() if name not in usable and value != declared[name].default]:
        text = "No file that is being saved can use {count:this option|these options}: {options} ({flags})."
        options, flags = some_of([*map(term, idle)], len(idle)), " ".join(f"--{n.replace('_', '-')}" for n in idle)
        warn(Message("options_unusable", text, options=options, flags=flags, count=len(idle)))
