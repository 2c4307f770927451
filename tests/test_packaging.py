import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

FIND_LISTS = """
import json, sys
sys.path.insert(0, sys.argv[1])
from pyzzle.words import bundled
print(json.dumps([bundled.names(), str(bundled.path_of("pokemon")), "numpy" in sys.modules]))
"""


def files_in(folder, pattern):
    return {path.relative_to(ROOT).as_posix() for path in (ROOT / folder).glob(pattern)}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """A folder with the sdist and the wheel built from it."""
    # Build a copy: setuptools writes into the tree, and trusts a file list left there by an earlier build.
    source = tmp_path_factory.mktemp("packaging") / "source"
    leftovers = shutil.ignore_patterns(".git", ".venv", "node_modules", ".hypothesis", ".*_cache", "*.egg-info", "dist")
    shutil.copytree(ROOT, source, ignore=leftovers)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=source, check=True)
    return source / "dist"


@pytest.fixture(scope="module")
def wheel(dist):
    with zipfile.ZipFile(next(dist.glob("pyzzle_skeleton-*-py3-none-any.whl"))) as archive:
        yield archive


def test_the_wheel_holds_every_module_and_list_and_nothing_else(wheel):
    lists = {f"pyzzle/{name}" for suffix in ("txt", "unfit", "forms") for name in files_in("dict", f"*.{suffix}")}
    expected = files_in("pyzzle", "**/*.py") | lists | {"pyzzle/py.typed", "pyzzle/dict/SOURCES.md"}
    expected |= files_in("pyzzle", "**/*.toml") | files_in("pyzzle", "formats/page/*")
    expected |= files_in("pyzzle", "studio/static/**/*.*") | files_in("pyzzle", "kinds/*/page.*")
    expected |= files_in("pyzzle", "books/*.json") | files_in("pyzzle", "explorer/static/*")
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_sdist_can_rebuild_the_lists_and_run_the_tests(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    assert files_in("dict/build", "*.py") | files_in("tests", "**/*.py") | {"scripts/test"} <= held
    assert not [name for name in held if "__pycache__" in name]


def test_the_lists_are_found_from_the_wheel_without_numpy(wheel, tmp_path):
    wheel.extractall(tmp_path)
    output = subprocess.check_output([sys.executable, "-I", "-c", FIND_LISTS, tmp_path])
    names, pokemon, imported_numpy = json.loads(output)
    assert names == sorted(path.stem for path in (ROOT / "dict").glob("*.txt"))
    assert Path(pokemon).samefile(tmp_path / "pyzzle" / "dict" / "pokemon.txt")
    assert not imported_numpy
