"""Print as JSON the commands of the installed pyzzle, and the names that its manual shows.

At a release: python scripts/record_surface.py > tests/samples/released_surface.json
"""

import inspect
import json
import re
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from typing import Any

from typer.main import get_command

import pyzzle
from pyzzle.cli import app
from pyzzle.games import matchstick, rack, wordle

# These are the names that docs/reference.md lists.
NAMES = {
    "pyzzle": " ".join(pyzzle.__all__),
    "pyzzle.shapes": "mask_for",
    "pyzzle.games.wordle": "Wordle Advice Suggestion ConflictError colours",
    "pyzzle.games.rack": "find Rack",
    "pyzzle.games.matchstick": "solve generate Puzzle Position Move Verdict save load save_picture save_worksheet",
}
# The manual has these words, but for another class's member, or to say that they are not public.
NOT_SHOWN = re.compile(
    r".*\.(record|from_outcome|vocabulary|folded_like|word_points|cell_points)|.*Error\.message|.*Score\.name"
)
MAINTAINERS_PAGES = ("architecture", "benchmarks", "search")
# These take the sheet options of `Puzzle.save`, perhaps as `**options`, with these defaults of their own.
SHEET_TAKERS = {"make_book": {"paper": "6x9"}, "save_problem_image": {}, "save_answer_image": {}}


def surface() -> dict[str, Any]:
    """Every public name with its parameters, and every command with its arguments and flags."""
    names: dict[str, Any] = {}
    for module, listed in NAMES.items():
        for name in listed.split():
            value = getattr(import_module(module), name)
            names[f"{module}.{name}"] = parameters(value)
            if inspect.isclass(value):
                names |= {f"{module}.{name}.{m}": parameters(getattr(value, m, None)) for m in members(value)}
    return {"names": names, "commands": commands("pyzzle", get_command(app))}


def shown(names: dict[str, Any]) -> dict[str, Any]:
    """The names that the manual of the installed release shows as code."""
    root = Path(pyzzle.__file__).parents[1]
    pages = [root / "README.md", *(page for page in root.glob("docs/*.md") if page.stem not in MAINTAINERS_PAGES)]
    manual = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))))
    return {n: facts for n, facts in names.items() if n.rpartition(".")[2] in words and not NOT_SHOWN.fullmatch(n)}


def members(kind: type) -> list[str]:
    """The public members of a class and of its instances, without those of Python's own base classes."""
    examples = {
        pyzzle.Puzzle: lambda: pyzzle.Puzzle(3, 3),
        pyzzle.FancyPuzzle: lambda: pyzzle.FancyPuzzle([[True] * 3] * 3),
        pyzzle.Dictionary: lambda: pyzzle.Dictionary(["cat"]),
        pyzzle.Mask: lambda: pyzzle.Mask([[True] * 3] * 3),
        pyzzle.FitError: lambda: pyzzle.FitError(""),
        wordle.ConflictError: lambda: wordle.ConflictError(""),
        wordle.Wordle: lambda: wordle.Wordle(["cat"]),
        rack.Rack: lambda: rack.Rack(["cat"]),
        matchstick.Puzzle: lambda: matchstick.Puzzle("6+4=4"),
    }
    found = {*dir(examples[kind]() if kind in examples else kind), *getattr(kind, "__dataclass_fields__", ())}
    inherited = {name for base in kind.__mro__ if base.__module__ == "builtins" for name in dir(base)}
    return sorted(name for name in found - inherited if not name.startswith("_"))


def parameters(value: Any) -> dict[str, Any] | None:
    """The parameters by name, or None for what users do not call with arguments of ours."""
    is_plain_error = inspect.isclass(value) and issubclass(value, Exception) and not inspect.isfunction(value.__init__)
    if not callable(value) or is_plain_error or value is pyzzle.Optimizer:
        return None
    listed = [parameter for parameter in inspect.signature(value).parameters.values() if parameter.name != "self"]
    if value.__name__ in SHEET_TAKERS and listed[-1].kind is Parameter.VAR_KEYWORD:
        listed[-1:] = [
            option.replace(default=SHEET_TAKERS[value.__name__].get(name, option.default))
            for name, option in inspect.signature(pyzzle.Puzzle.save).parameters.items()
            if option.kind is Parameter.KEYWORD_ONLY and name != "answer"
        ]
    described = {}
    for position, parameter in enumerate(listed):
        facts: dict[str, Any] = {"kind": parameter.kind.name.lower()}
        if parameter.kind is not Parameter.KEYWORD_ONLY:
            facts["position"] = position
        if parameter.default is not Parameter.empty:
            facts["default"] = repr(parameter.default)
        stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
        described[stars.get(parameter.kind, parameter.name)] = facts
    return described


def commands(name: str, command: Any) -> dict[str, Any]:
    """The command and those under it. An argument goes by its place, because users never type its name."""
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    described = {
        f"argument {place}": {"repeatable": argument.nargs == -1, "required": argument.required}
        for place, argument in enumerate(arguments, 1)
    }
    for option in command.params:
        if option.param_type_name == "option":
            facts = {"takes_value": not option.is_flag, "repeatable": option.multiple, "required": option.required}
            described |= dict.fromkeys([*option.opts, *option.secondary_opts], facts)
    found = {name: described}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= commands(f"{name} {word}", subcommand)
    return found


def readable(value: Any, depth: int = 0) -> str:
    """JSON with one line for each parameter, so that a change is easy to see."""
    if depth == 3 or not value:
        return json.dumps(value)
    indent = "  " * depth
    lines = (f"{indent}  {json.dumps(key)}: {readable(item, depth + 1)}" for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    found = surface()
    print(readable(found | {"names": shown(found["names"])}))
