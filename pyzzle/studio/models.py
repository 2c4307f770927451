"""Groups of options as the models that check a request, and as the controls that the page builds."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, create_model

from pyzzle.options.declaration import Option, options_of
from pyzzle.options.groups import (
    BookOptions,
    CoverOptions,
    FitOptions,
    GenerateOptions,
    MatterOptions,
    PlayOptions,
    SheetOptions,
)
from pyzzle.options.values import ChoiceCheck, check_colour
from pyzzle.studio.translation import worded
from pyzzle.text.messages import term

_LONGEST_TEXT = 200
_LONGEST_PROSE = 10_000
# Pydantic would check an `Iterable` only as it is consumed, and JSON has only lists.
_WIRE_TYPES = {"include": list[str], "exclude": list[str], "pin": list[tuple[int, int, int, str]]}


def offered(*groups: Any) -> dict[str, Option]:
    """Every option of `groups` that a web page may set."""
    return {name: option for group in groups for name, option in options_of(group).items() if not option.local}


SHEET = offered(SheetOptions, PlayOptions)
# A book has defaults of its own. Its other options are for making puzzles, and the studio's are finished.
BOOK = {name: offered(BookOptions)[name] for name in ("name", *offered(MatterOptions, SheetOptions))}
COVER = offered(CoverOptions)
# These name files, so the page sends their content apart from the other options.
PICTURES = {name: options_of(BookOptions)[name] for name in ("picture", "cover_picture")}
RARER = {
    name: offered(GenerateOptions, FitOptions)[name]
    for name in (
        "min_length",
        "max_length",
        "min_givens",
        "whole_words",
        "first_letters",
        "leftover",
        "dense",
        "smallest",
    )
}


def model_of(name: str, *groups: Any) -> type[BaseModel]:
    """A model with every option of `groups` that a web page may set. The library checks the values further."""
    return model_with(name, offered(*groups))


def model_with(name: str, options: Mapping[str, Option]) -> type[BaseModel]:
    """A model with a field for each of `options`."""
    fields: dict[str, Any] = {
        key: (_wire_type(key, option), [] if key in _WIRE_TYPES else option.default) for key, option in options.items()
    }
    return create_model(name, __config__=ConfigDict(str_max_length=_LONGEST_TEXT), **fields)


def controls_for(options: Mapping[str, Option]) -> list[dict[str, Any]]:
    """What the page needs to build a control for each option. The common ones come first.

    A label is the option's term in `messages/`, and that of a choice is the term "option.choice".
    """
    return [_control(name, options[name]) for name in sorted(options, key=lambda name: not options[name].common)]


def _wire_type(name: str, option: Option) -> Any:
    if option.prose:  # In Python some take a path too, which a web page may not give.
        return Annotated[str | None, Field(max_length=_LONGEST_PROSE)]
    return _WIRE_TYPES.get(name, option.annotation)


def _control(name: str, option: Option) -> dict[str, Any]:
    choices = option.check.choices if isinstance(option.check, ChoiceCheck) else option.examples
    return {
        "name": name,
        "label": worded(term(name)),
        "kind": "menu" if choices else "picture" if name in PICTURES else _kind_of_box(option),
        "default": option.default,
        "choices": [{"value": choice, "label": worded(term(f"{name}.{choice}"))} for choice in choices],
        "open": bool(option.examples),
    }


def _kind_of_box(option: Option) -> str:
    types = set(get_args(option.annotation) or [option.annotation]) - {type(None)}
    if option.check is check_colour:
        return "colour"
    return "switch" if bool in types else "number" if types <= {int, float} else "prose" if option.prose else "text"
