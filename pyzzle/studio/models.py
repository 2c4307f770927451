"""Groups of options as the models that check a request."""

from typing import Any

from pydantic import BaseModel, ConfigDict, create_model

from pyzzle.options.declaration import options_of

_LONGEST_TEXT = 200
# Pydantic would check an `Iterable` only as it is consumed, and JSON has only lists.
_WIRE_TYPES = {"include": list[str], "pin": list[tuple[int, int, int, str]]}


def model_of(name: str, *groups: Any) -> type[BaseModel]:
    """A model with every option of `groups` that a web page may set. The library checks the values further."""
    fields: dict[str, Any] = {
        key: (_WIRE_TYPES.get(key, option.annotation), option.default)
        for group in groups
        for key, option in options_of(group).items()
        if not option.local
    }
    return create_model(name, __config__=ConfigDict(str_max_length=_LONGEST_TEXT), **fields)
