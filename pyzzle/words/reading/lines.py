"""The formats without columns: a word on each line, a word and its clue, and words one after another."""

import re

from pyzzle.words.reading.delimited import SEPARATORS
from pyzzle.words.reading.entries import Entries, check_count
from pyzzle.words.reading.rows import SAMPLE_ROWS, Table
from pyzzle.words.reading.weights import is_number, is_weight, parse_weights

MARKER = re.compile(r"(?:[-*•] (?:\[[ x]\])?|[・•●]|([①-⑳㉑-㉟㊱-㊿])|[(（]?(\d+)(?:([.)．）、]) ?(?!\d)| ))\s*(?=\S)")
_CLUED = re.compile(r"([^,;|\t、]{1,50}?)(?: [-–—] |: |::|：|[=＝→]>?| -> |(?<=\D):(?=[^\d/]))\s*(\S.*)")
_CLUED_CAPITALS = re.compile(r"([A-ZА-ЯЁ]{3,}) (\S+ .*[a-zа-яё].*)")
_SPACED_THOUSANDS = re.compile(r"(.+?) ([-+−]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?)")


def read_lines(table: Table) -> Entries:
    """A word or a phrase on each line. A number after it is its weight, if at least half of the lines have one."""
    lines = without_markers(table.lines(), table)
    words, texts = lines, [""] * len(lines)
    parts = [line.rpartition(" ") for line in lines] if " " in "".join(lines) else []
    if numbers := set(filter(is_weight, {tail for head, _, tail in parts if head})):
        tails = [tail if head and tail in numbers else "" for head, _, tail in parts]
        unweighted = [k for k, tail in enumerate(tails) if not tail]
        bare = [k for k in unweighted if not lines[k][-1].isdigit()]
        if len(lines) - len(unweighted) >= len(bare):
            words = [
                part[0].rstrip(" :：=") if tail else "".join(part) for part, tail in zip(parts, tails, strict=True)
            ]
            texts = tails
            _settle_two_numbers(table, lines, words, texts)
            if joined := [k for k in unweighted if lines[k][-1].isdigit()]:
                table.note("weight_joined", f"A space before the weight is probably missing in {table.listed(joined)}.")
            if bare:
                table.note("no_weight", f"No weight, so 0, for {table.listed(bare)}.")
        elif odd := table.listed([k for k, tail in enumerate(tails) if tail and is_number(tail)]):
            table.note("number_in_word", f"Most words have no weight, so the number is part of the word in {odd}.")
    return Entries(words, parse_weights(texts, table.where), [""] * len(lines))


def _settle_two_numbers(table: Table, lines: list[str], words: list[str], weights: list[str]) -> None:
    """The other lines show whether "cat 1 500" has a grouped weight, or a number in the word as "Apollo 11 500" has."""
    ending_in_digit = [k for k, word in enumerate(words) if " " in word and word[-1].isdigit()]
    splits = {k: found for k in ending_in_digit if (found := _SPACED_THOUSANDS.fullmatch(lines[k]))}
    are_distinct = len({found[1] for found in splits.values()}) == len(splits) > 1
    are_usual = 2 * len(splits) >= len(lines) and not any(len(text) > 3 and text.isdigit() for text in weights)
    if any(" 0" in found[2] for found in splits.values()) or (are_distinct and are_usual):
        for k, found in splits.items():
            words[k], weights[k] = found[1].rstrip(" :：="), found[2]
        table.note("thousands", f"Took the space in the weight as grouping thousands in {table.listed([*splits])}.")
    elif splits:
        table.note("two_numbers", f"Only the last number is the weight in {table.listed([*splits])}.")


def read_word_clue(table: Table) -> Entries:
    """A word and its clue on each line. A mark such as " - " or "=" parts them, or failing that the first space."""
    lines = without_markers(table.lines(), table)
    are_marked = 2 * _count_clued(lines) >= len(lines[:SAMPLE_ROWS])
    pairs = [_word_and_clue(line) if are_marked else _at_first_gap(line) for line in lines]
    return Entries([word for word, _ in pairs], [0] * len(pairs), [clue.strip() for _, clue in pairs])


def _at_first_gap(line: str) -> tuple[str, str]:
    found = re.search(r" ?[=＝：] ?| ?: | [-–—] | ", line) or re.search(r"\b[-+_>~:]", line)
    return (line[: found.start()], line[found.end() :]) if found else (line, "")


def read_words(table: Table) -> Entries:
    """Any number of words on each line. Commas or the like part them, or failing those spaces or ・."""
    has_cells = any(len(row) > 1 for row in table.rows)
    marks = SEPARATORS if has_cells else SEPARATORS + (" " if " " in "".join(table.lines()) else "・/")
    if not has_cells:
        table.rows = [[line] for line in without_markers(table.lines(), table)]
    # A comma between digits in one cell is part of a number.
    parting = re.compile(rf"(?!(?<=\d),\d)[{marks}]" if has_cells else f"[{marks}]")
    table.spread([[word.strip() for cell in row for word in parting.split(cell)] for row in table.rows])
    check_count(len(table.rows))
    return read_word_clue(table) if has_clues(table.lines(SAMPLE_ROWS)) else read_lines(table)


def has_clues(lines: list[str]) -> bool:
    """Whether most lines are like "word - clue", "word=clue" or "WORD and its clue"."""
    return 2 * _count_clued(lines) > max(2, len(lines[:SAMPLE_ROWS]))


def _count_clued(lines: list[str]) -> int:
    unmarked = (line[found.end() :] if (found := MARKER.match(line)) else line for line in lines[:SAMPLE_ROWS])
    return sum(bool(_word_and_clue(line[:500])[1]) for line in unmarked)


def _word_and_clue(line: str) -> tuple[str, str]:
    found = _CLUED.fullmatch(line) or _CLUED_CAPITALS.fullmatch(line)
    return (found[1].strip(), found[2]) if found and not is_weight(found[2]) else (line, "")


def without_markers(lines: list[str], table: Table) -> list[str]:
    """The lines without their bullets or numbering, if all have them."""
    if len(lines) < 2 or not all(map(MARKER.match, lines)):
        return lines
    markers = [marker for line in lines if (marker := MARKER.match(line))]
    if any(marker[1] or marker[2] for marker in markers):
        if not is_numbered(lines):
            return lines
        table.note("numbering", "Left out the numbering at the start of each line.")
    return [marker.string[marker.end() :] for marker in markers]


def is_numbered(lines: list[str]) -> bool:
    """Whether each line has its number. "4." is one wherever it stands, but the 7 of "7 Up" only in seventh place."""
    return all(
        (marker := MARKER.match(line)) and (marker[1] or marker[3] or (marker[2] or "").lstrip("0") == str(place))
        for place, line in enumerate(lines, 1)
    )
