import pytest

from pyzzle import Dictionary, Puzzle, generate


def placed(word, **options):
    puzzle = Puzzle(12, 1)
    puzzle.import_dict(Dictionary([word], **options))
    return puzzle.first_solve().board.placements[0].word


@pytest.mark.parametrize(
    ("word", "cells"),
    [
        ("ice cream", "I C E C R E A M"),
        ("T-shirt", "T S H I R T"),
        ("o'clock", "O C L O C K"),
        ("o´clock", "O C L O C K"),
        ("Apollo 11", "A P O L L O 1 1"),
        ("cafe\u0301", "C A F É"),
        ("straße", "S T R A S S E"),
        ("ｺｰﾋｰ･ｾﾞﾘｰ", "コ ー ヒ ー ゼ リ ー"),
        ("か゛き", "が き"),
        ("ニドラン♀", "ニ ド ラ ン ♀"),
        ("\u1112\u1161\u11ab글", "한 글"),
        ("किताब", "कि ता ब"),
        ("น้ำตา", "น้ำ ต า"),
        ("\u200fשָׁלוֹם", "שָׁ ל וֹ ם"),
        ("👨‍🔧🇯🇵👍🏽", "👨‍🔧 🇯🇵 👍🏽"),
    ],
)
def test_cells_are_graphemes(word, cells):
    assert list(placed(word).cells) == cells.split()


@pytest.mark.parametrize(
    ("word", "text"), [("Crème brûlée", "CREMEBRULEE"), ("Łódź", "LODZ"), ("ёжик йод", "ЕЖИКЙОД"), ("ゴパ", "ゴパ")]
)
def test_strip_accents(word, text):
    assert (placed(word, strip_accents=True).text, placed(word, strip_accents=True).spelling) == (text, word)


def test_folded_kana_cross_and_keep_their_spelling():
    assert placed("きゃべつ", fold_kana=True).text == "キヤベツ"
    words = ["キャベツ", "ヤサイ", "イチゴ"]
    assert sorted(generate(Dictionary(words, fold_kana=True), 4, 3, seed=1, epoch=3).words) == sorted(words)


def test_hebrew_words_cross():
    assert generate(["שלום", "לחם", "חלב"], 6, 6, seed=1, epoch=3).nwords == 3
