"""Requests whose plain result was once a wrong puzzle, or a refusal that blamed the wrong thing."""

from random import Random

import pytest

from pyzzle import Dictionary, FitError, PyzzleError, PyzzleWarning, fill, fit, generate
from pyzzle.errors import collected_notes

CHINESE = ["公共汽车", "学生", "生日", "日本", "本子", "学校", "老师"]
NAMES = (  # noqa: SIM905
    "Olivia Noah Amelia Liam Isla Oliver Freya Arthur Lily George Emily Harry Grace Oscar Sophia Henry Ivy Theo"
).split()


@pytest.mark.parametrize("seed", range(4))
def test_two_letter_words_make_a_puzzle(seed):
    with collected_notes() as notes:
        puzzle = generate(CHINESE, 7, seed=seed)
    assert puzzle.nwords == 4
    assert {word for word in CHINESE if word in " ".join(notes)} == set(CHINESE) - set(puzzle.words)


def test_a_long_list_of_words_that_seldom_cross_makes_a_puzzle():
    rng, letters = Random(0), [chr(0x4E00 + number) for number in range(250)]
    words = {"".join(rng.sample(letters, rng.choice([2] * 9 + [4]))) for _ in range(200)}
    assert generate(sorted(words), 9, seed=1, epoch=4).nwords >= 8


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    "make",
    [
        lambda: generate(["cat", "dog"], 5),
        lambda: fit(["cat"]),
        lambda: fit(["cat", "dog"], allow_missing=True),
        lambda: fill(["___"], ["cat"]),
    ],
)
def test_one_word_is_no_puzzle(make):
    with pytest.raises(PyzzleError, match="one word is no puzzle"):
        make()


def test_a_short_list_has_as_many_words_as_fit_and_the_rest_are_named():
    with collected_notes() as notes:
        puzzle = generate(NAMES, 10, shape="heart", seed=1)
        most = generate(NAMES, 10, shape="heart", seed=2, objective_function="nwords").nwords
    assert most <= puzzle.nwords < len(NAMES)
    assert [name for name in NAMES if repr(name) in notes[0]] == puzzle.unplaced


@pytest.mark.parametrize("fill_in", [False, True])
def test_no_word_from_a_long_list_contains_the_keyword(fill_in):
    words = {word: 1 + 9 * ("at" in word) for word in Dictionary("english").word if len(word) < 7}
    puzzle = generate(words, 11, keyword="at", fill_in=fill_in, seed=1, epoch=1)
    assert [word for word in puzzle.words if "at" in word.lower()] == []


def test_a_short_list_keeps_a_word_that_contains_the_keyword_with_a_warning():
    with pytest.warns(PyzzleWarning, match="'sun' is part of 'sunset'"):
        assert "sunset" in fit(["sunset", "moon", "stars", "planet"], keyword="sun", seed=1).words


HAN_WORDS = [
    "".join(chr(0x4E00 + (n * 7 + 13 * k * (n // 500 + 1)) % 500) for k in range(3 + n % 3)) for n in range(900)
]


@pytest.mark.parametrize(
    ("words", "options", "obstacle"),
    [
        ("english", {"width": 15, "shape": "star"}, "too narrow"),
        (HAN_WORDS, {"width": 9}, "too many different letters"),
        ("japanese", {"width": 12, "symmetry": "left-right"}, "Blocks may not touch"),
        ("japanese", {"width": 9, "min_length": 5}, "it has 0 of two letters"),
        ("wordle_wide", {"width": 9}, "too few short words: it has 0 of three"),
        ("english", {"width": 47, "time_limit": 1e-6}, "time ran out"),
        ("english", {"width": 7, "include": ["qzqzqzq"]}, "none fitted around 'qzqzqzq'"),
    ],
)
def test_a_failed_fill_in_names_its_obstacle(words, options, obstacle):
    with pytest.raises(FitError, match=obstacle):
        generate(words, fill_in=True, seed=1, epoch=1, **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda word: fit([word, "cat", "tab"]),
        lambda word: generate([word], 100),
        lambda word: generate(["cat", "tab"], 100, include=[word]),
    ],
)
def test_a_word_past_the_limit_is_told_the_limit(make):
    with pytest.raises(PyzzleError, match="at most 60 cells"):
        make("a" * 61)
