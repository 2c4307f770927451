"""Writing to the terminal, where a user's text must stay text."""

import sys

from pyzzle.text.messages import printable


def note(message: str) -> None:
    """Write a line to stderr."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
