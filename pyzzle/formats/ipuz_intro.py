"""Reading back what pyzzle shows in an ipuz file, for one that has no JSON of ours to go by."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from pyzzle.core.board import with_placements
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.record import MAX_KEYWORD_CELLS, Keyword, PuzzleRecord
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Position, Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.kinds import kind_of
from pyzzle.render.text.word_groups import THEME_MARK, list_of
from pyzzle.render.text.wording import title_of, wording_of
from pyzzle.text.catalogue import LANGUAGES
from pyzzle.text.conventions import CONVENTIONS
from pyzzle.text.display import in_brackets
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.text.spelling import Folding, tidy, to_cells

_AID = re.compile(r"(?:○ )?R\d+C\d+(?: |$)")
_LIST = re.compile(r"([^:]{0,20}\d[^:]{0,20}): (.*)")


def with_intro(record: PuzzleRecord, intro: str, marked: Sequence[Position]) -> PuzzleRecord:
    """The puzzle with the list that its introduction has, its credit, and the keyword in the `marked` cells."""
    lines = [line for line in intro.splitlines() if not _AID.match(line)]
    lists = [] if kind_of(record).needs_clues else [found for line in lines if (found := _LIST.fullmatch(line))]
    note = "\n".join(line for line in lines if not (lists and _LIST.fullmatch(line)))
    record = replace(record, own_givens=frozenset(), note=note)
    if 0 < len(marked) <= MAX_KEYWORD_CELLS and record.givens.isdisjoint(marked):
        keyword = Keyword("".join(record.board.letters[at] for at in marked), tuple(marked))
        record = replace(record, keyword=keyword, circles=record.circles.difference(marked))
    if lists:
        record = _spelt(record, [entry.removesuffix(THEME_MARK) for found in lists for entry in found[2].split(" · ")])
        record = _in_language_of(record, [found[1] for found in lists])
    if record.name == title_of(record.named(DEFAULT_TITLE)):
        record = record.named(DEFAULT_TITLE)
    before, _, after = wording_of(record).credit.partition("{}")
    if before and record.copyright.startswith(before):
        record = replace(record, credit=record.copyright.removeprefix(before).removesuffix(after), copyright="")
    return record


def _spelt(record: PuzzleRecord, entries: list[str]) -> PuzzleRecord:
    """The puzzle with the spellings of `entries`. One entry more than the grid has words is the leftover."""
    placed = {placement.word.cells for placement in record.board.placements}
    if len(entries) > 2 * len(placed):
        text = "Its introduction lists far more words than its grid has."
        raise PyzzleError(Message("intro_of_other_grid", text))
    best: dict[Cells, Word] = {}
    for language, kana, accents, rules in product([None, *CONVENTIONS], (False, True), (False, True), (True, False)):
        folding = Folding(kana, accents, language, rules)
        words = {word.cells: word for word in (_word_of(entry, folding, placed) for entry in entries)}
        if not best or len(placed & words.keys()) > len(placed & best.keys()):
            best, record = words, replace(record, folding=folding)
        if placed <= best.keys():
            break
    spare = [word for cells, word in best.items() if cells not in placed]
    if len(spare) == 1 and placed <= best.keys() and 2 <= len(spare[0].cells) <= MAX_WORD_CELLS:
        record = replace(record, leftover=spare[0])
    elif spare:
        text = "Left out of the list, since the grid does not have them: {words}."
        warn(Message("listed_not_in_grid", text, words=some_of([quoted(word.printed) for word in spare])))
    placements = (p._replace(word=best.get(p.word.cells, p.word)) for p in record.board.placements)
    return replace(record, board=with_placements(record.board, placements))


def _word_of(entry: str, folding: Folding, placed: set[Cells]) -> Word:
    """The word that a list prints as `entry`, which may have an article, or its spelling in brackets."""
    spellings = [entry, in_brackets(entry) or entry, entry.partition(" ")[2] or entry]
    words = [Word(cells, x) for x, cells in zip(spellings, to_cells(tidy(spellings), folding), strict=True)]
    word = next((word for word in words if word.cells in placed), words[1])
    return word if word.spelling == entry else word._replace(display=entry)


def _in_language_of(record: PuzzleRecord, headings: list[str]) -> PuzzleRecord:
    """The puzzle in the first language that gives its list these headings."""
    candidates = (replace(record, language=language) for language in (record.folding.language, *LANGUAGES))
    return next((found for found in candidates if [group.heading for group in list_of(found)] == headings), record)
