"""Where compiled kernels are kept, and the private parts of Numba that they rely on, and what the user sees."""

from collections import namedtuple
from pathlib import Path

import numba
import numpy as np
import pytest

from pyzzle.search.engine.compiling import subroutine
from pyzzle.search.engine.kernels.pointers import with_pointers

# Windows refuses to make anything in these folders. `tempfile` would take that for a clash of names, and try for ever.
SCRIPT = """
import os, sys
import numba, platformdirs

def forbid(event, arguments):
    writes = event == "os.mkdir" or event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and any(os.path.abspath(str(arguments[0])).startswith(os.path.abspath(name)) for name in sys.argv[1:]):
        if sys._getframe(1).f_globals["__name__"] == "tempfile":
            sys.exit("tempfile was given a forbidden folder")
        raise PermissionError(13, "Access is denied")

sys.addaudithook(forbid)
platformdirs.user_cache_dir = lambda *_, **__: os.path.abspath("own")
before = numba.config.CACHE_DIR
from kernels.tiny import twice
print(twice(21), numba.config.CACHE_DIR == before)
"""


@pytest.mark.parametrize(
    ("chosen", "forbidden", "used"),
    [
        ("", [], {"kernels"}),
        ("", ["kernels/__pycache__/"], {"own"}),
        ("chosen", [], {"chosen"}),
        ("chosen", ["chosen/"], {"kernels"}),
        ("", ["kernels/__pycache__/", "own/"], set()),
    ],
)
def test_the_cache_goes_to_the_first_folder_that_is_writable(python, tmp_path, chosen, forbidden, used):
    for folder in ("kernels/__pycache__", "own", "chosen"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "kernels/tiny.py").write_text(
        "from pyzzle.search.engine.compiling import kernel\n@kernel\ndef twice(n): return 2 * n"
    )
    result = python("-c", SCRIPT, *forbidden, NUMBA_CACHE_DIR=chosen)
    assert result.stdout == "42 True\n", result.stderr
    assert {Path(file).relative_to(tmp_path).parts[0] for file in tmp_path.rglob("*.nbi")} == used


def test_kernels_are_compiled_without_numbas_runtime():
    @subroutine
    def allocate():
        return np.zeros(3).size

    with pytest.raises(numba.NumbaError, match="NRT"):
        numba.njit(lambda: allocate())()


def test_a_subroutine_is_compiled_once_for_every_width_of_integer():
    @subroutine
    def twice(number):
        return 2 * number

    total = numba.njit(lambda small, large: twice(small) + twice(large) + twice(3))
    assert total(np.int8(1), np.int32(2)) == 12
    assert twice.signatures == [(numba.int64,)]


LAYERS = """
from pyzzle.search.engine.compiling import inlined, kernel, subroutine
@subroutine
def inner(n): return n + 1
@inlined
def outer(n): return 2 * inner(n)
@kernel
def top(n): return outer(n) + inner(n)
"""


def test_helpers_are_optimized_and_made_into_machine_code_only_within_their_kernel(python, tmp_path):
    (tmp_path / "layers.py").write_text(LAYERS)
    script = """
from layers import *
print(top(4))
for function in (inner, outer, top.dispatcher):
    (result,) = function.overloads.values()
    code, engine = result.library.get_llvm_str(), result.library._codegen._engine
    print(code.count("define "), engine.is_symbol_defined(result.fndesc.mangled_name))
"""
    first, second = python("-c", script), python("-c", "from layers import top; print(top(4))")
    # A helper holds no copy of another. The kernel has inlined both, and has a wrapper for Python to call.
    assert first.stdout.splitlines() == ["15", "1 False", "1 False", "2 True"], first.stderr
    assert (second.stdout, second.stderr) == ("15\n", "")


def test_a_terminal_sees_the_parts_counted_and_a_file_gets_one_line(python, tmp_path):
    (tmp_path / "layers.py").write_text(f"__name__ = 'pyzzle.search'{LAYERS}")  # Only our own functions are counted.
    script = "import sys, layers; sys.stderr.isatty = lambda: {}; layers.top(4)"
    terminal, file = (
        python("-c", script.format(is_terminal), NUMBA_CACHE_DIR=str(is_terminal)).stderr
        for is_terminal in (True, False)
    )
    assert all(f"Parts compiled: {count}" in terminal for count in range(4)), terminal
    assert file == terminal.splitlines(keepends=True)[0]
    assert file.startswith("Compiling")


def test_a_second_thread_keeps_what_the_first_has_just_compiled(python, tmp_path):
    (tmp_path / "layers.py").write_text(LAYERS)
    script = """
import threading, layers
from numba.core import event

class Overtake(event.Listener):
    def on_start(self, _): pass
    def on_end(self, _):
        # The compiler lets go of its lock when it has saved the kernel, and before the files have their checksums.
        if layers.top.dispatcher.overloads and threading.current_thread() is threading.main_thread():
            (second := threading.Thread(target=layers.top, args=(4,))).start()
            second.join()

with event.install_listener("numba:compiler_lock", Overtake()):
    layers.top(4)
"""
    result = python("-c", script, NUMBA_CACHE_DIR="cache")
    assert len(list(tmp_path.rglob("*.nb[ic]"))) == 2, result.stderr


def test_arrays_behind_one_pointer_are_read_and_written_in_place():
    @subroutine
    def work(state):
        state.records[1].count += state.small[state.small[0]] + len(state.small)
        state.small[1] = state.table[1, 0]

    small, records = np.arange(200, dtype=np.uint8)[::-1].copy(), np.zeros(2, [("flag", "?"), ("count", "i8")])
    small[199] = 7
    arrays = namedtuple("Arrays", "small records table absent")(small, records, np.array([[1, 2], [3, 4]]), None)
    numba.njit(lambda arrays: work(with_pointers(arrays)))(arrays)
    assert (records["count"].tolist(), small[1]) == ([0, 207], 3)


def test_a_compiled_search_loads_without_the_compiler(python):
    script = "import sys, pyzzle; pyzzle.generate('countries', 7, epoch=1); print('numba.np.linalg' in sys.modules)"
    python("-c", script)
    assert python("-c", script).stdout == "False\n"


def test_no_kernel_counts_from_the_end_of_an_array(python):
    """Compiled, it would read other memory instead, and Numba's bounds checks allow a negative index."""
    script = """
from dataclasses import replace
import numpy as np
from pyzzle.core.board import Board, with_placements
from pyzzle.core.mask import full_mask
from pyzzle.core.levels import Aim
from pyzzle.core.word import Placement, Word
from pyzzle.search.engine.kernels import entry, star_meter
from pyzzle.search.fit.symmetric import symmetric_problem

class Row:
    def __init__(self, array): self.array = array
    def __len__(self): return len(self.array)
    def __getitem__(self, index):
        assert index >= 0
        return self.array[index]
    def __setitem__(self, index, value):
        assert index >= 0
        self.array[index] = value

def with_rows(arrays):
    return type(arrays)(*(Row(array) if np.ndim(array) == 1 else array for array in arrays))

entry.with_pointers = star_meter.with_pointers = with_rows
words = [Word(tuple(text), text) for text in "at to no on an ant tan ton not oat note tone neat ten net tea".split()]
rng = np.random.default_rng(1)
for symmetry, dense, aim in ((None, True, None), ("half-turn", False, None), (None, False, Aim(3, 3))):
    problem = replace(symmetric_problem(words[-4:], words[:-4], symmetry, rng), aim=aim)
    board = with_placements(Board(full_mask(7, 7), symmetry=symmetry, dense=dense), [Placement(1, 3, 2, words[-1])])
    engine = problem.steered_engine(board, rng)
    engine.anneal(100, 0.5)
    engine.rebuild(collapse=True, kick=True, fill=True)
    print(engine.best_nwords > 1)
"""
    result = python("-c", script, NUMBA_DISABLE_JIT="1")
    assert result.stdout == "True\n" * 3, result.stderr
