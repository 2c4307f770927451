"""How familiar each English word is, from 1 to 5. The model-curated files in english_words/ overrule the rules."""

from collections.abc import Mapping, Set
from functools import cache
from pathlib import Path

from english_forms import Forms

COMMON_LEVEL = 50
_CURATED = Path(__file__).with_name("english_words")
_HEADWORD_AT_LEVEL = {10: 5, 20: 4, 35: 2, 40: 2, 50: 1}
_COUNTABLE_KINDS = (5, 6, 8, 17, 18, 20)  # WordNet's animals, artifacts, body parts, objects, people and plants.
_MASS_KINDS = (7, 12, 19, 26, 27)  # Its attributes, feelings, phenomena, states and substances.
_ADDED_WEIGHT = 2  # Below the default search's choice, so that no puzzle has both COLOR and COLOUR.
_OFTEN = 3  # A headword that WordNet's tagged texts have this often is in real use.


def curated(name: str) -> list[str]:
    """The words of a file in english_words/, whose first line is a comment."""
    return (_CURATED / f"{name}.txt").read_text(encoding="utf-8").split("\n", 1)[1].split()


def familiarity(levels: Mapping[str, int], additions: Set[str], forms: Forms) -> dict[str, int]:
    """The weight of each word up to `COMMON_LEVEL` and of the `additions`, in alphabetical order."""
    levels = {word: level for word, level in levels.items() if level <= COMMON_LEVEL}
    chosen = {word: weight for weight in range(5, 0, -1) for word in curated(str(weight))}
    grim, everyday = set(curated("grim")), {*curated("added"), *chosen}

    @cache
    def weight(word: str) -> int:
        bases = [(base, part) for base, part in forms.bases(word) if base in levels]
        if word in chosen and word not in grim:
            return chosen[word]
        if word in grim or grim.intersection(dict(bases)):
            return 1
        if not bases or _stands_alone(word, forms):
            return _headword_weight(word, levels[word], forms)
        best = max(weight(base) - _steps_down(word, levels[word], base, part, forms) for base, part in bases)
        return max(1, min(best, 4 if levels[word] <= 35 else _HEADWORD_AT_LEVEL[levels[word]]))

    def added_weight(word: str) -> int:
        is_grim = word in grim or grim.intersection(dict(forms.bases(word)))
        is_familiar = forms.parts[word] or {word, word.removesuffix("s")} & everyday
        return 1 if is_grim else chosen.get(word, _ADDED_WEIGHT if is_familiar else 1)

    return {word: weight(word) if word in levels else added_weight(word) for word in sorted({*levels, *additions})}


def _stands_alone(word: str, forms: Forms) -> bool:
    """Whether a word that looks inflected is a headword in its own right, as "corner" and "ground" are."""
    if word.endswith(("s", "ed", "ing", "est")):
        return not word.endswith("s") and forms.counts[word, "noun"] >= 2 * _OFTEN
    return bool(forms.parts[word] - {"adj", "adv"})


def _headword_weight(word: str, level: int, forms: Forms) -> int:
    count = forms.count(word)
    is_adverb = word.endswith("ly") and forms.parts[word] <= {"adv"}
    if is_adverb or word.endswith("ness"):
        return min(_HEADWORD_AT_LEVEL[level] - 1, 4 if count >= 5 * _OFTEN else 3 if count >= _OFTEN else 2) or 1
    if level == 20:
        return 5 if count >= _OFTEN else 4
    if level == 35:
        return 4 if count >= 2 * _OFTEN else 3 if count else 2
    return _HEADWORD_AT_LEVEL[level]


def _steps_down(word: str, level: int, base: str, part: str, forms: Forms) -> int:
    """How much less a form weighs than its headword."""
    count = forms.counts[base, part]
    is_main_part = count >= max(forms.counts[base, other] for other in forms.parts[base])
    if part == "adj":
        return 2 if level <= 20 and is_main_part and count >= 5 * _OFTEN else 4
    if part == "verb":
        if word.endswith("s"):
            return 2 if level == 10 and is_main_part else 3
        if count >= _OFTEN and level <= 20:
            return 1 if is_main_part and level == 10 else 2
        return 3
    if not is_main_part or (not count and "adj" in forms.parts[base]):
        return 2 if count >= 2 * _OFTEN and level <= 20 and "adj" not in forms.parts[base] else 4
    if forms.noun_kind[base] in _COUNTABLE_KINDS:
        return 1
    if forms.noun_kind[base] in _MASS_KINDS:
        return {10: 2, 20: 3}.get(level, 4)
    return {10: 1, 20: 2}.get(level, 3)
