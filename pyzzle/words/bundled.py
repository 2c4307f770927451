"""Finding the word lists that come with pyzzle."""

from pathlib import Path

from pyzzle.errors import PyzzleError, unknown_name


def names() -> list[str]:
    """The names of the bundled lists, in alphabetical order."""
    return sorted(path.stem for path in _folder().glob("*.txt"))


def path_of(name: str) -> Path:
    """The file of the bundled list called `name`."""
    known = names()
    if name not in known:
        raise PyzzleError(unknown_name("word list", name, known))
    return _folder() / f"{name}.txt"


def _folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # A wheel carries dict/ inside the package; a checkout, installed editable or not, has it alongside.
    inside = package / "dict"
    return inside if inside.is_dir() else package.parent / "dict"
