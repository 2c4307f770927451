"""What a cover says."""

from collections.abc import Sequence
from typing import NamedTuple

from pyzzle.core.levels import level_of
from pyzzle.options.groups import SheetOptions
from pyzzle.text.catalogue import catalogue_for, counted


class Texts(NamedTuple):
    """Printable text. The `blurb` has the lines of the back, with "" between paragraphs, and `facts` short phrases."""

    title: str
    subtitle: str
    author: str
    blurb: Sequence[str]
    facts: Sequence[str] = ()
    banner: str = ""  # It says "Large print", which buyers look for first.
    promise: str = ""  # It says that the book has the answers.


def with_facts(texts: Texts, stars: Sequence[int | None], language: str, style: SheetOptions) -> Texts:
    """`texts` with what is true of puzzles that have these `stars`. Levels are named only if every one has a grade."""
    wording, graded = catalogue_for(language)["cover"], sorted(filter(None, stars))
    facts = [counted(language, wording["puzzles"], len(stars))]
    if len(graded) == len(stars) and not style["hide_grade"]:
        facts.append(wording["_to_".join(dict.fromkeys((level_of(graded[0]), level_of(graded[-1]))))])
    return texts._replace(facts=facts, banner=wording["large_print"] * style["large_print"], promise=wording["answers"])
