"""Which way words are written."""

from collections.abc import Collection

import regex

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def mostly_right_to_left(texts: Collection[str]) -> bool:
    """Whether more than half of them run from right to left."""
    return 2 * sum(bool(_RIGHT_TO_LEFT.search(text)) for text in texts) > len(texts)
