import ast
import importlib
import inspect
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import pyzzle

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for path in (ROOT / "pyzzle").rglob("*.py")
}
LOWER = ["core", "options", "words", "search", "solver", "type", "kinds", "render", "shapes", "formats"]
MAY_IMPORT = {
    "text": ["core"],
    "markup": [],
    "core": [],
    "options": ["core"],
    "words": ["core", "options"],
    "search": ["core"],
    "solver": ["core"],
    "type": ["core", "options"],
    "kinds": ["core", "options", "words", "solver", "type"],
    "render": ["core", "options", "type", "kinds"],
    "shapes": ["core", "type", "render"],
    "formats": ["core", "options", "solver", "type", "kinds", "render"],
    "games": ["core", "options", "words", "type", "render"],
    "reviewing": LOWER,
    "making": [*LOWER, "reviewing"],
    # `Puzzle.explore` opens a front end, which is the one call that goes up.
    "puzzle": [*LOWER, "reviewing", "making", "explorer"],
    "explorer": [*LOWER, "reviewing", "studio"],
    "api": [*LOWER, "reviewing", "making", "puzzle"],
    "books": [*LOWER, "reviewing", "making", "puzzle"],
}
# The part of `render` that sets text and knows nothing of kinds. They use it to say what stands beside a grid.
TYPE = (
    "pyzzle.render.text",
    "pyzzle.render.images",
    "pyzzle.render.layout.colours",
    "pyzzle.render.layout.page",
    "pyzzle.render.layout.palette",
    "pyzzle.render.layout.cell",
    "pyzzle.render.layout.panel",
    "pyzzle.render.layout.word_list",
)


def layer_of(module):
    return "type" if module.startswith(TYPE) else module.partition(".")[2].partition(".")[0]


def imports_of(module):
    """Our modules that one imports anywhere: in functions and for type checking too."""
    names = set()
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            names |= {
                name if (name := f"{node.module}.{alias.name}") in MODULES else node.module for alias in node.names
            }
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return names & MODULES.keys()


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    members = [module for module in MODULES if layer_of(module) == package]
    used = {layer_of(name) for module in members for name in imports_of(module) - {"pyzzle"}}
    assert members
    assert used <= {package, "errors", "files", "text", "markup", *MAY_IMPORT[package]}


def test_there_is_no_import_circle():
    # The package itself imports nothing until one of its names is used.
    graph = {module: imports_of(module) for module in MODULES if module != "pyzzle"}
    assert len(list(TopologicalSorter(graph).static_order())) >= len(graph)


def test_few_modules_lie_at_the_top():
    assert len(list((ROOT / "pyzzle").glob("*.py"))) <= 6


def test_each_class_has_a_name_of_its_own():
    nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    # Both `pyzzle.Puzzle` and `matchstick.Puzzle` are public.
    assert [name for name, count in names.items() if count > 1] == ["Puzzle"]


def test_every_public_name_is_in_the_reference():
    games = [importlib.import_module(f"pyzzle.games.{name}") for name in ("wordle", "rack", "matchstick")]
    public = [getattr(module, name) and name for module in (pyzzle, *games) for name in module.__all__]
    public += [name for name in dir(pyzzle.Puzzle) if not name.startswith("_")]
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in public if f"`{name}`" not in reference] == []


@pytest.mark.parametrize("function", [pyzzle.generate, pyzzle.fit, pyzzle.make_book, pyzzle.Puzzle.make_unique])
def test_help_names_and_explains_every_argument(function):
    parameters = inspect.signature(function).parameters
    assert all(parameter.kind is not parameter.VAR_KEYWORD for parameter in parameters.values())
    assert "level" in parameters
    keywords = [name for name, parameter in parameters.items() if parameter.kind is parameter.KEYWORD_ONLY]
    assert [
        name for name in keywords if f"    {name}: " not in function.__doc__ and f"`{name}`" not in function.__doc__
    ] == []


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match=r"Unknown option 'levle'\. Did you mean 'level'"):
        pyzzle.generate("countries", levle="easy")


def test_a_commands_help_starts_with_the_common_options(command):
    text = command("generate", "--help").stdout
    assert text.index("Common options:") < text.index("--size") < text.index("Search:") < text.index("--epochs")
