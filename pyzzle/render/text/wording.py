"""The fixed words of sheets and books, from the catalogue of each language."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import filterfalse
from string import ascii_uppercase
from typing import NamedTuple

from pyzzle.core.board import is_numeric
from pyzzle.core.defaults import DEFAULT_KIND, DEFAULT_TITLE
from pyzzle.core.levels import level_of, star_rating
from pyzzle.core.record import PuzzleRecord, with_licence_address
from pyzzle.core.word import Word
from pyzzle.render.text.giveaways import PrintedText, prizes_shown
from pyzzle.render.text.language import language_of
from pyzzle.text.catalogue import catalogue_for, counted, or_english, titles_of
from pyzzle.text.display import has_article, in_brackets

_SMALL_HIRAGANA = frozenset("ぁぃぅぇぉっゃゅょゎゕゖ")
_SMALL_KANA = _SMALL_HIRAGANA | frozenset("ァィゥェォッャュョヮヵヶ")


class Wording(NamedTuple):
    """What a sheet or a book says besides the user's own text. A text with {} in it is for `str.format`."""

    title: str
    letters: Callable[[int], str]
    digits: Callable[[int], str]
    rule: str
    leftover_rule: str
    keyword_rule: str
    large_kana_rule: str
    small_kana_rule: str
    long_vowel_rule: str
    article_rule: str
    bracket_rule: str
    name: str
    date: str
    answer: str
    keyword: str
    leftover: str
    note: str
    across: str
    down: str
    levels: Mapping[str, str]
    word_bank: str
    theme_legend: str
    continued: str
    puzzle: str
    puzzles: str
    answers: str
    total: str
    version: str
    contents: str
    answer_on_page: str
    introduction: str
    puzzle_range: str
    dividers: Mapping[str, str]
    how_to_solve: str
    how_to_steps: Sequence[str]
    how_to_look_again: str
    how_to_try_a_case: str
    example: str
    example_grid: Sequence[str]
    example_givens: str
    worked_solution: str
    credit: str
    rights: str

    def grade(self, stars: int) -> str:
        """The line that gives a puzzle's level and stars."""
        return f"{self.levels[level_of(stars)]} {star_rating(stars)}"


@cache
def wording_for(language: str, *, numeric: bool = False, kind: str = DEFAULT_KIND) -> Wording:
    """The wording in `language`, or in English if there is none. It speaks of numbers if `numeric`."""
    language = or_english(language)
    texts = catalogue_for(language, numeric=numeric, kind=kind)["sheet"]
    return Wording(**texts | {unit: partial(counted, language, texts[unit]) for unit in ("letters", "digits")})


def wording_of(record: PuzzleRecord) -> Wording:
    """The wording of a puzzle's sheets."""
    return wording_for(language_of(record), numeric=is_numeric(record.board), kind=record.kind)


def credit_of(record: PuzzleRecord) -> str:
    """The line that names any author and copyright, and credits the word list if its licence asks for that."""
    return " · ".join(filter(None, [record.author, rights_of(record)]))


def rights_of(record: PuzzleRecord) -> str:
    """The same line without the author."""
    credit = record.credit and wording_of(record).credit.format(with_licence_address(record.credit))
    return " · ".join(filter(None, [record.copyright, credit]))


def keyword_tags(record: PuzzleRecord) -> list[str]:
    """What names the keyword's cells, in order: numbers, or letters where a number would pass for a given digit."""
    count = len(record.keyword.positions) if record.keyword else 0
    return list(ascii_uppercase[:count]) if is_numeric(record.board) else [str(n + 1) for n in range(count)]


def title_of(record: PuzzleRecord) -> str:
    """The title to show: the puzzle's own name, or else a default in the puzzle's language."""
    return default_title([record], language_of(record)) if record.name == DEFAULT_TITLE else record.name


def default_title(records: Iterable[PuzzleRecord], language: str) -> str:
    """The title of the theme that the puzzles share, or else the general one, or "" if both give a prize away."""
    themed, general = set(), set()
    for record in records:
        title = wording_for(language, numeric=is_numeric(record.board), kind=record.kind).title
        themed.add(theme_title(record, language))
        general.add("" if prizes_shown(record, title) else title)
    if len(themed) == 1 and all(themed):
        return themed.pop()
    return general.pop() if len(general) == 1 else wording_for(language).puzzles if all(general) else ""


def theme_title(record: PuzzleRecord, language: str) -> str:
    """The title of the puzzle's theme, or "" if it has none or that would give a prize away."""
    titles = titles_of(record.theme)
    # A translation tells the prize as well as the word itself does.
    return "" if prizes_shown(record, *titles.values()) else titles.get(or_english(language), "")


def not_in_title(words: Iterable[Word], record: PuzzleRecord) -> Iterator[Word]:
    """Those of `words` that could be a prize, since the puzzle's title does not show them."""
    return filterfalse(PrintedText([title_of(record), *titles_of(record.theme).values()], record.folding).shows, words)


def display_rules_for(record: PuzzleRecord) -> list[str]:
    """Which part of a listed word goes in the grid, if the list prints more than that."""
    wording, words = wording_of(record), [word for word in record.listed if word.display]
    bracketed = any(in_brackets(word.printed) for word in words)
    with_article = any(
        has_article(word.spelling, text) for word in words for text in (word.display, in_brackets(word.display))
    )
    return [wording.bracket_rule] * bracketed + [wording.article_rule] * with_article


def small_kana_rule_for(record: PuzzleRecord) -> str:
    """How this puzzle's small kana and ー go in the grid, or "" if its words have none."""
    cells = {cell for word in record.listed for cell in word.cells}
    # A kana that shares a cell with another was not made large.
    written = set("".join(cells))
    listed = set(unicodedata.normalize("NFKC", "".join(word.spelling for word in record.listed)))
    wording, rules = wording_of(record), []
    if small := cells & _SMALL_KANA:
        rules.append(wording.small_kana_rule.format(_example_of(small)))
    elif (small := listed & _SMALL_KANA) and not written & _SMALL_KANA:
        rules.append(wording.large_kana_rule.format(_example_of(small)))
    if "ー" in cells:
        rules.append(wording.long_vowel_rule)
    return " ".join(rules).replace("。 ", "。")


def _example_of(small_kana: set[str]) -> str:
    """The usual example, in the list's script. One taken from the words could give away an answer to a clue."""
    return "っ" if small_kana <= _SMALL_HIRAGANA else "ッ"
