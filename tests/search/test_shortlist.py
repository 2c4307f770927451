"""The default search does without the light words of a long weighted list."""

from itertools import product

import pytest

from pyzzle import Dictionary, generate

SPELLINGS = ["".join(letters) for length in (3, 4) for letters in product("abcdefg", repeat=length)]


def listed(weight_at, spellings=SPELLINGS):
    return Dictionary({spelling: weight_at(index) for index, spelling in enumerate(spellings)})


def weights_in(words, **options):
    puzzle = generate(words, 9, 9, seed=0, epoch=1, **options)
    return {placement.word.spelling: placement.word.weight for placement in puzzle.board.placements}


@pytest.mark.parametrize("scale", [(1, 2, 3, 4, 5), (-40, -3, 0, 25, 1000)])
def test_light_words_stay_out_on_any_scale(scale):
    words = listed(lambda index: scale[index % 5])
    words.add(dict.fromkeys(["abcdefgab", "gfedcbagf"], scale[2]))
    assert min(weights_in(words).values()) >= scale[2]


def test_a_named_objective_searches_among_all_words():
    words = listed(lambda index: 1 + index % 5)
    assert min(weights_in(words, objective_function="weight_r").values()) < 3


def test_a_few_favourites_do_not_shut_out_the_rest():
    words = listed(lambda index: 9 if index % 1000 == 0 else 1)
    assert len(weights_in(words)) > 10


def test_light_words_carry_a_keyword_and_are_included():
    words = listed(lambda index: 1 + index % 5)
    words.add({"fez": 1, "ax": 1})
    assert {"fez", "aaa"} <= weights_in(words, keyword="za", include=["aaa"]).keys()


def test_a_light_word_is_used_if_no_other_joins_the_included_ones():
    words = listed(lambda index: 1 + index % 5)
    words.add({"xay": 1})
    assert "xay" in weights_in(words, pin=[(1, 0, 0, "xxx")], include=["yyy"])
