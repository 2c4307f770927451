"""From the text of a puzzle's JSON to its record, checking that the grid and the words agree."""

import json
import math
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask, check_symmetry, full_mask
from pyzzle.core.record import MAX_KEYWORD_CELLS, Keyword, KnownWords, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.rules import add_words
from pyzzle.core.word import DOWN, MAX_WORD_CELLS, Cells, Filler, Placement, Position, Word, cell_at
from pyzzle.errors import PyzzleError
from pyzzle.formats import earlier
from pyzzle.formats.grid_text import words_in
from pyzzle.formats.json_models import (
    KeywordEntry,
    LeftoverEntry,
    PuzzleDocument,
    Versioned,
    WordDetails,
    WordEntry,
    validated,
    wrong_value,
)
from pyzzle.kinds import kind_named
from pyzzle.text.messages import Message, quoted, term
from pyzzle.text.spelling import Folding, folding_shown_by


def record_in(content: str | bytes, newest_version: int) -> PuzzleRecord:
    """The puzzle in `content`, which may be an older export or in any format version up to `newest_version`."""
    value = decode_json(content)
    if not isinstance(value, dict) or "format_version" not in (value := earlier.upgraded_export(value)):
        raise PyzzleError(Message("not_a_puzzle", "It has no `format_version`, so it is not an exported puzzle."))
    _check_version(validated(Versioned, value).format_version, newest_version)
    return _record_of(validated(PuzzleDocument, value))


def decode_json(content: str | bytes) -> object:
    """The value that `content` spells. Bytes may be UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    if not content.strip():
        raise PyzzleError(Message("empty_json", "It is empty."))
    if isinstance(content, str):
        content = content.removeprefix("\ufeff")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        text = "It is not valid JSON at line {line}, column {column} ({cause})."
        raise PyzzleError(Message("bad_json", text, line=error.lineno, column=error.colno, cause=cause)) from None
    except UnicodeDecodeError:
        raise PyzzleError(
            Message("json_not_utf8", "It is not UTF-8 text. If it is JSON, save it again as UTF-8.")
        ) from None
    except RecursionError:
        raise PyzzleError(Message("deep_json", "Its brackets are nested too deeply for a puzzle.")) from None
    except ValueError:
        raise PyzzleError(Message("long_json_number", "It holds a number with too many digits.")) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    unique = dict(pairs)
    if len(unique) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        text = "The key {key} appears twice in one object. Remove one."
        raise PyzzleError(Message("repeated_json_key", text, key=reprlib.repr(key)))
    return unique


def _check_version(version: int, newest_version: int) -> None:
    if version > newest_version:
        text = (
            "It has format version {version}, from a newer release; this one reads version {newest}. "
            "Upgrade pyzzle-skeleton to open it."
        )
        raise PyzzleError(Message("newer_format", text, version=version, newest=newest_version))
    if version < 1:
        raise wrong_value("format_version", "1 or more", version)


def _record_of(document: PuzzleDocument) -> PuzzleRecord:
    mask = full_mask(document.width, document.height) if document.mask is None else as_mask(document.mask)
    if document.symmetry:
        check_symmetry(mask, document.symmetry, document.dense)
    letters = document.letters()
    placements, pins = _words_of(document.words, letters)
    if document.nwords not in (None, len(placements)):
        text = "`nwords` is {stated}, but {count} words are listed."
        raise PyzzleError(Message("other_word_count", text, stated=document.nwords, count=len(placements)))
    if not math.isfinite(total := sum(abs(float(entry.weight)) for entry in document.words)):
        raise wrong_value("the total weight", "a finite number", total)
    _check_filled(document.givens, "givens", letters)
    _check_filled(document.circles, "circles", letters)
    kind = kind_named(document.kind)
    board = add_words(Board(mask, dense=document.dense, symmetry=document.symmetry), placements)
    givens = kind.given_cells(board, {at: letters[at] for at in document.givens})
    own_words = frozenset(tuple(word.split() if " " in word else word) for word in document.known.words)
    leftover = _leftover_of(document.leftover, placements) if document.leftover else None
    words = [placement.word for placement in placements] + ([leftover] if leftover else [])
    return PuzzleRecord(
        board=board,
        name=document.name,
        theme=document.theme,
        seed=document.seed,
        epoch=document.epoch,
        givens=givens,
        own_givens=kind.given_cells(board, {at: letters[at] for at in givens.intersection(document.own_givens)}),
        keyword=_keyword_of(document.keyword, letters, givens, kind.marks_keyword) if document.keyword else None,
        leftover=leftover,
        pins=pins,
        circles=frozenset(document.circles),
        author=document.author,
        copyright=document.copyright,
        note=document.note,
        language=document.language,
        credit=document.credit,
        folding=Folding(**document.folding.model_dump()) if document.folding else folding_shown_by(words),
        kind=document.kind,
        known=KnownWords(tuple(document.known.lists), frozenset(word for word in own_words if len(word) > 1)),
        codes=tuple(dict.fromkeys(document.codes)),
        asked=Requirements(**document.asked.model_dump()),
    )


def _words_of(entries: list[WordEntry], letters: Mapping[Position, str]) -> tuple[list[Placement], frozenset[Cells]]:
    """Pair each entry with its run in the grid, which alone knows where a word's cells divide."""
    unlisted = {run[:3]: run for run in words_in(letters)}
    placements, pins = [], set()
    for index, entry in enumerate(entries):
        run = unlisted.pop((entry.ori, entry.i, entry.j), None)
        if run is None or run.word.text != entry.word:
            found = "no further word" if run is None else repr(run.word.text)
            raise PyzzleError(
                Message(
                    "word_not_in_grid",
                    "`words[{index}]` puts {word} {way} at {i}, {j}, but the grid has {found} there.",
                    index=index,
                    word=quoted(entry.word),
                    way=term("down" if entry.ori == DOWN else "across"),
                    i=entry.i,
                    j=entry.j,
                    found=found,
                    start=cell_at((entry.i, entry.j)),
                )
            )
        word = _word_of(run.word.cells, entry)
        placements.append(run._replace(word=Filler._make(word) if entry.filler else word))
        if entry.pinned:
            pins.add(run.word.cells)
    if unlisted:
        text = "The grid holds {placement}, which is not in `words`."
        raise PyzzleError(Message("word_not_listed", text, placement=next(iter(unlisted.values()))))
    return placements, frozenset(pins)


def _word_of(cells: Cells, entry: WordDetails) -> Word:
    spelling = "".join(cells) if entry.spelling is None else entry.spelling
    return Word(cells, spelling, entry.weight, entry.clue, entry.display)


def _check_filled(positions: Iterable[Position], key: str, letters: Collection[Position]) -> None:
    for index, position in enumerate(positions):
        if position not in letters:
            text = "`{key}[{index}]` is cell {cell}, which holds no letter."
            raise PyzzleError(Message("listed_cell_empty", text, key=key, index=index, cell=cell_at(position)))


def _keyword_of(
    entry: KeywordEntry, letters: Mapping[Position, str], givens: Collection[Position], must_differ: bool
) -> Keyword:
    marked = entry.cells
    _check_filled(marked, "keyword.cells", letters)
    repeats = must_differ and len(set(marked)) < len(marked)
    if repeats or not set(marked).isdisjoint(givens) or not 1 <= len(marked) <= MAX_KEYWORD_CELLS:
        wanted = f"1 to {MAX_KEYWORD_CELLS} {'different ' * must_differ}cells that are not given"
        raise wrong_value("keyword.cells", wanted, [list(at) for at in marked])
    return Keyword("".join(letters[at] for at in marked) if entry.spelling is None else entry.spelling, tuple(marked))


def _leftover_of(entry: LeftoverEntry, placements: list[Placement]) -> Word:
    cells = tuple(entry.cells)
    if not 2 <= len(cells) <= MAX_WORD_CELLS or not all(cells) or entry.word not in (None, "".join(cells)):
        raise wrong_value("leftover.cells", f"the 2 to {MAX_WORD_CELLS} letters of `leftover.word`", cells)
    if any(placement.word.cells == cells for placement in placements):
        raise PyzzleError(Message("saved_leftover_placed", "The `leftover` word is on the grid."))
    return _word_of(cells, entry)
