"""Turning groups of options into a command's flags, and showing those by section in `--help`."""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, is_typeddict

import typer
from typer.core import TyperCommand

from pyzzle.options.declaration import Option, options_of

COMMON = "Common options"
_SECTIONS = ("Arguments", COMMON, "Options", "Words", "Grid", "Puzzle", "Search", "Sheet", "Parts", "Book", "Cover")
_VALUE_SUFFIX = "_value"


class SectionedCommand(TyperCommand):
    """A command whose help has sections. Typer's own panels need Rich, which is slow to load."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write each section that has a flag."""
        sections: dict[str, list[tuple[str, str]]] = {name: [] for name in _SECTIONS}
        for parameter in self.get_params(ctx):
            if entry := parameter.get_help_record(ctx):
                unsorted = "Arguments" if parameter.param_type_name == "argument" else "Options"
                sections[getattr(parameter, "rich_help_panel", None) or unsorted].append(entry)
        if sections[COMMON]:
            sections[COMMON] += sections.pop("Options")
        for name, entries in sections.items():
            if entries:
                with formatter.section(name):
                    formatter.write_dl(entries)


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Replace each parameter that is annotated with a group by the group's flags.

    The parameter gets only the options that were given, so that the library supplies the defaults.
    """
    parameters = inspect.signature(command).parameters.values()
    groups = {
        parameter.name: options_of(parameter.annotation)
        for parameter in parameters
        if is_typeddict(parameter.annotation)
    }
    declared = {name: option for group in groups.values() for name, option in group.items() if option.flag is not None}
    shown = [parameter for parameter in parameters if parameter.name not in groups]
    shown += [parameter for name, option in declared.items() for parameter in _parameters(name, option)]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        given = _take_given(declared, arguments)
        gathered = {key: {name: given[name] for name in group if name in given} for key, group in groups.items()}
        command(**arguments, **gathered)

    vars(run)["__signature__"] = inspect.Signature(shown)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run


def _parameters(name: str, option: Option) -> Iterator[inspect.Parameter]:
    def parameter(key: str, flag: str, kind: Any, metavar: str | None, text: str) -> inspect.Parameter:
        panel = COMMON if option.common else option.section
        info = typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)
        return inspect.Parameter(
            key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, info]
        )

    flag = option.flag or "--" + name.replace("_", "-")
    if not option.metavar:
        yield parameter(name, flag, bool, None, option.help)
    elif option.repeatable:
        yield parameter(name, flag, list[str], option.metavar, f"{option.help} Repeatable.")
    else:
        # Typer reads numbers itself, so that a malformed one is a mistake in the command line.
        kind = option.parse if option.parse in (int, float) else str
        default = f" [default: {option.default}]" if option.default else ""
        yield parameter(name, flag, kind, option.metavar, option.help + default)
    if option.value_flag:
        yield parameter(name + _VALUE_SUFFIX, option.value_flag, str, "WORD", f"Like {flag}, with this word.")


def _take_given(declared: Mapping[str, Option], arguments: dict[str, Any]) -> dict[str, Any]:
    given = {}
    for name, option in declared.items():
        value = arguments.pop(name)
        value = arguments.pop(name + _VALUE_SUFFIX, None) or value
        if isinstance(value, list):
            given[name] = [option.parse(text) for text in value]
        elif value is not None:
            given[name] = option.parse(value) if isinstance(value, str) else value
    return given
