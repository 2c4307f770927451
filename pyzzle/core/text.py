"""Keeping a user's text from being taken for a command by a terminal or a file format."""

import re

# Controls, line separators, direction overrides, and code points that UTF-8 or XML cannot hold.
# Joiners and direction marks are part of ordinary spelling, so they stay.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` on one line, with each control character spelt out as a Python escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
