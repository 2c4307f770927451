"""The content of the Pokémon, place and English theme lists."""

import re
import warnings
from collections import Counter
from pathlib import Path

import pytest

from pyzzle import Dictionary

LISTS = Path(__file__).resolve().parents[2] / "dict"
# Cities, towns, villages and Tokyo's special wards in each prefecture.
MUNICIPALITIES = {
    name: int(count)
    for name, count in re.findall(
        r"(\w+) (\d+)",
        """hokkaido 179 aomori 40 iwate 33 miyagi 35 akita 25 yamagata 35 fukushima 59 ibaraki 44 tochigi 25 gunma 35
        saitama 63 chiba 54 tokyo 62 kanagawa 33 niigata 30 toyama 15 ishikawa 19 fukui 17 yamanashi 27 nagano 77
        gifu 42 shizuoka 35 aichi 54 mie 29 shiga 19 kyoto 26 osaka 43 hyogo 41 nara 39 wakayama 30 tottori 19
        shimane 19 okayama 27 hiroshima 23 yamaguchi 19 tokushima 24 kagawa 17 ehime 20 kochi 34 fukuoka 60 saga 20
        nagasaki 21 kumamoto 45 oita 18 miyazaki 26 kagoshima 43 okinawa 41""",
    )
}
WARDS = {
    "hokkaido": 10, "miyagi": 5, "saitama": 10, "chiba": 6, "kanagawa": 28, "niigata": 8, "shizuoka": 6, "aichi": 16,
    "kyoto": 11, "osaka": 31, "hyogo": 9, "okayama": 4, "hiroshima": 8, "fukuoka": 14, "kumamoto": 5,
}  # fmt: skip
# Places that read like another in the same prefecture, and 津, which is too short.
WITHOUT_OWN_LINE = {
    "hokkaido": "釧路町 枝幸町 標津町", "saitama": "美里町", "tokyo": "利島村", "kanagawa": "川崎区 緑区 南区",
    "fukui": "越前町", "nagano": "松川村 木祖村", "gifu": "白川村", "shizuoka": "清水町", "mie": "津市",
    "osaka": "堺区 西区 北区", "hiroshima": "府中町", "kochi": "土佐町 四万十町",
}  # fmt: skip
SIZES = {"pokemon": 1025, "pokemon_kanto": 151, "prefectures": 47, "countries": 197, "s_and_p100": 100, "color": 141}


def lines_of(name):
    lines = (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("name", [*MUNICIPALITIES, *SIZES, "instrument_english", "fruit-vegetable_english"])
def test_words_are_distinct_and_load_without_warning(name):
    words = lines_of(name)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(Dictionary(words)) == len(words)
    assert "," not in "".join(words)


@pytest.mark.parametrize("name", MUNICIPALITIES)
def test_every_municipality_and_ward_is_accounted_for(name):
    words = lines_of(name)
    assert len(words) + len(WITHOUT_OWN_LINE.get(name, "").split()) == MUNICIPALITIES[name] + WARDS.get(name, 0)
    assert re.fullmatch("[ァ-ヶ]+", "".join(words))


def test_sizes():
    assert {name: len(lines_of(name)) for name in SIZES} == SIZES


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("prefectures", "ホッカイドウ,トウキョウ,キョウト,ギフ", "ホッカイ,キョウ,トウキョウト"),
        ("fukuoka", "キタキュウシュウ,モジ,コクラキタ", "キタキュウ"),
        ("hiroshima", "ヒロシマ,ヒガシヒロシマ,アサミナミ,ハツカイチ", "ヒロ"),
        ("gunma", "シントウ,ヨシオカ", "マグンシントウ"),
        ("tokyo", "ミヤケ,ハチジョウ,ミクラジマ,マチダ,ハムラ", "ミヤケジマミヤケ,ハチジョウジマハチジョウ"),
        ("hokkaido", "サッポロ,クッチャン,オシャマンベ", "サツポロ"),
        ("nara", "ヤマトコオリヤマ", "ヤマトコオリヤマシ"),
        ("instrument_english", "piano,trumpet,saxophone,recorder,xylophone", "brass,organ stop,jew's harp"),
        ("fruit-vegetable_english", "apple,carrot,garlic,corn,coconut", "french fries,windfall,vegetable"),
        ("countries", "Japan,Saint Lucia,Trinidad and Tobago", "Antarctica,European Union,Guam"),
        ("s_and_p100", "Apple,Disney,Eli Lilly,Merck", "Apple Inc.,AAPL"),
        ("color", "red,gray,goldenrod,light goldenrod yellow,dark red", "grey,transparent,darkred"),
    ],
)
def test_members(name, present, absent):
    words = set(lines_of(name))
    assert set(present.split(",")) <= words
    assert words.isdisjoint(absent.split(","))


def test_pokemon_lists_agree_and_weigh_by_generation():
    names, weights = zip(*(line.split() for line in lines_of("pokemon_ww")), strict=True)
    assert list(names) == lines_of("pokemon")
    assert list(names[:151]) == lines_of("pokemon_kanto")
    assert list(Counter(weights).items()) == list(
        zip("987654321", (151, 100, 135, 107, 156, 72, 88, 96, 120), strict=True)
    )
