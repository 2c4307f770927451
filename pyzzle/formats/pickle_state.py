"""A puzzle's state as versioned plain data, so that a pickle outlives changes to our classes."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.history import Add, Drop, Event, Resize, Shift
from pyzzle.core.mask import BoolGrid, as_mask
from pyzzle.core.objectives import Measure, resolve
from pyzzle.core.record import Keyword, KnownWords, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.runs import RunRecord
from pyzzle.core.state import PuzzleState
from pyzzle.core.timeline import Log, Timeline
from pyzzle.core.word import Filler, Placement, Word
from pyzzle.errors import PyzzleError
from pyzzle.formats import earlier
from pyzzle.text.spelling import Folding

FORMAT_VERSION = 1

Data = dict[str, Any]


def pack(state: PuzzleState) -> Data:
    """Only built-in types. Of the user's objectives, only the names are kept."""
    numbers: dict[Word, int] = {}

    def placements(placed: Iterable[Placement]) -> list[tuple[int, int, int, int]]:
        return [(ori, i, j, numbers.setdefault(word, len(numbers))) for ori, i, j, word in placed]

    def record(kept: PuzzleRecord) -> Data:
        return {
            "name": kept.name,
            "theme": kept.theme,
            "language": kept.language,
            "credit": kept.credit,
            "folding": astuple(kept.folding),
            "kind": kept.kind,
            "codes": kept.codes,
            "known": (kept.known.lists, kept.known.own),
            "asked": kept.asked.stated,
            "seed": kept.seed,
            "epoch": kept.epoch,
            "mask": _pack_mask(kept.board.mask),
            "placements": placements(kept.board.placements),
            "givens": sorted(kept.givens),
            "own_givens": sorted(kept.own_givens),
            "circles": sorted(kept.circles),
            "author": kept.author,
            "copyright": kept.copyright,
            "note": kept.note,
            "pins": sorted(kept.pins),
            "keyword": kept.keyword and (kept.keyword.spelling, kept.keyword.positions),
            "leftover": kept.leftover and kept.leftover.stored,
        }

    def event(step: Event) -> tuple[Any, ...]:
        match step:
            case Add() | Drop():
                return "add" if isinstance(step, Add) else "drop", step.cause, placements(step.placements)
            case Shift():
                return "move", step.cause, (step.down, step.right)
            case Resize():
                return "resize", step.cause, _pack_mask(step.mask)

    timeline = state.timeline
    return {
        "format_version": FORMAT_VERSION,
        "dense": state.record.board.dense,
        "symmetry": state.record.board.symmetry,
        "record": record(state.record),
        "latest": record(state.latest) if state.latest else None,
        "origin": _pack_mask(timeline.origin.mask),
        "events": [event(step) for step in timeline.events],
        "step": timeline.step,
        "milestones": list(timeline.milestones),
        "paused_at": timeline.paused_at,
        "log": [(epoch, dict(values)) for epoch, values in timeline.full_log.rows],
        "last_epoch": timeline.full_log.last_epoch,
        "runs": [dict(vars(run)) for run in timeline.full_runs],
        "objectives": [objective.name for objective in state.objectives if objective.measure],
        "logged": [objective.name for objective in state.logged if objective.measure],
        "lost_objectives": [*state.lost_objectives, *(o.name for o in state.objectives if not o.measure)],
        "words": [word.stored for word in numbers],
        "fillers": [number for word, number in numbers.items() if word.is_filler],
    }


def unpack(data: Data, measures: Mapping[str, Measure]) -> PuzzleState:
    """The state that `pack` was given."""
    if data["format_version"] > FORMAT_VERSION:
        raise PyzzleError(
            f"This puzzle was pickled by a newer pyzzle (format {data['format_version']}). Upgrade to open it."
        )
    fillers = set(data.get("fillers", ()))
    words = [(Filler if number in fillers else Word)(*fields) for number, fields in enumerate(data["words"])]

    def placements(rows: Iterable[tuple[int, int, int, int]]) -> tuple[Placement, ...]:
        return tuple(Placement(ori, i, j, words[number]) for ori, i, j, number in rows)

    def record(kept: Data) -> PuzzleRecord:
        board = Board(_unpack_mask(kept["mask"]), placements(kept["placements"]), data["dense"], data.get("symmetry"))
        kept = earlier.completed_record(kept, data, board, words)
        return PuzzleRecord(
            board,
            givens=frozenset(kept["givens"]),
            own_givens=frozenset(kept["own_givens"]),
            pins=frozenset(kept["pins"]),
            circles=frozenset(kept.get("circles", ())),
            author=kept.get("author", ""),
            copyright=kept.get("copyright", ""),
            note=kept.get("note", ""),
            keyword=kept["keyword"] and Keyword(*kept["keyword"]),
            leftover=kept["leftover"] and Word(*kept["leftover"]),
            folding=Folding(*kept["folding"]),
            known=KnownWords(*kept.get("known", ())),
            codes=tuple(kept.get("codes", ())),
            asked=Requirements(**kept["asked"]),
            **{name: kept[name] for name in ("name", "seed", "epoch", "language", "credit", "theme", "kind")},
        )

    def event(kind: str, cause: str, details: Any) -> Event:
        if kind == "move":
            return Shift(details[0], details[1], cause)
        if kind == "resize":
            return Resize(_unpack_mask(details), cause)
        return (Add if kind == "add" else Drop)(placements(details), cause)

    timeline = Timeline(
        origin=Board(_unpack_mask(data["origin"]), dense=data["dense"], symmetry=data.get("symmetry")),
        events=tuple(event(*step) for step in data["events"]),
        step=data["step"],
        full_log=Log(tuple(data["log"]), data["last_epoch"]),
        milestones=tuple(data["milestones"]),
        paused_at=data.get("paused_at"),
        full_runs=tuple(RunRecord(**run) for run in data.get("runs", ())),
    )
    return PuzzleState(
        record=record(data["record"]),
        timeline=timeline,
        objectives=resolve(data["objectives"], measures) if data["objectives"] else (),
        logged=resolve(data["logged"], measures) if data["logged"] else (),
        lost_objectives=tuple(data["lost_objectives"]),
        latest=record(data["latest"]) if data["latest"] else None,
    )


def _pack_mask(mask: BoolGrid) -> list[bytes]:
    return [row.tobytes() for row in mask]


def _unpack_mask(rows: list[bytes]) -> BoolGrid:
    return as_mask([list(row) for row in rows])
