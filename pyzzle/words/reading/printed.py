"""A list as a puzzle sheet prints it, in groups under headings such as "3 letters"."""

import re
from functools import cache, partial

from pyzzle.errors import PyzzleError
from pyzzle.text.catalogue import LANGUAGES, catalogue_for
from pyzzle.text.messages import Message
from pyzzle.words.reading.headings import TOP_ROWS, note_headings
from pyzzle.words.reading.rows import SAMPLE_ROWS, Table

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_DISPLAYED = re.compile(r"([^\s,;、·()（）]{1,60}(?: [^\s,;、·()（）]{1,60}){0,5}) ?[(（]([^()（）]+)[)）]")
_THEME_MARK = re.compile(r"(?<=\S)\*(?!\S)")
_COUNTS = "two three four five six seven eight nine ten eleven twelve"
_SPELLED_COUNT = re.compile(
    rf"^(?:{_COUNTS.replace(' ', '|')})(?=[ -]letter(?:s| words)(?::|$))", re.IGNORECASE | re.ASCII
)


def take_printed_headings(table: Table) -> None:
    """If the list is grouped under the likes of "3 letters", as on a sheet, take those and the sheet's wording off."""
    heading, wording, direction = _printed_patterns()
    lines = list(map(_with_number_first, table.lines(SAMPLE_ROWS)))
    # In a list that starts each line with a count, "3 letters" is an entry like the others.
    starts = (k for k, line in enumerate(lines[:-1]) if heading.match(line) and not re.match(r"\d+ \D", lines[k + 1]))
    if (first := next(starts, 0 if lines[1:] and all(map(heading.match, lines)) else None)) is None:
        if lines[1:] and direction.fullmatch(lines[0]) and re.fullmatch(r"\d+\t[^\t]+ [^\t]+", lines[1]):
            text = "It has numbered clues but no words. Save the list without clues."
            raise PyzzleError(Message("only_clues.numbered", text))
        return
    has_title = direction.fullmatch(lines[0]) or sum(len(line) > 1 for line in lines[:first]) < TOP_ROWS
    taken, pieces, lengths, all_lengths = [], [], set[int](), set[int]()
    is_marked = not _legends().isdisjoint(" ".join(row).strip() for row in table.rows)
    for index, row in enumerate(table.rows):
        line = _with_number_first("\t".join(row))
        if found := heading.match(line):
            lengths, line = set(map(int, re.findall(r"(?<!.[(（])(?<!\d)\d+", found[0]))), line[found.end() :]
        elif (has_title and index < first) or wording.fullmatch(line):
            line = ""
        taken += [found[0].strip() if found else " ".join(row)] if found or not line else []
        all_lengths |= lengths
        line = _THEME_MARK.sub("", line) if is_marked else line
        line = _DISPLAYED.sub(partial(_bracketed_word, lengths=lengths), line)
        # The heading's length shows whether a line has several words or a phrase.
        words = list(filter(None, re.split(r"[\s,;、]+", line)))
        if not lengths.issuperset(map(len, words)) or (words == line.split() and len("".join(words)) in all_lengths):
            words = re.split(r"\s+·\s*|\s{2,}" + r"|\t" * (len(lengths) > 1), line)
        pieces.append([word for word in words if not heading.fullmatch(word)])
    table.spread(pieces)
    table.rows = [row[0].split("\t") for row in table.rows]
    note_headings(table, taken)


def _bracketed_word(found: re.Match[str], lengths: set[int]) -> str:
    """The word of 大福（ダイフク）, which is in the brackets if it has the heading's length. "Tisch (der)" stays."""
    outer, inner = (sum(map(str.isalnum, part)) for part in found.groups())
    return found[2] if inner in lengths and (outer not in lengths or "（" in found[0]) else found[0]


def _with_number_first(line: str) -> str:
    """People write "Three letters", and a PDF viewer may copy a right-to-left heading with its number last."""
    line = _SPELLED_COUNT.sub(lambda found: str(_COUNTS.split().index(found[0].lower()) + 2), line)
    plain = _DIRECTION_MARKS.sub("", line).strip()
    return plain if plain == line else re.sub(r"([א-ת]+) ?(\d+)", r"\2 \1", plain)


@cache
def _legends() -> frozenset[str]:
    """What our sheets say, in any language, of the mark on the theme's words."""
    return frozenset(f"* {catalogue_for(code)['sheet']['theme_legend']}" for code in LANGUAGES)


@cache
def _printed_patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """What our sheets say in any language: the headings of the words, the other wording, and Across and Down."""
    sheets = [catalogue_for(code, numeric=numeric)["sheet"] for code in LANGUAGES for numeric in (False, True)]

    def any_of(texts: list[str]) -> str:
        patterns = sorted({re.escape(text.replace("\xa0", " ").strip()) for text in texts}, key=len, reverse=True)
        return f"(?:{'|'.join(patterns)})".replace(r"\{\}", ".+")

    def said(*keys: str) -> list[str]:
        return [sheet[key] for sheet in sheets for key in keys]

    forms = [form for forms in said("letters", "digits") for form in forms if form.startswith("{}")]
    unit = any_of(["もじ", "字", *(form[2:] for form in forms)])
    length = rf"(?:words (?:of|with) )?\d{{1,3}}[ -]?{unit}(?: words|の言葉|のことば)?"
    framed = rf"[\[(（【<＜■●◆*=-]+ ?{length} ?[\])）】>＞*=-]*"
    group = rf"(?:{length}|{framed}|{any_of(said('word_bank'))})(?: ?[(（][^)）]*[)）])?"
    wording = any_of([*_legends(), *said("credit", *(key for key in sheets[0] if key.endswith("rule")))])
    heading = re.compile(rf"{group}(?:\s+{group})*(?:\s*[:：]\s*|$)", re.IGNORECASE)
    return heading, re.compile(f"(?:{wording} ?)+"), re.compile(any_of(said("across", "down")))
