"""Finding the word lists that come with pyzzle."""

import re
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, unknown_name

_LANGUAGE_NAMES = {"en": "english", "ja": "japanese", "ru": "russian"}


def names() -> list[str]:
    """The names of the bundled lists, in alphabetical order."""
    return sorted(path.stem for path in folder().glob("*.txt"))


def path_of(name: str) -> Path:
    """The file of the bundled list called `name`."""
    known = names()
    # An attribute cannot have a hyphen in its name.
    stem = {stem.replace("-", "_"): stem for stem in known}.get(name, name) if isinstance(name, str) else ""
    if stem not in known:
        raise PyzzleError(
            Message("unknown_list", "Unknown word list {name}. {advice}", name=quoted(name), advice=_advice(str(name)))
        )
    return folder() / f"{stem}.txt"


def _advice(unknown: str) -> str:
    """The lists that may have been meant, each with its language, since a name seldom tells it."""
    on_subject = search(unknown) if _terms(unknown) else []
    alike = get_close_matches(unknown.lower(), names(), n=1, cutoff=0.9 if on_subject else 0.6)
    # A slip in "birds" may come from someone who needs "birds_english", and one in "food" "food_japanese".
    twins = [twin for name in alike for twin in (f"{name}_english", f"{name}_japanese") if twin in names()]
    by_name_first = sorted(on_subject, key=lambda name: not _mentions(name, unknown))
    meant = [f"{name!r} ({_header(name)[0]})" for name in list(dict.fromkeys(alike + twins + by_name_first))[:3]]
    return (f"Did you mean {' or '.join(meant)}? " if meant else "") + "`pyzzle dicts` shows all the lists."


def search(text: str = "", language: str | None = None) -> list[str]:
    """The lists whose name, language or subject has every word of `text`. `language` is a code or an English name."""
    headers = {name: _header(name) for name in names()}
    if language is not None:
        wanted = _LANGUAGE_NAMES.get(re.split("[-_]", language.lower())[0], language.lower())
        known = sorted({listed.lower() for listed, _ in headers.values()})
        if wanted not in known:
            raise PyzzleError(unknown_name("language of bundled lists", language, [*known, *_LANGUAGE_NAMES]))
        headers = {name: header for name, header in headers.items() if header[0].lower() == wanted}
    return [name for name, header in headers.items() if _mentions(" ".join((name, *header)), text)]


def _mentions(description: str, text: str) -> bool:
    # Only beginnings count, so that "art" does not find "parts". A plural finds its singular too.
    words = _terms(description)
    return all(any(word.startswith(term) or term == f"{word}s" for word in words) for term in _terms(text))


def _terms(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


class Description(NamedTuple):
    """What `pyzzle dicts` says of a list."""

    size: int
    language: str
    subject: str


def describe(name: str) -> Description:
    """The size of a bundled list, and what its first comments say."""
    path = path_of(name)
    return Description(len(_word_lines(path)), *_header(path.stem))


def sample(name: str, count: int = 3) -> list[str]:
    """A few words from all over a list; of a weighted list, from its heaviest words."""
    words = _word_lines(path_of(name))
    if re.fullmatch(r".+ \d+", words[0]):
        weights = {word: int(weight) for word, _, weight in (line.rpartition(" ") for line in words)}
        heaviest = max(weights.values())
        words = [word for word, weight in weights.items() if weight == heaviest]
    return [words[(2 * part + 1) * len(words) // (2 * count)] for part in range(count)]


def unfit_words(name: str) -> list[str]:
    """The grim and offensive words that puzzles from a bundled list do without."""
    # A Japanese theme has no share in its general list's: among birds, サギ is a heron and no fraud.
    path = folder() / f"{'english' if is_english(name) else name}.unfit"
    return " ".join(_word_lines(path)).split() if path.exists() else []


def is_english(name: str) -> bool:
    """Whether a bundled list is in English. The general lists of other languages have only one form of each noun."""
    return _header(name)[0] == "English"


def english_forms() -> list[str]:
    """The words of the English lists that are forms of one word."""
    return [line.upper() for line in _word_lines(folder() / "english.forms")]


def _header(name: str) -> tuple[str, str]:
    """The language and the subject, which are a list's first two comments."""
    with (folder() / f"{name}.txt").open(encoding="utf-8") as file:
        language, subject = (line.partition(": ")[2].strip() for line in islice(file, 2))
    return language, subject


def _word_lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def folder() -> Path:
    """Where the lists are."""
    package = Path(__file__).resolve().parents[1]
    # A wheel carries dict/ inside the package; a checkout, installed editable or not, has it alongside.
    inside = package / "dict"
    return inside if inside.is_dir() else package.parent / "dict"
