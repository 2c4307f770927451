"""Rebuild the .unfit files and english.forms. Needs apt-get and dpkg: python dict/build/unfit.py

Run it after any list changes. A word is unfit if a curated file has it: the grim words that a list weights lowest, or
unfit_words/. In English so are its other forms, and the rare words that WordNet defines in grim terms.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Set
from pathlib import Path

from debian_package import unpacked
from english_blocklist import is_blocked
from english_forms import PACKAGE, Forms

BUILD = Path(__file__).resolve().parent
LISTS = BUILD.parent
GRIM = {
    "english": ["english_words/grim.txt"],
    "japanese": ["jmdict_words/japanese.grim.txt"],
    "russian": ["russian_words/grim.txt"],
    "kotowaza": [],
}
GRIM_GLOSS = re.compile(
    r"\b(kill(s|ed|ing|er)?|murder\w*|tortur\w+|corpses?|dead (body|bodies|person)|put to death|"
    r"funerals?|burial|sexual(ly)?|"
    r"genital\w*|penis|vagina|uterus|testic\w+|anus|rectum|prostitut\w+|feces|fecal|excrement|urine|narcotic|heroin|"
    r"marijuana|hallucinogen\w*|tumou?rs?|cancer\w*|malignant|fatal|slaves?|offensive (term|name)s?|ethnic slur|"
    r"derogatory|disparaging|obscene|vulgar slang|stupid|mentally (ill|retarded|deficient)|insane|drunk\w*|"
    r"(infectious|contagious|chronic|viral) disease)\b"
)
FAMILIAR = 3  # A model has read every word of this weight or more, so WordNet has no say in them.
SHORT_HEADWORDS = ("ad", "ax", "be", "do", "go", "ox")  # WordNet's other short ones are mostly symbols.
BRITISH = (("our", "or"), ("is(?=e|ing|ation)", "iz"), ("ys(?=e|ing)", "yz"), ("re$", "er"), ("ll(?=ed|ing|er)", "l"))


def entries(path: Path) -> list[str]:
    """What stands between the white space of a file, outside its comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [entry for line in lines if not line.startswith("#") for entry in line.split()]


def weights_of(path: Path) -> dict[str, int]:
    """The one-word entries of a list, in small letters, with their weights or 0."""
    rows = re.findall(r"^(\w+)(?: (\d+))?$", path.read_text(encoding="utf-8").lower(), re.MULTILINE)
    return {word: int(weight or 0) for word, weight in rows}


def curated_among(words: Iterable[str], name: str) -> set[str]:
    """Those of `words` that the curated files of a list name or match."""
    listed = {entry for file in [f"unfit_words/{name}.txt", *GRIM[name]] for entry in entries(BUILD / file)}
    pattern = re.compile("|".join(entry for entry in listed if not entry.isalpha()))
    return {word for word in words if word in listed or pattern.fullmatch(word)}


def first_glosses(wordnet: Path) -> dict[str, list[str]]:
    """The definition of each headword's commonest sense, for each part of speech."""
    found = defaultdict(list)
    for part in ("noun", "verb", "adj", "adv"):
        data, index = ((wordnet / f"usr/share/wordnet/{kind}.{part}").read_text() for kind in ("data", "index"))
        glosses = dict(re.findall(r'^(\d+) .*?\| ([^"\n]*)', data, re.MULTILINE))
        for row in (line.split() for line in index.splitlines() if not line.startswith(" ")):
            found[row[0]].append(glosses[row[-int(row[2])]])
    return found


def headwords(word: str, words: Set[str], forms: Forms) -> set[str]:
    """What a word may be an inflection, an adverb or a British spelling of."""
    found = {base for base, _ in forms.bases(word) if len(base) > 2 or base in SHORT_HEADWORDS}
    if not forms.parts[word]:  # WordNet lacks many new words, and the plurals of words that are not nouns.
        found |= {stem for ending in ("s", "es", "ed", "d", "ing") if (stem := word.removesuffix(ending)) in words}
    if "adv" in forms.parts[word]:
        stems = (re.sub(ending, stem, word) for ending, stem in (("ly$", ""), ("ily$", "y"), ("ly$", "le")))
        found |= {stem for stem in stems if "adj" in forms.parts[stem]}
    if len(word) > 4:
        spellings = (re.sub(british, american, word) for british, american in BRITISH)
        found |= {
            other
            for other in spellings
            if other in words and (forms.senses[other] & forms.senses[word] or not forms.senses[word])
        }
    return found - {word}


def write(file_name: str, comment: str, lines: Iterable[str]) -> None:
    """Write a file beside the lists."""
    (LISTS / file_name).write_bytes("".join(f"{line}\n" for line in (f"# {comment}", *lines)).encode())


def write_unfit(name: str, words: Iterable[str]) -> None:
    """Write NAME.unfit."""
    comment = "Grim or offensive words, which puzzles do without. Written by build/unfit.py; see SOURCES.md."
    write(f"{name}.unfit", comment, textwrap.wrap(" ".join(sorted(words)), 120))


def write_english() -> None:
    """Write the two files that all the English lists share."""
    paths = [path for path in LISTS.glob("*.txt") if path.read_text(encoding="utf-8").startswith("# language: English")]
    words = {word for path in paths for word in weights_of(path)}
    with unpacked(PACKAGE) as wordnet:
        forms, glosses = Forms(wordnet), first_glosses(wordnet)
    heads = {word: headwords(word, words, forms) for word in words}
    families = defaultdict(set)
    for word in words:
        for head in (word, *heads[word]):
            families[head].add(word)
    lines = sorted({" ".join(sorted(family)) for family in families.values() if len(family) > 1})
    write("english.forms", "Each line has the forms of one word. Written by build/unfit.py; see SOURCES.md.", lines)

    general = {"english", "r10000", "r100000", "wordle_likely", "wordle_wide"}
    read = {word for path in paths for word, n in weights_of(path).items() if n >= FAMILIAR or path.stem not in general}
    unfit = curated_among(families, "english") | set(filter(is_blocked, families.keys() - read))
    unfit |= {word for word in families.keys() - read if any(map(GRIM_GLOSS.search, glosses[word]))}
    innocent = set(entries(BUILD / "unfit_words/english.innocent.txt"))
    write_unfit("english", {form for word in unfit - innocent for form in families[word]} - innocent)


if __name__ == "__main__":
    write_english()
    for language in ("japanese", "kotowaza", "russian"):
        write_unfit(language, curated_among(weights_of(LISTS / f"{language}.txt"), language))
