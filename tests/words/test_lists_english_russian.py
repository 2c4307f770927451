import re
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from pyzzle import Dictionary

LISTS = Path(__file__).parents[2] / "dict"
ENGLISH = ["english", "r10000", "r100000"]


@cache
def rows(name):
    lines = (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def words(name):
    return [row[0] for row in rows(name)]


@pytest.mark.parametrize("name", [*ENGLISH, "russian"])
def test_lists_hold_plain_words_that_load_without_a_warning(name):
    plain = re.compile("[а-яё]{2,}" if name == "russian" else "[a-z]{2,}")
    assert all(map(plain.fullmatch, words(name)))
    with warnings.catch_warnings(action="error"):
        assert len(Dictionary(words(name))) == len(rows(name))


@pytest.mark.parametrize("size", [10_000, 100_000])
def test_samples_have_their_size_and_every_length(size):
    assert len(set(words(f"r{size}"))) == size
    assert set(map(len, words(f"r{size}"))) >= set(range(2, 18))


def test_the_small_sample_has_the_lengths_of_the_whole():
    assert set(words("r10000")) < set(words("english"))
    whole, sample = (Counter(map(len, words(name))) for name in ("english", "r10000"))
    for length, count in whole.items():
        # British spellings, which are not sampled, run a little longer.
        assert sample[length] / 10_000 == pytest.approx(count / whole.total(), abs=0.003)


@cache
def english_weights():
    return {word: int(weight) for word, weight in rows("english")}


@pytest.mark.parametrize(
    ("weight", "examples"),
    [
        (5, "water walrus garden igloo cat pencil"),
        (4, "tavern cats"),
        (3, "adroit baked"),
        (2, "abscond germ colour grey"),
        (1, "abaft uteri nakedly eking sames edifies purer glamorously"),
        (1, "suicide suicides murder murdered murdering heroin cancers killed dying idiots tumours"),
    ],
)
def test_english_weights_stand_for_familiarity(weight, examples):
    assert {word: english_weights()[word] for word in examples.split()} == dict.fromkeys(examples.split(), weight)


def test_english_has_the_weights_of_its_curated_files():
    for path in (LISTS / "build/english_words").glob("[!a]*.txt"):  # added.txt gives no weights.
        curated = path.read_text(encoding="utf-8").split("\n", 1)[1].split()
        assert {english_weights()[word] for word in curated} == {1 if path.stem == "grim" else int(path.stem)}


@pytest.mark.parametrize("name", ENGLISH)
def test_english_has_no_names_abbreviations_or_obscenities(name):
    unwanted = "london john cs kb etc mph asses bitches faggots raped rapists retarded wetbacks gypped crappiest tits"
    assert not set(unwanted.split()) & set(words(name))
    obscene = re.compile("fuck|cunt|^nigg[ae]|(?<!mi)shit(s|t[iy]|head|$)|whore|porn")
    assert not list(filter(obscene.search, words(name)))


def test_innocent_english_lookalikes_stay():
    innocent = "class assess grape therapist cocktail peacock raccoon arsenal sextant analysis title spices scrap"
    assert set(innocent.split()) <= set(words("english"))


def test_russian_has_everyday_nouns_and_innocent_lookalikes():
    wanted = "кошка собака ёж ножницы кофе рубль оскорбление гребля жидкость педиатр страх учебник херувим команда"
    assert set(wanted.split()) <= set(words("russian"))


def test_russian_has_no_other_forms_names_abbreviations_or_obscenities():
    unwanted = "кошки столом читать москва иван ниссан ссср вуз сука жид хохол мудак шлюшка порнуха жопа говно хер"
    assert not set(unwanted.split()) & set(words("russian"))
    assert not [word for word in words("russian") if re.search("^ху[йеёя]|пизд|бляд|^[её]б|пидор", word)]
