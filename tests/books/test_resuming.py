"""A stopped book keeps its puzzles when a later release revises a bundled list, and only then."""

import json
import shutil
from pathlib import Path

import pytest

from pyzzle import Dictionary, Puzzle, PyzzleError, make_book
from pyzzle.words import bundled, dictionary

SAMPLES = Path(__file__).parents[1] / "samples"
QUICK = {"epoch": 1, "jobs": 1, "verbose": False}
THEME = "fruit-vegetable_english"
# Release 0.2.0 made the first with `shared_book(4)` and `filled_book()`. The second has the record of its lists too.
FOLDERS = ["stopped_book_v2", "stopped_book_v3"]

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def revise(tmp_path_factory, monkeypatch):
    """Add a word to bundled lists, as a later release might."""

    def add_word(*names):
        folder = tmp_path_factory.mktemp("dict")
        shutil.copytree(bundled.folder(), folder, ignore=shutil.ignore_patterns("build"), dirs_exist_ok=True)
        for path in (folder / f"{name}.txt" for name in names):
            path.write_bytes(path.read_bytes() + b"salsify\n")
        monkeypatch.setattr(bundled, "folder", lambda: folder)

    return add_word


def begun_as(sample):
    shutil.copytree(SAMPLES / sample, ".", dirs_exist_ok=True)
    return set(Path("book-puzzles").glob("*-000?-*.json"))


def shared_book(count, theme=THEME):
    return set(make_book(["zveri.txt", theme], "book.pdf", count, width=8, level="1-2", **QUICK).puzzles)


def filled_book():
    return set(make_book([["planet", "comet", "star"]], "book.pdf", 1, fit=True, filler="food", **QUICK).puzzles)


@pytest.mark.parametrize("revised", [(), (THEME, "food")])
@pytest.mark.parametrize("sample", FOLDERS)
def test_a_stored_book_keeps_all_its_puzzles(sample, revised, revise):
    stored = begun_as(sample)
    revise(*revised)
    assert len(stored) == 5
    for source in (THEME, Dictionary(THEME)):
        assert shared_book(4, source) | filled_book() == stored


def test_stored_puzzles_get_the_stars_of_today():
    begun_as("stopped_book_v2")
    book = make_book(["zveri.txt", THEME], "book.pdf", 4, width=8, level="1-2", **QUICK)
    assert book.stars == tuple(Puzzle.from_json(path).grade().stars for path in book.puzzles)
    assert book.stars != tuple(json.loads(path.read_bytes())["book"]["stars"] for path in book.puzzles)


def test_a_new_book_outlasts_one_revision_after_another(revise):
    revise("farm")
    puzzles = set()
    for count in (1, 2, 3):
        earlier, puzzles = puzzles, set(make_book("farm", "book.pdf", count, width=8, level=1, **QUICK).puzzles)
        assert earlier < puzzles
        path = bundled.path_of("farm")
        path.write_bytes(path.read_bytes() + b"hay" + b"x" * count + b"\n")


@pytest.mark.parametrize("sample", FOLDERS)
def test_lists_that_the_user_edited_get_new_puzzles(sample):
    stored, theme = begun_as(sample), Dictionary(THEME)
    Path("zveri.txt").write_bytes(Path("zveri.txt").read_bytes() + "лось\n".encode())
    assert shared_book(4, theme - theme.word[0]).isdisjoint(stored)


def test_a_new_book_reads_each_list_once_and_so_does_its_next_run(monkeypatch):
    shutil.copy(SAMPLES / "spelling_v1/greek.txt", ".")
    read, sources = dictionary.read_entries, []
    monkeypatch.setattr(dictionary, "read_entries", lambda source, *rest: sources.append(source) or read(source, *rest))
    for _ in range(2):
        make_book(["greek.txt", "cats"], "book.pdf", width=9, **QUICK)
    assert sources == 2 * ["greek.txt", "cats"]


@pytest.mark.parametrize("pattern", ["book-puzzles", "book-puzzles/*.json"])
def test_the_record_is_no_input(pattern):
    stored = begun_as("stopped_book_v3")
    book = make_book(sorted(Path().glob(pattern)), "bound.pdf", verbose=False)
    assert (set(book.puzzles), book.failures) == (stored, ())


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"earlier": False, "lists": 3})])
def test_a_damaged_record_is_named_and_can_be_deleted(content):
    stored, record = begun_as("stopped_book_v3"), Path("book-puzzles/book-fingerprints.json")
    record.write_text(content)
    with pytest.raises(PyzzleError, match=r"book-fingerprints\.json' is damaged\. Delete"):
        shared_book(4)
    record.unlink()
    assert shared_book(4) < stored
