"""Spot checks of the lists drawn from JMdict."""

import re
from pathlib import Path

import pytest

from pyzzle import Dictionary

LISTS = Path(__file__).resolve().parents[2] / "dict"
# Name: fewest words, words that belong, words that do not.
EXPECTED = {
    "animals": (150, "イヌ ネコ ゾウ イルカ カエル", "ツバメ マグロ"),
    "birds": (150, "ツバメ スズメ ペンギン", "コウモリ"),
    "fishes": (150, "マグロ サケ メダカ", "イルカ クジラ イカ タコ"),
    "sports": (150, "ヤキュウ サッカー スモウ", "パチンコ"),
    "western_color": (120, "レッド ベージュ セピア", "アカ"),
    "instrument_japanese": (150, "ピアノ シャミセン タイコ", "ドラムカン"),
    "fruit-vegetable_japanese": (150, "リンゴ ダイコン ナノハナ", "バラ"),
    "kotowaza": (600, "ネコニコバン サルモキカラオチル", "コトワザ メクラヘビニオジズ スエゼンクワヌハオトコノハジ"),
    "japanese": (
        6000,
        "イヌ ブタ オンナ ガッコウ ライオン イルカ サクランボ",
        "キチガイ ガイジン コジキ セックス バイシュン バカ",
    ),
}


def words_of(name):
    lines = (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split()[0] for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("name", EXPECTED)
def test_list_keeps_to_its_subject(name):
    fewest, present, absent = EXPECTED[name]
    words = set(words_of(name))
    assert len(words) >= fewest
    assert set(present.split()) <= words
    assert not set(absent.split()) & words


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPECTED)
def test_list_is_katakana_and_loads_whole(name):
    words = words_of(name)
    assert [word for word in words if not re.fullmatch("[ァ-ヴー]{2,15}", word)] == []
    assert len(Dictionary(words)) == len(words)
