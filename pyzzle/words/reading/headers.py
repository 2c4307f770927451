"""What the names of columns mean, in English, Japanese, Russian, German, French and Spanish."""

import re
import unicodedata
from collections.abc import Iterable

WORD, WEIGHT, CLUE = "word", "weight", "clue"

_CERTAIN = "word words wordlist 単語 単語リスト 語句 ワード слово слова wort wörter mot mots palabra palabras"
# The names stand in order of preference, because a table may have several.
_NAMES = {
    WORD: f"spelling {_CERTAIN} answer answers 答え 解答 こたえ 言葉 ことば 語 見出し語 term terms entry entries "
    "vocabulary keyword キーワード 用語 読み よみ ヨミ 読み方 ふりがな フリガナ reading name names 名前 名称 text item "
    "ответ ответы термин antwort lösung begriff réponse respuesta",
    WEIGHT: "weight weights 重み おもみ 重さ ウェイト ウエイト score scores スコア 点数 得点 点 points ポイント "
    "priority 優先度 重要度 frequency freq 頻度 count value 値 вес баллы очки частота приоритет "
    "gewicht punkte poids peso puntos",
    CLUE: "clue clues ヒント カギ かぎ 鍵 hint hints 手がかり definition definitions meaning 意味 説明 description "
    "question 問題 подсказка подсказки определение вопрос вопросы значение описание hinweis frage définition indice "
    "pista definición pregunta",
}
_MEANING = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())}
# Vocabulary lists and flash cards head their two sides with these names instead.
_SIDES = (
    "front back 表 裏 translation 訳 和訳 英訳 перевод übersetzung traduction traducción "
    "english japanese russian german french spanish chinese korean italian "
    "英語 英単語 日本語 ロシア語 ドイツ語 フランス語 スペイン語 中国語 韓国語 漢字 ひらがな カタカナ "
    "английский русский englisch deutsch anglais français inglés español"
)
_DECORATION = re.compile(r"\(.*\)|[\s_:*#\ufeff]")


def roles_in(names: Iterable[object]) -> dict[str, int]:
    """The column of each role that `names` mention."""
    found = [(_MEANING[key], column) for column, name in enumerate(names) if (key := _key(name)) in _MEANING]
    return {role: column for (role, _), column in sorted(found, reverse=True)}


def is_certain_header(name: str) -> bool:
    """Whether `name` is more likely a heading than a word, even on its own."""
    return _key(name) in _CERTAIN.split()


def names_two_sides(names: list[str]) -> bool:
    """Whether a row is like "English, Japanese" or "Front, Back"."""
    return len(names) == 2 and all(_key(name) in _SIDES.split() for name in names)


def _key(name: object) -> str:
    return _DECORATION.sub("", unicodedata.normalize("NFKC", str(name)[:60])).casefold()
