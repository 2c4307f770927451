import copy
import pickle

import pytest

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning


def test_files_lists_and_mappings_agree(tmp_path):
    (tmp_path / "fruit.txt").write_text("apple 3\n\npear 1.5\n", encoding="utf-8")
    for source in (tmp_path / "fruit.txt", [("apple", 3), ("pear", 1.5)], {"apple": 3, "pear": 1.5}):
        dictionary = Dictionary(source)
        assert (dictionary.word, dictionary.weight) == (["apple", "pear"], [3, 1.5])
    assert Dictionary(tmp_path / "fruit.txt").name == "fruit"


def test_duplicates_and_single_letters_are_reported():
    with pytest.warns(PyzzleWarning) as notes:
        dictionary = Dictionary([("Apple", 1), ("APPLE", 5), (" apple ", 2), ("a", 1)])
    assert (dictionary.word, dictionary.weight) == (["Apple"], [5])
    assert [str(note.message).split()[:2] for note in notes] == [["Merged", "2"], ["Skipped", "1"]]


def test_adding_and_removing():
    dictionary = Dictionary(["cat", "dog"])
    dictionary.add("emu", 2, "A bird")
    dictionary.remove("CAT")
    assert (dictionary.word, dictionary.weight, dictionary.clue) == (["dog", "emu"], [0, 2], ["", "A bird"])
    assert (dictionary + Dictionary(["fox"]) - ["dog", "owl"]).word == ["emu", "fox"]
    with pytest.raises(PyzzleError, match="'owl'"):
        dictionary.remove(["dog", "owl"])
    assert ("Dog" in dictionary, "fox" in dictionary, len(dictionary)) == (True, False, 2)
    assert pickle.loads(pickle.dumps(dictionary)).clue == dictionary.clue


def test_delete_unusable_words():
    dictionary = Dictionary(["cat", "zzz", "tap"])
    assert dictionary.delete_unusable_words() == ["zzz"]
    assert dictionary.word == ["cat", "tap"]


def test_calc_weight_counts_common_letters():
    dictionary = Dictionary(["cat", "tat", "ox"])
    dictionary.calc_weight()
    assert dictionary.weight == [1 + 2 + 3, 3 + 2 + 3, 2]


def test_the_dataset_and_import_dict_take_copies():
    dictionary = Dictionary.dataset.pokemon
    dictionary.remove("フシギダネ")
    assert Dictionary.dataset["pokemon"].word[0] == "フシギダネ"
    assert not hasattr(Dictionary.dataset, "pokemn")
    puzzle, words = Puzzle(5, 5), Dictionary(["cat"])
    puzzle.import_dict(words)
    words.add("tap")
    assert puzzle.solve(1).words == ["cat"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ([], "empty"),
        ("nowhere.txt", "no file"),
        ({"cat": float("inf")}, "finite"),
        ({"cat": True}, "number"),
        (3, "list"),
    ],
)
def test_bad_lists(source, reason):
    with pytest.raises(PyzzleError, match=reason):
        Dictionary(source)


def test_removing_words_one_by_one_leaves_copies_and_snapshots_alone():
    dictionary, puzzle = Dictionary(["cat", "cow", "dog", "owl", "hen"]), Puzzle(5, 5)
    dictionary.remove("cat")
    twin = copy.copy(dictionary)
    dictionary.remove("cow")
    puzzle.import_dict(dictionary)
    dictionary.remove("dog")
    dictionary.remove("owl")
    assert (twin.word, puzzle.unplaced) == (["cow", "dog", "owl", "hen"], ["dog", "owl", "hen"])
    twin.remove("hen")
    assert dictionary.word == ["hen"]
