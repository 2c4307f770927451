"""How an option is declared, and how a function comes to take a group of them.

A group is a `TypedDict` whose values are annotated with an `Option`. Editors and type checkers expand
`**options: Unpack[Group]` into named arguments, and `with_options` does the same for `help()`.
"""

import inspect
import textwrap
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, wraps
from typing import Any, TypeVar, cast, get_args

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import unknown_name

Group = TypeVar("Group")
Function = TypeVar("Function", bound=Callable[..., Any])

_DOCSTRING_WIDTH = 100
_OWN_DEFAULTS: dict[object, dict[str, Any]] = {}


@dataclass(frozen=True)
class Option:
    """What Python, the commands, books and the studio need to know of one option."""

    section: str  # The heading that it has in `--help`.
    default: Any
    help: str
    _: KW_ONLY
    check: Callable[[str, Any], Any] | None = None  # Given the name and a value, it gives the value to use or raises.
    metavar: str = ""  # What stands for its value in `--help`. A switch has none.
    parse: Callable[[str], Any] = str  # It turns the text after the flag into the value.
    flag: str | None = ""  # By default this is the name with hyphens. None keeps the option out of the commands.
    value_flag: str = ""  # A second flag, with which a switch takes a value instead of True.
    repeatable: bool = False
    examples: Collection[str] = ()  # What a menu offers, for an option that takes other values too.
    prose: bool = False  # Its text may run to several lines.
    common: bool = False  # Common options come first in `--help`.
    local: bool = False  # It names a file or takes up this computer's resources, so a web page may not set it.
    annotation: Any = None  # This is filled in from the group.


class UnknownOptionError(PyzzleError, TypeError):
    """Also a TypeError, which is what Python raises for an unknown keyword argument."""


def with_defaults(**defaults: Any) -> Callable[[Group], Group]:
    """Give a group its own defaults for options that it inherits."""

    def register(group: Group) -> Group:
        _OWN_DEFAULTS[group] = defaults
        return group

    return register


@cache
def options_of(group: Any) -> Mapping[str, Option]:
    """The options of a group by name, in the order of their declaration."""
    options = {}
    for name, annotated in group.__annotations__.items():
        annotation, option = get_args(annotated)
        default = _OWN_DEFAULTS.get(group, {}).get(name, option.default)
        options[name] = replace(option, default=default, annotation=annotation)
    return options


def resolved(group: Callable[..., Group], given: Mapping[str, Any]) -> Group:
    """Every option of `group`: the checked value from `given`, or else the default."""
    declared = options_of(group)
    if unknown := [name for name in given if name not in declared]:
        raise UnknownOptionError(unknown_name("option", unknown[0], declared))
    values = {name: given.get(name, option.default) for name, option in declared.items()}
    for name, option in declared.items():
        if option.check and values[name] is not option.default:
            values[name] = option.check(name, values[name])
    return cast(Group, values)


def part_of(group: Callable[..., Group], options: Mapping[str, Any]) -> Group:
    """Those of `options` that belong to `group`."""
    return cast(Group, {name: options[name] for name in options_of(group) if name in options})


def with_options(function: Function) -> Function:
    """Make a function with `**options: Unpack[Group]` get all of them checked, and show them in `help()`."""
    signature = inspect.signature(function)
    *own, packed = signature.parameters.values()
    (group,) = get_args(packed.annotation)
    own_names = {parameter.name for parameter in own}

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        named = {name: keywords.pop(name) for name in own_names.intersection(keywords)}
        return function(*arguments, **named, **resolved(group, keywords))

    declared = options_of(group)
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default, annotation=option.annotation)
        for name, option in declared.items()
    ]
    entries = [
        textwrap.fill(f"{name}: {option.help}", _DOCSTRING_WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name, option in declared.items()
    ]
    vars(call)["__signature__"] = signature.replace(parameters=[*own, *added])
    call.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", "Keyword Args:", *entries]).strip()
    return cast(Function, call)
