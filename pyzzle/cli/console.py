"""Writing to the terminal, where a user's text must stay text."""

import sys


def note(message: str) -> None:
    """Write a line to stderr."""
    from pyzzle.core.text import printable

    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
