"""Whether this process writes to a notebook, a terminal or neither."""

import sys


def in_notebook() -> bool:
    """Whether this process is a Jupyter kernel, which can show pictures."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def can_show_bar() -> bool:
    """Whether stderr is a terminal or a notebook. A file or a pipe would keep every redrawing of a bar."""
    return in_notebook() or bool(sys.stderr and sys.stderr.isatty())
