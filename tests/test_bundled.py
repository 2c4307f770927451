import pytest
from reference import assert_legal

from pyzzle import Dictionary, Puzzle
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
    # How many words a short list gives depends on the seed, but some two of them always cross.
    assert puzzle.solve(2, "local_search", verbose=False).nwords >= 2
    assert_legal(puzzle)


def test_older_spellings_of_names():
    assert [Dictionary.dataset[name].name for name in ("gihu", "fukishima", "ooita", "nigata")] == [
        "gifu",
        "fukushima",
        "oita",
        "niigata",
    ]
    assert Dictionary.dataset.fruit_vegetable_english.name == "fruit-vegetable_english"


@pytest.mark.parametrize(
    ("name", "size", "word"),
    [("cats", 55, "マンチカン"), ("dinosaurs", 78, "トリケラトプス"), ("typhoon", 140, "Damrey")],
)
def test_the_written_lists(name, size, word):
    words = Dictionary.dataset[name].word
    assert len(words) == size
    assert word in words
