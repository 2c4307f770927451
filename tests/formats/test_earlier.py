import json
from pathlib import Path

import pytest

from pyzzle.core.rules import islands
from pyzzle.errors import PyzzleError
from pyzzle.formats.json_file import parse_json, read_json

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "reference"

WORDS = [{"word": "すいか", "ori": 1, "i": 0, "j": 0}, {"word": "かき", "ori": 0, "i": 0, "j": 2}]
CELLS = [["す", "い", "か"], ["", "", "き"]]
USABLE = [[True, True, True], [False, True, True]]
BLOCKED = [[False, False, False], [True, False, False]]
OPEN = [[True] * 3] * 2


def opened(**keys):
    return parse_json(json.dumps({"name": "果物", "width": 3, "height": 2, "seed": 4, "epoch": 9, **keys}))


@pytest.mark.parametrize("words", [{"list": WORDS}, {"words": WORDS, "cell": CELLS, "version": "0.0.4"}])
@pytest.mark.parametrize(
    ("mask", "usable"), [(USABLE, USABLE), (BLOCKED, USABLE), ([[False] * 3] * 2, OPEN), (None, OPEN)]
)
def test_both_key_spellings_and_both_polarities_open(words, mask, usable):
    record = opened(mask=mask, nwords=2, **words)
    assert (record.name, record.seed, record.epoch) == ("果物", 4, 9)
    assert record.board.cell.tolist() == CELLS
    assert record.board.mask.tolist() == usable
    assert [p.word.spelling for p in record.board.placements] == ["すいか", "かき"]
    assert not record.board.dense


@pytest.mark.parametrize("mark", [True, False])
def test_an_empty_grid_with_a_plain_mask_is_all_usable(mark):
    assert opened(list=[], mask=[[mark] * 3] * 2).board.mask.all()


def test_a_block_makes_the_puzzle_dense():
    starts = {"AB": (1, 0, 0), "CD": (1, 1, 0), "AC": (0, 0, 0), "BD": (0, 0, 1)}
    words = [{"word": word, "ori": ori, "i": i, "j": j} for word, (ori, i, j) in starts.items()]
    assert opened(list=words).board.dense


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"list": WORDS, "mask": [[True, False, True], [True] * 3]}, "letters lie on both"),
        ({"list": [], "mask": USABLE}, "no letters"),
        ({"list": [WORDS[0] | {"j": 1}]}, r"`list\[0\]` runs outside the 3×2 grid"),
        ({"list": [WORDS[0], WORDS[1] | {"j": 1}]}, r"'か' in cell \(0, 1\), which holds 'い'"),
        ({"list": WORDS * 4}, "more words than"),
        ({"list": WORDS, "nwords": 3}, "`nwords` is 3"),
        ({"words": WORDS[:1], "cell": CELLS}, "かき.*not in `words`"),
    ],
)
def test_a_damaged_older_file_is_refused(keys, message):
    with pytest.raises(PyzzleError, match=message):
        opened(**keys)


@pytest.mark.skipif(not REFERENCE.exists(), reason="needs ../shared")
@pytest.mark.parametrize(
    ("name", "true_is_usable"), [("2021", False), ("mask_true_blocked", False), ("mask_true_usable", True)]
)
def test_real_older_exports_open(name, true_is_usable):
    path = REFERENCE / f"legacy_{name}.json"
    document, board = json.loads(path.read_bytes()), read_json(path).board
    assert board.nwords == document["nwords"]
    assert (board.mask == true_is_usable).tolist() == document["mask"]
    assert len(islands(board)) == 1
