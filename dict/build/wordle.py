"""Rebuild wordle_likely and wordle_wide from SCOWL. Needs apt-get and dpkg: python dict/build/wordle.py"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from debian_package import unpacked
from english import write
from english_blocklist import is_blocked
from scowl import PACKAGE

LENGTH = 5
LIKELY_LEVEL, GUESS_LEVEL, LAST_LEVEL = 50, 70, 80
# Clipped words (admin, intro) are filed as abbreviations; past this level, those are only written forms.
CLIPPING_LEVEL = 55
MIN_COMPOUNDS = 6
# Blocked words that have an everyday sense, or are only mildly rude, could be answers, so they stay with weight 0.
# These stems have no such sense. Model-curated; offensive by nature.
_NEVER_AN_ANSWER = re.compile(
    "abos|arse|bitch|boong|clit|coon|cooze|cunt|dago|dark[ey]|dildo|dyke|fag|fuck|gippo|gook|goy|homos|honky|jew|jism"
    "|kafir|kike|kraut|lez|minge|nanc|negro|nigg|ofay|poof|poo[nv]|porn|pussy|quim|rape|sambo|shit|slut|spaz|spi[ck]"
    "|squaw|titty|twat|wank|whore|lesbo"
)
# Slurs from levels and spellings that the block list was not made for.
_RARE_SLURS = re.compile("boche|cholo|cooly|dykey|g[iy]pp[oy]|hebes|micks|munts")


def levels_in(files: Iterable[Path], last: int, *, unaccent: bool = False) -> dict[str, int]:
    """The lowest level, up to `last`, of each lower-case word in `files`."""
    levels: dict[str, int] = {}
    for file in files:
        if (level := int(file.suffix[1:])) <= last:
            text = file.read_text(encoding="utf-8")
            if unaccent:
                text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
            for word in re.findall("^[a-z]+$", text, re.MULTILINE):
                levels[word] = min(level, levels.get(word, level))
    return levels


def is_inflected(word: str, stems: set[str]) -> bool:
    """Whether a word is a regular plural or past form, which the game seldom picks."""
    if word.endswith("s") and not word.endswith("ss"):
        return word[:-1] in stems or (word.endswith("es") and not stems.isdisjoint({word[:-2], word[:-3] + "y"}))
    return word.endswith("ed") and not word.endswith("eed") and not stems.isdisjoint({word[:-1], word[:-2]})


def combining_forms(words: dict[str, int]) -> set[str]:
    """Beginnings that make many compounds with common words, and so come to be used alone."""
    common = {word for word, level in words.items() if level <= 35 and len(word) >= 4 and not word.endswith("s")}
    compounds = Counter(word[:LENGTH] for word in words if word[LENGTH:] in common)
    return {start for start, count in compounds.items() if count >= MIN_COMPOUNDS}


if __name__ == "__main__":
    with unpacked(PACKAGE) as folder:
        scowl = folder / "usr/share/dict/scowl"
        american = levels_in([*scowl.glob("english-words.*"), *scowl.glob("american-words.*")], GUESS_LEVEL)
        every = levels_in(scowl.glob("*-words.*"), LAST_LEVEL, unaccent=True)
        clipped = levels_in(scowl.glob("english-abbreviations.*"), CLIPPING_LEVEL)
    wide = {
        word: 0 if is_blocked(word) else 1 if word not in american else 2 if american[word] > LIKELY_LEVEL else 3
        for word in sorted({*every, *clipped, *combining_forms(every)})
        if len(word) == LENGTH
        and not _RARE_SLURS.match(word)
        and not (is_blocked(word) and _NEVER_AN_ANSWER.match(word))
    }
    stems = {word for word, level in american.items() if level <= LIKELY_LEVEL}
    likely = [word for word, weight in wide.items() if weight == 3 and not is_inflected(word, stems)]
    write("wordle_likely", "likely five-letter Wordle answers", sorted(likely, key=american.__getitem__))
    write("wordle_wide", "five-letter words, with rare ones", (f"{word} {weight}" for word, weight in wide.items()))
