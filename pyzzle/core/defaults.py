"""What a puzzle is like when nothing else is asked for."""

from pathlib import Path

DEFAULT_TITLE = "Criss Cross"
DEFAULT_SIDE = 15
# The folders in `kinds/`. Their names are needed for options and files before any of their code is.
KINDS = tuple(sorted(path.parent.name for path in Path(__file__).parents[1].glob("kinds/*/__init__.py")))
DEFAULT_KIND = "skeleton"
