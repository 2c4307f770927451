import json
import pickle
import random
import re
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyzzle import Puzzle, fit, generate
from pyzzle.core.board import Board
from pyzzle.core.levels import DEEPEST_LOOK, level_of
from pyzzle.core.mask import full_mask
from pyzzle.core.rules import runs
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.solver.aids.easing import givens_for_level
from pyzzle.solver.exact.depth_first import fillings
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.human import reasoning
from pyzzle.solver.human.explaining import explain
from pyzzle.solver.human.grading import grade
from pyzzle.solver.human.stars import count_stars

LEVELS = ["easy", "medium", "hard"]
seeded = settings(derandomize=True, deadline=None, max_examples=300)
seeds = st.integers(0, 2**32)


def board_of(*rows):
    letters = {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(runs(letters)), dense=True)


def random_puzzle(seed):
    rng = random.Random(seed)
    while True:
        width, height, alphabet = rng.randint(3, 6), rng.randint(3, 5), "ABCDE"[: rng.randint(2, 5)]
        board = board_of(
            *[[rng.choice(alphabet) if rng.random() < 0.8 else "." for _ in range(width)] for _ in range(height)]
        )
        words = {p.word.cells for p in board.placements}
        if 0 < board.nwords == len(words):
            extra = {tuple(rng.choices(alphabet, k=rng.randint(2, 5))) for _ in range(rng.choice([0, 0, 1]))} - words
            return board, rng.sample(sorted(board.letters), rng.choice([0, 0, 1])), [Word(c, "".join(c)) for c in extra]


def is_unique(board, givens, spare):
    words = [p.word.cells for p in board.placements] + [word.cells for word in spare]
    problem = FillingProblem([p.positions for p in board.placements], words, {at: board.letters[at] for at in givens})
    return len(list(islice(fillings(problem, StepBudget()), 2))) == 1


def plainly_solved(board, givens, spare, crossings):
    slots = [tuple(p.positions) for p in board.placements]
    words = [p.word.cells for p in board.placements] + [word.cells for word in spare]
    written = {at: board.letters[at] for at in givens}
    while slots:
        fits = {
            s: [
                w
                for w in words
                if len(w) == len(s) and all(written.get(at, c) == c for at, c in zip(s, w, strict=True))
            ]
            for s in slots
        }
        shared = [(s, t, at) for s in slots for t in slots if s != t for at in set(s) & set(t)]
        before = None
        while crossings and fits != before:
            before = dict(fits)
            for s, t, at in shared:
                fits[s] = [w for w in fits[s] if any(w[s.index(at)] == v[t.index(at)] for v in fits[t])]
        moves = [(s, fits[s][0]) for s in slots if len(fits[s]) == 1]
        for w in words:
            homes = [s for s in slots if w in fits[s]]
            if len(homes) == 1 and all(len(word.cells) != len(w) for word in spare):
                moves.append((homes[0], w))
        if not moves:
            return False
        slot, word = moves[0]
        slots.remove(slot)
        words.remove(word)
        written.update(zip(slot, word, strict=True))
    return True


def plain_level(*puzzle):
    """The level of the hardest step, which is the weakest reasoning that solves the puzzle."""
    return "easy" if plainly_solved(*puzzle, False) else "medium" if plainly_solved(*puzzle, True) else "hard"


@cache
def examples(level):
    puzzles = (random_puzzle(seed) for seed in range(1500))
    found = [puzzle for puzzle in puzzles if plain_level(*puzzle) == level and is_unique(*puzzle)]
    assert found
    return found[:25]


def assert_sound(board, givens, spare):
    result, steps = grade(board, givens, spare), explain(board, givens, spare)
    reasoning_needed = plain_level(board, givens, spare)
    assert max((step.level for step in steps), key=LEVELS.index) == reasoning_needed
    assert (result.stalls == 0) == (reasoning_needed == "easy")
    assert reasoning_needed != "hard" or result.rounds == DEEPEST_LOOK
    assert (result.stars, result.level) == (count_stars(board, givens, spare), level_of(result.stars))
    assert [sum(s.level == level for s in steps) for level in LEVELS] == [
        result.easy_steps,
        result.medium_steps,
        result.hard_steps,
    ]
    assert sorted((s.ori, s.i, s.j, s.word) for s in steps) == sorted(
        (*p[:3], p.word.spelling) for p in board.placements
    )
    reader = Reader(board, givens, spare)
    for step in steps:
        reader.follow(step)


SLOT = r"[Tt]he (down|across) slot at row (\d+), column (\d+)"


class Reader:
    """Checks each printed sentence against the sheet, using nothing that the text leaves out."""

    def __init__(self, board, givens, spare):
        self.slots = {tuple(p[:3]): tuple(p.positions) for p in board.placements}
        words = [*spare, *(p.word for p in board.placements)]
        self.cells = {word.spelling: word.cells for word in words}
        self.spare_lengths = {len(word.cells) for word in spare}
        self.fitting = {
            slot: {w for w in self.cells if len(self.cells[w]) == len(slot)} for slot in self.slots.values()
        }
        self.fitting = self.agreeing(self.fitting, {at: board.letters[at] for at in givens})
        self.shown = {}

    def agreeing(self, fits, letters):
        return {
            slot: {w for w in words if all(letters.get(at, c) == c for at, c in zip(slot, self.cells[w], strict=True))}
            for slot, words in fits.items()
        }

    def written(self, fits, slot, word):
        fits = self.agreeing(fits, dict(zip(slot, self.cells[word], strict=True)))
        return {other: words if other == slot else words - {word} for other, words in fits.items()}

    def slots_in(self, text):
        return [self.slots[way == "across", int(i) - 1, int(j) - 1] for way, i, j in re.findall(SLOT, text)]

    def follow(self, step):
        self.level, self.cases, self.supposed = step.level, [dict(self.fitting)], []
        *lines, last = step.text.splitlines()
        for line in lines:
            assert len(line) - len(line.lstrip()) == 2 * len(self.supposed)
            self.read(line.strip().removesuffix("."))
        (slot,) = self.slots_in(last)
        assert slot == self.slots[step.ori, step.i, step.j] and step.word in last and not self.supposed
        if "too long to list" not in last:
            assert bool(lines) == (step.level != "easy")
            self.assert_forced(slot, step.word, only_slot="one place" in last or "only open slot" in last)
        self.fitting = self.written(self.fitting, slot, step.word)

    def assert_forced(self, slot, word, only_slot):
        fits = self.cases[-1]
        if only_slot:
            assert len(slot) not in self.spare_lengths
            assert not any(word in words for other, words in fits.items() if other != slot)
        else:
            assert fits[slot] <= {word}

    def strike(self, slot, words):
        self.cases[-1][slot] = self.cases[-1][slot] - set(words)
        if not self.supposed:
            self.shown.update({(slot, word): self.level for word in words})

    def cross_out(self, slot, words, letters, at):
        (other,) = (other for other in self.fitting if at in other and other != slot)
        assert {self.cells[word][slot.index(at)] for word in listed(words)} == set(listed(letters))
        assert not {self.cells[word][other.index(at)] for word in self.cases[-1][other]} & set(listed(letters))
        self.strike(slot, listed(words))

    def read(self, line):
        slots, cell = self.slots_in(line), r"at row (?P<i>\d+), column (?P<j>\d+)"
        if line.startswith("As shown before"):
            for slot, clause in zip(slots, line.split(";"), strict=True):
                words = listed(clause.partition(" cannot be ")[2])
                assert {self.shown[slot, word] for word in words} <= {"medium", self.level}
                self.cases[-1][slot] = self.cases[-1][slot] - set(words)
        elif line.startswith("Suppose"):
            assert self.level == "hard"
            self.supposed.append((*slots, line.split()[1]))
            self.cases.append(self.written(self.cases[-1], *self.supposed[-1]))
        elif line.startswith("Then"):
            for slot, clause in zip(slots, line.split(";"), strict=True):
                word = re.search(r"(\S+) fits", clause)[1]
                self.assert_forced(slot, word, only_slot="fits only" in clause)
                self.cases[-1] = self.written(self.cases[-1], slot, word)
        elif line.startswith("Now"):
            fits, (slot, word) = self.cases.pop(), self.supposed.pop()
            assert (slots[-1], line.split()[-1]) == (slot, word)
            if "fits nowhere" in line:
                assert len(self.cells[line.split()[1]]) not in self.spare_lengths
                assert not any(line.split()[1] in words for words in fits.values())
            else:
                assert not fits[slots[0]]
            self.strike(slot, [word])
        elif found := re.search(r"cross square (\d+) has (.+)", line):
            for slot in slots:
                self.cross_out(slot, line.split()[0], found[2], slot[int(found[1]) - 1])
        elif found := re.search(rf"cannot be (?P<words>.+): .* {cell} has (?P<letters>.+) there", line):
            self.cross_out(*slots, found["words"], found["letters"], position_in(found))
        else:
            for number, clause in enumerate(line.split(", nor ")):
                found = re.search(rf"(?:.* cannot be )?(?P<words>.+) \(.* has (?P<letters>.+) {cell}\)$", clause)
                slot, words = (slots[number], line.split()[0]) if "cannot go" in line else (*slots, found["words"])
                self.cross_out(slot, words, found["letters"], position_in(found))


def listed(text):
    return re.split(", | or ", text)


def position_in(found):
    return int(found["i"]) - 1, int(found["j"]) - 1


@seeded
@given(seeds)
def test_grades_agree_with_the_plain_rules_and_ambiguity_is_refused(seed):
    puzzle = random_puzzle(seed)
    if is_unique(*puzzle):
        assert_sound(*puzzle)
    else:
        for solve in grade, explain:
            with pytest.raises(PyzzleError, match=r"make_unique\(\)"):
                solve(*puzzle)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_every_argument_can_be_followed(level):
    for puzzle in examples(level):
        assert_sound(*puzzle)
        assert [s.word for s in explain(*puzzle, language="ja")] == [s.word for s in explain(*puzzle)]


@cache
def one_length(length, seed):
    record = generate("english", 11, min_length=length, max_length=length, seed=seed, epoch=1).record
    return record.board, record.givens, record.spare


ONE_LENGTH = [(length, seed) for length in (4, 5) for seed in (1, 2, 3)]


def solutions_of_one_length():
    return [explain(*one_length(*key)) for key in ONE_LENGTH]


@pytest.mark.parametrize("budget", [0, 3000, reasoning.SHORTENING_BUDGET])
def test_long_arguments_can_be_followed_however_far_they_are_shortened(budget, monkeypatch):
    monkeypatch.setattr(reasoning, "SHORTENING_BUDGET", budget)
    for key in ONE_LENGTH:
        assert_sound(*one_length(*key))


def numbers_by_line(step):
    return [sorted(re.findall(r"\d+", line)) for line in step.text.splitlines()]


def test_shortening_saves_reading_and_like_eliminations_share_a_sentence(monkeypatch):
    def reading(solutions):
        return sum(max(len(step.text.split()) for step in steps) for steps in solutions)

    short = solutions_of_one_length()
    text = "\n".join(step.text for steps in short for step in steps)
    assert all(re.search(form, text) for form in (r"cannot be .*\), nor ", r"\), nor in ", ": in each, "))
    for key, steps in zip(ONE_LENGTH, short, strict=True):
        japanese = explain(*one_length(*key), language="ja")
        assert [numbers_by_line(step) for step in japanese] == [numbers_by_line(step) for step in steps]
    monkeypatch.setattr(reasoning, "SHORTENING_BUDGET", 0)
    assert reading(short) < 0.8 * reading(solutions_of_one_length())


def test_cases_inside_cases_can_be_followed():
    # An alphabet of two letters gives crossings little to say, so one case is not enough.
    board = board_of(
        "AAAABBAA", "ABBBBAAB", "AABBABBB", "BAAAABAB", "BAABAAAA", "AAAABABA", "BBABABBB", "BBAABBAB", "BBBAABBA"
    )
    assert_sound(board, [], [])
    assert any("\n  Suppose" in step.text for step in explain(board))


@pytest.mark.parametrize("seed", range(4))
def test_cases_that_rest_on_earlier_cases_can_be_followed(seed):
    # Short words of one length leave many cases, each of which helps to refute the next.
    assert_sound(*one_length(3, seed))


def test_a_list_of_slots_keeps_the_order_in_which_one_elimination_rests_on_another():
    board = board_of(
        "PUT..AWL.",
        "U.ACE..Y.",
        "SIR.V.NET",
        "....ERA.A",
        "BAH...PAP",
        "A.OFF..T.",
        "YAP.O.LEI",
        ".S..BEE.O",
        "SKY...DEN",
    )
    assert_sound(board, [(1, 3), (6, 8)], [])


def test_a_unique_puzzle_past_the_budget_needs_a_case_and_says_so(monkeypatch):
    monkeypatch.setattr(reasoning, "CASE_BUDGET", 0)
    puzzle = examples("hard")[0]
    assert grade(*puzzle).hard_steps and "has to try a case" in str(grade(*puzzle))
    assert any("too long to list" in step.text for step in explain(*puzzle))


@pytest.mark.parametrize("whole_words", [False, True])
def test_givens_reach_exactly_the_level(whole_words):
    reached = set()
    for board, base, spare in examples("hard") + examples("medium") + [one_length(*key) for key in ONE_LENGTH]:
        avoid = {min(board.letters)}
        for level in LEVELS:
            givens = givens_for_level(board, level, base, spare=spare, avoid=avoid, whole_words=whole_words)
            if givens is not None:
                assert grade(board, givens, spare).level == level
                assert givens >= set(base)
                extra = givens - set(base)
                assert not avoid & extra
                whole = {at for p in board.placements if givens >= set(p.positions) for at in p.positions}
                assert not whole_words or extra <= whole
                reached.add((level, bool(extra)))
    assert reached >= {("easy", True), ("medium", True), ("hard", False)}


def test_a_level_out_of_reach_gives_none():
    assert givens_for_level(board_of("CATS", "O...", "T..."), "medium", ()) is None
    board, base, spare = one_length(4, 1)
    assert givens_for_level(board, "easy", base, spare=spare, avoid=board.letters) is None


def test_sentences_and_hints():
    board = board_of("CAT", "O..", "T..")
    assert list(map(str, explain(board, [(0, 1)]))) == [
        "CAT is the only word left that matches _A_ in the across slot at row 1, column 1.",
        "COT is the only word left that matches C__ in the down slot at row 1, column 1.",
    ]
    (hint,) = explain(board, [(0, 1)], solved=[tuple("CAT")], language="ja")
    assert hint.text == "1行1列からのタテ（C○○）に合う言葉は、残りの中では「COT」だけです。"
    assert str(grade(board, [(0, 1)])) == (
        "Easy ★☆☆☆☆: in 2 words the solver never stalls and has 2.0 sure words at an average step (work 1.0)."
    )


@pytest.mark.parametrize(
    "words", [["电脑", "电话", "说话"], ["cat", "cot", "tan"], ["cat", "cot", "tan", "ten", "net"]]
)
@pytest.mark.filterwarnings("ignore:No available font")
def test_a_tiny_puzzle_is_easy(words):
    assert fit(words, seed=1, epoch=1).grade().level == "easy"


def test_a_tiny_puzzle_is_easy_whatever_reasoning_it_needs():
    tiny = [puzzle for puzzle in examples("medium") + examples("hard") if puzzle[0].nwords < 9]
    assert {grade(*puzzle).level for puzzle in tiny} == {"easy"}


def test_printed_puzzles_come_out_in_the_order_of_the_model(shared):
    printed = json.loads((shared / "reference" / "magazine_puzzles.json").read_text(encoding="utf-8"))
    grades = {
        puzzle["name"]: grade(
            board_of(*([cell or "." for cell in row] for row in puzzle["cell"])), [*map(tuple, puzzle["givens"])]
        )
        for puzzle in printed
    }
    small, large, *hard = in_order = [grades[name] for name in ("Page9", "WeekendDuoPage29", "Royce", "Page59")]
    assert sorted(in_order, key=lambda each: each.work) == in_order
    assert small.level == "easy" and small.stars < large.stars < 5
    for each in hard:
        assert (each.stars, each.level) == (5, "hard")
        assert f"stalls {each.stalls} times" in str(each) and each.stalls >= 10


def test_a_grade_that_was_pickled_without_its_work_opens():
    stored = grade(board_of("CATS", "O...", "T..."))
    for name in ("stalls", "work", "rounds", "choice"):
        del vars(stored)[name]
    opened = pickle.loads(pickle.dumps(stored))
    assert (str(opened), opened.stalls, opened.work) == ("Easy ★☆☆☆☆", 0, 0)


def test_bad_arguments_are_named():
    board = board_of("CATS", "O...", "T...")
    with pytest.raises(PyzzleError, match="Did you mean 'medium'"):
        Puzzle(3, 3).make_unique(level="meduim")
    with pytest.raises(PyzzleError, match="Unknown language"):
        explain(board, language="xx")
    with pytest.raises(PyzzleError, match="'DOG' is not in the grid"):
        explain(board, solved=[tuple("DOG")])
    with pytest.raises(PyzzleError, match="in no word"):
        grade(board, [(1, 1)])
