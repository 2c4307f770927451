"""Every language says everything, wherever a solver reads it."""

import re
from dataclasses import replace
from functools import cache
from gettext import c2py
from string import Formatter

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, make_book
from pyzzle.formats.playable import playable_html
from pyzzle.games import matchstick
from pyzzle.render.text.coverage import missing_characters
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.text.word_groups import sort_key
from pyzzle.render.text.wording import small_kana_rule_for, title_of, wording_for
from pyzzle.text.catalogue import LANGUAGES, catalogue_for

every_language = pytest.mark.parametrize("language", LANGUAGES)


def texts(table, path=""):
    """Each text of a catalogue with its key. The items of a list share one."""
    if isinstance(table, str):
        return [(path, table)]
    items = table.items() if isinstance(table, dict) else (("", item) for item in table)
    return [pair for key, value in items for pair in texts(value, f"{path}/{key}")]


def placeholders(language, numeric=False):
    return {
        (key, frozenset(name.lower() for _, name, _, _ in Formatter().parse(text) if name is not None))
        for key, text in texts(catalogue_for(language, numeric=numeric))
        if not key.startswith("/numbers")
    }


def record_with(spelling, fold_kana=False):
    puzzle = Puzzle(8, 2)
    puzzle.import_dict(Dictionary([spelling], fold_kana=fold_kana))
    puzzle.add(1, 0, 0, spelling)
    return puzzle.record


def test_the_promised_languages_are_there_and_in_the_help():
    assert set(LANGUAGES) >= {"de", "en", "es", "fr", "he", "it", "ja", "ko", "pt", "ru", "zh"}
    assert ", ".join(LANGUAGES) in " ".join(make_book.__doc__.split())


@every_language
def test_a_catalogue_has_the_keys_and_placeholders_of_the_english_one(language):
    assert placeholders(language) == placeholders(language, numeric=True) == placeholders("en")
    assert catalogue_for(language)["direction"] in ("ltr", "rtl")


@every_language
def test_the_plural_rule_uses_each_form(language):
    catalogue = catalogue_for(language)
    chosen = set(map(c2py(catalogue["plural"]), range(1, 200)))
    assert all(chosen == set(range(len(catalogue["sheet"][unit]))) for unit in ("letters", "digits"))


def test_numbers_agree_with_their_nouns():
    assert [wording_for("ru").letters(n) for n in (2, 5, 11, 12, 21, 24)] == [
        "2 буквы", "5 букв", "11 букв", "12 букв", "21 буква", "24 буквы",
    ]  # fmt: skip
    assert [wording_for("de").letters(n) for n in (1, 2)] == ["1 Buchstabe", "2 Buchstaben"]


@every_language
def test_the_fonts_have_every_letter(language):
    assert not missing_characters((text for _, text in texts(catalogue_for(language))), fonts_for().width)


def test_no_korean_particle_depends_on_the_sound_of_a_placeholder():
    varying = re.compile(r"}[’)]?(?:[은는이가을를과와으로나라야]\b|으로|이[라나며고]|[예였])")
    assert [text for _, text in texts(catalogue_for("ko")) if varying.search(text)] == []


def test_french_and_spanish_punctuation():
    french = [text for key, text in texts(catalogue_for("fr"))]
    assert [text for text in french if re.search("[^\xa0][:;?!»]|«[^\xa0]|'", text)] == []
    spanish = [text for _, text in texts(catalogue_for("es")["sheet"]) + texts(catalogue_for("es")["page"])]
    assert [text for text in spanish if (text.count("¿"), text.count("¡")) != (text.count("?"), text.count("!"))] == []


@pytest.mark.parametrize(
    ("language", "ordered"),
    [
        ("es", "ábaco abeja cana canto caña capa llave loro nube NUEZ ñandú Ñu oso"),
        ("de", "Affe Ähre Ameise Apfel Äpfel Maße Mast Ofen Öl Oper Übel Uhr"),
        ("it", "cane città cittadino così costa perché perde"),
        ("pt", "ação acaso maca maçã macaco órgão osso"),
        ("ko", "가구 가나 각도 간식 개미 까치 나무 하늘"),
        ("zh", "爱好 北京 大使馆 大学生 地图 图书馆 学校 中国"),
        ("zh-Hant", "一定 大學 中國 地圖 圖書館"),
        ("fr", "eau École écran effet Élan été odeur œuf offre Zèbre"),
    ],
)
def test_lists_are_in_dictionary_order(language, ordered):
    assert sorted(set(ordered.split()), key=lambda word: sort_key(word, language)) == ordered.split()


def test_only_the_default_title_is_translated():
    record = record_with("ネコ")
    assert title_of(record) == "スケルトン"
    assert "<title>スケルトン</title>" in playable_html(record)
    assert title_of(replace(record, language="fr")) == "Mots casés"
    assert title_of(replace(record, language="sv")) == record.name == "Criss Cross"
    assert title_of(replace(record, name="Pets")) == "Pets"


@pytest.mark.parametrize(
    ("spelling", "folded", "rule"),
    [
        ("ラッコ", True, "小さい「ッ」なども、大きい文字で書きます。"),
        ("きんぎょ", True, "小さい「っ」なども、大きい文字で書きます。"),
        ("ラッコ", False, "小さい「ッ」なども、そのまま1マスに書きます。"),
        ("ジャガー", False, "小さい「ッ」なども、そのまま1マスに書きます。「ー」は1マス使います。"),
        ("チーター", True, "「ー」は1マス使います。"),
        ("キツネ", True, ""),
        ("otter", False, ""),
    ],
)
def test_the_rule_on_small_kana_is_true_of_the_grid(spelling, folded, rule):
    record = record_with(spelling, fold_kana=folded)
    assert small_kana_rule_for(record) == rule
    assert ("小さい" in playable_html(record)) == ("小さい" in rule)


@pytest.fixture(scope="module")
def tangled():
    """Two letters give crossings little to say, so the argument takes cases and most kinds of sentence."""
    rows = ("AAAABBAA", "ABBBBAAB", "AABBABBB", "BAAAABAB", "BAABAAAA", "AAAABABA", "BBABABBB", "BBAABBAB", "BBBAABBA")
    puzzle = Puzzle.from_cell([list(row) for row in rows])
    return cache(lambda language: puzzle.explain(language=language))


@every_language
def test_an_explanation_states_the_same_facts_in_every_language(language, tangled):
    def facts(steps):
        return [sorted(re.findall(r"\d+|[AB]{2,}", line)) for step in steps for line in step.text.splitlines()]

    steps, english = tangled(language), tangled("en")
    assert facts(steps) == facts(english)
    assert (steps == english) == (language == "en")


@every_language
def test_the_playable_page_and_its_hints_are_in_the_puzzles_language(language):
    record = replace(record_with("cat"), language=language)
    page, catalogue = playable_html(record), catalogue_for(language)
    assert f'<html lang="{language}" dir="{catalogue["direction"]}">' in page
    assert f">{catalogue['page']['hint']}</button>" in page
    assert ("-letter word left" in page) == (language == "en")


def test_a_matchstick_worksheet_in_german(tmp_path):
    matchstick.save_worksheet(matchstick.generate(seed=1), tmp_path / "sheet.pdf", language="de")
    problems, answers = (page.extract_text() for page in PdfReader(tmp_path / "sheet.pdf").pages)
    assert "Ein Streichholz umlegen" in problems
    assert "Lösungen" in answers
