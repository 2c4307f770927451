"""Where compiled kernels are kept, and the two private parts of Numba that they rely on."""

from pathlib import Path

import numba
import numpy as np
import pytest

from pyzzle.search.engine.compiling import subroutine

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
