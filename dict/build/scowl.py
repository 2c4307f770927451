"""English words and their levels from Debian's `scowl` package. Needs apt-get and dpkg."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product

from debian_package import unpacked

PACKAGE = "scowl=2020.12.07-2"
CREDIT = "SCOWL 2020.12.07, copyright Kevin Atkinson and others; permissive licences, notices in SOURCES.md"
# Levels above 70 hold word-game oddities and come under a further licence.
LEVELS = (10, 20, 35, 40, 50, 55, 60, 70)

# SCOWL files some symbols, abbreviations, names, plurals of letters and fragments among its plain words.
_TWO_LETTER_WORDS = """ad ah am an as at ax be by do eh ex go ha he hi if in is it lo ma me my no of oh on or ow ox pa
pi so to up us we ye"""
_NOT_WORDS = """bis cis dis dob dos ems ens fer hes hos ids ins mas meg mes mil moi non nus ohs oms pas pis pix quo
sim tho til ump uni vac wiz xis yer john johns"""
_LEFT_OUT = frozenset(_NOT_WORDS.split())


def word_levels() -> dict[str, int]:
    """Each plain word in American spelling, sorted, with its level: 10 is the commonest, 70 the rarest."""
    levels: dict[str, int] = {}
    with unpacked(PACKAGE) as folder:
        for level in LEVELS:
            for spelling in ("english", "american"):
                text = (folder / f"usr/share/dict/scowl/{spelling}-words.{level}").read_text(encoding="utf-8")
                for word in filter(_is_plain_word, text.split()):
                    levels.setdefault(word, level)
    # The three-letter entries of the last level are largely symbols, units and fragments.
    return {word: level for word, level in sorted(levels.items()) if len(word) > 3 or level < 70}


def unaccented_levels(kinds: Iterable[str]) -> dict[str, int]:
    """The level of each entry in SCOWL's files of these kinds, such as "british-words", in bare small letters."""
    levels: dict[str, int] = {}
    with unpacked(PACKAGE) as folder:
        for level, kind in product(LEVELS, kinds):
            path = folder / f"usr/share/dict/scowl/{kind}.{level}"
            entries = path.read_text(encoding="utf-8").lower() if path.exists() else ""
            bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", entries))
            for word in filter(_is_plain_word, bare.split()):
                levels.setdefault(word, level)
    return levels


def _is_plain_word(word: str) -> bool:
    if len(word) <= 2:
        return word in _TWO_LETTER_WORDS.split()
    return bool(re.fullmatch("[a-z]*[aeiouy][a-z]*", word)) and word not in _LEFT_OUT
