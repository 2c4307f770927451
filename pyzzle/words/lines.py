"""Lists with one word a line, perhaps followed by a space and a weight."""

import re
from collections.abc import Sequence

from pyzzle.errors import quoted, some_of
from pyzzle.words.entries import Entries
from pyzzle.words.headers import WEIGHT, WORD, is_certain_header, roles_in
from pyzzle.words.weights import is_not_finite, is_number, parse_weights

_MARKER = re.compile(r"(?:[-*•] |[・•●]|\(?(\d+)(?:[.)．）、] ?(?!\d)| ))\s*(?=\S)")
_TITLE = re.compile(r"[:：]$|\blist\b|\bwords\b|リスト|一覧|単語|【", re.IGNORECASE)


def read_lines(lines: list[str], numbers: Sequence[int], unit: str = "line") -> Entries:
    """The entries of stripped, non-empty `lines`, which stood at `numbers` in their source."""
    entries = Entries()
    top = _lines_above_words(lines, numbers)
    if top:
        entries.notes.append(f"Took {some_of([quoted(line) for line in lines[:top]])} as a heading, not as a word.")
    lines, numbers = _without_markers(lines[top:], entries.notes), numbers[top:]
    entries.spellings, entries.weights, entries.clues = lines, [0] * len(lines), [""] * len(lines)
    parts = [line.rpartition(" ") for line in lines]
    tails = {tail for head, _, tail in parts if head}
    numeric = {tail for tail in tails if is_number(tail) or is_not_finite(tail)}
    if not numeric:
        return entries

    def listed(indices: list[int]) -> str:
        return some_of([f"{unit} {numbers[index]} {quoted(lines[index])}" for index in indices])

    texts = [tail if head and tail in numeric else "" for head, _, tail in parts]
    bare = [index for index, text in enumerate(texts) if not text]
    joined = [index for index in bare if lines[index][-1].isdigit()]
    if len(lines) - len(bare) < len(bare) - len(joined):
        if odd := [index for index, text in enumerate(texts) if is_number(text)]:
            entries.notes.append(f"Most words have no weight, so the number is part of the word in {listed(odd)}.")
        return entries
    entries.weights = parse_weights(texts, lambda index: f"{unit.capitalize()} {numbers[index]}")
    entries.spellings = [
        part[0].rstrip(" :：=") if text else line for line, part, text in zip(lines, parts, texts, strict=True)
    ]
    if joined:
        entries.notes.append(f"A space before the weight is probably missing in {listed(joined)}.")
    if unweighted := [index for index in bare if not lines[index][-1].isdigit()]:
        entries.notes.append(f"No weight, so 0, for {listed(unweighted)}.")
    return entries


def looks_like_title(text: str) -> bool:
    """Whether a first line reads as a title rather than as a word."""
    return bool(_TITLE.search(text))


def _lines_above_words(lines: list[str], numbers: Sequence[int]) -> int:
    for index, line in enumerate(lines[: min(4, len(lines) - 1)]):
        if roles_in(line.split()).keys() >= {WORD, WEIGHT} and len(line.split()) == 2:
            return index + 1
    top = 0
    for size in (1, 2, 3):
        # A few lines that stand apart from a list with no other gaps near its top.
        after = numbers[size : size + 6]
        apart = len(after) > 1 and after[0] > numbers[size - 1] + 1 and after[-1] - after[0] == len(after) - 1
        if apart and (any(map(looks_like_title, lines[:size])) or _differs(lines[0], lines[size : size + 20])):
            top = size
            break
    if not top and len(lines) > 2 and (lines[0].endswith((":", "：")) or set(lines[1]) <= set("=-")):
        top = 1 + (set(lines[1]) <= set("=-"))
    return top + (len(lines) > top + 1 and is_certain_header(lines[top]))


def _differs(first: str, rest: list[str]) -> bool:
    if all(line[-1].isdigit() for line in rest):
        return not first[-1].isdigit()
    return first.count(" ") > max(line.count(" ") for line in rest)


def _without_markers(lines: list[str], notes: list[str]) -> list[str]:
    if len(lines) < 2 or not all(map(_MARKER.match, lines)):
        return lines
    markers = [marker for line in lines if (marker := _MARKER.match(line))]
    if any(marker[1] for marker in markers):
        if [marker[1] and marker[1].lstrip("0") for marker in markers] != [str(k + 1) for k in range(len(lines))]:
            return lines
        notes.append("Left out the numbering at the start of each line.")
    return [marker.string[marker.end() :] for marker in markers]
