"""The fixed words of a sheet, in each language."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pyzzle.core.levels import level_of, star_rating


class Wording(NamedTuple):
    """What a sheet says besides the user's own text."""

    letters: Callable[[int], str]
    digits: Callable[[int], str]
    rule: str
    number_rule: str
    leftover_rule: str
    keyword_rule: str
    clue_rule: str
    name: str
    date: str
    answer: str
    keyword: str
    leftover: str
    across: str
    down: str
    levels: dict[str, str]

    def grade(self, stars: int) -> str:
        """The line that gives a puzzle's level and stars."""
        return f"{self.levels[level_of(stars)]} {star_rating(stars)}"


def _in_russian(one: str, few: str, many: str, count: int) -> str:
    last = 0 if 11 <= count % 100 <= 14 else count % 10
    return f"{count} {one if last == 1 else few if 2 <= last <= 4 else many}"


_WORDINGS = {
    "en": Wording(
        letters="{} letters".format,
        digits="{} digits".format,
        rule="Fit each word into the grid once, across or down.",
        number_rule="Fit each number into the grid once, across or down.",
        leftover_rule="Fit the words into the grid. One word is left over: which?",
        keyword_rule="The lettered squares spell the keyword.",
        clue_rule="Solve the clues to fill the grid.",
        name="Name",
        date="Date",
        answer="Answer",
        keyword="Keyword",
        leftover="Leftover word",
        across="Across",
        down="Down",
        levels={"easy": "Level: easy", "medium": "Level: medium", "hard": "Level: hard"},
    ),
    "ja": Wording(
        letters="{}文字".format,
        digits="{}桁".format,
        rule="リストの言葉を1回ずつ、タテかヨコに入れましょう。",
        number_rule="リストの数を1回ずつ、タテかヨコに入れましょう。",
        leftover_rule="リストの言葉をマスに入れましょう。1つだけ残る言葉は？",
        keyword_rule="二重マスの文字を順に並べてできる言葉は？",
        clue_rule="カギを解いて、マスをうめましょう。",
        name="名前",
        date="日付",
        answer="解答",
        keyword="キーワード",
        leftover="残る言葉",
        across="ヨコのカギ",
        down="タテのカギ",
        levels={"easy": "難易度：初級", "medium": "難易度：中級", "hard": "難易度：上級"},
    ),
    "ru": Wording(
        letters=partial(_in_russian, "буква", "буквы", "букв"),
        digits=partial(_in_russian, "цифра", "цифры", "цифр"),
        rule="Впишите каждое слово в сетку один раз.",
        number_rule="Впишите каждое число в сетку один раз.",
        leftover_rule="Впишите слова в сетку. Какое слово останется лишним?",
        keyword_rule="Из отмеченных клеток сложится ключевое слово.",
        clue_rule="Отгадайте слова и впишите их в сетку.",
        name="Имя",
        date="Дата",
        answer="Ответ",
        keyword="Ключевое слово",
        leftover="Лишнее слово",
        across="По горизонтали",
        down="По вертикали",
        levels={"easy": "Уровень: лёгкий", "medium": "Уровень: средний", "hard": "Уровень: сложный"},
    ),
    "he": Wording(
        letters="{} אותיות".format,
        digits="{} ספרות".format,
        rule="שבצו כל מילה פעם אחת, במאוזן או במאונך.",
        number_rule="שבצו כל מספר פעם אחת, במאוזן או במאונך.",
        leftover_rule="שבצו את המילים בלוח. איזו מילה נשארת?",
        keyword_rule="המשבצות המסומנות יוצרות את מילת המפתח.",
        clue_rule="פתרו את ההגדרות ומלאו את הלוח.",
        name="שם",
        date="תאריך",
        answer="פתרון",
        keyword="מילת המפתח",
        leftover="המילה שנשארה",
        across="מאוזן",
        down="מאונך",
        levels={"easy": "רמה: קלה", "medium": "רמה: בינונית", "hard": "רמה: קשה"},
    ),
}


def wording_for(language: str) -> Wording:
    """The wording in `language`, or in English if there is none."""
    return _WORDINGS.get(language, _WORDINGS["en"])
