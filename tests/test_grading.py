import random
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyzzle import Puzzle
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.rules import runs
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.solver.aids.levels import givens_for_level
from pyzzle.solver.exact.budget import StepBudget
from pyzzle.solver.exact.fillings import fillings
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.solver.human import reasoning
from pyzzle.solver.human.explaining import explain
from pyzzle.solver.human.grading import grade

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
    return "easy" if plainly_solved(*puzzle, False) else "medium" if plainly_solved(*puzzle, True) else "hard"


@cache
def examples(level):
    puzzles = (random_puzzle(seed) for seed in range(1500))
    found = [puzzle for puzzle in puzzles if plain_level(*puzzle) == level and is_unique(*puzzle)]
    assert found
    return found[:25]


def assert_sound(board, givens, spare):
    result, steps = grade(board, givens, spare), explain(board, givens, spare)
    assert result.level == plain_level(board, givens, spare)
    assert [sum(s.level == level for s in steps) for level in LEVELS] == [
        result.easy_steps,
        result.medium_steps,
        result.hard_steps,
    ]
    assert sorted((s.ori, s.i, s.j, s.word) for s in steps) == sorted(
        (*p[:3], p.word.spelling) for p in board.placements
    )
    for move, _, reasons in (reasoner := reasoning.Reasoner(board, givens, spare)).deductions():
        assert (
            reasoner.problem.group_of[move.slot].words[move.words.bit_length() - 1]
            == reasoner.placements[move.slot].word.cells
        )
        assert_proof_follows(reasoner, move, reasons)


def assert_proof_follows(reasoner, move, reasons):
    """Replay an argument from the written letters alone, using nothing that it leaves out."""
    problem = reasoner.problem

    def listed(slot, words):
        return {word for n, word in enumerate(problem.group_of[slot].words) if words >> n & 1}

    cases = [[listed(slot, words) for slot, words in enumerate(reasoner.grid.fitting)]]
    for fact, bits, recalled in [*((r.fact, r.words, r.recalled) for r in reasons), (move, move.words, False)]:
        slot, words, fits = fact.slot, listed(fact.slot, bits), cases[-1]
        if recalled:
            fits[slot] = fits[slot] - words
        elif fact.rule == "crossing":
            offset, other, other_offset = fact.link
            assert not {w[offset] for w in words} & {w[other_offset] for w in fits[other]}
            fits[slot] = fits[slot] - words
        elif fact.case:
            stuck = listed(fact.stuck_slot, fact.stuck)
            assert not any(stuck & f for f in fits) if stuck else not fits[fact.stuck_slot]
            cases.pop()
            cases[-1][slot] = cases[-1][slot] - words
        else:
            if fact.rule == "supposed":
                cases.append(fits := list(fits))
            elif fact.rule == "only word":
                assert fits[slot] <= words
            else:
                assert not any(words & f for s, f in enumerate(fits) if s != slot)
            written = dict(zip(problem.slots[slot], *words, strict=True))
            for s, cells in enumerate(problem.slots):
                agreeing = {w for w in fits[s] if all(written.get(at, c) == c for at, c in zip(cells, w, strict=True))}
                fits[s] = agreeing if s == slot else agreeing - words
    assert len(cases) == 1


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


def test_cases_inside_cases_can_be_followed():
    # An alphabet of two letters gives crossings little to say, so one case is not enough.
    board = board_of(
        "AAAABBAA", "ABBBBAAB", "AABBABBB", "BAAAABAB", "BAABAAAA", "AAAABABA", "BBABABBB", "BBAABBAB", "BBBAABBA"
    )
    assert_sound(board, [], [])
    assert any("\n  Suppose" in step.text for step in explain(board))


def test_a_unique_puzzle_past_the_budget_is_hard_and_says_so(monkeypatch):
    monkeypatch.setattr(reasoning, "CASE_BUDGET", 0)
    puzzle = examples("hard")[0]
    assert grade(*puzzle).level == "hard"
    assert any("too long to list" in step.text for step in explain(*puzzle))


@pytest.mark.parametrize("whole_words", [False, True])
def test_givens_reach_exactly_the_level(whole_words):
    reached = set()
    for board, base, spare in examples("hard") + examples("medium"):
        avoid = {min(board.letters)}
        for level in LEVELS:
            givens = givens_for_level(board, level, base, spare=spare, avoid=avoid, whole_words=whole_words)
            if givens is not None:
                assert plain_level(board, givens, spare) == level
                assert givens >= set(base)
                extra = givens - set(base)
                assert not avoid & extra
                whole = {at for p in board.placements if givens >= set(p.positions) for at in p.positions}
                assert not whole_words or extra <= whole
                reached.add((level, bool(extra)))
    assert reached >= {("easy", True), ("medium", False), ("hard", False)}


def test_a_level_out_of_reach_gives_none():
    assert givens_for_level(board_of("CATS", "O...", "T..."), "medium", ()) is None
    board, base, spare = examples("medium")[0]
    assert givens_for_level(board, "easy", base, spare=spare, avoid=board.letters) is None


def test_sentences_and_hints():
    board = board_of("CAT", "O..", "T..")
    assert list(map(str, explain(board, [(0, 1)]))) == [
        "CAT is the only word left that matches _A_ in the across slot at row 1, column 1.",
        "COT is the only word left that matches C__ in the down slot at row 1, column 1.",
    ]
    (hint,) = explain(board, [(0, 1)], solved=[tuple("CAT")], language="ja")
    assert hint.text == "1行1列からのタテ（C○○）に合う言葉は、残りの中では「COT」だけです。"
    assert str(grade(board, [(0, 1)])) == "Easy (effort 2): 2 words placed directly."


def test_bad_arguments_are_named():
    board = board_of("CATS", "O...", "T...")
    with pytest.raises(PyzzleError, match="Did you mean 'medium'"):
        Puzzle(3, 3).make_unique(level="meduim")
    with pytest.raises(PyzzleError, match="Unknown language"):
        explain(board, language="fr")
    with pytest.raises(PyzzleError, match="'DOG' is not in the grid"):
        explain(board, solved=[tuple("DOG")])
    with pytest.raises(PyzzleError, match="in no word"):
        grade(board, [(1, 1)])
