"""Slow, plain versions of the rules. They look at cells only and share no code with the library."""

from itertools import groupby

from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions


def runs(rows):
    lines = [*map(list, rows), *map(list, zip(*rows, strict=True))]
    groups = (tuple(group) for line in lines for filled, group in groupby(line, key=bool) if filled)
    return sorted(group for group in groups if len(group) > 1)


def filled(rows):
    return {(i, j) for i, row in enumerate(rows) for j, letter in enumerate(row) if letter}


def pieces(cells):
    left, sizes = set(cells), []
    while left:
        piece = [left.pop()]
        for i, j in piece:
            near = left & {(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)}
            left -= near
            piece += near
        sizes.append(len(piece))
    return sizes


def has_block(rows):
    cells = filled(rows)
    return any({(i + 1, j), (i, j + 1), (i + 1, j + 1)} <= cells for i, j in cells)


def assert_consistent(puzzle):
    rows = puzzle.cell.tolist()
    found = runs(rows)
    assert found == sorted(placement.word.cells for placement in puzzle.board.placements)
    assert len(set(found)) == len(found)
    assert all(puzzle.mask[cell] for cell in filled(rows))
    assert puzzle.dense or not has_block(rows)


def assert_legal(puzzle):
    assert_consistent(puzzle)
    assert len(pieces(filled(puzzle.cell.tolist()))) == 1


def words_that_still_fit(puzzle, words):
    """Each word that could be added across a letter, found by trying every place."""
    rows = puzzle.cell.tolist()
    before = runs(rows)
    for word in set(map(tuple, words)).difference(before):
        for di, dj in ((0, 1), (1, 0)):
            for top in range(puzzle.height - di * (len(word) - 1)):
                for left in range(puzzle.width - dj * (len(word) - 1)):
                    cells = {(top + k * di, left + k * dj): letter for k, letter in enumerate(word)}
                    if not any(rows[i][j] for i, j in cells):
                        continue
                    if not all(puzzle.mask[i, j] and rows[i][j] in ("", own) for (i, j), own in cells.items()):
                        continue
                    after = [[cells.get((i, j), old) for j, old in enumerate(row)] for i, row in enumerate(rows)]
                    if runs(after) == sorted([*before, word]) and not has_block(after):
                        yield "".join(word)


def slots_of(rows):
    cells = filled(rows)
    for i, j in sorted(cells):
        for di, dj in ((0, 1), (1, 0)):
            slot = []
            while (i - di, j - dj) not in cells and (i + di * len(slot), j + dj * len(slot)) in cells:
                slot.append((i + di * len(slot), j + dj * len(slot)))
            if len(slot) > 1:
                yield slot


def count_fillings(puzzle, givens=None, extra_words=()):
    """Fillings up to two, by plain backtracking on the slot with the fewest words."""
    rows = puzzle.cell.tolist()

    def count(slots, words, letters):
        if not slots:
            return 1
        options = [
            [
                w
                for w in words
                if len(w) == len(slot) and all(letters.get(at, c) == c for at, c in zip(slot, w, strict=True))
            ]
            for slot in slots
        ]
        k = min(range(len(slots)), key=lambda k: len(options[k]))
        found = 0
        for word in options[k]:
            found += count(slots[:k] + slots[k + 1 :], words - {word}, letters | dict(zip(slots[k], word, strict=True)))
            if found > 1:
                return 2
        return found

    shown = {(i, j): rows[i][j] for i, j in (puzzle.givens if givens is None else givens)}
    return count(list(slots_of(rows)), {*runs(rows), *map(tuple, extra_words)}, shown)


def sheet_style(**options):
    return resolved(SheetOptions, options)


def has_symmetry(filled, symmetry):
    if parts := {"both-mirrors": ("left-right", "top-bottom"), "full": ("left-right", "quarter-turn")}.get(symmetry):
        return all(has_symmetry(filled, part) for part in parts)
    turns = {"half-turn": filled[::-1, ::-1], "quarter-turn": filled.T[::-1], "left-right": filled[:, ::-1]}
    return turns.get(symmetry, filled[::-1]).tolist() == filled.tolist()


def dangling_words(puzzle):
    slots = list(slots_of(puzzle.cell.tolist()))
    return sum(sum(not set(slot).isdisjoint(other) for other in slots) - 1 < 2 for slot in slots)


def look_ahead(puzzle):
    """The most rounds of elimination that any step needs, or None if they do not finish the grid."""
    answers = {tuple(slot): tuple(puzzle.cell[at] for at in slot) for slot in slots_of(puzzle.cell.tolist())}
    shown, deepest = {at: {puzzle.cell[at]} for at in puzzle.givens}, 0

    def agreeing(slot, words, letters):
        return {word for word in words if all(own in letters.get(at, own) for at, own in zip(slot, word, strict=True))}

    while answers:
        options = {
            slot: agreeing(slot, [w for w in answers.values() if len(w) == len(slot)], shown) for slot in answers
        }
        rounds = 0
        while not (
            sure := [s for s in answers if len(options[s]) == 1 or sum(answers[s] in o for o in options.values()) == 1]
        ):
            possible = {}
            for slot, words in options.items():
                for k, at in enumerate(slot):
                    letters = {word[k] for word in words}
                    possible[at] = possible.get(at, letters) & letters
            before, options = options, {slot: agreeing(slot, words, possible) for slot, words in options.items()}
            rounds += 1
            if options == before:
                return None
        deepest = max(deepest, rounds)
        for slot in sure:
            shown |= {at: {own} for at, own in zip(slot, answers.pop(slot), strict=True)}
    return deepest
