"""The general lists have the everyday words, and their weights mean familiarity."""

from functools import cache

import pytest

from pyzzle import Dictionary, generate
from pyzzle.games import rack
from pyzzle.search.shortlist import shortlist

# Name: everyday words, awkward words, grim words.
SAMPLES = {
    "japanese": (
        "ネコ リンゴ エンピツ ライオン イルカ サクランボ",
        "ダケツ ソチ ハイニチ",
        "ソウシキ ゴウトウ センソウ エイズ",
    ),
    "russian": (
        "кошка яблоко карандаш ёж роза белка",
        "абаз бьеф вона ведомо тойота",
        "убийство труп война героин рак",
    ),
}


@cache
def weights(name):
    words = Dictionary.dataset[name]
    return dict(zip(words.word, words.weight, strict=True))


@pytest.mark.parametrize("name", SAMPLES)
def test_everyday_words_are_heaviest_and_awkward_or_grim_ones_lightest(name):
    everyday, awkward, grim = ({weights(name)[word] for word in words.split()} for words in SAMPLES[name])
    assert (everyday, awkward, grim) == ({5}, {1}, {1})
    assert set(weights(name).values()) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_default_puzzle_has_only_chosen_words(name):
    placed = generate(name, 9, 9, seed=0, epoch=1).words
    assert len(placed) >= 10
    assert [word for word in placed if weights(name)[word] < 3] == []


@pytest.mark.parametrize("name", ["english", *SAMPLES])
def test_every_length_has_enough_chosen_words_for_the_default_search(name):
    offered = shortlist(Dictionary.dataset[name].vocabulary.words, ()).values()
    assert [word.spelling for word in offered if word.weight < 3 and len(word.cells) <= 15] == []


@pytest.mark.parametrize(
    "words",
    [
        "cafe fiancee jalapeno grey colour organise zen monday app seagull",
        "ライオン イルカ サクランボ カフェ アーモンド カブト マムシ ラズベリー コンニャク",
        "мороз берет чипсы гостиная пельмени",
    ],
)
def test_the_rack_finder_knows_everyday_words(words):
    assert [word for word in words.split() if word not in rack.find(word, anagram=True)] == []
