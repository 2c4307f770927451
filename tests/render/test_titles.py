"""Titles and wording suit the puzzle: its theme, its language and its numbers. They give no prize away."""

import json
import pickle
import re

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, PyzzleWarning, fit, generate, make_book
from pyzzle.errors import collected_notes
from pyzzle.render.text.coverage import missing_characters
from pyzzle.render.text.fonts import fonts_for
from pyzzle.text.catalogue import LANGUAGES, catalogue_for, theme_of, titles_of
from pyzzle.words import bundled

QUICK = {"seed": 1, "epoch": 1}
WINTER = ["winter", "sleet", "ice", "mitten", "tinsel", "wren", "twig", "ski", "rink"]


def text_of(path):
    return "\n".join(page.extract_text() for page in PdfReader(path).pages)


def titles_shown(puzzle, folder, **style):
    """The different titles that the sheet, the page and the ipuz file have."""
    for suffix in ("pdf", "html", "ipuz"):
        puzzle.save(folder / f"a.{suffix}", **style)
    page, ipuz = ((folder / name).read_text(encoding="utf-8") for name in ("a.html", "a.ipuz"))
    sheet = text_of(folder / "a.pdf").splitlines()[0]
    return {sheet, re.search("<title>(.*)</title>", page)[1], json.loads(ipuz)["title"]}


def book_of(lists, folder, count=None, **options):
    with collected_notes() as notes:
        book = make_book(lists, folder / "book.pdf", count, jobs=1, verbose=False, **options)
    return book, text_of(book.path), " ".join(notes)


def test_every_bundled_theme_has_a_printable_title_in_every_language():
    general = [name for name in bundled.names() if not theme_of(name)]
    assert general == [
        "english", "english_kids", "japanese", "numbers", "r10000", "r100000", "russian", "wordle_likely", "wordle_wide"
    ]  # fmt: skip
    rows = [titles_of(theme_of(name)) for name in bundled.names() if name not in general]
    assert not missing_characters((row[language] for row in rows for language in LANGUAGES), fonts_for().width)


@pytest.mark.parametrize(
    ("words", "options", "language", "title"),
    [
        ("birds_english", {}, None, "Birds"),
        ("birds", {}, None, "鳥"),
        ("space", {}, "de", "Weltraum"),
        ("space", {}, "sv", "Space"),
        ("nara", {}, "en", "Towns of Nara"),
        ("english_kids", {}, None, "Criss Cross"),
        ("space", {"name": "Week 3"}, "de", "Week 3"),
        ("space", {"name": "Criss Cross"}, None, "Criss Cross"),
        ("space", {"keyword": "space"}, None, "Criss Cross"),
        ("space", {"keyword": "space"}, "de", "Gitterrätsel"),
        ("birds_english", {"keyword": "bird"}, None, "Criss Cross"),
        ("birds", {"keyword": "トリ"}, None, "スケルトン"),
    ],
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_the_title_of_a_bundled_list(words, options, language, title, tmp_path):
    assert titles_shown(generate(words, 9, **QUICK, **options), tmp_path, language=language) == {title}


def test_a_theme_outlives_files_and_history_and_yields_to_a_name(tmp_path):
    puzzle = generate("space", 9, **QUICK)
    puzzle.save(tmp_path / "a.json")
    opened = Puzzle.from_json(tmp_path / "a.json")
    with pytest.warns(PyzzleWarning, match="not in this list"):
        opened.import_dict("english_kids")
    for kept in (opened, pickle.loads(pickle.dumps(puzzle)), puzzle.jump(0).get_latest()):
        assert titles_shown(kept, tmp_path, language="fr") == {"L’espace"}
    puzzle.reinit()
    puzzle.import_dict("sea")
    assert titles_shown(puzzle.solve(1, verbose=False).make_unique(), tmp_path) == {"The Sea"}
    puzzle.name = "Mine"
    assert titles_shown(puzzle, tmp_path) == {"Mine"}


def test_a_list_of_ones_own_takes_no_theme_from_its_name(tmp_path):
    (tmp_path / "space.txt").write_text("\n".join(WINTER))
    assert titles_shown(fit(tmp_path / "space.txt", **QUICK), tmp_path) == {"Criss Cross"}


def test_the_general_title_gives_no_prize_away(tmp_path):
    fit(["scores", "rocks", "socks", "corks"], keyword="cross", **QUICK).save(tmp_path / "a.pdf")
    assert "Criss" not in text_of(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("keyword", "text", "is_shown"),
    [
        ("zebra", "Zebra crossing", True),
        ("zebra", "ZEBRAS!", True),
        ("stars", "A star is born", True),
        ("snow", "The Snowman", True),
        ("horse", "Seahorses", True),
        ("ice cream", "Ice-cream day", True),
        ("fete", "La fête", True),
        ("パンダ", "ぱんだのパズル", True),
        ("art", "Party time", False),
        ("cat", "Catch of the day", False),
        ("rain", "Brain teasers", False),
        ("tent", "Eat entrées", False),
    ],
)
def test_a_chosen_text_that_shows_the_keyword_gets_a_warning(keyword, text, is_shown, tmp_path):
    letters = keyword.replace(" ", "").upper()
    rows = [f"Q{letters[::-1]}", "Z" + "." * len(letters)]
    with collected_notes() as made:
        puzzle = Puzzle.from_cell(rows, name=text).make_unique(keyword=keyword)
    puzzle.name = "Plain"
    with collected_notes() as saved:
        for suffix in ("pdf", "html", "ipuz"):
            puzzle.save(tmp_path / f"a.{suffix}", instructions=text)
    assert ["is in the title" in note for note in made] == [True] * is_shown
    assert ["is in the instructions" in note for note in saved] == [True] * 3 * is_shown


def test_a_leftover_is_not_drawn_from_the_title_and_a_chosen_one_gets_a_warning():
    puzzle = Puzzle.from_cell(["SLEET", "K....", "I...."], name="Frost fair")
    puzzle.import_dict(Dictionary({"sleet": 1, "ski": 1, "frost": 9, "skate": 1}))
    assert puzzle.make_unique(leftover=True).leftover == "skate"
    name = " ".join(word for word in WINTER if word != "twig")
    assert {fit(WINTER, name=name, leftover=True, seed=seed, epoch=1).leftover for seed in range(3)} == {"twig"}
    with pytest.warns(PyzzleWarning, match="'frost' is in the title"):
        puzzle.make_unique(leftover="frost")


def test_a_book_draws_no_keyword_that_it_prints(tmp_path):
    (tmp_path / "winter.txt").write_text("\n".join(WINTER))
    printed = {"name": "Sleet and ice", "subtitle": "Mittens on", "instructions": "Find the wren, twig, ski and rink."}
    for seed in range(3):
        book, text, _ = book_of(tmp_path / "winter.txt", tmp_path, fit=True, draw_keyword=True, seed=seed, **printed)
        assert Puzzle.from_json(book.puzzles[0]).keyword == "tinsel"
        assert "Puzzle 1 · Winter" in text


def test_a_book_keeps_a_chosen_keyword_out_of_its_own_titles_and_warns_of_the_users(tmp_path):
    (tmp_path / "winter.txt").write_text("\n".join(WINTER))
    _, text, notes = book_of(tmp_path / "winter.txt", tmp_path, fit=True, keyword="winter", subtitle="For WINTER")
    assert "· Winter" not in text
    assert "left off" in notes
    assert "is in the subtitle" in notes
    assert "is in the title" not in notes
    assert "Space" not in book_of("space", tmp_path, width=9, keyword="space", **QUICK)[1]


def test_books_title_bundled_themes_in_their_language(tmp_path):
    finished = generate("sea", 7, **QUICK)
    lists = ["birds_english", finished, "english_kids"]
    text = book_of(lists, tmp_path, width=7, **QUICK)[1]
    assert {"Criss Cross", "Puzzle 1 · Birds", "Puzzle 2 · The Sea", "Puzzle 3"} <= set(text.splitlines())
    text = book_of(lists, tmp_path, width=7, language="de", **QUICK)[1]
    assert "· Vögel" in text
    assert "· Das Meer" in text
    assert book_of("space", tmp_path, 2, width=7, **QUICK)[1].startswith("Space")
    assert book_of([finished], tmp_path, handout=True, name="Week 3")[1].startswith("Week 3")


def test_a_list_that_gets_no_puzzle_is_named(tmp_path):
    book, _, notes = book_of(["food", "sea", "space"], tmp_path, 2, width=7, **QUICK)
    assert len(book.puzzles) == 2
    assert "none comes from 'space'." in notes


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (["大学生", "大使", "生日"], "Criss Cross"),
        (["大学生", "大使", "生き物"], "スケルトン"),
        ([("大学生", 0, "だいがくせい"), ("学校", 0, "がっこう")], "スケルトン"),
    ],
)
def test_han_characters_are_japanese_only_beside_kana(words, title, tmp_path):
    assert titles_shown(fit(words, **QUICK), tmp_path) == {title}


OF_WORDS = {
    "de": "wort|wört|buchstab",
    "en": r"words?\b|letters?\b",
    "es": "palabra|letra",
    "fr": r"\bmots?\b|lettre",
    "he": r"מיל[התי]|אותיות",
    "it": "parol|letter",
    "ja": "言葉|単語|文字|ワード",
    "ko": "낱말|글자|열쇠말",
    "pt": "palavra|letra",
    "ru": "слов|букв",
    "zh": "词|(?<!数)字",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_wording_for_numbers_never_speaks_of_words(language):
    catalogue = catalogue_for(language, numeric=True)
    said = [
        re.sub(r"\{\w*\}", "", str(text))
        for table in ("sheet", "explanation", "page")
        for key, text in catalogue[table].items()
        if key != "letters" and "kana" not in key
    ]
    assert [text for text in said if re.search(OF_WORDS[language], text, re.IGNORECASE)] == []


def test_every_output_of_a_number_puzzle_speaks_of_numbers(tmp_path):
    puzzle = fit(["1234", "2468", "13579", "987"], keyword="42", leftover="5555", **QUICK)
    puzzle.save(tmp_path / "a.pdf")
    puzzle.save(tmp_path / "steps.pdf", part="solution")
    puzzle.save(tmp_path / "a.ipuz")
    puzzle.save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    data = json.loads(re.search('type="application/json">(.*)</script>', page)[1])
    said = [
        text_of(tmp_path / "a.pdf"),
        text_of(tmp_path / "steps.pdf"),
        " ".join(map(str, puzzle.explain())),
        json.loads((tmp_path / "a.ipuz").read_text(encoding="utf-8"))["intro"],
        re.sub(r"\{\w*\}", "", " ".join([*data["phrases"].values(), *data["reasons"].values()])),
        book_of([puzzle], tmp_path, how_to_solve=True)[1],
    ]
    assert all(re.search("number|digit", text) for text in said)
    assert re.findall(OF_WORDS["en"], " ".join(said), re.IGNORECASE) == []
