import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyzzle.core.board import with_placements
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Placement, Word
from pyzzle.errors import PyzzleError
from pyzzle.formats.grid_text import board_from_cells
from pyzzle.formats.json_file import json_text, parse_json, read_json, to_document, write_json

JUDGE = Path(__file__).resolve().parents[3] / "shared" / "tools" / "check_puzzle.py"

CAT = Placement(1, 0, 0, Word(tuple("CAT"), "cat", 2.5, 'It says "にゃー"'))
COW = Placement(0, 0, 0, Word(tuple("COW"), "Cow", -3))
FRAME = board_from_cells(["...."] * 3, mask=[[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 0]])
RECORD = PuzzleRecord(
    with_placements(FRAME, [CAT, COW]),
    name="動物 $5 <b>",
    seed=7,
    epoch=12,
    givens=frozenset({(0, 1)}),
    pins=frozenset({COW.word.cells}),
)
VERSION_1 = r"""{
  "format_version": 1,
  "name": "動物 $5 <b>",
  "language": null,
  "width": 4,
  "height": 3,
  "seed": 7,
  "epoch": 12,
  "nwords": 2,
  "dense": false,
  "cell": [
    ["C", "A", "T", ""],
    ["O", "", "", ""],
    ["W", "", "", ""]
  ],
  "mask": [
    [true, true, true, true],
    [true, true, true, true],
    [true, true, true, false]
  ],
  "givens": [[0, 1]],
  "keyword": null,
  "leftover": null,
  "words": [
    {"word": "CAT", "ori": 1, "i": 0, "j": 0, "spelling": "cat", "weight": 2.5, "clue": "It says \"にゃー\""},
    {"word": "COW", "ori": 0, "i": 0, "j": 0, "spelling": "Cow", "weight": -3, "pinned": true}
  ]
}
"""
ABSENT = ...


def contents(record):
    board = record.board
    return replace(record, board=None), board.placements, board.mask.tolist(), board.dense


def edited(path, value, document=None):
    document = json.loads(document or VERSION_1)
    parent = document
    for key in path[:-1]:
        parent = parent[key]
    if value is ABSENT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(document)


def paths_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *rest) for rest in paths_in(value[key]))


def test_the_file_has_one_row_or_word_a_line(tmp_path):
    path = tmp_path / "new" / "puzzle.json"
    write_json(RECORD, path)
    assert path.read_bytes() == VERSION_1.encode()
    assert json_text(RECORD) == VERSION_1


def test_numbers_keep_their_type_and_flags_may_be_digits():
    loose = VERSION_1.replace("true", "1").replace("false", "0").replace('"seed": 7', '"seed": 7.0')
    assert json_text(parse_json(loose)) == VERSION_1


def test_pydantic_is_imported_only_to_read():
    program = "import sys, pyzzle.puzzle, pyzzle.formats.json_file; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_in_any_unicode_encoding(encoding):
    assert contents(parse_json(VERSION_1.encode(encoding))) == contents(RECORD)


def test_text_may_start_with_a_byte_order_mark():
    assert contents(parse_json("\ufeff" + VERSION_1)) == contents(RECORD)


@pytest.mark.parametrize(
    "rows",
    ["...", "AB.CD", "AB\nCD", "cafe\u0301\n...ｶﾞ", "किताब", [["🇯", "🇵"]]],
    ids=["empty", "islands", "dense", "unnormalised", "devanagari", "cells that join into one cluster"],
)
def test_round_trip(rows, tmp_path):
    record = PuzzleRecord(board_from_cells(rows), seed=2**100)
    write_json(record, tmp_path / "puzzle.json")
    assert contents(read_json(tmp_path / "puzzle.json")) == contents(record)


def test_numpy_numbers_are_written_as_plain_ones():
    cow = Placement(*np.zeros(3, dtype=int), COW.word._replace(weight=np.int64(-3)))
    cat = CAT._replace(word=CAT.word._replace(weight=np.float32(2.5)))
    record = replace(RECORD, board=with_placements(FRAME, [cat, cow]), seed=np.uint32(7), epoch=np.int64(12))
    assert json.loads(json.dumps(to_document(record))) == json.loads(VERSION_1)


def test_optional_keys_have_defaults_and_unknown_keys_are_ignored():
    words = [{"word": "AB", "ori": 1, "i": 0, "j": 0}]
    document = {"format_version": 1, "width": 2.0, "height": 1, "cell": [["A", "B"]], "words": words, "by": 1}
    assert contents(parse_json(json.dumps(document))) == contents(PuzzleRecord(board_from_cells("AB")))


def test_a_failed_export_leaves_the_old_file(tmp_path):
    path = tmp_path / "puzzle.json"
    path.write_text("old")
    with pytest.raises(PyzzleError, match="not valid Unicode"):
        write_json(replace(RECORD, name="\udc80"), path)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format_version"], 2, "version 2, from a newer release"),
        (["format_version"], 0, "`format_version` must be 1 or more"),
        (["format_version"], "1", "`format_version` must be a whole number"),
        (["name"], 5, "`name` must be text"),
        (["name"], "\ud800", "surrogate"),
        (["width"], 0, "from 1 to 300"),
        (["width"], 10**9, "from 1 to 300"),
        (["width"], 5, "has 4 cells, but `width` is 5"),
        (["height"], 2, "has 3 rows, but `height` is 2"),
        (["height"], True, "`height` must be a whole number"),
        (["seed"], -1, "`seed`"),
        (["epoch"], 1.5, "`epoch`"),
        (["nwords"], 3, "`nwords` is 3, but 2 words"),
        (["dense"], "false", "`dense` must be true or false"),
        (["cell"], ABSENT, "`cell` is missing"),
        (["cell", 1, 1], None, r"`cell\[1\]\[1\]` must be text"),
        (["cell", 0, 1], "U", "'CAT' across at 0, 0, but the grid has 'CUT'"),
        (["cell", 0, 1], "A" * 100, "limit is 64"),
        (["cell", 2, 2], "X", "in no word"),
        (["mask", 0, 0], False, "outside the mask"),
        (["mask", 0, 0], 2, "true or false"),
        (["mask"], [[False] * 4] * 3, "all False"),
        (["givens", 0], [1, 1], "holds no letter"),
        (["givens", 0], [0], "a pair"),
        (["words", 1], ABSENT, "COW.*not in `words`"),
        (["words", 1], {"word": "CAT", "ori": 1, "i": 0, "j": 0}, "no further word"),
        (["words", 1], "COW", "must be an object"),
        (["words", 0, "i"], ABSENT, r"`words\[0\].i` is missing"),
        (["words", 0, "ori"], 2, r"0 \(down\) or 1"),
        (["words", 0, "weight"], float("nan"), "finite"),
        (["words", 0, "weight"], float("-inf"), "finite"),
        (["words", 0, "weight"], 10**400, "finite"),
        (["words", 0, "clue"], ["x"], "clue` must be text"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wrong_value_is_named(path, value, message):
    with pytest.raises(PyzzleError, match=message):
        parse_json(edited(path, value))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "empty"),
        (VERSION_1[:70].encode(), "not valid JSON at line 5, column 3"),
        (VERSION_1.encode("cp932"), "not UTF-8"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"[" * 200_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (b'{"words": ["cat", "cow"]}', "not an exported puzzle"),
        (b"[]", "not an exported puzzle"),
        (b'{"width": 1, "width": 2}', "'width' appears twice"),
        (VERSION_1.replace("2.5", "1e308").replace("-3", "1e308").encode(), "total weight"),
        (VERSION_1.replace("O", "A").replace("W", "T").encode(), "already placed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_named_with_the_cause(content, message, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(PyzzleError, match=rf"bad\.json.*{message}"):
        read_json(tmp_path / "bad.json")


def test_a_block_needs_the_dense_flag():
    document = to_document(PuzzleRecord(board_from_cells("AB\nCD")))
    with pytest.raises(PyzzleError, match="2×2 block"):
        parse_json(json.dumps(document | {"dense": False}))


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("AC\0\ud800あ", max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("ij"), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("without", [(), ("format_version", "cell")], ids=["current", "legacy"])
@settings(derandomize=True, max_examples=300, deadline=None)
@given(data=st.data(), value=st.just(ABSENT) | JSON_VALUES)
def test_any_edit_is_refused_or_gives_a_puzzle_that_round_trips(without, data, value):
    document = {key: item for key, item in json.loads(VERSION_1).items() if key not in without}
    path = data.draw(st.sampled_from(list(paths_in(document))))
    try:
        record = parse_json(edited(path, value, json.dumps(document)))
    except PyzzleError as error:
        assert str(error).startswith("Cannot open the JSON")
    else:
        again = json.dumps(to_document(record), ensure_ascii=False, allow_nan=False).encode()
        assert contents(parse_json(again)) == contents(record)


@pytest.mark.skipif(not JUDGE.exists(), reason="needs ../shared")
def test_the_independent_judge_accepts_an_export(tmp_path):
    write_json(RECORD, tmp_path / "puzzle.json")
    report = json.loads(subprocess.check_output([sys.executable, JUDGE, tmp_path / "puzzle.json"]))
    assert (report["legal"], report["nwords"], report["fillings_up_to_2"]) == (True, 2, 1)
