from collections import Counter
from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyzzle import PyzzleError
from pyzzle.games.rack import Rack, find


def test_letters_are_used_no_more_often_than_held():
    found = find("banana")
    assert found[0] == "banana"
    assert all(Counter(word) <= Counter("banana") and len(word) >= 3 for word in found)


def test_a_blank_stands_for_one_letter():
    found = find("blsaeme?")
    assert ("assemble" in found, "assembly" in found, "shambles" in found) == (True, False, False)


@pytest.mark.filterwarnings("error")
def test_the_default_list_follows_the_script():
    assert find("акшок", anagram=True) == ["кошка"]
    assert "キャベツ" in find("きゃべつ") and "キャベツ" in find("ｷｬﾍﾞ？")
    assert "ёлка" not in find("елка") and "ёлка" in find("елка", fold_yo=True)


@pytest.mark.parametrize("blank", "?*_.？＊＿．。")
def test_every_usual_sign_is_a_blank(blank):
    assert Rack(["cat", "cart"]).find(f"c{blank}t") == ["cat"]


@pytest.mark.filterwarnings("ignore:The list mixes")
def test_letters_of_a_kind_that_the_list_lacks_are_read_as_it_has_them():
    assert find("さくらんぼ", ["サクランボ"], required="ぼ", pattern="さ＊") == ["サクランボ"]
    assert find("サクランボ", ["さくらんぼ"]) == ["さくらんぼ"]
    assert find("café", ["cafe"]) == ["cafe"]
    assert find("résumé") == find("resume")
    assert find("año", ["ano", "año"]) == ["año"]
    assert find("いるか", ["イルカ", "かるい"]) == ["かるい"]


def test_folding_kana_keeps_words_that_differ_only_in_their_size(command):
    assert set(find("びよういん", ["ビョウイン", "ビヨウイン"], fold_kana=True)) == {"ビョウイン", "ビヨウイン"}
    assert "キャベツ" not in find("きやべつ")
    assert "キャベツ" in command("rack", "きやべつ", "--fold-kana").stdout


@given(
    st.lists(st.text("abcd", min_size=2, max_size=6), min_size=1, unique=True),
    st.text("abcx?", min_size=1, max_size=8),
    st.integers(0, 2),
    st.text("ab?*", max_size=5),
    st.booleans(),
)
def test_against_plain_counting(words, letters, required_count, pattern, anagram):
    required = letters.replace("?", "")[:required_count]
    expected = [
        word
        for word in sorted(words, key=lambda word: (-len(word), word))
        if (Counter(word) - Counter(letters)).total() <= letters.count("?")
        and Counter(required) <= Counter(word)
        and fnmatchcase(word, pattern or "*")
        and (len(word) == len(letters) if anagram else len(word) >= 3)
    ]
    assert Rack(words).find(letters, required=required, pattern=pattern, anagram=anagram) == expected


@pytest.mark.parametrize(
    ("letters", "options", "reason"),
    [
        ("", {}, "no letters"),
        ("a" * 201, {}, "at most 200"),
        ("kот", {}, "mix English and Russian"),
        ("שלום", {}, "Name a word list"),
        ("cat", {"required": "z"}, "lacks the required Z"),
        ("cat", {"min_length": 0}, "min_length"),
        (None, {}, "text"),
    ],
)
def test_bad_racks(letters, options, reason):
    with pytest.raises(PyzzleError, match=reason):
        find(letters, **options)


def test_the_command(command):
    result = command(
        "rack", "tac?", "--words", "-", "--required", "c", "--min-length", "2", stdin="at\ncat\ncart\ncarts"
    )
    assert result.stdout == "cart\ncat\n"
