"""The kinds of puzzle. Each is a folder with a subclass of `Kind`, under the name that a puzzle stores."""

from functools import cache
from importlib import import_module

from pyzzle.kinds.kind import Kind


@cache
def kind_named(name: str) -> Kind:
    """The kind with this name, which must be one of `core.defaults.KINDS`."""
    kind: Kind = getattr(import_module(f"{__name__}.{name}"), name.capitalize())()
    return kind
