"""Finding the word lists that come with pyzzle."""

from pathlib import Path
from typing import NamedTuple

from pyzzle.errors import PyzzleError, unknown_name

# As the older pyzzle library spelt them.
_ALIASES = {"gihu": "gifu", "fukishima": "fukushima", "ooita": "oita", "nigata": "niigata"}


def names() -> list[str]:
    """The names of the bundled lists, in alphabetical order."""
    return sorted(path.stem for path in folder().glob("*.txt"))


def path_of(name: str) -> Path:
    """The file of the bundled list called `name`."""
    known = names()
    # An attribute cannot have a hyphen in its name.
    stem = (
        ({stem.replace("-", "_"): stem for stem in known} | _ALIASES).get(name, name) if isinstance(name, str) else ""
    )
    if stem not in known:
        raise PyzzleError(unknown_name("word list", name, known))
    return folder() / f"{stem}.txt"


class Description(NamedTuple):
    """What `pyzzle dicts` says of a list."""

    size: int
    language: str
    subject: str


def describe(name: str) -> Description:
    """The size of a bundled list, and what its first comments say."""
    lines = path_of(name).read_text(encoding="utf-8").splitlines()
    language, subject = (line.partition(": ")[2] for line in lines[:2])
    return Description(sum(not line.startswith("#") for line in lines if line), language, subject)


def folder() -> Path:
    """Where the lists are."""
    package = Path(__file__).resolve().parents[1]
    # A wheel carries dict/ inside the package; a checkout, installed editable or not, has it alongside.
    inside = package / "dict"
    return inside if inside.is_dir() else package.parent / "dict"
