"""Rebuild the lists instrument_english, fruit-vegetable_english, countries, s_and_p100 and color.

pip install babel==2.19.0 pytickersymbols==1.17.10 webcolors==25.10.0
apt-get install wordnet-base=1:3.0-37
python dict/build/english_themes.py [WORDNET_FOLDER]
"""

import hashlib
import re
import sys
from pathlib import Path

import webcolors
from babel import Locale
from pytickersymbols import PyTickerSymbols
from themed import curation, require, write_list

WORDNET_NOUNS_SHA256 = "fea17d2f9656611334eac790e5d69e47645fa180c4aa481fb4cd9b3520754ca2"
# Synsets are named by their offsets in data.noun.
MUSICAL_INSTRUMENT, EDIBLE_FRUIT, VEGETABLE = "03800933", "07705931", "07707451"
LEGAL_FORM = re.compile(r"(,| and)? (Inc\.|Corporation|Company|Co\.|plc)$")
# CSS runs the words of a name together. Those that dictionaries write as one word (goldenrod, seashell) stay whole.
COLOR_QUALIFIERS = "dark|deep|light|medium|pale"
COLOR_NOUNS = (
    "blue|brown|gray|green|pink|purple|red|rose|violet|white|yellow|"
    "almond|blush|chiffon|cream|drab|lace|puff|smoke|whip"
)


def read_synsets(folder: Path) -> dict[str, list[str]]:
    """The fields of each of WordNet's noun synsets, by its offset."""
    data = (folder / "data.noun").read_bytes()
    if hashlib.sha256(data).hexdigest() != WORDNET_NOUNS_SHA256:
        raise SystemExit(f"{folder} does not hold the nouns of wordnet-base 1:3.0-37.")
    return {line[:8]: line.partition(" | ")[0].split() for line in data.decode().splitlines() if line[0].isdigit()}


def kinds_of(offset: str, synsets: dict[str, list[str]]) -> set[str]:
    """The first name of the synset and of every synset below it."""
    fields = synsets[offset]
    below = [kinds_of(fields[at + 1], synsets) for at, field in enumerate(fields) if field == "~"]
    return {fields[4].replace("_", " ")}.union(*below)


def write_wordnet_list(name: str, subject: str, found: set[str]) -> None:
    """Write what WordNet gave, as corrected by the list's exclude and include files."""
    # Names with capitals are nearly all makers and cultivars.
    common = {word for word in found if word.islower()}
    words = common - set(curation(f"{name}.exclude")) | set(curation(f"{name}.include"))
    source = "WordNet 3.0, Copyright 2006 by Princeton University (WordNet licence), model-curated"
    write_list(name, "English", subject, source, sorted(words, key=str.lower))


def renamed(list_name: str, names: list[str]) -> list[str]:
    """The names as corrected by the list's rename file, in alphabetical order."""
    changes = dict(entry.split(" = ") for entry in curation(f"{list_name}.rename"))
    return sorted((changes.get(name, name) for name in names), key=str.lower)


def write_countries() -> None:
    """Write the regions of CLDR that are countries."""
    source = f"Unicode CLDR (Unicode License v3) in {require('babel', '2.19.0')}, model-curated"
    excluded = set(curation("countries.exclude"))
    regions = [name for code, name in Locale("en").territories.items() if code.isalpha() and code not in excluded]
    names = [name.replace(" & ", " and ").replace("St. ", "Saint ") for name in regions]
    names = [name.replace("and Grenadines", "and the Grenadines") for name in names]
    write_list("countries", "English", "countries of the world", source, renamed("countries", names))


def write_companies() -> None:
    """Write the members of the S&P 100, without their legal forms."""
    source = f"{require('pytickersymbols', '1.17.10')} (MIT), model-curated; the names are trademarks of their owners"
    stocks = PyTickerSymbols().get_stocks_by_index("S&P 100")
    names = [LEGAL_FORM.sub("", stock["name"].replace(" & ", " and ")) for stock in stocks]
    write_list("s_and_p100", "English", "companies of the S&P 100", source, renamed("s_and_p100", names))


def spaced(keyword: str) -> str:
    """A CSS colour keyword as words: "lightgoldenrodyellow" gives "light goldenrod yellow"."""
    return re.sub(rf"(?<=\w)(?=(?:{COLOR_NOUNS})$)", " ", re.sub(rf"^({COLOR_QUALIFIERS})", r"\1 ", keyword))


def write_colors() -> None:
    """Write the CSS colour names, with one spelling of gray."""
    source = f"the CSS colour keywords in {require('webcolors', '25.10.0')} (BSD-3-Clause)"
    # webcolors stops at CSS Color Level 3; Level 4 adds this one name.
    names = [*webcolors.names("css3"), "rebeccapurple"]
    colors = [spaced(name) for name in sorted(names) if "grey" not in name]
    write_list("color", "English", "CSS colour names", source, colors)


def main(wordnet_folder: str = "/usr/share/wordnet") -> None:
    """Write the five lists."""
    synsets = read_synsets(Path(wordnet_folder))
    write_wordnet_list("instrument_english", "musical instruments", kinds_of(MUSICAL_INSTRUMENT, synsets))
    produce = kinds_of(EDIBLE_FRUIT, synsets) | kinds_of(VEGETABLE, synsets)
    write_wordnet_list("fruit-vegetable_english", "fruits and vegetables", produce)
    write_countries()
    write_companies()
    write_colors()


if __name__ == "__main__":
    main(*sys.argv[1:])
