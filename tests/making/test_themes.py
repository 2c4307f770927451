"""A theme comes first, and a filler list completes it."""

import json
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, fill, fit, generate, make_book

pytestmark = pytest.mark.filterwarnings("ignore:Left out", "ignore:Added from the filler", "ignore:The book has")

SAMPLES = Path(__file__).parents[1] / "samples"
THEME = ["planet", "rocket", "comet", "orbit", "star", "moon", "asteroid", "satellite", "saturn", "meteor"]
PATTERN = ["______", "_#_##_", "_#_##_", "_#_##_", "______"]


@pytest.fixture(scope="module")
def english():
    return Dictionary("english")


@pytest.fixture(scope="module")
def themed(english):
    return generate(THEME, 13, symmetry="half-turn", filler=english, seed=1, epoch=1)


def theme_of(puzzle):
    return set(puzzle.words) - set(puzzle.fillers)


def test_the_theme_has_the_longest_word_and_the_centre_and_fillers_are_familiar(themed, english):
    weights = dict(zip(english.word, english.weight, strict=True))
    assert theme_of(themed) == set(THEME).intersection(themed.words)
    assert len(theme_of(themed)) >= len(THEME) - 1
    assert max(map(len, themed.fillers)) <= max(map(len, theme_of(themed)))
    assert min(weights[word] for word in themed.fillers) >= 3
    assert not {f"{word}s" for word in THEME}.intersection(themed.fillers)
    assert not any(p.word.spelling in themed.fillers for p in themed.board.placements if (6, 6) in p.positions)


@pytest.mark.parametrize("cap", [0, 2])
def test_a_cap_holds_through_a_pickle_and_a_further_search(english, cap):
    puzzle = generate(THEME, 13, filler=english, max_filler=cap, seed=1, epoch=1)
    again = pickle.loads(pickle.dumps(puzzle)).solve(1, verbose=False)
    assert len(puzzle.fillers) == len(again.fillers) == cap
    assert theme_of(again) == set(THEME)


def test_words_that_do_not_fit_are_named(english):
    with pytest.warns(PyzzleWarning, match="Left out") as notes:
        puzzle = generate(THEME, 9, filler=english, seed=1, epoch=1)
    assert puzzle.unplaced
    assert all(repr(word) in str(notes[-1].message) for word in puzzle.unplaced)


def test_a_keyword_may_need_a_filler_but_the_leftover_is_a_theme_word(english):
    puzzle = generate(THEME, 13, filler=english, keyword="wet", leftover=True, seed=1, epoch=1)
    assert puzzle.leftover in THEME
    assert any("w" in word for word in puzzle.fillers)
    assert puzzle.is_unique


def test_fit_pairs_the_theme_words_with_each_other(english):
    puzzle = fit(THEME, symmetry="half-turn", filler=english, seed=1, epoch=6)
    assert theme_of(puzzle) == set(THEME)
    assert len(puzzle.fillers) < len(THEME) - 2


def test_a_cap_that_the_lengths_rule_out_is_refused_with_them_and_the_nearest_puzzle(english):
    with pytest.raises(PyzzleError, match=r"`max_filler` is 0.*lacks words of length 4, 6") as refusal:
        fit(["cat", "mole", "otter", "badger"], symmetry="half-turn", filler=english, max_filler=0, seed=1, epoch=2)
    assert refusal.value.impossible
    assert len(theme_of(refusal.value.puzzle)) == 4


def test_a_cap_needs_a_filler_list():
    with pytest.raises(PyzzleError, match="there is none"):
        generate(THEME, max_filler=2)


def test_a_pattern_takes_the_theme_first(english):
    puzzle = fill(PATTERN, ["planet", "comet"], filler=english, seed=1, epoch=1)
    assert "planet" in theme_of(puzzle)
    assert puzzle.solve(1, verbose=False).words.count("planet") == 1
    with pytest.raises(PyzzleError, match="No puzzle has fewer than 3"):
        fill(PATTERN, ["planet", "comet"], filler=english, max_filler=2, seed=1, epoch=1)


def test_a_fill_in_has_theme_words(english):
    puzzle = generate(THEME, 9, fill_in=True, filler=english, seed=1, epoch=1)
    assert len(theme_of(puzzle)) >= 2
    assert theme_of(puzzle) <= set(THEME)


def test_fillers_round_out_a_shape(english):
    bare, full = (generate(THEME, 15, shape="heart", filler=filler, seed=1, epoch=1) for filler in (None, english))
    around = np.pad(bare.mask, 1)
    edge = bare.mask & ~(around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
    assert full.board.filled[edge].mean() > max(bare.board.filled[edge].mean(), 0.5)


def test_fit_rounds_out_a_shape_with_every_word_and_within_the_cap(english):
    puzzle = fit(THEME, shape="heart", filler=english, max_filler=2, seed=1, epoch=2)
    assert theme_of(puzzle) == set(THEME)
    assert 0 < len(puzzle.fillers) <= 2


def test_a_book_keeps_its_fillers_and_credits_their_list(tmp_path):
    spare = Dictionary("english_kids").crediting("Spare")
    book = make_book(
        [THEME], tmp_path / "b.pdf", 1, width=13, filler=spare, max_filler=3, epoch=1, jobs=1, verbose=False
    )
    puzzle = Puzzle.from_json(book.puzzles[0])
    assert 0 < len(puzzle.fillers) <= 3
    assert "Spare" in puzzle.record.credit


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_files_and_edits_keep_the_fillers(themed, tmp_path):
    themed.save(tmp_path / "a.json")
    assert Puzzle.from_json(tmp_path / "a.json").fillers == themed.fillers
    edited = pickle.loads(pickle.dumps(themed))
    old = next(word for word in edited.fillers if edited.candidates(word))
    edited.replace(old, new := edited.candidates(old)[-1])
    assert set(edited.fillers) == {*themed.fillers, new} - {old}
    assert set(edited.get_prev(2).fillers) == set(themed.fillers)


def test_stored_fillers_open():
    stored = pickle.loads((SAMPLES / "themed_v1.pickle").read_bytes())
    assert stored.fillers == Puzzle.from_json(SAMPLES / "themed_v1.json").fillers == ["tram"]


@pytest.mark.parametrize("suffix", [".txt", ".ipuz", ".html", ".svg"])
def test_every_list_marks_the_theme_and_says_so(themed, tmp_path, suffix):
    themed.save(path := tmp_path / f"a{suffix}", mark_theme=True, live_text=suffix == ".svg")
    text = path.read_text(encoding="utf-8")
    assert "* Belongs to the theme" in text
    assert {word for word in themed.words if f"{word}*" in text} >= theme_of(themed)
    assert not any(f"{mark}{word}*" in text for word in themed.fillers for mark in '\n >"')


def test_the_theme_is_shaded_only_on_the_answer(themed, tmp_path):
    def shades(**options):
        themed.save(tmp_path / "a.png", part="grid", dpi=72, **options)
        return Counter(np.asarray(Image.open(tmp_path / "a.png").convert("L")).ravel().tolist())

    with pytest.warns(PyzzleWarning, match="mark-theme"):
        assert shades(mark_theme=True) == shades()
    assert shades(answer=True, mark_theme=True)[255] < shades(answer=True)[255] / 2


def test_the_clues_of_the_theme_are_starred(tmp_path):
    theme, spare = ({word: (1, f"Clue {len(word)}") for word in words} for words in (["cat", "milky"], ["tram"]))
    for name, listed in (("theme", theme), ("spare", spare)):
        (tmp_path / f"{name}.csv").write_text("word,clue\n" + "".join(f"{w},{c}\n" for w, (_, c) in listed.items()))
    puzzle = fit(tmp_path / "theme.csv", filler=tmp_path / "spare.csv", kind="crossword", seed=1, epoch=1)
    puzzle.save(tmp_path / "a.ipuz", mark_theme=True)
    clues = json.loads((tmp_path / "a.ipuz").read_text())["clues"]
    assert {clue for way in clues.values() for _, clue in way} == {"*Clue 3", "Clue 4", "*Clue 5"}


def test_a_marked_list_reads_back_without_its_marks(themed, tmp_path):
    themed.save(tmp_path / "a.txt", mark_theme=True)
    with pytest.warns(PyzzleWarning):
        assert set(Dictionary(tmp_path / "a.txt").word) == set(themed.words)


def test_without_a_symmetry_fillers_are_shorter_than_the_longest_theme_word(english):
    puzzle = generate(["comet", "orbit", "star", "moon", "mars"], 13, filler=english, seed=1, epoch=1)
    assert {len(word) for word in puzzle.fillers} <= {3, 4}
    assert puzzle.fillers


def test_words_that_share_no_letter_are_refused_with_a_filler_list_and_the_nearest_puzzle():
    with pytest.raises(PyzzleError, match=r'うめ.*filler="japanese"') as refusal:
        fit(["さくら", "あさがお", "うめ"], seed=1)
    assert refusal.value.impossible
    assert refusal.value.puzzle.unplaced == ["うめ"]


def test_a_proof_that_no_grid_exists_names_the_words_in_the_way():
    with pytest.raises(PyzzleError, match=r"nearest puzzle lacks .*filler=\"english\"") as refusal:
        fit(["ab", "ac", "bd", "ce", "de"], seed=1, epoch=1, max_size=(3, 3))
    assert all(repr(word) in str(refusal.value).split("lacks")[1] for word in refusal.value.puzzle.unplaced)


def test_the_japanese_list_links_hiragana_words_that_hardly_share_a_letter():
    flowers = ["さくら", "うめ", "もも", "ひまわり", "あさがお", "たんぽぽ", "すみれ", "ゆり"]
    puzzle = fit(flowers, filler="japanese", seed=1, epoch=3)
    assert theme_of(puzzle) == set(flowers)
    assert all("ぁ" <= kana <= "ゖ" or kana == "ー" for word in puzzle.fillers for kana in word)
