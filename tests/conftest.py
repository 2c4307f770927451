import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from pyzzle import Dictionary, Puzzle

settings.register_profile("pyzzle", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("pyzzle")


@pytest.fixture
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder of outside data is absent")
    return folder


@pytest.fixture
def puzzle():
    puzzle = Puzzle(11, 9, seed=1)
    puzzle.import_dict(Dictionary.dataset.pokemon)
    return puzzle


@pytest.fixture
def python(tmp_path):
    """Run Python in another process, in an empty folder."""

    def run(*arguments, stdin=None, **environment):
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.fixture
def command(python):
    return lambda *arguments, **options: python("-m", "pyzzle", *arguments, **options)
