"""Which English words are inflections of which, from Debian's `wordnet-base`. Needs apt-get and dpkg."""

import re
from collections import Counter, defaultdict
from pathlib import Path

PACKAGE = "wordnet-base=1:3.0-37"
_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_PLURAL = (("s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"))
_ENDINGS = {
    "noun": (*_PLURAL, ("men", "man")),
    "verb": (*_PLURAL, ("(ed|ing)", ""), ("(ed|ing)", "e"), ("ied", "y"), (r"(.)\1(ed|ing)", r"\1")),
    "adj": (("(er|est)", ""), ("(er|est)", "e"), ("i(er|est)", "y"), (r"(.)\1(er|est)", r"\1")),
}


class Forms:
    """WordNet's headwords, its irregular forms, and how often each headword occurs in its tagged texts.

    `noun_kind` is the number of the lexicographer's file that holds a noun's first sense.
    """

    def __init__(self, package: Path) -> None:
        def rows(name: str) -> list[list[str]]:
            lines = (package / "usr/share/wordnet" / name).read_text(encoding="utf-8").splitlines()
            return [line.split() for line in lines if not line.startswith(" ")]

        self.parts: dict[str, set[str]] = defaultdict(set)
        self.senses: dict[str, set[str]] = defaultdict(set)
        for part in set(_PARTS.values()):
            for word, _, count, *rest in rows(f"index.{part}"):
                self.parts[word].add(part)
                self.senses[word].update(rest[-int(count) :])
        kinds = {offset: int(kind) for offset, kind, *_ in rows("data.noun")}
        # A row ends with the word's senses, the commonest first.
        self.noun_kind = {row[0]: kinds[row[-int(row[2])]] for row in rows("index.noun")}
        self.irregular = {part: {form: bases for form, *bases in rows(f"{part}.exc")} for part in _ENDINGS}
        self.counts: Counter[tuple[str, str]] = Counter()
        for key, _, count in rows("cntlist.rev"):
            word, sense = key.split("%")
            self.counts[word, _PARTS[sense[0]]] += int(count)

    def count(self, word: str) -> int:
        """How often the headword occurs, as any part of speech."""
        return sum(self.counts[word, part] for part in self.parts[word])

    def bases(self, word: str) -> list[tuple[str, str]]:
        """Each headword that `word` may be a form of, with its part of speech."""
        found = []
        for part, endings in _ENDINGS.items():
            regular = [re.sub(f"{ending}$", stem, word) for ending, stem in endings if not word.endswith("ss")]
            stems = self.irregular[part].get(word, regular)
            found += [(stem, part) for stem in stems if stem != word and part in self.parts[stem]]
        return found
