"""The codeword's logic: codes, proof, starter letters, grades, steps and typed grids."""

import json
import pickle
import re
import warnings
from functools import cache
from random import Random

import pytest

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, generate, solve_grid
from pyzzle.kinds.codeword.codes import codes_of, starters_of
from pyzzle.text.catalogue import LANGUAGES

LATTICE = [
    "....EMBARRASS",
    "S.W.X.L.O.L.P",
    "TROOP.OBSERVE",
    "A.R.L.U.E.E.L",
    "TEDIOUS...ALL",
    "U...R.E.C.D..",
    "SHORE...RHYME",
    "..U.R.W.I...L",
    "HIT...ARTICLE",
    "E.R.M.I.I.U.V",
    "DIALECT.CARVE",
    "G.G.E.E.A.E.N",
    "ELECTORAL....",
]
CORNER = ["PUZZLE", "U...E.", "F...A.", "F...S.", "E...E.", "R....."]
KANA = ["クレヨン", "ウ.ウ.", "キ.カ.", "..ン."]


def codeword(rows=LATTICE, **options):
    return Puzzle.from_cell(rows).as_kind("codeword").make_unique(**options)


@cache
def whole(name):
    listed = Dictionary(name).vocabulary.words
    return {"".join(cells): word.weight for cells, word in listed.items()}


def fits(word, codes, key):
    """The key with the word written in, or None."""
    key = dict(key)
    if len(word) != len(codes) or any(key.setdefault(c, x) != x for c, x in zip(codes, word, strict=True)):
        return None
    return key if len(set(key.values())) == len(key) else None


def slow_decodings(slots, words, key):
    """The reference: every word in every slot."""
    if not slots:
        return [key]
    longer = filter(None, (fits(word, slots[0], key) for word in words))
    return [found for each in longer for found in slow_decodings(slots[1:], words, each)]


def typed(puzzle, block="#", between=" "):
    codes = codes_of(puzzle.record)
    return [between.join(str(codes.get(letter, block)) for letter in row) for row in puzzle.cell]


def pairs(puzzle, form="{code}={letter}"):
    codes = codes_of(puzzle.record)
    return [form.format(code=codes[letter], letter=letter) for letter in sorted(starters_of(puzzle.record))]


def gives_whole_letters(puzzle):
    letters = starters_of(puzzle.record)
    return puzzle.givens == sorted(at for at, letter in puzzle.board.letters.items() if letter in letters)


def through_json(puzzle, path, change=lambda document: None):
    puzzle.save(path)
    document = json.loads(path.read_text(encoding="utf-8"))
    change(document)
    path.write_text(json.dumps(document), encoding="utf-8")
    return Puzzle.from_json(path)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@pytest.mark.parametrize("seed", range(25))
def test_the_decoder_and_the_fewest_starters_agree_with_a_slow_reference(seed):
    rng, letters = Random(seed), "ΑΒΓΔΕΖ"
    corners = rng.choices(letters, k=8)
    rows = ["".join(corners[:3]), f"{corners[3]}.{corners[4]}", "".join(corners[5:])]
    placed = {rows[0], rows[2], "".join(row[0] for row in rows), "".join(row[2] for row in rows)}
    if len(placed) < 4:
        rows, placed = rows[:1], {rows[0]}
    words = sorted(placed | {"".join(rng.choices(letters, k=3)) for _ in range(70)})
    puzzle = Puzzle.from_cell(rows)
    puzzle.import_dict(words)
    puzzle = puzzle.as_kind("codeword")
    codes = codes_of(puzzle.record)
    slots = [[codes[letter] for letter in word] for word in sorted(placed)]
    decodings = slow_decodings(slots, words, {})

    def count(starters):
        return sum(all(key[codes[letter]] == letter for letter in starters) for key in decodings)

    subsets = [[letter for n, letter in enumerate(codes) if bits >> n & 1] for bits in range(2 ** len(codes))]
    assert count(starters_of(puzzle.record)) == 1
    assert len(starters_of(puzzle.record)) == min(len(subset) for subset in subsets if count(subset) == 1)
    if puzzle.givens:
        puzzle.ungive(puzzle.givens)
    assert solve_grid(puzzle, limit=None).count == len(decodings)
    assert puzzle.is_unique == (len(decodings) == 1)


def test_codes_are_shuffled_and_survive_every_store(tmp_path):
    puzzle = codeword()
    codes = codes_of(puzzle.record)
    assert sorted(codes.values()) == list(range(1, 22))
    assert list(codes) not in (sorted(codes), list(dict.fromkeys(puzzle.board.letters.values())))
    assert codes != codes_of(codeword().record)  # It has another seed.
    copies = [
        through_json(puzzle, tmp_path / "a.json", lambda document: document.pop("seed")),
        pickle.loads(pickle.dumps(puzzle)),
        puzzle.as_kind("skeleton").as_kind("codeword").make_unique(level=2),
    ]
    assert [codes_of(copy.record) for copy in copies] == [codes] * 3


def test_the_proof_takes_the_general_list_and_says_so():
    puzzle = codeword(CORNER)
    codes = codes_of(puzzle.record)
    slots = [[codes[letter] for letter in word] for word in ("PUZZLE", "PUFFER", "LEASE")]
    key = {codes[letter]: letter for letter in starters_of(puzzle.record)}
    assert len(slow_decodings(slots, whole("english"), key)) == 1
    assert "proven against the whole list 'english'" in str(puzzle.check())
    with pytest.warns(PyzzleWarning, match="no longer proven"):
        puzzle.ungive(puzzle.givens)
    assert puzzle.check().status == "ambiguous"
    assert all(other in whole("english") for _, other in puzzle.check().swaps)
    with pytest.raises(PyzzleError, match="not proven"):
        puzzle.grade()


def test_dropped_words_of_an_own_list_count_after_json_and_pickle(tmp_path):
    listed = {"qqqxa": 5, "qqjjj": 5, "qqqxb": 1, "qqqxc": 5}
    puzzle = Puzzle.from_cell(["QQQXA", "Q....", "J....", "J....", "J...."])
    puzzle.import_dict(listed)
    made = generate(Dictionary(listed, min_weight=2), 5, kind="codeword", exclude=["qqqxc"], lattice=False, seed=1)
    for each in (puzzle.as_kind("codeword"), made):
        for copy in (through_json(each, tmp_path / "a.json"), pickle.loads(pickle.dumps(each))):
            assert "'english' and 4 words of your own" in str(copy.check())
            assert starters_of(copy.record) == {"A"}
            with pytest.warns(PyzzleWarning, match="no longer proven"):
                copy.ungive(copy.givens)
            assert solve_grid(copy, limit=None).count == 3


def test_the_sheets_language_and_hiragana_do_not_weaken_the_proof():
    english = Puzzle.from_cell(CORNER)
    english.language = "de"
    assert "'english'" in str(english.as_kind("codeword").check())
    hiragana = ["".join(chr(ord(c) - 0x60) if c != "." else c for c in row) for row in KANA]
    assert len(starters_of(codeword(hiragana).record)) == len(starters_of(codeword(KANA).record)) > 0
    assert "own" not in str(codeword(hiragana).check())


def test_a_short_list_without_a_general_one_is_warned_of():
    with pytest.warns(PyzzleWarning, match="no general list"):
        Puzzle.from_cell(["ΓΑΤΑ", "Η..."]).as_kind("codeword")


def test_each_level_is_reached_and_easier_ones_start_with_more():
    puzzles = [codeword(level=stars) for stars in range(1, 6)]
    assert [puzzle.grade().stars for puzzle in puzzles] == [1, 2, 3, 4, 5]
    counts = [len(starters_of(puzzle.record)) for puzzle in puzzles]
    assert counts == sorted(counts, reverse=True)
    assert (counts[0] > 2, counts[-1]) == (True, 0)
    assert all(map(gives_whole_letters, puzzles))
    assert "no starter letter" in str(puzzles[-1].grade())


@pytest.mark.parametrize("level", [None, 1, 3, 5])
def test_min_givens_counts_letters(level):
    puzzle = codeword(min_givens=3, level=level)
    assert len(starters_of(puzzle.record)) >= 3
    assert puzzle.grade().stars == level if level else len(starters_of(puzzle.record)) == 3


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"leftover": True}, "has no `leftover`"),
        ({"whole_words": True}, "has no `whole_words`"),
        ({"first_letters": True}, "has no `first_letters`"),
        ({"min_givens": 21}, "only 20 to give"),
        ({"min_givens": 15, "level": 5}, "Found no starter letters"),
        ({"keyword": "quiz"}, "needs Q, Z"),
    ],
)
def test_what_cannot_be_is_refused(options, reason):
    with pytest.raises(PyzzleError, match=reason):
        codeword(**options)


def test_digits_make_no_codeword():
    with pytest.raises(PyzzleError, match="holds numbers"):
        Puzzle.from_cell(["123", "4..", "5.."]).as_kind("codeword")


def test_a_keyword_needs_each_letter_once_and_none_is_given(tmp_path):
    puzzle = through_json(codeword(keyword="nanny", level=1), tmp_path / "a.json")  # The grid has one N.
    assert "".join(puzzle.record.keyword_letters) == "NANNY"
    assert starters_of(puzzle.record).isdisjoint("NAY")
    with pytest.raises(PyzzleError, match="Cannot give"):
        puzzle.give("all")
    with pytest.raises(PyzzleError, match="too few of N"):
        puzzle.as_kind("skeleton")


def test_givens_stay_whole_letters_through_edits(tmp_path):
    puzzle = codeword()
    puzzle.give((0, 4), (6, 0))
    assert (starters_of(puzzle.record), gives_whole_letters(puzzle)) == ({"E", "S"}, True)
    codes = codes_of(puzzle.record)
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        puzzle.replace("spell", "shell")
        puzzle.replace("status", "states")
    assert not [note for note in told if "given" in str(note.message)]
    assert (starters_of(puzzle.record), gives_whole_letters(puzzle), puzzle.is_unique) == ({"E", "S"}, True, True)
    assert codes_of(puzzle.record) == codes
    puzzle.ungive((6, 0))
    assert starters_of(puzzle.make_unique().record) == {"E"}
    opened = through_json(puzzle, tmp_path / "a.json", lambda document: document.update(givens=[[0, 4]]))
    assert opened.givens == puzzle.givens


@pytest.mark.parametrize(
    ("rows", "name", "level"), [(LATTICE, "english", 5), (CORNER, "english", None), (KANA, "japanese", None)]
)
def test_every_step_is_true(rows, name, level):
    puzzle = codeword(rows, level=level)
    codes, listed = codes_of(puzzle.record), whole(name)
    key = {codes[letter]: letter for letter in starters_of(puzzle.record)}
    steps = puzzle.explain()
    assert sorted(step.word for step in steps) == sorted(puzzle.words)
    for step in steps:
        slot = [codes[letter] for letter in step.word]
        if "now reads" in step.text:
            assert set(slot) <= key.keys()
            continue
        assert " ".join(key.get(code, str(code)) for code in slot) in step.text
        fitting = [w for w in listed if fits(w, slot, key) and (listed[w] > 1 or "amiliar" not in step.text)]
        if named := re.search(r"ords that fit: (.+?)\.", step.text):
            assert named[1] in (str(len(fitting)), ", ".join(sorted(fitting)))
        else:
            assert fitting == [step.word]
        learnt = {int(code): letter for code, letter in re.findall(r"(\d+) = (\w)", step.text)}
        assert key | learnt == fits(step.word, slot, key) != key
        key |= learnt


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_step_names_its_word_and_is_left_out_once_solved(language):
    puzzle = codeword(level=4)
    steps = puzzle.explain(language=language)
    assert steps[0].word in steps[0].text
    assert steps[0].word not in [step.word for step in puzzle.explain([steps[0].word], language=language)]


@pytest.mark.parametrize(
    ("block", "between", "pair", "joint"),
    [
        ("#", " ", "{code}={letter}", " "),
        ("■", "\u3000", "{code}＝{letter}", "、"),
        (".", "  ", "{letter} = {code}", ", "),
        ("0", ",", "{code},{letter},,,,", "\n"),
        ("", ",", "{code}={letter},,,,,", "\r\n"),
        ("", "\t", "{code}: {letter}", "\n"),
        ("X", " ", "{code}{letter}", " "),
        ("-", "; ", "Given: {code} -> {letter}", "\n"),
        ("##", " | ", "{code}={letter}", "; "),
    ],
)
def test_a_typed_codeword_is_decoded_as_people_type_it(block, between, pair, joint):
    puzzle = codeword(CORNER, min_givens=4)
    grid, starters = "\n".join(typed(puzzle, block, between)), joint.join(pairs(puzzle, pair))
    expected = list(solve_grid(puzzle))
    assert list(solve_grid(f"{grid}\n\n{starters}")) == list(solve_grid(f"{starters.lower()}\n{grid}")) == expected


@pytest.mark.parametrize("cell", ["{letter}", "{code}={letter}", "{letter}{code}", "{code}({letter})"])
def test_a_starter_may_stand_in_its_cell(cell):
    puzzle = codeword(CORNER)
    text, codes = "\n".join(typed(puzzle)), codes_of(puzzle.record)
    for letter in starters_of(puzzle.record):
        text = re.sub(rf"\b{codes[letter]}\b", cell.format(code=codes[letter], letter=letter), text)
    assert list(solve_grid(text)) == list(solve_grid(puzzle))


@pytest.mark.parametrize("word", ["キャベツ", "キヤベツ"])
def test_small_kana_are_decoded_in_either_size(word):
    rows = ["1 2 3 4", "5 # # #", "1=キ 3=ベ 5=ク"]
    assert [re.sub(r"\s", "", grid)[:4] for grid in solve_grid([*rows, f"2={word[1]}"])] == [word]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["1 2 3", "4 #", "5 # #"], "Line 2"),
        (["1 2 3 4", "4 # # #", "5 # l2x #", "6 # # #"], "'l2x'"),
        (["1 2 3", "4 # #", "9=E"], "in no cell"),
        (["1 2 3", "4 # #", "1=E 2=E"], "two numbers"),
        (["1 2 3", "4 # #", "1=E 1=A"], "both E and A"),
        (["1 2 3", "4 # #", "1 is E"], "neither a row nor starter"),
        (["1 2 3", "4 # #", "1=Ω"], "Name a word list"),
    ],
)
def test_a_bad_typed_codeword_names_its_fault(rows, reason):
    with pytest.raises(PyzzleError, match=reason):
        solve_grid(rows)


def test_the_commands_convert_and_solve(command, tmp_path):
    Puzzle.from_cell(LATTICE).save(tmp_path / "a.json")
    command("render", str(tmp_path / "a.json"), "--kind", "codeword", "-o", str(tmp_path / "b.json"))
    (tmp_path / "grid.txt").write_text("\n".join(typed(Puzzle.from_json(tmp_path / "b.json"))), encoding="utf-8")
    said = command("solve", str(tmp_path / "grid.txt")).stdout
    assert "exactly one solution" in said
    assert "EMBARRASS" in said.replace(" ", "")


@pytest.mark.parametrize("level", [1, 4])
def test_a_generated_codeword_has_its_level_and_remembers_it(level):
    puzzle = generate("space", 9, kind="codeword", level=level, epoch=1, seed=1)
    assert puzzle.grade().stars == puzzle.record.asked.level == puzzle.log["stars"].iloc[-1] == level
    assert "'english' and 'space'" in str(puzzle.check())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert puzzle.solve(3).grade().stars == level
    assert gives_whole_letters(puzzle)
