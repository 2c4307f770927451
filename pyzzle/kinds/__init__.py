"""The kinds of puzzle. Each is a folder with a subclass of `Kind`, under the name that a puzzle stores."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds.kind import Kind

_WITH_CLUES = "crossword"


@cache
def kind_named(name: str) -> Kind:
    """The kind with this name, which must be one of `core.defaults.KINDS`."""
    kind: Kind = getattr(import_module(f"{__name__}.{name}"), name.capitalize())()
    return kind


def kind_of(record: PuzzleRecord) -> Kind:
    """The puzzle's kind."""
    return kind_named(record.kind)


def as_shown(record: PuzzleRecord, *, clues: bool) -> PuzzleRecord:
    """The puzzle that the outputs show. The option `clues` makes a crossword of any, with the givens that it has."""
    return replace(record, kind=_WITH_CLUES, leftover=None) if clues else record


def note_of(record: PuzzleRecord) -> str:
    """The setter's note on one line, if the clues are shown. It was written for them, and would mislead without."""
    return " ".join(record.note.split()) if kind_of(record).needs_clues else ""


def kind_for_clues(options: Mapping[str, Any]) -> dict[str, Any]:
    """The option `kind` for a puzzle that is made to be shown with clues. It is absent if `options` rule that out."""
    return {} if any(map(options.get, kind_named(_WITH_CLUES).meaningless)) else {"kind": _WITH_CLUES}
