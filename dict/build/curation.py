"""Read the model-curated files of the Japanese and Russian lists: words separated by white space, and # comments."""

from collections.abc import Callable
from pathlib import Path


def curated(path: Path, is_allowed: Callable[[str], bool]) -> set[str]:
    """The words of a curated file. One that is not allowed stops the build, so that no misspelling gets in."""
    lines = path.read_text(encoding="utf-8").splitlines()
    words = {word for line in lines if not line.startswith("#") for word in line.split()}
    if unknown := [word for word in words if not is_allowed(word)]:
        raise SystemExit(f"{path.name}: not among the source's candidates: {' '.join(sorted(unknown))}")
    return words
