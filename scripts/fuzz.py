"""Feed mutated input to each reader, and print any input that raises something other than PyzzleError.

Usage: python scripts/fuzz.py SECONDS_PER_READER [READER...]
"""

import io
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import puz

from pyzzle import Dictionary, Puzzle, PyzzleError, solve_grid
from pyzzle.games import matchstick

SAMPLES = Path(__file__).parents[1] / "tests/samples"
SCRATCH = Path(tempfile.mkdtemp()) / "input.json"
TOKENS = [
    *"\0\t\n\r ,;|\"'#.-_?*=+[]{}:0179aAアﾞ、■□²٣\u0301\u200d\ufeff\u2028",
    *["null", "true", "[]", "{}", "-1", "1e999", "nan", "9" * 5000, "1,234", "word", "weight", "sep=", "\\ud800", '""'],
]
FINISHED = b"""{"format_version": 1, "width": 3, "height": 2, "cell": [["C", "A", "T"], ["O", "", ""]],
"language": "en", "givens": [[0, 1]], "keyword": {"spelling": "to", "cells": [[0, 2], [1, 0]]},
"leftover": {"cells": ["H", "E"]},
"words": [{"word": "CAT", "ori": 1, "i": 0, "j": 0, "weight": 2}, {"word": "CO", "ori": 0, "i": 0, "j": 0}]}"""


def from_file(read: Callable[[Path], object]) -> Callable[[bytes], object]:
    """A reader of files as one of bytes."""
    return lambda content: (SCRATCH.write_bytes(content), read(SCRATCH))


def exported(suffix: str, *, clues: bool = True) -> bytes:
    """A small puzzle as pyzzle writes it."""
    SCRATCH.write_bytes(FINISHED.replace(b'"ori"', b'"clue": "A <b>clue", "ori"'))
    with warnings.catch_warnings(action="ignore"):
        Puzzle.open(SCRATCH).save(path := SCRATCH.with_suffix(suffix), clues=clues)
    return path.read_bytes()


def open_as(suffix: str, content: bytes) -> None:
    """Open a file. Whatever opens must open again from its JSON."""
    (path := SCRATCH.with_suffix(suffix)).write_bytes(content)
    Puzzle.open(path).export_json(SCRATCH)
    try:
        Puzzle.open(SCRATCH)
    except PyzzleError as error:
        raise AssertionError(error) from None


def with_right_checksums(content: bytes) -> bytes:
    """A mutated .puz file, mended if it can be, so that it gets past the first check."""
    file = puz.Puzzle()
    with suppress(Exception):
        file.load(content)
    with suppress(Exception):
        return file.tobytes()
    return content


def text(content: bytes) -> str:
    """What a terminal would pass on."""
    return content.decode(errors="surrogateescape")


IPUZ = b"""ipuz({"kind": ["http://ipuz.org/crossword#1"], "dimensions": {"width": 3, "height": 2}, "title": "<i>A</i>",
"block": "#", "empty": 0, "styles": {"c": {"shapebg": "circle", "barred": "T"}}, "notes": "x &amp; y",
"puzzle": [[1, {"cell": 0, "style": "c"}, {"cell": 2, "value": "T"}], [0, null, {"style": {"highlight": true}}]],
"solution": [["C", {"value": "a"}, "T"], ["O", null, "O"]], "clues": {"Across": [[1, "H<sub>2</sub>O"]], "Down:D": [
{"number": 1, "clue": "Firm", "enumeration": "2", "continued": [{"direction": "Down", "number": 2}]},
{"clue": "At", "cells": [[3, 1], [3, 2]]}]}})"""
WORD_LISTS = [
    "apple 3\nNew York 1,5\n① りんご：あかい\n",
    'Title\n\nword;weight;clue\napple;1,5;"Red; round"\npear;2;x\nTotal;3,5\n',
    '{"words": [{"word": "apple", "weight": 1}, ["pear", 2, "Green"]]}',
    "1. кот - зверь\n2. пёс - друг\n",
    "1,りんご,3\n2,みかん,4\n",
]
READERS: dict[str, tuple[Callable[[bytes], object], list[bytes]]] = {
    "words": (
        lambda content: Dictionary(io.BytesIO(content)),
        [sample.encode(encoding, "replace") for sample in WORD_LISTS for encoding in ("utf-8", "cp932", "utf-16")],
    ),
    "grid": (
        lambda content: solve_grid(text(content), ["cat", "cow", "アイ"], budget=1000),
        [b"___\n_##\n_##\n", b"C,_,_\n_,#,#\n_,#,#\n", "ア□\n■■\n".encode()],
    ),
    "cells": (lambda content: Puzzle.from_cell(text(content)), [b"CAT\nO..\nW..", "アイ\nン.".encode()]),
    "json": (from_file(Puzzle.from_json), [FINISHED, (SAMPLES / "puzzle_v1.json").read_bytes()]),
    "ipuz": (lambda content: open_as(".ipuz", content), [IPUZ, exported(".ipuz"), exported(".ipuz", clues=False)]),
    "puz": (lambda content: open_as(".puz", content), [exported(".puz")]),
    "puz_content": (lambda content: open_as(".puz", with_right_checksums(content)), [exported(".puz")]),
    "equation": (lambda content: matchstick.solve(text(content)), [b"6+4=4", b"12-3=10+1", "６＋４＝４".encode()]),
    "matchstick_json": (from_file(matchstick.load), [(SAMPLES / "matchstick_v1.json").read_bytes()]),
}


def mutated(content: bytes, rng: random.Random) -> bytes:
    """`content` after a few random edits: of bytes, of whole values, or by repeating a part."""
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 10])
        if rng.random() < 0.4 and (values := list(re.finditer(rb'"[^"]*"|\w+|\[[^][]*\]', content))):
            start, end = rng.choice(values).span()
        new = rng.choice([rng.choice(TOKENS).encode()] * 5 + [b"", rng.randbytes(1), content[start // 2 : end][:200]])
        content = content[:start] + new + content[end:]
    return content


def fuzz(name: str, seconds: float) -> int:
    """The number of different faults found in one reader."""
    read, samples = READERS[name]
    rng, deadline, faults, count = random.Random(), time.process_time() + seconds, set(), 0
    while time.process_time() < deadline:
        content, count = mutated(rng.choice(samples), rng), count + 1
        try:
            read(content)
        except PyzzleError:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (frame.filename, frame.lineno)) not in faults:
                faults.add(place)
                print(f"{name}: {error!r:.100} at {place} on {content!r:.300}", flush=True)
    print(f"{name}: {count:,} inputs, {len(faults)} faults", flush=True)
    return len(faults)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.exit(sum([fuzz(name, float(sys.argv[1])) for name in sys.argv[2:] or READERS]) > 0)
