"""Lists with one word a line, perhaps followed by a weight or a clue."""

import re
from collections.abc import Sequence

from pyzzle.errors import quoted, some_of
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.headers import WEIGHT, WORD, is_certain_header, roles_in
from pyzzle.words.reading.weights import is_not_finite, is_number, parse_weights

_MARKER = re.compile(r"(?:[-*•] |[・•●]|([①-⑳㉑-㉟㊱-㊿])|[(（]?(\d+)(?:([.)．）、]) ?(?!\d)| ))\s*(?=\S)")
_CLUED = re.compile(r"([^,;|\t、]{1,50}?)(?: [-–—=] |: |：)\s*(\S.*)")
_CLUED_CAPITALS = re.compile(r"([A-ZА-ЯЁ]{3,}) (\S+ .*[a-zа-яё].*)")
_SPACE_IN_JAPANESE = re.compile("[ぁ-ー一-鿿] +[ぁ-ー一-鿿]")
_SPACED_THOUSANDS = re.compile(r"(.+?) ([-+−]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?)")
_SAMPLE = 200
_TITLE = re.compile(r"[:：]$|\blist\b|\bwords\b|リスト|一覧|単語|【|\bсписок\b|\bслова\b|кроссворд", re.IGNORECASE)


def read_lines(lines: list[str], numbers: Sequence[int], unit: str = "line") -> Entries:
    """The entries of stripped, non-empty `lines`, which stood at `numbers` in their source."""
    entries = Entries()
    top = _lines_above_words(lines, numbers)
    if top:
        entries.notes.append(f"Took {some_of([quoted(line) for line in lines[:top]])} as a heading, not as a word.")
    lines, numbers = without_markers(lines[top:], entries.notes), numbers[top:]
    entries.spellings, entries.weights, entries.clues = lines, [0] * len(lines), [""] * len(lines)
    if has_clues(lines):
        pairs = [_word_and_clue(line) for line in lines]
        entries.spellings, entries.clues = [word for word, _ in pairs], [clue for _, clue in pairs]
        word, clue = next(pair for pair in pairs if pair[1])
        entries.notes.append(f"Read each line as a word and its clue, such as {quoted(word)} and {quoted(clue)}.")
        return entries
    if spaced := [quoted(line) for line in lines[:_SAMPLE] if _SPACE_IN_JAPANESE.search(line)]:
        entries.notes.append(f"A space does not end a word in {some_of(spaced)}. Put a comma between words or columns.")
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
    entries.spellings = [
        part[0].rstrip(" :：=") if text else line for line, part, text in zip(lines, parts, texts, strict=True)
    ]
    if two_numbers := _with_two_numbers(lines, entries.spellings):
        if _groups_thousands(list(two_numbers.values()), texts):
            for index, (word, weight) in two_numbers.items():
                entries.spellings[index], texts[index] = word.rstrip(" :：="), weight
            entries.notes.append(f"Took the space in the weight as grouping thousands in {listed([*two_numbers])}.")
        else:
            entries.notes.append(f"Only the last number is the weight in {listed([*two_numbers])}.")
    entries.weights = parse_weights(texts, lambda index: f"{unit.capitalize()} {numbers[index]}")
    if joined:
        entries.notes.append(f"A space before the weight is probably missing in {listed(joined)}.")
    if unweighted := [index for index in bare if not lines[index][-1].isdigit()]:
        entries.notes.append(f"No weight, so 0, for {listed(unweighted)}.")
    return entries


def _with_two_numbers(lines: list[str], words: list[str]) -> dict[int, tuple[str, str]]:
    """The lines like "cat 1 500" and "Apollo 11 500", each split as if its weight had a space in it."""
    ending_in_digit = (index for index, word in enumerate(words) if word[-1:].isdigit())
    return {
        index: (found[1], found[2]) for index in ending_in_digit if (found := _SPACED_THOUSANDS.fullmatch(lines[index]))
    }


def _groups_thousands(splits: list[tuple[str, str]], last_numbers: list[str]) -> bool:
    if any(" 0" in weight for _, weight in splits):
        return True
    distinct = len({word for word, _ in splits}) == len(splits)
    ungrouped = any(len(number) > 3 and number.isdigit() for number in last_numbers)
    return distinct and not ungrouped and len(splits) > 1 and 2 * len(splits) >= len(last_numbers)


def has_clues(lines: list[str]) -> bool:
    """Whether most lines are like "word - clue", "word: clue" or "WORD and its clue"."""
    sample = lines[:_SAMPLE]
    clued = sum(bool(_word_and_clue(line[:500])[1]) for line in sample)
    return clued > 1 and 2 * clued > len(sample)


def _word_and_clue(line: str) -> tuple[str, str]:
    found = _CLUED.fullmatch(line) or _CLUED_CAPITALS.fullmatch(line)
    if not found or is_number(found[2]) or is_not_finite(found[2]):
        return line, ""
    return found[1].strip(), found[2]


def looks_like_title(text: str) -> bool:
    """Whether a first line reads as a title rather than as a word."""
    return bool(_TITLE.search(text))


def _lines_above_words(lines: list[str], numbers: Sequence[int]) -> int:
    for index, line in enumerate(lines[: min(4, len(lines) - 1)]):
        if roles_in(line.split()).keys() >= {WORD, WEIGHT} and len(line.split()) == 2:
            return index + 1
    top = 0
    for size in (1, 2, 3):
        # A few lines that stand apart are a title, provided that the list has no other gaps near its top.
        after = numbers[size : size + 6]
        apart = len(after) > 1 and after[0] > numbers[size - 1] + 1 and after[-1] - after[0] == len(after) - 1
        if apart and (any(map(looks_like_title, lines[:size])) or _differs(lines[0], lines[size : size + 20])):
            top = size
            break
    if not top and len(lines) > 2 and (lines[0].endswith((":", "：")) or set(lines[1]) <= set("=-")):
        top = 1 + (set(lines[1]) <= set("=-"))
    if not top and len(lines) > 2 and not _MARKER.match(lines[0]) and _is_numbered(lines[1:]):
        top = 1
    return top + (len(lines) > top + 1 and is_certain_header(lines[top]))


def _differs(first: str, rest: list[str]) -> bool:
    if all(line[-1].isdigit() for line in rest):
        return not first[-1].isdigit()
    return first.count(" ") > max(line.count(" ") for line in rest)


def without_markers(lines: list[str], notes: list[str]) -> list[str]:
    """The lines without their bullets or numbering, if all have them."""
    if len(lines) < 2 or not all(map(_MARKER.match, lines)):
        return lines
    markers = [marker for line in lines if (marker := _MARKER.match(line))]
    if any(marker[1] or marker[2] for marker in markers):
        if not _is_numbered(lines):
            return lines
        notes.append("Left out the numbering at the start of each line.")
    return [marker.string[marker.end() :] for marker in markers]


def _is_numbered(lines: list[str]) -> bool:
    # "4." is numbering wherever it stands, but the 7 of "7 Up" only in seventh place.
    return all(
        (marker := _MARKER.match(line)) and (marker[1] or marker[3] or (marker[2] or "").lstrip("0") == str(place))
        for place, line in enumerate(lines, 1)
    )
