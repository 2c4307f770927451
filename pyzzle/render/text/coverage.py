"""What the fonts cannot draw. An emoji in a title or a clue is an ornament, so a sheet can do without it."""

import unicodedata
from collections.abc import Callable, Iterable

import regex

from pyzzle.errors import PyzzleError, warn
from pyzzle.text.messages import Message, printable, some_of

_PART = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]"
# Of a keycap only the frame counts, so that its digit stays.
_EMOJI = regex.compile(rf"(?={_PART})\X|\u20e3")


def missing_characters(texts: Iterable[str], measure: Callable[[str], float]) -> set[str]:
    """The characters of `texts` that no font has. Each is tried once, however long the texts are."""
    characters = set(unicodedata.normalize("NFC", " ".join(texts)))
    return {char for char in characters if not char.isspace() and not _is_drawn(char, measure)}


def without_missing_emoji(text: str, measure: Callable[[str], float]) -> str:
    """`text` without the emoji that no font has."""
    if text.isascii():
        return text
    return str(_EMOJI.sub(lambda emoji: emoji[0] if _is_drawn(emoji[0], measure) else "", text))


def warn_of_missing_emoji(texts: Iterable[str], measure: Callable[[str], float]) -> None:
    """Name the emoji that `without_missing_emoji` takes from `texts`."""
    used = dict.fromkeys(_EMOJI.findall("\n".join(texts)))
    if missing := [emoji for emoji in used if not _is_drawn(emoji, measure)]:
        text = "Emoji that no font has are not printed: {emoji}. To print them, name a font (--font)."
        warn(Message("emoji_not_printed", text, emoji=some_of(missing)))


def _is_drawn(text: str, measure: Callable[[str], float]) -> bool:
    try:
        measure(printable(text))
    except PyzzleError:
        return False
    return True
