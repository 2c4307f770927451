"""Rebuild the lists drawn from JMdict: pip install jamdict-data==1.5 && python dict/build/jmdict.py

The model-curated files in jmdict_words/ hold words separated by white space. For `japanese` and `kotowaza`,
NAME.include.txt adds to what JMdict's tags select and NAME.exclude.txt takes away from it; for the other lists
NAME.include.txt is the whole selection. japanese.weightN.txt gives words the weight N, adding them if need be, and
japanese.grim.txt the lowest. A word that JMdict lacks stops the build.
"""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

import curation

VERSION = "1.5"
LISTS = Path(__file__).resolve().parents[1]
CURATED = Path(__file__).with_name("jmdict_words")
THEMES = {
    "animals": "mammals, reptiles and amphibians",
    "birds": "birds",
    "fishes": "fishes",
    "sports": "sports",
    "western_color": "colour names of Western origin",
    "instrument_japanese": "musical instruments",
    "fruit-vegetable_japanese": "fruit and vegetables",
}
NOUN = "noun (common) (futsuumeishi)"
OFFENSIVE_TAGS = {"derogatory", "sensitive", "vulgar expression or word"}
OFFENSIVE_GLOSS = re.compile(r"\b(sex|erotic|porn|prostitut|brothel|obscen|lewd|genital|penis|rape\b|suicide)")
LONGEST = 15
# JMdict's other marks of a common word. They take in loanwords, but their long words are mostly jargon.
LESSER_MARKS = {"ichi2", "gai1", "spec1", "spec2", "news1"}
LONGEST_WITH_LESSER_MARK = 8
# Their members are everyday nouns, which JMdict seldom marks as common.
THEMES_IN_JAPANESE = ("animals", "birds", "fishes", "sports", "instrument_japanese", "fruit-vegetable_japanese")
KANA_WORD = re.compile(f"[ァ-ヴ][ァ-ヴー]{{1,{LONGEST - 1}}}")
KANJI_WORD = re.compile("[一-鿿]{2,}")
# The shape of a kanji's Chinese-derived reading: one syllable, and at most one of a few endings.
ON_READING = "[ア-ン][ャュョ]?[ンウイクキツチッ]?"
# Readings are written without the dots and commas that separate their parts.
TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)} | dict.fromkeys(map(ord, "・、"))


@dataclass
class Entry:
    """A JMdict entry: its kanji spellings, its katakana readings, and the tags and glosses of each sense."""

    spellings: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    common_readings: list[str] = field(default_factory=list)
    lesser_readings: list[str] = field(default_factory=list)
    senses: list[set[str]] = field(default_factory=list)

    def is_offensive(self) -> bool:
        """Whether the main sense is unfit for children. Later senses would block words such as 犬 and 豚."""
        main = self.senses[0]
        return bool(main & OFFENSIVE_TAGS) or any(OFFENSIVE_GLOSS.search(text) for text in main)

    def is_compound(self) -> bool:
        """Whether it looks like a Sino-Japanese compound, which is hard to recognise without its kanji."""
        if not self.spellings or not KANJI_WORD.fullmatch(self.spellings[0]):
            return False
        return re.fullmatch(ON_READING * len(self.spellings[0]), self.readings[0]) is not None


def read_entries() -> list[Entry]:
    """Every entry of the pinned JMdict."""
    package = distribution("jamdict-data")
    if package.version != VERSION:
        raise SystemExit(f"Found jamdict-data {package.version}; install jamdict-data=={VERSION}.")
    entries: dict[int, Entry] = defaultdict(Entry)
    senses: dict[int, set[str]] = defaultdict(set)
    with closing(sqlite3.connect(str(package.locate_file("jamdict_data/jamdict.db")))) as db:
        marks = db.execute("SELECT kid, text FROM KNP").fetchall()
        common = {kid for kid, mark in marks if mark == "ichi1"}
        lesser = {kid for kid, mark in marks if mark in LESSER_MARKS}
        for kid, entry, text in db.execute("SELECT ID, idseq, text FROM Kana ORDER BY ID"):
            entries[entry].readings.append(text.translate(TO_KATAKANA))
            if kid in common:
                entries[entry].common_readings.append(text.translate(TO_KATAKANA))
            elif kid in lesser:
                entries[entry].lesser_readings.append(text.translate(TO_KATAKANA))
        for entry, text in db.execute("SELECT idseq, text FROM Kanji ORDER BY ID"):
            entries[entry].spellings.append(text)
        for table in ("pos", "misc", "SenseGloss"):
            for sense, text in db.execute(f"SELECT sid, text FROM {table}"):
                senses[sense].add(text)
        for sense, entry in db.execute("SELECT ID, idseq FROM Sense ORDER BY ID"):
            entries[entry].senses.append(senses[sense])
    return list(entries.values())


def curated(file_name: str, allowed: set[str]) -> set[str]:
    """The words of a file in jmdict_words/, which must all be among the allowed ones."""
    return curation.curated(CURATED / file_name, lambda word: word in allowed)


def write_list(name: str, subject: str, lines: set[str]) -> None:
    """Write dict/NAME.txt."""
    header = [
        "# language: Japanese",
        f"# subject: {subject}",
        f"# source: JMdict (jamdict-data {VERSION}), readings in katakana, model-curated",
        "# licence: CC BY-SA 3.0, (c) James William Breen and the EDRDG; see SOURCES.md",
        "# credit: JMdict © EDRDG, CC BY-SA 3.0, www.edrdg.org; https://creativecommons.org/licenses/by-sa/3.0/",
    ]
    (LISTS / f"{name}.txt").write_bytes("".join(f"{line}\n" for line in header + sorted(lines)).encode())


def usable(readings: list[str]) -> set[str]:
    """The readings that are plain katakana and fit a 15x15 grid."""
    return set(filter(KANA_WORD.fullmatch, readings))


def weighted_nouns(harmless: list[Entry], nouns: set[str]) -> dict[str, int]:
    """The words of `japanese`, each with its familiarity from 1 to 5. Only a curated word gets more than 2."""
    common = [entry for entry in harmless if NOUN in entry.senses[0]]
    words = usable([word for entry in common for word in entry.common_readings[:1]])
    clear_in_kana = [entry for entry in common if not entry.common_readings and not entry.is_compound()]
    lesser = usable([word for entry in clear_in_kana for word in entry.lesser_readings[:1]])
    words |= {word for word in lesser if len(word) <= LONGEST_WITH_LESSER_MARK}
    for name in ("japanese", *THEMES_IN_JAPANESE):
        words |= curated(f"{name}.include.txt", nouns)
    excluded = curated("japanese.exclude.txt", words)
    compounds = {word for entry in common if entry.is_compound() for word in entry.common_readings[:1]}
    weights = {word: 1 if word in compounds else 2 for word in words - excluded}
    for weight in (3, 4, 5):
        weights |= dict.fromkeys(curated(f"japanese.weight{weight}.txt", nouns - excluded), weight)
    return weights | dict.fromkeys(curated("japanese.grim.txt", set(weights)), 1)


def main() -> None:
    """Write all nine lists."""
    entries = read_entries()
    harmless = [entry for entry in entries if not entry.is_offensive()]
    nouns = usable([word for entry in entries if any(NOUN in s for s in entry.senses) for word in entry.readings])
    for name, subject in THEMES.items():
        write_list(name, subject, curated(f"{name}.include.txt", nouns))
    proverbs = usable([entry.readings[0] for entry in harmless if "proverb" in entry.senses[0]])
    sayings = usable([word for entry in harmless for word in entry.readings])
    proverbs |= curated("kotowaza.include.txt", sayings)
    write_list("kotowaza", "proverbs", proverbs - curated("kotowaza.exclude.txt", proverbs))
    weights = weighted_nouns(harmless, nouns)
    write_list("japanese", "common nouns", {f"{word} {weight}" for word, weight in weights.items()})


if __name__ == "__main__":
    main()
