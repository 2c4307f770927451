"""What `fit` says when words are in its way."""

import re
from collections.abc import Sequence

from pyzzle.core.word import Word
from pyzzle.errors import FitError
from pyzzle.text.messages import Message, quoted, sentences, some_of

_KANA = re.compile("[ぁ-ヶー]+")


def impossibility(words: Sequence[Word], reason: str) -> FitError:
    """The error for `words` that no search could place."""
    verdict = Message("fit_impossible", "It is impossible to fit every word.")
    return FitError(sentences(verdict, reason), [word.spelling for word in words], impossible=True)


def names_of(words: Sequence[Word]) -> str:
    """A few of the words, for a message."""
    return some_of([quoted(word.spelling) for word in words], 8)


def describe_groups(main: list[Word], others: list[list[Word]]) -> str:
    """Name the groups of words that share no letter with the `main` one."""
    advice = Message("add_a_link", "Add a word, or filler words, with letters of both.")
    if len(main) > 1 and all(len(group) == 1 for group in others):
        loners = [group[0] for group in others]
        text = "{words} {count:shares|share} no letter with any other word. {advice}"
        return Message("lone_words", text, words=names_of(loners), advice=advice, count=len(loners))
    groups = some_of([Message("group", "[{words}]", words=names_of(group)) for group in (main, *others)])
    return Message("separate_groups", "These groups share no letter: {groups}. {advice}", groups=groups, advice=advice)


def suggest_filler(words: Sequence[Word], language: str | None) -> str:
    """A sentence that names the bundled list which could link `words`, or "" if none is known to suit them."""
    letters = "".join(word.text for word in words)
    if _KANA.fullmatch(letters):
        name = "japanese"
    elif letters.isascii() and letters.isalpha() and (language or "en").startswith("en"):
        name = "english"
    else:
        return ""
    return Message(
        "try_a_filler_list", 'To link them with common words, use filler="{name}" (--filler {name}).', name=name
    )
