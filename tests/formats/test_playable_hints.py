"""Each sentence of a hint is true of the grid as filled. The judge reads the page's English, and shares no code."""

import random
import re
from collections import Counter

import pytest

from pyzzle import Puzzle, generate
from pyzzle.formats.playable import write_html

FILLINGS = 30

# Another tab stores the letters, unless play goes on. Mistakes are removed, and Hint is pressed until it writes a word.
ASK = """fillings => fillings.map(letters => {
    const $ = (selector) => document.querySelector(selector);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const grid = () => all("#grid .cell").map(cell => cell.textContent);
    const places = (selector) => all(selector).map(cell => cell.dataset.at.split(",").map(Number));
    if (letters) localStorage.setItem("pyzzle:" + JSON.parse($("#puzzle").textContent).id, JSON.stringify(letters));
    dispatchEvent(new Event("storage"));
    if ($("body.solved")) return null;
    const start = grid();
    $("#check").click();
    const wrong = places(".wrong");
    if (wrong.length) $("#offer").click();
    const before = grid(), lines = [];
    do {
        $("#hint").click();
        lines.push(...all("#message .line").map(line => line.textContent.replace(/ \\d+\\/\\d+$/, "")));
    } while ($("#hint").textContent === "More");
    const slot = places(".in-slot");
    $("#hint").click();
    return {start, wrong, before, lines, slot, after: grid()};
}).filter(Boolean)"""

PARTS = {
    "slot": r"[Tt]he (?P<slot>\w+ slot at row \d+, column \d+)",
    "stuck": r"the (?P<stuck>\w+ slot at row \d+, column \d+)",
    "word": "“(?P<word>[^”]+)”",
    "homeless": "“(?P<homeless>[^”]+)”",
}
SENTENCES = {
    "length": r"{word} is the only (?P<length>\d+)-(?:letter word|digit number) left, so it goes in {slot}\.",
    "match": r"{word} is the only (?:word|number) left that matches (?P<pattern>\S+) in {slot}\.",
    "matching slot": r"The only open slot that {word} fits is {slot} \((?P<pattern>\S+)\)\.",
    "last word": r"That leaves only {word} for {slot}\.",
    "last slot": r"That leaves {word} only one place: {slot}\.",
    "crossing": r"{slot} cannot be (?P<words>.+): "
    r"no (?:word|number) left for the slot crossing it at (?P<cell>.+) has (?P<letters>.+) there\.",
    "supposed": r"Suppose {word} goes in {slot}\.",
    "forced word": r"Then only {word} fits {slot}\.",
    "forced slot": r"Then {word} fits only {slot}\.",
    "empty": r"Now no (?:word|number) fits {stuck}, so {slot} cannot be {word}\.",
    "homeless": r"Now {homeless} fits nowhere, so {slot} cannot be {word}\.",
    "too long": r"{word} goes in {slot}\. The cases that rule out the other (?:words|numbers) are too long to list\.",
    "one solution": r"In one solution, {word} goes in the highlighted slot\.",
}


def position(text):
    return tuple(int(number) - 1 for number in re.findall(r"\d+", text))


class Judge:
    def __init__(self, record):
        self.words = {word.spelling: word.cells for word in (*record.spare, *(p.word for p in record.board.placements))}
        self.slots = {
            f"{'across' if p.ori else 'down'} slot at row {p.i + 1}, column {p.j + 1}": tuple(p.positions)
            for p in record.board.placements
        }
        self.spare_lengths = {len(word.cells) for word in record.spare}

    def held(self, letters, slot):
        return tuple(letters.get(at) for at in slot)

    def options(self, letters, struck=()):
        """For each slot that holds no listed word, the unused words that fit it and are not struck."""
        held = {slot: self.held(letters, slot) for slot in self.slots.values()}
        unused = {word: cells for word, cells in self.words.items() if cells not in held.values()}
        return {
            slot: {word for word, cells in unused.items() if fits(cells, pattern) and (slot, word) not in struck}
            for slot, pattern in held.items()
            if pattern not in self.words.values()
        }

    def written(self, letters, slot, word):
        return letters | dict(zip(slot, self.words[word], strict=True))

    def can_finish(self, letters):
        full = [held for slot in self.slots.values() if all(held := self.held(letters, slot))]
        if len(set(full)) < len(full):
            return False
        if not (options := self.options(letters)):
            return True
        slot = min(options, key=lambda slot: len(options[slot]))
        return any(self.can_finish(self.written(letters, slot, word)) for word in options[slot])

    def follow(self, letters, lines, shown):
        """Check each line against the letters and the lines before it. Returns their kinds and the final grid."""
        options, outside, kinds = self.options(letters), None, []
        for line in lines:
            kind, said = read(line)
            slot, word = self.slots.get(said.get("slot"), shown), said.get("word")
            homes = [place for place in options if word in options[place]]
            kinds.append(kind)
            if "pattern" in said:
                assert said["pattern"] == "".join(letters.get(at, "_") for at in slot), line
            if kind == "length":
                assert int(said["length"]) == len(slot) and not any(self.held(letters, slot)), line
            if kind in ("length", "match", "last word", "forced word"):
                assert options[slot] == {word}, line
            if kind in ("matching slot", "last slot", "forced slot"):
                assert homes == [slot] and len(slot) not in self.spare_lengths, line
            if kind == "crossing":
                at, words = position(said["cell"]), set(re.findall("“(.+?)”", said["words"]))
                (other,) = (place for place in options if at in place and place != slot)
                needed = {self.words[word][slot.index(at)] for word in words}
                assert needed == set(re.findall("“(.+?)”", said["letters"])) and words <= options[slot], line
                assert not needed & {self.words[word][other.index(at)] for word in options[other]}, line
                options[slot] = options[slot] - words
            if kind == "supposed":
                assert outside is None and word in options[slot], line
                outside = options, slot, word
            if kind in ("supposed", "forced word", "forced slot"):
                assert outside, line
                pencil = self.written({}, slot, word)
                options = {
                    place: {rival for rival in words - {word} if fits(self.words[rival], self.held(pencil, place))}
                    for place, words in options.items()
                    if place != slot
                }
            if kind == "empty":
                assert not options[self.slots[said["stuck"]]], line
            if kind == "homeless":
                assert not any(said["homeless"] in words for words in options.values()), line
                assert len(self.words[said["homeless"]]) not in self.spare_lengths, line
            if kind in ("empty", "homeless"):
                assert outside[1:] == (slot, word), line
                options, outside = outside[0] | {slot: outside[0][slot] - {word}}, None
        assert (outside, slot, word in options[slot]) == (None, shown, True)
        return kinds, self.written(letters, slot, word)


def fits(cells, pattern):
    return len(cells) == len(pattern) and all(letter in (None, own) for own, letter in zip(cells, pattern, strict=True))


def read(line):
    line = line.replace("\xa0", " ")
    (found,) = ((kind, said) for kind, form in SENTENCES.items() if (said := re.fullmatch(form.format(**PARTS), line)))
    return found[0], found[1].groupdict()


def filling_of(record, judge, rng):
    """Some right words and letters, mostly few since that is where the reasoning is hard, and at times wrong ones."""
    answer, slots = record.board.letters, list(judge.slots.values())
    share = rng.choice([0, 0.02, 0.05, 0.1, 0.3, 0.6])
    letters = {at: answer[at] for slot in slots if rng.random() < share for at in slot}
    letters |= {at: letter for at, letter in answer.items() if rng.random() < share / 3}
    for slot in rng.sample(slots, rng.choice([0, 0, 1, 2])):
        letters = judge.written(
            letters, slot, rng.choice([w for w, cells in judge.words.items() if len(cells) == len(slot)])
        )
    letters |= record.given_letters
    return letters if len(letters) < len(answer) else filling_of(record, judge, rng)


def judged(page, record, count, unique):
    """How often each kind of sentence was said in a whole solve and for `count` fillings. All must be true."""
    judge, rng, answer, said = Judge(record), random.Random(1), record.board.letters, Counter()
    cells = sorted(answer)

    def ask(fillings):
        return page.evaluate(ASK, [letters and [letters.get(at, "") for at in cells] for letters in fillings])

    def grid(row):
        return {at: letter for at, letter in zip(cells, row, strict=True) if letter}

    hints = ask([None] * len(judge.slots))
    assert page.text_content("#message").startswith("Solved!")
    # Chance alone seldom finds the places where the solve is hard.
    tight = [grid(hint["start"]) for hint in hints if len(hint["lines"]) > 1]
    near = [rng.choice(tight) | {at: answer[at]} for at in rng.choices(cells, k=count // 2) if tight]
    hints += ask([*near, *(filling_of(record, judge, rng) for _ in range(count - len(near)))])
    for hint in hints:
        letters, before, after = (grid(hint[name]) for name in ("start", "before", "after"))
        wrong = set(map(tuple, hint["wrong"]))
        assert before == {at: letter for at, letter in letters.items() if at not in wrong}
        kinds, expected = judge.follow(before, hint["lines"], tuple(map(tuple, hint["slot"])))
        assert after == expected
        if unique:
            assert wrong == {at for at in letters if letters[at] != answer[at]}
            assert after.items() <= answer.items()
        else:
            assert bool(wrong) != judge.can_finish(letters)
            assert judge.can_finish(after)
        said.update([*kinds, *["mistakes"] * bool(wrong)])
    return said


def drawn(rows):
    return Puzzle.from_cell([[letter.strip(".") for letter in row] for row in rows.split()])


HARD = """
    LEBANON.LIBERIA ..A....L..U...L TANZANIA..L.P.B I.G....O..G.H.A MALDIVES.MALI.N
    O.A.....T.R.L.I R.D....DOMINICA L.E...M.G.A.P.. ELSALVADOR..P.N S.H...L...CHINA
    T...SPAIN.H.N.M E...Y.Y.A.I.E.I .CYPRUS.U.L.S.B ....I.I.R.E...I .NICARAGUA....A
"""
# Two letters give crossings little to say.
TANGLED = "AAAABBAA ABBBBAAB AABBABBB BAAAABAB BAABAAAA AAAABABA BBABABBB BBAABBAB BBBAABBA"
# A puzzle that is made for its clues need not be solvable from the list alone.
AMBIGUOUS = "CAT.DOG O.O.I.U WAYSTEM ....... PEN.PIN"
AIDS = {"keyword": "tea", "leftover": True, "min_givens": 2}
PUZZLES = {
    "medium": (lambda: generate("countries", level=4, seed=1, epoch=1), {"crossing"}),
    "hard": (lambda: drawn(HARD), {"length", "supposed", "forced word", "forced slot", "empty"}),
    "aids": (lambda: generate("r10000", 13, level=3, seed=1, epoch=1, **AIDS), {"match"}),
    "fill-in": (lambda: generate("numbers", 7, fill_in=True, seed=1, epoch=1), {"match"}),
    "tangled": (lambda: drawn(TANGLED), {"crossing", "supposed"}),
    "ambiguous": (lambda: drawn(AMBIGUOUS), {"one solution", "match"}),
}


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@pytest.mark.parametrize("name", PUZZLES)
def test_hints_are_true_of_the_grid_as_filled(open_page, tmp_path, name):
    make, kinds = PUZZLES[name]
    puzzle = make()
    write_html(puzzle.record, tmp_path / "puzzle.html")
    page = open_page((tmp_path / "puzzle.html").as_uri())
    assert set(judged(page, puzzle.record, FILLINGS, puzzle.is_unique)) >= {"mistakes", *kinds}
