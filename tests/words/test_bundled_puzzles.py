"""Puzzles from bundled lists have no grim word, one form of each word, and no needless obscure one."""

import pickle
from itertools import permutations

import pytest

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, fill, fit, generate
from pyzzle.games.rack import Rack
from pyzzle.words import bundled

ENGLISH = Dictionary("english")
WEIGHTS = dict(zip(ENGLISH.word, ENGLISH.weight, strict=True))
GRIM = {
    "english": "torture tortured torturers murder murdering kills died dying corpse slavery heroin urine cancer idiot",
    "r100000": "murder tortures infanticide",
    "wordle_likely": "death slave vomit",
    "japanese": "センソウ ソウシキ バクダン ハンザイ ゲリ",
    "russian": "убийца смерть пытка наркотик труп",
    "kotowaza": "シニンニクチナシ",
}


def cut_to(name, words):
    """A bundled list with only some of its words."""
    listed = Dictionary(name)
    assert all(word in listed for word in words)
    return listed - set(listed).difference(words)


def second_forms(puzzle):
    """Regular inflections beside their headwords, found without the library's own table."""
    pairs = permutations(puzzle.words, 2)
    return [(a, b) for a, b in pairs if len(a) > 3 and b in (f"{a}s", f"{a}ed", f"{a}ing") and a[-1] != "s"]


@pytest.mark.parametrize("name", GRIM)
def test_a_puzzle_can_take_no_grim_word(name):
    with pytest.raises(PyzzleError, match="empty"):
        generate(cut_to(name, GRIM[name].split()), 15, seed=1)


@pytest.mark.parametrize("name", ["english", "japanese", "russian", "kotowaza"])
def test_the_unfit_words_are_listed_ones(name):
    sharing = bundled.search(language="en") if name == "english" else [name]
    listed = {word.lower() for each in sharing for word in Dictionary(each)}
    assert set() < set(bundled.unfit_words(name)) <= listed


@pytest.mark.parametrize("options", [{}, {"objective_function": ["nwords"]}])
def test_the_screen_outlasts_additions_and_pickles(options):
    listed = cut_to("english", ["murder", "torture", "garden", "river"])
    listed.add("rocket")
    listed = pickle.loads(pickle.dumps(listed))
    assert set(generate(listed, 15, seed=1, epoch=1, **options).words) == {"garden", "river", "rocket"}


@pytest.mark.filterwarnings("ignore:Merged")
def test_the_users_own_words_are_left_alone():
    own = ["murder", "murders", "garden"]
    few = cut_to("english", ["murder", "torture", "river"])
    assert set(fit(own, seed=1).words) == set(own)
    for mixed in (few + own, Dictionary(own) + few):
        assert set(generate(mixed, 15, seed=1, epoch=1).words) == {*own, "river"}


def test_a_named_word_is_allowed():
    puzzle = generate(ENGLISH, 11, seed=1, epoch=1, include=["murder"], pin=[(1, 0, 0, "poison")])
    assert {"murder", "poison"} <= set(puzzle.words)


@pytest.mark.filterwarnings("error")
def test_a_pattern_may_give_a_grim_word_but_gets_none():
    assert "murder" in fill(["MURDER", "_#####", "_#####"], ENGLISH, seed=1).words
    with pytest.raises(FitError):
        fill(["TORT_RE", "_######", "_######"], ENGLISH, seed=1)


def test_a_grim_word_is_no_filler():
    with pytest.warns(match="Added from the filler"):
        assert "rat" in fit(["burr", "colt"], filler=cut_to("english", ["rat", "rot", "war"]) - "rot", seed=1).words
    with pytest.raises(FitError):
        fit(["burr", "colt"], filler=cut_to("english", ["torture", "cat"]), seed=1)


def test_a_theme_keeps_its_harmless_namesakes():
    assert "サギ" in fit(cut_to("birds", ["サギ", "シギ"]), seed=1).words


def test_the_rack_finder_still_knows_grim_words():
    assert "murder" in str(Rack("english").find("murder")).lower()


@pytest.mark.parametrize("options", [{}, {"include": ["acted"]}, {"pin": [(1, 0, 0, "acts")]}])
def test_a_grid_has_one_form_of_a_word(options):
    acts, orcas, mice = {"act", "acts", "acted", "acting"}, {"orca", "orcas"}, {"mouse", "mice"}
    words = set(generate(cut_to("english", acts | orcas | mice | {"carrot"}), 15, seed=1, epoch=2, **options).words)
    assert [len(words & family) for family in (acts, orcas, mice)] == [1, 1, 1]


def test_a_search_by_hand_adds_no_second_form():
    puzzle = Puzzle(9, 9, seed=1)
    puzzle.import_dict(cut_to("english", ["act", "acts", "cat", "cats", "tent"]))
    puzzle.add(1, 4, 2, "acts")
    puzzle.add_to_limit()
    assert "act" not in puzzle.words
    assert len({"cat", "cats"}.intersection(puzzle.words)) == 1


def test_a_fill_takes_no_second_form():
    pattern = ["____", "_###", "_###"]
    listed = cut_to("english", ["act", "acts", "axe"])
    with pytest.raises(FitError):
        fill(pattern, listed - "axe", seed=1, epoch=0)
    for seed in range(4):
        assert set(fill(pattern, listed, seed=seed, epoch=1).words) == {"acts", "axe"}
    assert set(fill(pattern, ["act", "acts"], seed=1).words) == {"act", "acts"}


@pytest.mark.parametrize("options", [*({"seed": seed} for seed in range(1, 9)), {"seed": 9, "keyword": "quiz"}])
def test_a_fill_in_has_familiar_words_in_one_form_each(options):
    puzzle = generate(ENGLISH, 15, fill_in=True, **options)
    assert min(WEIGHTS[word] for word in puzzle.words) > 1
    assert not second_forms(puzzle)


def test_a_pattern_gets_an_obscure_word_only_where_it_must():
    puzzle = fill(["ABAF_", "_###_", "_____", "_###_", "_____"], ENGLISH, seed=1, epoch=0)
    assert [word for word in puzzle.words if WEIGHTS[word] == 1] == ["abaft"]
