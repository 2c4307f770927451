import json
import pickle

import pytest

from pyzzle import Dictionary, Puzzle, fill, fit, generate
from pyzzle.words import bundled

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


@pytest.fixture
def listed(tmp_path):
    def write(credit, words="cat cow toe wee ore are"):
        path = tmp_path / f"{credit}.txt"
        path.write_bytes(f"\ufeff# Farm\r\n\r\n# Credit: {credit} \r\n{words}\r\n# credit: no header".encode())
        return Dictionary(path)

    return write


@pytest.fixture
def credit_of(tmp_path):
    def exported(puzzle):
        puzzle.export_json(path := tmp_path / "puzzle.json")
        return json.loads(path.read_text(encoding="utf-8")).get("credit")

    return exported


def holding(words):
    puzzle = Puzzle(20, 20, seed=1)
    puzzle.import_dict(words)
    return puzzle


def test_exactly_the_share_alike_lists_ask_for_credit():
    headers = {name: bundled.path_of(name).read_text(encoding="utf-8")[:500] for name in bundled.names()}
    credited = {name for name, header in headers.items() if "# credit: " in header}
    assert credited == {name for name, header in headers.items() if "CC BY-SA" in header}
    assert {"animals", "russian"} <= credited


def test_every_way_of_making_a_puzzle_carries_the_credit(listed, credit_of):
    words = listed("Farm Words")
    assert "JMdict" in credit_of(generate("animals", 7, seed=1, epoch=1))
    assert credit_of(generate(words + Dictionary("numbers"), 5, seed=1, epoch=1, fill_in=True)) == "Farm Words"
    assert credit_of(fit(words, seed=1)) == "Farm Words"
    assert credit_of(fill(["___", "_##", "_##"], words, seed=1)) == "Farm Words"
    assert credit_of(holding(words).first_solve()) == "Farm Words"
    assert credit_of(fit(["cat", "cow"])) is None


def test_a_filler_list_is_credited_only_if_it_is_used(listed, credit_of):
    assert credit_of(fit(["cub", "wig"], filler=listed("Spare"), seed=1)) == "Spare"
    assert credit_of(fit(["cub", "big"], filler=listed("Spare"), seed=1)) is None


def test_the_credit_survives_changes_to_the_list(listed, credit_of):
    one, other = listed("One"), listed("Other")
    for kept in (one - "cat", Dictionary(one), pickle.loads(pickle.dumps(one)), Dictionary(["hen"]) + one):
        assert credit_of(holding(kept)) == "One"
    assert credit_of(holding(one + other + one)) == "One; Other"


def test_the_credit_survives_files_and_history(listed, credit_of, tmp_path):
    puzzle = fit(listed("One"), seed=1)
    puzzle.export_json(tmp_path / "saved.json")
    for kept in (Puzzle.from_json(tmp_path / "saved.json"), pickle.loads(pickle.dumps(puzzle)), puzzle.jump(1)):
        assert credit_of(kept) == "One"


def test_an_earlier_list_is_credited_while_its_words_may_remain(listed, credit_of):
    puzzle = holding(listed("Unused"))
    puzzle.import_dict(listed("One"))
    puzzle.first_solve().import_dict(listed("Other"))
    assert credit_of(puzzle) == "One; Other"
    puzzle.reinit()
    assert credit_of(puzzle) == "Other"
    puzzle.reinit(all=True)
    assert credit_of(puzzle) is None


def test_the_playable_page_and_ipuz_show_the_credit_as_text(listed, tmp_path):
    puzzle = holding(listed("Q&A")).first_solve()
    puzzle.save(tmp_path / "p.html")
    puzzle.save(tmp_path / "p.ipuz")
    assert ">Word list: Q&amp;A</p>" in (tmp_path / "p.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "p.ipuz").read_bytes())["copyright"] == "Word list: Q&amp;A"


@pytest.mark.parametrize(
    ("stored", "added"),
    [
        ("JMdict © EDRDG, CC BY-SA 3.0, www.edrdg.org", "; https://creativecommons.org/licenses/by-sa/3.0/"),
        ("Farm Words, cc-by-nc 4.0", "; https://creativecommons.org/licenses/by-nc/4.0/"),
        ("Farm Words, CC BY 4.0 (creativecommons.org/licenses/by/4.0)", ""),
    ],
)
def test_a_credit_is_printed_with_its_licences_address(tmp_path, stored, added):
    Puzzle.from_cell(["CAT", "..E", "..A"]).save(path := tmp_path / "p.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"credit": stored}))
    Puzzle.from_json(path).save(tmp_path / "p.ipuz")
    assert json.loads((tmp_path / "p.ipuz").read_bytes())["copyright"] == f"Word list: {stored}{added}"
