"""What a list's letters alone say about fitting it: which words can meet, and which fillers would help."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from pyzzle.core.word import Word


def letter_counts(words: Iterable[Word]) -> Counter[str]:
    """How often each letter occurs in `words`."""
    return Counter(cell for word in words for cell in word.cells)


def letter_groups(words: Sequence[Word]) -> list[list[Word]]:
    """The groups of words that are linked by shared letters, the largest first."""
    holders = _holders(words)
    seen: set[Word] = set()
    groups = []
    for root in words:
        if root not in seen:
            seen.add(root)
            groups.append(group := [root])
            for word in group:
                for letter in word.cells:
                    linked = [other for other in holders.pop(letter, ()) if other not in seen]
                    seen.update(linked)
                    group += linked
    return sorted(groups, key=len, reverse=True)


def most_crossings(words: Iterable[Word]) -> int:
    """A bound on the crossings: each takes two occurrences of a letter, in different words."""
    total: Counter[str] = Counter()
    most_in_one: dict[str, int] = defaultdict(int)
    for word in words:
        for letter, count in Counter(word.cells).items():
            total[letter] += count
            most_in_one[letter] = max(most_in_one[letter], count)
    return sum(min(count // 2, count - most_in_one[letter]) for letter, count in total.items())


def bridging_words(words: Sequence[Word], fillers: Sequence[Word]) -> list[Word]:
    """Few fillers that link the groups of `words`, as far as any can."""
    chosen: list[Word] = []
    while len(groups := letter_groups([*words, *chosen])) > 1:
        group_of = {letter: k for k, group in enumerate(groups) for word in group for letter in word.cells}

        def reach(word: Word, group_of: dict[str, int] = group_of) -> tuple[int, bool, float, int]:
            links = [(k, group_of[letter]) for k, letter in enumerate(word.cells) if letter in group_of]
            # Two crossings side by side seldom leave room for both words.
            spaced = any(m > k + 1 and one != other for k, one in links for m, other in links)
            return len({group for _, group in links}), spaced, word.weight, -len(word.cells)

        best = max(fillers, key=reach, default=None)
        chain = [best] if best and reach(best)[0] > 1 else _chain(groups, fillers, group_of)
        if not chain:
            break
        chosen += chain
    return chosen


def helpful_word(missing: Collection[Word], placed: Collection[Word], fillers: Iterable[Word]) -> Word | None:
    """The filler that offers the most ways to cross both a missing word and a placed one."""
    needed, offered = (set(_holders(words)) for words in (missing, placed))

    def ways(word: Word) -> int:
        cells = word.cells
        return sum(
            abs(k - m) > 1
            for k, one in enumerate(cells)
            if one in needed
            for m, other in enumerate(cells)
            if other in offered
        )

    best = max(fillers, key=lambda word: (min(ways(word), 3), -len(word.cells), word.weight), default=None)
    return best if best and ways(best) else None


def _chain(groups: list[list[Word]], fillers: Sequence[Word], group_of: dict[str, int]) -> list[Word]:
    """The shortest chain of fillers from some group to another."""
    for home, group in enumerate(groups):
        holders = _holders(fillers)
        paths: dict[str, list[Word]] = {letter: [] for word in group for letter in word.cells}
        for letter in (frontier := list(paths)):
            for filler in holders.pop(letter, ()):
                for other in filler.cells:
                    if group_of.get(other, home) != home:
                        return [*paths[letter], filler]
                    if other not in paths:
                        paths[other] = [*paths[letter], filler]
                        frontier.append(other)
    return []


def _holders(words: Iterable[Word]) -> dict[str, list[Word]]:
    holders = defaultdict(list)
    for word in words:
        for letter in dict.fromkeys(word.cells):
            holders[letter].append(word)
    return holders
