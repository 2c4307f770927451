"""The options `include` and `exclude`, with words and with files."""

import pickle

import pytest

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, PyzzleWarning, fill, fit, generate, make_book

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")

QUICK = {"seed": 1, "epoch": 1}
WORDS = ["otter", "heron", "trout", "newt", "stoat", "toad"]
RING = ["_____", "_###_", "_###_", "_###_", "_____"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("as_given", [str, lambda path: path, lambda path: [path.name], Dictionary])
def test_files_hold_words_to_include_and_exclude(tmp_path, as_given):
    (tmp_path / "out.txt").write_text("# Not these\n1. NEWT\n2. Toad\n")
    (tmp_path / "in.csv").write_text("word,clue\ntern,A sea bird\n")
    puzzle = fit(WORDS, include=as_given(tmp_path / "in.csv"), exclude=as_given(tmp_path / "out.txt"), **QUICK)
    assert sorted(puzzle.words) == ["heron", "otter", "stoat", "tern", "trout"]
    assert {p.word.clue for p in puzzle.board.placements} == {"", "A sea bird"}


@pytest.mark.parametrize("option", ["include", "exclude"])
@pytest.mark.parametrize("name", ["banned.txt", "lists/banned", "lists\\banned", "a.XLSX"])
def test_a_mistyped_file_is_no_word(option, name):
    with pytest.raises(PyzzleError, match="There is no file"):
        generate(WORDS, 9, **{option: name})


def test_the_name_of_a_list_or_a_folder_stays_a_word(tmp_path):
    (tmp_path / "otter").mkdir()
    puzzle = fit([*WORDS, "sea", "AC/DC"], include=["winter", "St. Ives"], exclude=["otter", "sea", "ac/dc"], **QUICK)
    assert set(puzzle.words) == {*WORDS[1:], "winter", "St. Ives"}


def test_excluded_words_are_folded_and_stay_out_of_later_work():
    first = generate("sea", 9, **QUICK).words
    puzzle = pickle.loads(pickle.dumps(generate("sea", 9, exclude=map(str.upper, first), leftover=True, **QUICK)))
    seen = {*puzzle.words, puzzle.leftover, *puzzle.unplaced}
    puzzle.import_dict("sea")
    seen |= {*puzzle.solve(1, verbose=False).words, *puzzle.unplaced, *puzzle.candidates(puzzle.words[0])}
    assert seen.isdisjoint(first)


def test_excluded_words_leave_the_filler():
    for gone, kept in (("tub", "cub"), ("cub", "tub")):
        assert kept in fit(["cat", "bus"], filler=["tub", "cub"], exclude=gone, **QUICK).words


@pytest.mark.parametrize("options", [{"include": "Otter"}, {"pin": [(1, 0, 0, "otter")]}, {"leftover": "otter"}])
def test_a_word_cannot_be_both_wanted_and_excluded(options):
    with pytest.raises(PyzzleError, match=r"exclude 'Otter'|exclude 'otter'"):
        generate(WORDS, 9, exclude="otter", **options)


def test_to_exclude_only_unlisted_words_gets_a_note():
    with pytest.warns(PyzzleWarning, match="Nothing is excluded.*'oter'"):
        fit(WORDS, exclude="oter", **QUICK)


def test_fit_does_not_do_without_an_included_word():
    with pytest.raises(FitError, match="'jimmy'"):
        fit(WORDS, include="jimmy", allow_missing=True, **QUICK)


def test_a_pattern_is_filled_around_included_words():
    usual = fill(RING, "english_kids", **QUICK).words
    puzzle = fill(RING, "english_kids", include=["stoat", "heron"], exclude=usual, **QUICK)
    assert sorted(puzzle.pins) == ["heron", "stoat"]
    assert set(puzzle.words).isdisjoint(usual)
    with pytest.raises(FitError, match="'cat': the pattern has too few slots"):
        fill(RING, "english_kids", include="cat")


def test_a_book_follows_the_words_in_its_files(tmp_path):
    banned = (Dictionary("sea") - "oyster").word[::2]
    (tmp_path / "out.txt").write_text("\n".join(banned))
    options = {"width": 9, "exclude": "out.txt", "include": "oyster", "draw_keyword": True, "jobs": 1, **QUICK}
    first = make_book("sea", "a.pdf", 1, verbose=False, **options)
    puzzle = Puzzle.from_json(first.puzzles[0])
    assert "oyster" in puzzle.words
    assert {*puzzle.words, puzzle.keyword}.isdisjoint(banned)
    (tmp_path / "out.txt").write_text("\n".join([*banned, gone := min(set(puzzle.words) - {"oyster"})]))
    assert gone not in Puzzle.from_json(make_book("sea", "a.pdf", 1, verbose=False, **options).puzzles[0]).words


@pytest.mark.parametrize("flag", ["--include", "--exclude"])
def test_a_command_does_not_write_over_a_file_of_words(command, tmp_path, flag):
    (tmp_path / "own.txt").write_text("shark\n")
    assert "also an input" in command("generate", "sea", flag, "own.txt", "-o", "own.txt").stderr
    assert (tmp_path / "own.txt").read_text() == "shark\n"
