"""What to say when a request does not pass its model."""

from collections.abc import Mapping
from typing import Any

from pyzzle.errors import Message, term


def objection_to(fault: Mapping[str, Any]) -> str:
    """The message for one of pydantic's errors. It names the innermost field, which stands for a control."""
    context = fault.get("ctx", {})
    names = [part for part in fault["loc"][1:] if isinstance(part, str) and part.isidentifier()]
    # Pydantic ends the path with the member of a union that it tried.
    name = term(next((name for name in reversed(names) if name not in ("int", "float", "str", "bool")), "request"))
    match fault["type"]:
        case "less_than_equal":
            return Message("field_too_large", "“{name}” can be at most {most:,g}.", name=name, most=context["le"])
        case "greater_than_equal":
            return Message("field_too_small", "“{name}” must be at least {least:,g}.", name=name, least=context["ge"])
        case "greater_than":
            return Message("field_not_above", "“{name}” must be more than {least:,g}.", name=name, least=context["gt"])
        case "string_too_long":
            most = context["max_length"]
            return Message("field_too_long", "“{name}” can have at most {most:,} characters.", name=name, most=most)
        case "too_long":
            most = context["max_length"]
            return Message("field_too_many", "“{name}” can have at most {most:,} items.", name=name, most=most)
        case "int_type" | "int_parsing" | "int_from_float":
            return Message("field_not_whole", "“{name}” must be a whole number.", name=name)
        case "float_type" | "float_parsing" | "finite_number":
            return Message("field_not_number", "“{name}” must be a number.", name=name)
    return Message("field_refused", "The studio cannot use the value of “{name}”. Set it again.", name=name)
