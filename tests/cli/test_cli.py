import pytest
from PIL import Image
from pypdf import PdfReader
from reference import assert_legal

from pyzzle import Dictionary, Puzzle


def test_generate_writes_each_file(command, tmp_path):
    result = command(
        "generate", "pokemon", "--size=12x9", "--epochs=2", "-o", "a/p.json", "-o", "p.png", "--answer=a.png"
    )
    assert result.returncode == 0, result.stderr
    puzzle = Puzzle.from_json(tmp_path / "a/p.json")
    assert_legal(puzzle)
    assert (puzzle.cell.shape, len(result.stdout.splitlines())) == ((9, 12), 9)
    assert Image.open(tmp_path / "p.png").tobytes() != Image.open(tmp_path / "a.png").tobytes()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["pokemn"], "Did you mean 'pokemon'"),
        (["words.txt"], "no file"),
        (["pokemon", "--size", "0x5"], "width must be"),
        (["pokemon", "--size", "big"], "such as 15x12"),
        (["pokemon", "--objective", "nword"], "Did you mean 'nwords'"),
        (["pokemon", "-o", "p.doc"], "format"),
        (["pokemon", "--paper", "a9"], "Unknown paper"),
        (["pokemon", "--time", "1", "--epochs", "1"], "not both"),
    ],
)
def test_a_mistake_is_one_message(command, arguments, reason):
    result = command("generate", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr


def test_help_loads_no_heavy_library(python):
    result = python("-X", "importtime", "-m", "pyzzle", "--help")
    assert "generate" in result.stdout
    assert "numpy" not in result.stderr


def test_words_prints_cells_and_weights_with_notes_apart(command):
    result = command("words", "-", "--fold-kana", stdin="New York 12\nきゃべつ 1,5\nnew york 1\n")
    assert result.stdout == "NEWYORK\t12\nキヤベツ\t1.5\n"
    assert "Merged 1 duplicate" in result.stderr


def test_dicts_shows_size_language_and_subject(command):
    lines = [line.split(maxsplit=3) for line in command("dicts").stdout.splitlines()]
    assert all(len(line) == 4 for line in lines)
    assert ["r100000", "100,000", "English"] in [line[:3] for line in lines]


def test_dicts_filters_and_shows_some_words(command):
    [_, line] = command("dicts", "birds", "--language", "en").stdout.splitlines()
    assert line.startswith("birds_english")
    examples = line.rpartition("  ")[2].split(", ")
    assert len(set(examples) & set(Dictionary.dataset.birds_english.word)) == 3
    nothing = command("dicts", "birds", "--language", "ru")
    assert nothing.returncode != 0
    assert "No bundled list in that language has 'birds'" in nothing.stderr


def test_fit_from_stdin(command, tmp_path):
    result = command("fit", "-", "--smallest", "--allow-missing", "-o", "p.json", stdin="CARTON, CART, ART, TONIC, ZZZ")
    assert (result.returncode, "Left out 'ZZZ'" in result.stderr) == (0, True)
    assert Puzzle.from_json(tmp_path / "p.json").cell.size == 28


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866"])
def test_a_named_encoding_holds_for_the_filler_list(command, tmp_path, encoding):
    (tmp_path / "theme.txt").write_text("кот\nмыши\n", encoding)
    (tmp_path / "filler.txt").write_text("камыш\n", encoding)
    command("fit", "theme.txt", "--filler", "filler.txt", "--encoding", encoding, "--seed", "1", "-o", "p.json")
    assert sorted(Puzzle.from_json(tmp_path / "p.json").words) == ["камыш", "кот", "мыши"]


def test_shape_pin_and_include(command, tmp_path):
    options = ["--shape=heart", "--size=17", "--pin=ピカチュウ,across,6,5", "--include=イーブイ", "--epochs=2"]
    assert command("generate", "pokemon", *options, "-o", "p.json").returncode == 0
    puzzle = Puzzle.from_json(tmp_path / "p.json")
    assert ("".join(puzzle.cell[6, 5:10]), "イーブイ" in puzzle.words, puzzle.mask.all()) == ("ピカチュウ", True, False)


INTERRUPTED = """
import signal, sys, threading, time
from pyzzle.cli import main

def interrupt_the_search():
    while signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt_the_search, daemon=True).start()
main()
"""


def test_ctrl_c_still_writes_the_puzzle(python, tmp_path):
    result = python("-c", INTERRUPTED, "generate", "pokemon", "--time=600", "--jobs=2", "-o", "p.json")
    assert (result.returncode, "interrupted" in result.stderr) == (130, True)
    assert_legal(Puzzle.from_json(tmp_path / "p.json"))


def test_render_prints_clues_that_fit_stored(command, tmp_path):
    (tmp_path / "list.csv").write_text("word,clue\ncart,A horse pulls it\ncow,It gives milk\n")
    assert command("fit", "list.csv", "--language=ja", "-o", "p.json").returncode == 0
    result = command("render", "p.json", "--clues", "--paper=6x9", "-o", "p.pdf", "-o", "p.svg", "--answer=a.png")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    text = PdfReader(tmp_path / "p.pdf").pages[0].extract_text()
    assert ("It gives milk" in text, "ヨコのカギ" in text, "cow" in text.lower()) == (True, True, False)
    assert Image.open(tmp_path / "a.png").size == (1800, 2700)
    assert "Name a file" in command("render", "p.json").stderr
