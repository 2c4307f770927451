"""Cutting lines that have no columns into fields: a word and its clue, a word and its weight, or several words."""

import re

from pyzzle.text.display import any_article
from pyzzle.text.messages import Message
from pyzzle.words.reading.cells import ARTICLE, LATIN, NOT_LATIN, PART_OF_SPEECH, script_of
from pyzzle.words.reading.column_names import WEIGHT, WORD
from pyzzle.words.reading.delimited import SEPARATORS, masked
from pyzzle.words.reading.entries import check_count
from pyzzle.words.reading.headings import MARKER, take_headings, take_numbering
from pyzzle.words.reading.rows import SAMPLE_ROWS, Row, Table, ask, if_meant, share
from pyzzle.words.reading.weights import is_weight

# A word with any brackets, whose own marks end nothing.
_HEAD = r"((?>\([^()]*\)|\[[^][]*\]|.){1,150}?)"
# The ways in which a word ends and its clue begins, the clearest first: marks, a gap, and a change in the writing.
_CLUED = [
    _MARK := re.compile(rf"{_HEAD}(?: [-–—]+>? |: |::|：|[=＝→]>?|(?<=\D):(?=[^\d/]))\s*(\S.*)"),
    _GAP := re.compile(r"(.*?[^\s,;])(?:\t|  )\s*(\S.*)"),
    re.compile(rf"{_HEAD}(?:-+ | -+|[–—]|(?<=\w)#|\.{{3,}}|…+| [/~>] )\s*([^\s\d.].*)"),
    re.compile(rf"([^{NOT_LATIN}{LATIN}]*[{LATIN}][^{NOT_LATIN}]+?)(?:[ -]+|(?<=[a-z.\]]{{2}}))([{NOT_LATIN}].*)"),
    re.compile(rf"([{NOT_LATIN}][^{LATIN}]*?)[ -]+([{LATIN}]{{2}}.*)"),
    re.compile(rf"(\S+(?: \S+)? (?:\({PART_OF_SPEECH}\.?\)|{PART_OF_SPEECH}\.)) (\w.*)"),
    re.compile(r"([A-ZА-ЯЁ]{3,}) (\S+ .*[a-zа-яё].*)"),
]
_AT_FIRST_GAP = [re.compile(r"(.+?)(?: ?[=＝：] ?| ?: | [-–—] | )\s*(\S.*)"), re.compile(r"(.+?)\b[-+_>~:#](.+)")]
_LABELLED_RUN = re.compile(r"[^:：]+[:：](?: ?\w+(?: \w+)?[,、]){2,}[\w .]+")
_SPACED_THOUSANDS = re.compile(r"(.+?) ([-+−]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?)")
_NEXT_NUMBER = re.compile(r"(?<![\s,;])[\s,;]+(?=\d{1,3}[.)]\s?[^\W\d])")


def has_clues(lines: list[str]) -> bool:
    """Whether most lines are a word and its clue, with something else than a comma between them."""
    unmarked = [line[found.end() :] if (found := MARKER.match(line)) else line for line in lines[:SAMPLE_ROWS]]
    heads = [masked(row[0]) for line in unmarked if len(row := _fields(line, _CLUED)) > 1]
    # Where most lines have a clear mark, a comma and a space before it only part the forms of a word.
    cut = r"[,;]\S|[|\t、]" if share(_MARK.match(line[:300]) for line in unmarked) > 0.7 else "[,;|\t、]"
    return 2 * sum(not re.search(cut, head) for head in heads) > max(2, len(unmarked))


def _fields(line: str, patterns: list[re.Pattern[str]]) -> Row:
    for pattern in patterns:
        if found := pattern.match(line[:300]):
            rest = line[found.start(2) :]
            return [found[1].strip(), *(re.split(r"(?<=[^\s.,;])(?:\t|  )\s*", rest) if pattern is _GAP else [rest])]
    return [line]


def take_turns(lines: list[str]) -> bool:
    """Whether each word has a line, and its clue the next. An odd line at the top is a title."""
    sample = [MARKER.sub("", line, 1) if MARKER.match(line) else line for line in lines[len(lines) % 2 :][:SAMPLE_ROWS]]
    words, clues = sample[::2], sample[1::2]
    sizes = [(len(word.split()), len(clue.split())) for word, clue in zip(words, clues, strict=True)]
    scripts = {(script_of(a) == "latin", script_of(b) == "latin") for a, b in zip(words, clues, strict=True)}
    are_defined = all(word < 4 for word, _ in sizes) and share(clue > max(2, word) for word, clue in sizes) > 0.7
    are_translated = len(words) > 2 and scripts in ({(True, False)}, {(False, True)})
    are_asked = all(word > 3 > clue for word, clue in sizes)
    return len(words) > 1 + len(lines) % 2 and (are_defined or are_translated or are_asked) and not has_clues(words)


def split_lines(table: Table, named: str | None) -> None:
    """Take the numbering off rows of one cell, and give each word its clue if it has one."""
    top = len(table.rows) % 2
    if named != "words" and take_turns(table.lines(SAMPLE_ROWS + top)):
        lines = table.lines()
        table.rows[top:] = [list(pair) for pair in zip(lines[top::2], lines[top + 1 :: 2], strict=True)]
        table.numbers[top:] = table.numbers[top::2]
    take_numbering(table, keep_others=False)
    if named == "words" or not table.flatten():
        return
    lines = table.lines(SAMPLE_ROWS)
    if is_clued := has_clues(lines * 2 if len(lines) == 1 and _MARK.match(lines[0][:300]) else lines):
        if not named and all(map(_LABELLED_RUN.fullmatch, lines)):
            raise ask(table, 0, if_meant("words", "word-clue"))
    elif named != "word-clue":
        return
    patterns = _CLUED if is_clued or share(_MARK.match(line[:300]) for line in lines) >= 0.5 else _AT_FIRST_GAP
    table.rows = [_fields(line, patterns) for line in table.lines()]


def split_numbered_items(table: Table) -> None:
    """Give each item a row, where lines are like "1. cat  6. dog"."""
    if share(MARKER.match(line) and _NEXT_NUMBER.search(line) for line in table.lines(SAMPLE_ROWS)) >= 0.5:
        table.spread([_NEXT_NUMBER.split(line) for line in table.lines()])


def split_words(table: Table) -> None:
    """Give each word a row. Commas or the like part the words, or failing those spaces, ・ or slashes."""
    has_cells, text = any(len(row) > 1 for row in table.rows), "".join(table.lines())
    marks = SEPARATORS if has_cells or re.search(f"[{SEPARATORS}]", text) else " " if " " in text else "・/"
    # A comma between digits in one cell is part of a number.
    parting = re.compile(rf"(?!(?<=\d),\d)[{marks}]" if has_cells else f"[{marks}]")
    # A label, as in "Pets: cat, dog", gets a row of its own and is then taken as a heading.
    for row in [row for row in table.rows if re.fullmatch("[^:：]+[:：][^:：]+[,、][^:：]+", ",".join(row))]:
        row[:1] = re.split("(?<=:) |(?<=：)", row[0])
    table.spread([[word.strip() for cell in row for word in parting.split(cell)] for row in table.rows])
    check_count(len(table.rows))
    take_headings(table, word_may_head=False)
    table.rows = [_fields(line, _CLUED) for line in table.lines()] if has_clues(table.lines()) else table.rows


def split_weights(table: Table, named: str | None) -> bool:
    """Cut the number off the end of each line, if those numbers are weights. Tell if they are."""
    lines = table.lines()
    parts = [line.rpartition(" ") for line in lines] if " " in "".join(lines) else []
    numbers = set(filter(is_weight, {tail for head, _, tail in parts if head}))
    if not (weighted := [k for k, (head, _, tail) in enumerate(parts) if tail in numbers and head]):
        return False
    bare, sample = sum(not line[-1].isdigit() for line in lines), {parts[k] for k in weighted[:SAMPLE_ROWS]}
    # Names such as Apollo 11 have a capital, and either recur with other numbers or stand among names without.
    may_be_names = named != "table" and all(re.fullmatch(r".*\D \d+", "".join(x)) and x[0][0].isupper() for x in sample)
    are_names = len(weighted) < bare or (may_be_names and len(sample) > 1.25 * len({head for head, _, _ in sample}))
    if not named and all(head.replace(" ", "").isdigit() for head, _, _ in sample):
        raise ask(table, weighted[0], if_meant("words", "table"))
    if are_names or (may_be_names and bare > len(lines) / 5):
        if not are_names and not named:
            raise ask(table, weighted[0], if_meant("lines", "table"))
        text = "Took the number as part of the word in {listed}."
        table.note(Message("number_in_word.kept", text, listed=table.listed(weighted)))
        return False
    rows, table.header = table.rows, [WORD, WEIGHT]
    for k in weighted:
        rows[k] = [parts[k][0], parts[k][2]]
    # The other lines show whether "cat 1 500" has a grouped weight, or a number in the word as "Apollo 11 500" has.
    twice = [k for k in weighted if rows[k][0][-1].isdigit()]
    if splits := {k: found for k in twice if (found := _SPACED_THOUSANDS.fullmatch(lines[k][-200:]))}:
        are_usual = 2 * len(splits) >= len(lines) and not any(len(n) > 3 and n.isdigit() for n in numbers)
        are_distinct = len({found[1] for found in splits.values()}) == len(splits) > 1
        if (are_usual and are_distinct) or any(" 0" in found[2] for found in splits.values()):
            for k, found in splits.items():
                rows[k] = [lines[k].removesuffix(found[2]).strip(), found[2]]
        text = "There are two numbers in {listed}. Took {weight} as the first one's weight."
        first = next(iter(splits))
        table.note(Message("two_numbers.read", text, listed=table.listed([*splits]), weight=rows[first][1]))
    return True


def check_phrases(table: Table) -> None:
    """Ask about lines that all have a space or a hyphen, unless they show that they are names or phrases."""
    lines = [masked(line).removesuffix("_").strip() for line in table.lines(SAMPLE_ROWS)]
    parted = [parts for line in lines if len(parts := re.split(r" +|(?<=\w\w)[-+_>~](?=\w\w)", line)) > 1]
    are_usual = parted and (len(parted) >= 0.85 * len(lines) or sum(map(len, parted)) - len(parted) > 1.25 * len(lines))
    articles = (re.fullmatch(ARTICLE, parts[0].lower()) or any_article().match(" ".join(parts)) for parts in parted)
    if not are_usual or share(articles) > 0.5:
        return
    are_names = share(x[0][:1].isupper() and (x[-1].istitle() or x[-1].isdigit()) for x in parted) > 0.8
    recur = min(len({parts[end] for parts in parted}) for end in (0, -1)) <= 0.7 * len(parted)
    if len(lines) > 2 and not are_names and not recur:
        raise ask(table, 0, if_meant("lines", "words", "word-clue", "table"))
    text = "Took each line as one word, as in {listed}. {advice}"
    advice = if_meant("words", "word-clue", "table")
    table.note(Message("spaces_in_words.kept", text, listed=table.listed([0]), advice=advice))
