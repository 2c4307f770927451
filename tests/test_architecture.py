import ast
import importlib
from pathlib import Path

import pytest

import pyzzle

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "core": [],
    "words": ["core"],
    "search": ["core", "compiling"],
    "solver": ["core"],
    "render": ["core"],
    "shapes": ["core", "words", "render"],
    "formats": ["core", "solver", "render"],
    "games": ["words", "render", "core.word"],
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}." for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (f"{name.name}." for name in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    allowed = tuple(f"pyzzle.{name}." for name in (package, "errors", "files", *MAY_IMPORT[package]))
    ours = {
        name for path in (ROOT / "pyzzle" / package).rglob("*.py") for name in imports_of(path) if "pyzzle." in name
    }
    assert ours
    assert [name for name in ours if not name.startswith(allowed)] == []


def test_every_public_name_is_in_the_reference():
    games = [importlib.import_module(f"pyzzle.games.{name}") for name in ("wordle", "rack", "matchstick")]
    public = [getattr(module, name) and name for module in (pyzzle, *games) for name in module.__all__]
    public += [name for name in dir(pyzzle.Puzzle) if not name.startswith("_")]
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in public if f"`{name}`" not in reference] == []
