"""What the names of columns mean."""

import re
import unicodedata
from collections.abc import Iterable

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, some_of, term

WORD, WEIGHT, CLUE, DISPLAY = "word", "weight", "clue", "display"

_CERTAIN = "word words wordlist 単語 単語リスト 語句 ワード слово слова wort wörter mot mots palabra palabras 단어 单词"
# The names stand in order of preference, because a table may have several.
_NAMES = {
    WORD: f"spelling {_CERTAIN} answer answers 答え 解答 こたえ 言葉 ことば 語 見出し語 term terms entry entries "
    "vocabulary keyword キーワード 用語 読み よみ ヨミ 読み方 ふりがな フリガナ reading name names 名前 名称 text item "
    "ответ ответы термин antwort lösung begriff réponse respuesta lemma headword 어휘 표제어 词语 "
    "词汇 生词 單字 單詞 parola palavra woord słowo słówko slovo kelime sözcük từ kata vokabel vocabulario firstname",
    WEIGHT: "weight weights 重み おもみ 重さ ウェイト ウエイト score scores スコア 点数 得点 点 points ポイント "
    "priority 優先度 重要度 frequency freq 頻度 count value 値 вес баллы очки частота приоритет "
    "gewicht punkte poids peso puntos 빈도",
    CLUE: "clue clues ヒント カギ かぎ 鍵 hint hints 手がかり definition definitions meaning 意味 説明 description "
    "question 問題 подсказка подсказки определение вопрос вопросы значение описание hinweis frage définition indice "
    "pista definición pregunta bedeutung significado gloss 뜻 释义 "
    "meanings def explanation 의미 意思 解释 翻译 nghĩa anlam anlamı arti znaczenie definicja význam betekenis dica "
    "definizione significato definição erklärung",
    DISPLAY: "display displayname displaytext displayword",
}
_MEANING = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())}
# Vocabulary lists and flash cards head their sides with these names. Any side may be the word, and another its clue.
_SIDES = (
    "front back 表 裏 translation 訳 和訳 英訳 перевод übersetzung traduction traducción expression vocab kanji kana "
    "original source target hiragana katakana romaji furigana hanzi pinyin simplified traditional hangul english "
    "japanese russian german french spanish chinese korean italian portuguese dutch polish turkish swedish greek "
    "latin hebrew arabic hindi 英語 英単語 日本語 ロシア語 ドイツ語 フランス語 スペイン語 中国語 韓国語 漢字 ひらがな "
    "カタカナ かな 表記 английский русский englisch deutsch französisch spanisch anglais français allemand inglés "
    "español italiano 한국어 영어 中文 英文 汉字 漢字 拼音 vietnamese thai indonesian czech ukrainian português "
    "nederlands engels polski angielski türkçe ingilizce svenska engelska suomi englanti inglese inglês tłumaczenie "
    "traduzione vertaling en de fr es it pt nl pl tr ru ar th vi ja jp zh ko "
    "country state capital opposite synonym antonym"
)
_ASIDES = (
    "# no id guid index number rank level lesson unit chapter category topic type tag tags pos partofspeech gender "
    "article plural note notes comment example sentence pronunciation ipa 番号 品詞 例文 備考 순위 품사 등급 № nr "
    "extra comments examples jlpt hsk cefr stt lp n° nº 序号 번호 номер date week page class theme audio image url "
    "phonetic phonetics transcription транскрипция 音标 词性 発音 wordclass wordtype lastname artikel beispiel пример"
)
_GROUP = {name: names for names in (_SIDES, _ASIDES) for name in names.split()}
_DECORATION = re.compile(r"\(.*\)|[\s_:*.\ufeff]|#(?=.)")


def roles_in(
    names: Iterable[object], column: str | int | None = None, display: str | int | None = None
) -> dict[str, int]:
    """The index of each role that `names` mention, unless the user chose the `column` of the words or the `display`."""
    names, wanted = list(names), {WORD: column, DISPLAY: display}
    chosen = {role: index_of(one, names, "column") for role, one in wanted.items() if one is not None}
    others = (k for k in range(len(names)) if k not in chosen.values())
    found = [(_MEANING[key], k) for k in others if (key := _key(names[k])) in _MEANING]
    return {role: k for (role, _), k in sorted(found, reverse=True)} | chosen


def index_of(wanted: str | int, names: list[object] | list[str], what: str) -> int:
    """Where a column or a sheet is, given its name or its number from 1."""
    for labels in (names, map(folded, names), map(str, range(1, len(names) + 1))):
        if found := [k for k, label in enumerate(labels) if label == (wanted if labels is names else folded(wanted))]:
            return found[0]
    choices = some_of([quoted(name) for name in names if name != ""], 12)
    number = Message("a_number", "a number up to {most}", most=len(names))
    advice = Message("names_or_number", "{names}, or {number}", names=choices, number=number) if choices else number
    text = "There is no {what} {wanted}. Choose {advice}."
    message = Message("no_such_part", text, what=term(what), wanted=quoted(wanted), advice=advice)
    raise PyzzleError(message, kind=f"no_{what}")


def is_certain_header(name: str) -> bool:
    """Whether `name` is more likely a heading than a word, even on its own."""
    return _key(name) in _CERTAIN.split()


def is_column_name(name: str) -> bool:
    """Whether lists often have a column of this name."""
    return (key := _key(name)) in _MEANING or key in _GROUP


def is_side(name: str) -> bool:
    """Whether `name` is like "English" or "Front"."""
    return _GROUP.get(_key(name)) is _SIDES


def is_aside(name: str) -> bool:
    """Whether `name` is like "Notes" or "Rank", whose columns hold neither words nor clues."""
    return _GROUP.get(_key(name)) is _ASIDES


def folded(name: object) -> str:
    """A name without its case and width."""
    return unicodedata.normalize("NFKC", str(name)[:60]).casefold().strip()


def _key(name: object) -> str:
    parts, whole = folded(name).replace("_", " ").split(), _DECORATION.sub("", folded(name))
    known = [part for part in parts if part in _MEANING or part in _GROUP]
    # The last part of "Spanish word" or "word count" says what the column holds.
    return parts[1] if len(parts) == 2 == len(known) and whole not in _GROUP and whole not in _MEANING else whole
