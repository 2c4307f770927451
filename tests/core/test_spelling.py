import json
import pickle
import shutil
import warnings
from pathlib import Path

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, FitError, Puzzle, PyzzleWarning, fill, fit, generate, make_book, solve_grid
from pyzzle.games import rack, wordle
from pyzzle.render.text.casing import letters_in_case
from pyzzle.render.text.word_groups import clue_text, list_of


def placed(word, **options):
    puzzle = Puzzle(12, 1)
    puzzle.import_dict(Dictionary([word], **options))
    return puzzle.first_solve().board.placements[0].word


@pytest.mark.parametrize(
    ("word", "cells"),
    [
        ("ice cream", "I C E C R E A M"),
        ("T-shirt", "T S H I R T"),
        ("o'clock", "O C L O C K"),
        ("o´clock", "O C L O C K"),
        ("Apollo 11", "A P O L L O 1 1"),
        ("cafe\u0301", "C A F É"),
        ("straße", "S T R A S S E"),
        ("ｺｰﾋｰ･ｾﾞﾘｰ", "コ ー ヒ ー ゼ リ ー"),
        ("か゛き", "が き"),
        ("ニドラン♀", "ニ ド ラ ン ♀"),
        ("\u1112\u1161\u11ab글", "한 글"),
        ("किताब", "कि ता ब"),
        ("น้ำตา", "น้ำ ต า"),
        ("\u200fשָׁלוֹם", "שָׁ ל וֹ מ"),
        ("👨‍🔧🇯🇵👍🏽", "👨‍🔧 🇯🇵 👍🏽"),
    ],
)
def test_cells_are_graphemes(word, cells):
    assert list(placed(word).cells) == cells.split()


@pytest.mark.parametrize(
    ("word", "text"), [("Crème brûlée", "CREMEBRULEE"), ("Łódź", "LODZ"), ("ёжик йод", "ЕЖИКЙОД"), ("ゴパ", "ゴパ")]
)
def test_strip_accents(word, text):
    assert (placed(word, strip_accents=True).text, placed(word, strip_accents=True).spelling) == (text, word)


def test_folded_kana_cross_and_keep_their_spelling():
    assert placed("きゃべつ", fold_kana=True).text == "キヤベツ"
    words = ["キャベツ", "ヤサイ", "イチゴ"]
    assert sorted(generate(Dictionary(words, fold_kana=True), 4, 3, seed=1, epoch=3).words) == sorted(words)


def test_hebrew_words_cross():
    assert generate(["שלום", "לחם", "חלב"], 6, 6, seed=1, epoch=3).nwords == 3


def cells(word, **options):
    (listed,) = Dictionary([word], **options).vocabulary.words
    return " ".join(listed)


@pytest.mark.parametrize("dash", "-‐‑‒–—―−－─━~～〜ｰ")
def test_a_dash_after_kana_is_the_long_vowel(dash):
    listed = Dictionary([f"コ{dash}ヒ{dash}", f"ラ{dash}メン", f"ｹﾞ{dash}ﾑ"])
    assert listed.word == ["コーヒー", "ラーメン", "ゲーム"]
    assert [word.text for word in listed.vocabulary.words.values()] == listed.word


def test_only_a_dash_after_kana_has_a_cell():
    assert cells("東京-大阪 e-め-る") == "東 京 大 阪 E め ー る"


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("φως", "Φ Ω Σ"),
        ("ζώο", "Ζ Ω Ο"),
        ("μαϊμού", "Μ Α Ι Μ Ο Υ"),
        ("πρωτεΐνη", "Π Ρ Ω Τ Ε Ι Ν Η"),
        ("Ταΰγετος", "Τ Α Υ Γ Ε Τ Ο Σ"),
        ("ἁπλοῦς", "Α Π Λ Ο Υ Σ"),
        ("ךםןףץ", "כ מ נ פ צ"),
        ("قـلـم", "ق ل م"),
        ("ߒߺߞߏ", "ߒ ߞ ߏ"),
        ("ထမင်း", "ထ မ င်း"),
        ("သားရေ", "သား ရေ"),
        ("\u1a20\u1a63\u1a21", "\u1a20\u1a63 \u1a21"),
        ("\u1031ရခဲ", "\u1031ရ ခဲ"),
        ("ёжик йод", "Ё Ж И К Й О Д"),
        ("cœur", "C Œ U R"),
    ],
)
def test_rules_of_a_script_need_no_language(word, expected):
    assert cells(word) == expected
    assert Dictionary([word]).word == [word]


@pytest.mark.parametrize(
    ("language", "word", "kept", "stripped"),
    [
        ("tr", "kız dil", "K I Z D İ L", None),
        ("tr-CY", "İzmir", "İ Z M İ R", None),
        ("tr", "İZMİR".lower(), "İ Z M İ R", None),
        ("tr", "kâğıt millî", "K Â Ğ I T M İ L L Î", "K A Ğ I T M İ L L İ"),
        ("az", "çiçək", "Ç İ Ç Ə K", None),
        ("nl", "IJs wĳn", "Ĳ S W Ĳ N", None),
        ("nl", "mini-jurk", "M I N I J U R K", None),
        ("nl", "bíj één", "B Ĳ É É N", "B Ĳ E E N"),
        ("es", "an\u0303o árbol", "A Ñ O Á R B O L", "A Ñ O A R B O L"),
        ("de", "Käse Öl Tür", "K Ä S E Ö L T Ü R", "K A E S E O E L T U E R"),
        ("de", "Fuß FUẞ", "F U S S F U S S", None),
        ("fr", "cœur ex æquo", "C O E U R E X A E Q U O", None),
        ("fr", "Œdipe été", "O E D I P E É T É", "O E D I P E E T E"),
        ("sv", "ål ägg ö idé", "Å L Ä G G Ö I D É", "Å L Ä G G Ö I D E"),
        ("da", "æble ø å", "Æ B L E Ø Å", None),
        ("nb", "blåbær", "B L Å B Æ R", None),
        ("fi", "yö ää", "Y Ö Ä Ä", None),
        ("is", "þjóð", "Þ J Ó Ð", None),
        ("pl", "Łódź żółć", "Ł Ó D Ź Ż Ó Ł Ć", None),
        ("cs", "chléb řeč", "CH L É B Ř E Č", "CH L E B Ř E Č"),
        ("hr", "ljubav džep", "LJ U B A V DŽ E P", None),
        ("hu", "tűz víz", "T Ű Z V Í Z", "T Ü Z V I Z"),
        ("ru", "ёж йод", "Ё Ж Й О Д", "Е Ж Й О Д"),
        ("uk", "їжа", "Ї Ж А", None),
        ("be", "лёд", "Л Ё Д", None),
        ("mk", "ќерка", "Ќ Е Р К А", None),
        ("ar", "أسد", "أ س د", "ا س د"),
        (None, "cœur año ær", "C Œ U R A Ñ O Æ R", "C O E U R A N O A E R"),
        ("it", "ij città", "I J C I T T À", "I J C I T T A"),
    ],
)
def test_a_language_selects_its_conventions(language, word, kept, stripped):
    assert cells(word, language=language) == kept
    assert cells(word, language=language, strip_accents=True) == (stripped or kept)
    assert cells(kept.replace(" ", "-"), language=language) == kept


def test_turkish_has_two_letters_i():
    words = ["kız", "dil", "sır", "sir", "İzmir"]
    assert len(Dictionary(words, language="tr")) == 5
    with pytest.raises(FitError):
        fit(Dictionary(words[:2], language="tr"), epoch=1)
    with pytest.warns(PyzzleWarning, match="--language tr"):
        Dictionary(words[:2])


@pytest.mark.parametrize(
    ("words", "language", "shared"), [("φως ζώο", None, "Ω"), ("ים מלח", None, "מ"), ("ijs wĳn", "nl", "Ĳ")]
)
def test_words_cross_at_the_folded_letter(words, language, shared):
    puzzle = fit(Dictionary(words.split(), language=language), epoch=1, seed=1)
    assert (sorted(puzzle.words), (puzzle.cell == shared).sum()) == (sorted(words.split()), 1)


DUTCH = ["ijs", "wijn", "rijst", "tijd", "nest", "dier"]


def reopened(puzzle, path):
    puzzle.save(path)
    return Puzzle.from_json(path) if path.suffix == ".json" else pickle.loads(path.read_bytes())


@pytest.mark.parametrize("suffix", [".json", ".pickle"])
def test_words_typed_later_follow_the_list_whatever_the_headings(tmp_path, suffix):
    puzzle = Puzzle(6, 6)
    puzzle.import_dict(Dictionary(DUTCH, language="nl"))
    puzzle.add(1, 0, 0, "wijn")
    assert puzzle.language == "nl"
    puzzle.language = "en"
    puzzle = reopened(puzzle, tmp_path / f"puzzle{suffix}")
    puzzle.add(0, 0, 1, "ijzer")
    puzzle.replace("WIJN", "pijl")
    puzzle.import_dict(["pijl", "ijzer", "tijd"])
    assert (puzzle.cell[0, :3].tolist(), puzzle.candidates("pijl")) == (["P", "Ĳ", "L"], ["tijd"])
    assert puzzle.language == "en"


def test_a_language_leaves_an_empty_grid_with_its_list():
    puzzle = Puzzle(3, 1)
    puzzle.import_dict(Dictionary(["dil"], language="tr"))
    puzzle.import_dict(["pin"])
    puzzle.add(1, 0, 0, "tin")
    assert (puzzle.language, puzzle.cell[0, 1]) == (None, "I")


def test_the_language_goes_into_every_kind_of_puzzle():
    listed = Dictionary(DUTCH, language="nl")
    asked = {"include": "ijzer", "pin": [(1, 0, 0, "rijst")], "keyword": "zij", "leftover": "vrijheid"}
    made = generate(listed, 6, 6, seed=1, epoch=1, **asked)
    assert (len(made.keyword_cells), len(made.record.leftover.cells), made.cell[0, 1]) == (2, 7, "Ĳ")
    filled = fill(["w IJ _", "# _ #"], listed, epoch=1)
    assert sorted(filled.words) == ["ijs", "wijn"]
    assert {made.language, filled.language, fit(listed, epoch=1).language} == {"nl"}
    assert solve_grid(["d,i,_", "#,#,#"], Dictionary(["dil", "dış"], language="tr")).status == "unique"
    assert tuple("PRĲS") in (Dictionary(pickle.loads(pickle.dumps(listed))) + "prijs").vocabulary.words


@pytest.mark.parametrize(("word", "language"), [("chata", "cs"), ("ထမင်း", None), ("wijn", "nl")])
def test_a_grid_reads_back_from_its_cells(word, language):
    puzzle = Puzzle(5, 1)
    puzzle.import_dict(Dictionary([word], language=language))
    puzzle.add(1, 0, 0, word)
    assert Puzzle.from_cell(puzzle.cell).cell.tolist() == puzzle.cell.tolist()


def test_typed_grids_keep_a_mark_with_its_letter():
    assert solve_grid(["__င်း"], ["ထမင်း", "မနက်သ"]).status == "unique"
    assert Puzzle.from_cell(["ထမင်း"]).width == 3


def test_one_flag_spells_the_list_and_heads_the_sheet(command, tmp_path):
    (tmp_path / "words.txt").write_text("Käse\nBär\n", encoding="utf-8")
    result = command("fit", "words.txt", "--language", "de", "--strip-accents", "-o", "list.txt", "-o", "puzzle.json")
    assert result.returncode == 0, result.stderr
    assert "4 Buchstaben" in (tmp_path / "list.txt").read_text(encoding="utf-8")
    puzzle = Puzzle.from_json(tmp_path / "puzzle.json")
    assert (puzzle.language, {p.word.text for p in puzzle.board.placements}) == ("de", {"KAESE", "BAER"})


@pytest.mark.filterwarnings("ignore:The book has")
def test_a_book_keeps_the_language_of_a_dictionary(tmp_path):
    listed = Dictionary(["sir", "sır"], language="tr")
    book = make_book(listed, tmp_path / "book.pdf", fit=True, language="de", epoch=1, jobs=1, verbose=False)
    assert {"İ", "I"} <= set(Puzzle.from_json(book.puzzles[0]).cell.flat)
    assert PdfReader(book.path).trailer["/Root"]["/Lang"] == "de"


@pytest.mark.parametrize(
    ("word", "options", "ending"),
    [
        ("rode wijn", {"language": "nl"}, "(4,3)"),
        ("grüner Käse", {"language": "de", "strip_accents": True}, "(7,5)"),
        ("belle-sœur", {"language": "fr"}, "(5-5)"),
        ("قـلـم حبر", {}, "(3,3)"),
        ("ထမင်း သား", {}, "(3,1)"),
        ("コ―ヒ―・ゼリ-", {}, "(4,3)"),
    ],
)
def test_an_enumeration_counts_cells(word, options, ending):
    listed = Dictionary([(word, 0, "Clue")], **options).vocabulary
    assert clue_text(*listed.words.values(), listed.folding) == f"Clue {ending}"


def test_case_follows_the_words_and_not_the_headings():
    puzzle = fit(Dictionary(["kır", "sir"], language="tr"), epoch=1, seed=1)
    puzzle.language = "en"
    assert sorted(letters_in_case(puzzle.record, "lower").values()) == sorted("kırsi")
    assert list_of(puzzle.record, "upper") == [("3 letters", ["KIR", "SİR"])]


def test_the_games_use_the_cells():
    turkish = Dictionary(["sır", "sir", "kız"], language="tr")
    assert (rack.find("ris", turkish), rack.find("RIS", turkish)) == (["sir"], ["sır"])
    assert rack.find("nijw", Dictionary(DUTCH, language="nl"), pattern="?ij?") == ["wijn"]
    assert rack.find("םלח", ["מלח", "לחם"]) == ["לחם", "מלח"]
    assert (wordle.colours("לחם", "מלח"), wordle.colours("ζώο", "φως")) == ("YYY", "BGB")


TYPED = [
    ("sınır dişi", {"language": "tr"}, "sInır dİşi"),
    ("wijn mini-jurk", {"language": "nl"}, "wijn mini-jurk"),
    ("chata", {"language": "cs"}, "chata"),
    ("Käse Fuß", {"language": "de", "strip_accents": True}, "käse fuß"),
    ("cœur ζώο ΐ שלום", {"language": "fr"}, "cœur ζώο ΐ שלום"),
    ("قلم ထမင်း コーヒー", {}, "قـلـم ထမင်း こ-ひ〜"),
]


def test_the_page_folds_typed_letters_as_the_cells_were(open_page, tmp_path):
    page = open_page("about:blank")
    for word, options, typed in TYPED:
        puzzle = Puzzle(13, 1)
        puzzle.import_dict(Dictionary([word], **options))
        puzzle.add(1, 0, 0, word)
        puzzle.save(tmp_path / "puzzle.html")
        page.goto((tmp_path / "puzzle.html").as_uri())
        page.keyboard.insert_text(typed)
        assert page.locator("#grid .cell").all_text_contents() == cells(word, **options).split()


# Version 0.1.0 made these with `generate(LIST, 5, 5, seed=1, epoch=1)`.
STORED = Path(__file__).parents[1] / "samples/spelling_v1"


@pytest.mark.filterwarnings("ignore:Too long", "ignore:Merged")
@pytest.mark.parametrize("suffix", [".json", ".pickle"])
@pytest.mark.parametrize("name", ["greek", "hebrew", "arabic", "burmese", "kana"])
def test_a_stored_puzzle_keeps_its_cells_and_can_be_edited_and_searched(tmp_path, name, suffix):
    path, saved = STORED / f"{name}{suffix}", json.loads((STORED / f"{name}.json").read_bytes())
    puzzle = Puzzle.from_json(path) if suffix == ".json" else pickle.loads(path.read_bytes())
    puzzle = reopened(puzzle, tmp_path / path.name)
    assert puzzle.cell.tolist() == saved["cell"]
    with warnings.catch_warnings(action="ignore"):
        puzzle.drop(puzzle.words)
        puzzle.add([(word["ori"], word["i"], word["j"], word["spelling"]) for word in saved["words"]])
    assert puzzle.cell.tolist() == saved["cell"]
    for source in (Dictionary(STORED / f"{name}.txt"), STORED / f"{name}.txt"):
        puzzle.import_dict(source)
        assert not any(word in Dictionary(puzzle.words) for word in puzzle.unplaced)
    assert puzzle.solve(1, verbose=False).nwords >= saved["nwords"]


def test_a_stored_dictionary_keeps_its_cells():
    stored = pickle.loads((STORED / "greek_list.pickle").read_bytes())
    assert {"πότε", "ποτέ"} <= set(Dictionary(stored))
    stored.remove("ζώο")
    stored.add("ώμος")
    assert tuple("ΏΜΟΣ") in pickle.loads(pickle.dumps(stored)).vocabulary.words


def test_a_stopped_book_goes_on_in_the_cells_that_it_began_with(tmp_path):
    shutil.copytree(STORED / "book-puzzles", tmp_path / "book-puzzles")
    stored = set(tmp_path.glob("book-puzzles/greek-*.json"))
    with pytest.warns(PyzzleWarning) as notes:
        book = make_book(STORED / "greek.txt", tmp_path / "book.pdf", 3, width=6, epoch=1, seed=1, jobs=1)
    assert len(stored) == 2
    assert stored < set(book.puzzles)
    assert any("earlier version" in str(note.message) for note in notes)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_book_is_spelled_anew_when_it_gets_a_language(tmp_path):
    def letters(**options):
        book = make_book(Dictionary(["dil", "kedi"]), tmp_path / "book.pdf", width=4, epoch=1, jobs=1, **options)
        return set(Puzzle.from_json(book.puzzles[0]).cell.flat) & {"I", "İ"}

    assert (letters(), letters(language="tr")) == ({"I"}, {"İ"})


def test_the_page_names_the_language_of_words_that_have_no_catalogue(tmp_path):
    puzzle = Puzzle(3, 1)
    puzzle.import_dict(Dictionary(["dil"], language="tr"))
    puzzle.add(1, 0, 0, "dil")
    puzzle.save(tmp_path / "puzzle.html")
    assert 'id="list" lang="tr"' in (tmp_path / "puzzle.html").read_text(encoding="utf-8")
