import re

import pytest
from reference import assert_legal

from pyzzle import Dictionary, Puzzle, PyzzleWarning, make_book
from pyzzle.errors import PyzzleError
from pyzzle.words import bundled


def test_pokemon_are_in_pokedex_order():
    lines = bundled.path_of("pokemon").read_text(encoding="utf-8").splitlines()
    names = [line for line in lines if not line.startswith("#")]
    assert len(set(names)) == len(names) == 1025
    assert [names[number - 1] for number in (1, 25, 151)] == ["フシギダネ", "ピカチュウ", "ミュウ"]


def test_every_list_has_its_source_recorded():
    sources = bundled.path_of("pokemon").with_name("SOURCES.md").read_text(encoding="utf-8")
    assert [name for name in bundled.names() if f"`{name}`" not in sources] == []


@pytest.mark.parametrize("name", ["pokemno", "Pokemon", "../dict/pokemon"])
def test_an_unknown_name_suggests_the_nearest(name):
    with pytest.raises(PyzzleError, match="Did you mean 'pokemon'"):
        bundled.path_of(name)


@pytest.mark.filterwarnings("error::pyzzle.PyzzleWarning", "ignore:Too long")
@pytest.mark.parametrize("name", bundled.names())
def test_every_list_makes_a_legal_puzzle(name):
    dictionary = Dictionary.dataset[name]
    assert len(dictionary) == bundled.describe(name).size
    puzzle = Puzzle(15, 15, seed=1)
    puzzle.import_dict(dictionary)
    assert puzzle.solve(1, verbose=False).nwords >= 5
    assert_legal(puzzle)


@pytest.mark.parametrize(
    ("typed", "meant"), [("gihu", "gifu"), ("fukishima", "fukushima"), ("ooita", "oita"), ("nigata", "niigata")]
)
def test_a_misspelt_prefecture_is_refused_with_the_right_name(typed, meant):
    for read in (Dictionary, Dictionary.dataset.__getitem__):
        with pytest.raises(PyzzleError, match=f"Did you mean '{meant}'"):
            read(typed)


def test_an_attribute_has_an_underscore_for_a_hyphen():
    assert Dictionary.dataset.fruit_vegetable_english.name == "fruit-vegetable_english"


@pytest.mark.parametrize(
    ("name", "size", "word"),
    [("cats", 55, "マンチカン"), ("dinosaurs", 78, "トリケラトプス"), ("typhoon", 140, "Damrey")],
)
def test_the_written_lists(name, size, word):
    words = Dictionary.dataset[name].word
    assert len(words) == size
    assert word in words


def test_the_english_themes_are_long_varied_and_without_repeats():
    written = [name for name in bundled.search(language="en") if "source: model-written for" in text_of(name)]
    themes = {name: Dictionary.dataset[name].word for name in written if name != "english_kids"}
    assert len(themes) >= 44
    for name, words in themes.items():
        cells = {re.sub("[ '-]", "", word).lower() for word in words}
        assert len(cells) >= 80, name
        assert all(re.fullmatch("[a-z]{3,13}", word) for word in cells), name
        assert sum(len(word) <= 5 for word in cells) >= 20, name
        assert sum(len(word) >= 8 for word in cells) >= 5, name
        assert not cells & {word + ending for word in cells for ending in ("s", "es")}, name


def test_the_japanese_themes_are_in_katakana_with_lengths_that_cross():
    themes = [name for name in bundled.search(language="ja") if "source: model-written for pyzzle\n" in text_of(name)]
    assert len(themes) >= 29
    for name in themes:
        listed = Dictionary.dataset[name]
        assert len(listed) >= 90, name
        assert all(re.fullmatch("[ァ-ヴー]{2,8}", word) for word in listed), name
        assert sum(3 <= len(word) <= 7 for word in listed) >= 0.8 * len(listed), name
        assert listed.vocabulary.theme == name.removesuffix("_japanese")
        assert listed.delete_unusable_words() == []


def text_of(name):
    return bundled.path_of(name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "language", "found"),
    [
        ("Birds", None, ["birds", "birds_english"]),
        ("bird", "ja", ["birds"]),
        ("birds", "English", ["birds_english"]),
        ("birds", "en-US", ["birds_english"]),
        ("english birds", None, ["birds_english"]),
        ("oceans", None, ["sea"]),
        ("art", None, ["art"]),
        ("seasons", None, ["autumn", "spring", "summer", "winter"]),
        ("", "RU", ["russian"]),
        ("quasars", None, []),
    ],
)
def test_search(text, language, found):
    assert bundled.search(text, language) == found


def test_a_language_without_lists_is_refused():
    with pytest.raises(PyzzleError, match=r"'de'\. Choose from digits, english, japanese, russian"):
        bundled.search(language="de")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("anmals", "Did you mean 'animals' (Japanese) or 'animals_english' (English)?"),
        ("dogs_english", "Did you mean 'dogs' (English)?"),
        ("ocean", "Did you mean 'sea' (English)?"),
        ("zzzzz", "'zzzzz'. `pyzzle dicts` shows all the lists."),
    ],
)
def test_an_unknown_name_is_matched_by_spelling_or_subject(name, advice):
    with pytest.raises(PyzzleError, match=re.escape(advice)):
        bundled.path_of(name)


def test_a_weighted_lists_examples_are_among_its_heaviest_words():
    assert len(set(bundled.sample("pokemon_ww")) & set(Dictionary.dataset.pokemon_kanto.word)) == 3


def test_a_users_file_comes_before_the_bundled_list_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "food").write_text("otter\ntrout\n")
    assert Dictionary("food").word == ["otter", "trout"]
    assert "bacon" in Dictionary.dataset.food.word


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@pytest.mark.parametrize(("own", "typed"), [("food.csv", "food.csv"), ("food/fish.txt", "food/")])
def test_a_note_tells_of_a_file_or_folder_that_a_bundled_name_passes_over(tmp_path, monkeypatch, own, typed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("otter\ntrout\n")
    with pytest.warns(PyzzleWarning, match=f"Took 'food' as the bundled list.*write '{typed}'"):
        make_book("food", "book.pdf", 1, width=7, epoch=1, seed=1, jobs=1, verbose=False)
