import pytest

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
