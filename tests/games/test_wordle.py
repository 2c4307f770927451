import itertools
import json
import random
from collections import Counter

import numpy as np
import pytest

from pyzzle import Dictionary, PyzzleError
from pyzzle.games.wordle import ConflictError, Wordle, arrays, colours, search

CASES = [
    ("speed", "abide", "BBYBY", 70),
    ("geese", "those", "BBBGG", 37),
    ("error", "elder", "GBBBG", 7),
    ("speed", "erase", "YBYYB", 9),
    ("llama", "allay", "YGYBY", 1),
    ("soare", "every", "BBBGY", 14),
]
REPEATS = ["".join(letters) for letters in itertools.product("abc", repeat=4)]


def slow_colours(guess, answer):
    shown, rest = ["B"] * len(guess), list(answer)
    for at in range(len(guess)):
        if guess[at] == answer[at]:
            shown[at], rest[at] = "G", None
    for at in range(len(guess)):
        if shown[at] == "B" and guess[at] in rest:
            shown[at], rest[rest.index(guess[at])] = "Y", None
    return "".join(shown)


def slow_legal(word, guess, shown):
    revealed = Counter(letter for letter, colour in zip(guess, shown, strict=True) if colour != "B")
    return revealed <= Counter(word) and all(word[at] == guess[at] for at in range(len(word)) if shown[at] == "G")


@pytest.fixture(scope="module")
def helper():
    return Wordle()


@pytest.fixture
def original(shared):
    return shared / "wordlists/wordle_answers.txt", shared / "wordlists/wordle_guesses.txt"


@pytest.mark.parametrize(("guess", "answer", "shown", "_"), CASES)
def test_colours_of_repeated_letters(guess, answer, shown, _):
    assert colours(guess, answer.upper()) == shown


def test_candidates_in_the_original_list(original):
    helper = Wordle(*original)
    for guess, answer, shown, count in CASES:
        candidates = helper.suggest([(guess, shown)], top=0).candidates
        assert len(candidates) == count and answer in candidates
    for filters, count in [({"absent": "abc"}, 993), ({"absent": "abc", "yellow": "d????"}, 126)]:
        assert len(helper.suggest(**filters).candidates) == count
    assert len(helper.suggest(absent="abc", yellow="d????", green=".n...").candidates) == 9


def test_the_wide_list_has_every_original_answer(original, helper):
    assert set(original[0].read_text().split()) <= set(helper.suggest(top=0).candidates)


@pytest.mark.parametrize(("hard", "total", "longest"), [(False, 7920, 5), (True, 8130, 6)])
def test_salet(original, hard, total, longest):
    games = Wordle(*original, hard=hard).evaluate("salet").values()
    assert sum(map(len, games)) <= total and max(map(len, games)) <= longest


@pytest.mark.parametrize(("length", "size"), [(1, 3), (4, 40), (5, 70), (6, 70), (20, 30)])
def test_arrays_match_the_reference(length, size):
    rng = random.Random(length)
    words = [rng.choices(range(3), k=length) for _ in range(size)]
    letters = np.array(words, np.uint8).T
    table = arrays.colour_table(letters, letters)
    counts, squares = arrays.group_counts(table), arrays.squared_sizes(table)
    for column, guess in enumerate(words):
        shown = [slow_colours(guess, answer) for answer in words]
        assert table[:, column].tolist() == [int(row.translate(str.maketrans("BYG", "012")), 3) for row in shown]
        assert (counts[column], squares[column]) == (len(set(shown)), sum(n * n for n in Counter(shown).values()))
        legal = arrays.legal_after(letters[:, column], int(table[0, column]), letters)
        assert legal.tolist() == [slow_legal(word, guess, shown[0]) for word in words]


def test_every_colouring_filters_as_the_reference_does():
    helper = Wordle(REPEATS)
    for guess, shown in itertools.product(REPEATS[:27], map("".join, itertools.product("GYB", repeat=4))):
        if expected := [word for word in REPEATS if slow_colours(guess, word) == shown]:
            assert helper.suggest([(guess, shown)], top=0).candidates == expected
            assert colours(guess, expected[0]) == shown
        else:
            with pytest.raises(ConflictError):
                helper.suggest([(guess, shown)])


def test_expected_words_left(helper):
    advice = helper.suggest(["speed:00101"])
    likely = advice.candidates[: advice.likely]
    assert len(advice.suggestions) == 10
    assert advice.suggestions[0] == helper.suggest("speed bbyby", top=1).suggestions[0]
    for word, left, is_candidate in advice.suggestions:
        sizes = Counter(slow_colours(word, answer) for answer in likely if answer != word).values()
        assert left == pytest.approx(sum(size * size for size in sizes) / len(likely))
        assert is_candidate == (word in advice.candidates)
    assert advice.to_frame().query("likely")["word"].tolist() == likely


def test_the_search_is_optimal_when_it_can_try_every_guess():
    def fewest(candidates, guesses):
        costs = []
        for guess in guesses:
            groups = {}
            for answer in set(candidates) - {guess}:
                groups.setdefault(slow_colours(guess, answer), []).append(answer)
            if all(len(group) < len(candidates) for group in groups.values()):
                costs.append(len(candidates) + sum(fewest(group, guesses) for group in groups.values()))
        return min(costs)

    for seed in range(20):
        words = random.Random(seed).sample(["".join(pair) for pair in itertools.product("abcdef", repeat=2)], 9)
        assert sum(map(len, Wordle(words).evaluate().values())) == fewest(words, words)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("budget", [0, search._BUDGET])
def test_evaluate_plays_what_suggest_gives(hard, budget, monkeypatch):
    monkeypatch.setattr(search, "_BUDGET", budget)
    words = [word for word in Dictionary("wordle_likely") if "a" in word and "e" in word]
    helper = Wordle(words[:120], words, hard=hard)
    games = helper.evaluate("fuzzy")
    assert list(games) == words[:120]
    for answer, guesses in games.items():
        rows = [(guess, slow_colours(guess, answer)) for guess in guesses]
        assert guesses[0] == "fuzzy" and guesses[-1] == answer
        for turn in range(1, len(rows)):
            assert helper.suggest(rows[:turn]).suggestions[0].word == guesses[turn]
            assert not hard or all(slow_legal(guesses[turn], *row) for row in rows[:turn])


def test_hard_mode():
    helper, rows = Wordle(["cacti", "catch"], hard=True), ["cacti:GGYYB"]
    helper.check_guess("catci", rows)
    with pytest.raises(PyzzleError, match="contain C 2 times"):
        helper.check_guess("caput", rows)
    with pytest.raises(PyzzleError, match="letter 1"):
        helper.check_guess("tacca", rows)


@pytest.mark.parametrize(
    ("rows", "numbers", "message"),
    [
        (["speed:GBBBB", "mount:BBBBB", "salty:BBBBB"], [1, 3], r"can fit row 1 \(SPEED GBBBB\) and row 3"),
        (["crony:BBBBB", "speed:BBBYB"], [2], "can fit row 2"),
        (["mount:BBBBB", "qxzzy:GGBBB"], [2], "No listed word fits row 2"),
    ],
)
def test_conflicts_name_their_rows(helper, rows, numbers, message):
    with pytest.raises(ConflictError, match=message) as caught:
        helper.suggest(rows)
    assert caught.value.rows == numbers


def test_rare_words_are_a_fallback_and_blocked_ones_are_never_suggested(helper):
    advice = helper.suggest(green="cybe?")
    assert (advice.likely, advice.suggestions[0].word) == (0, "cyber")
    advice = helper.suggest(green="gypsy")
    assert (advice.candidates, advice.suggestions) == (["gypsy"], [])
    assert Wordle(["cat"], ["dog"]).suggest(["cat:BBB"]).candidates == ["dog"]


def test_other_alphabets():
    helper = Wordle(Dictionary(["サクラ", "マクラ", "ラッコ", "ネコ"], fold_kana=True), length=3)
    assert helper.suggest(["まくら：０２２"]).candidates == ["サクラ"]


@pytest.mark.parametrize(
    "arguments",
    [{"rows": [row]} for row in ("speed", "sped:BBBBB", "speed:BBXBB", ("speed", 1), None, "")]
    + [{"green": "ab"}, {"yellow": 3}, {"absent": None}, {"top": -1}, {"rows": ["speed:BBBBB"] * 101}],
)
def test_bad_input(helper, arguments):
    with pytest.raises(PyzzleError):
        helper.suggest(**arguments)


def test_commands(command, helper, tmp_path):
    assert json.loads(command("wordle", "suggest", "speed:BBYBY", "--json").stdout) == (
        helper.suggest(["speed:BBYBY"]).to_dict()
    )
    (tmp_path / "pets.txt").write_text("cat\ndog\n")
    played = command("wordle", "evaluate", "--answers", "pets.txt", "--opener", "cat", "--hard", "--json")
    assert json.loads(played.stdout) == {"games": {"cat": ["cat"], "dog": ["cat", "dog"]}}


def test_play(command, tmp_path):
    (tmp_path / "pets.txt").write_text("cat\ndog\nrat\n")
    typed = "undo\ncat BXB\ncat BBB\nundo\ncat:022\nrestart\ncat bbb\nggg\n"
    done = command("wordle", "play", "--answers", "pets.txt", stdin=typed)
    assert done.stdout.count("Likely words (3)") == 3 and "(1): rat" in done.stdout
    assert done.stdout.endswith("Solved: dog\n") and done.stderr.count("Try again") == 2


def test_a_katakana_list_takes_hiragana():
    helper = Wordle("pokemon", length=5)
    assert helper.suggest(["ぴかちゅう:GGGGG"]).candidates == ["ピカチュウ"]
    assert helper.suggest(green="ぴかちゅ?").candidates == ["ピカチュウ"]


def test_play_takes_a_word_with_a_colon_and_full_width_colours(command):
    played = command("wordle", "play", "--answers", "pokemon", "--length", "5", stdin="タイプ:ヌル　ＧＧＧＧＧ\n")
    assert "Solved: タイプ:ヌル" in played.stdout


def test_the_commands_list_every_word_on_request(command):
    words = set(Wordle().suggest(["speed:BBYBY"]).candidates)
    short = command("wordle", "suggest", "speed:BBYBY").stdout
    assert "Expected left (of the likely words)" in short
    assert not words <= set(short.replace(",", " ").split())
    for shown in (
        command("wordle", "suggest", "speed:BBYBY", "--all"),
        command("wordle", "play", stdin="speed BBYBY\nall\n"),
    ):
        assert words <= set(shown.stdout.replace(",", " ").split())
