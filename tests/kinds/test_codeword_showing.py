"""A codeword on sheets, in books, in ipuz and in notebooks."""

import base64
import json
import re
import warnings
from itertools import chain

import pytest
from pypdf import PdfReader

from pyzzle import Puzzle, make_book
from pyzzle.explorer.exploration import Exploration
from pyzzle.kinds.codeword.codes import codes_of
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import Fill, Label, Stroke
from pyzzle.render.layout.sheet import lay_out_sheet
from pyzzle.render.notebook import puzzle_html
from pyzzle.render.text.fonts import fonts_for
from pyzzle.text.catalogue import LANGUAGES, catalogue_for

ROWS = ["BANANA", "O.O.E.", "O.O.A.", "T.N.T."]
WORDS = re.compile("banana|boot|noon|neat", re.IGNORECASE)


def codeword_of(rows, starters, keyword=None):
    puzzle = Puzzle.from_cell(rows)
    puzzle.give([(i, j) for i, row in enumerate(rows) for j, letter in enumerate(row) if letter in starters])
    puzzle = puzzle.as_kind("codeword")
    if keyword:
        puzzle.make_unique(keyword=keyword)
    return puzzle


@pytest.fixture(scope="module")
def codeword():
    return codeword_of(ROWS, "NT", "oboe")


def pages_of(record, answer=False, **options):
    return lay_out_sheet(record, fonts_for().width, answer=answer, style=resolved(SheetOptions, options))


def texts_of(page):
    return [mark.text for mark in page.marks if isinstance(mark, Label)]


def test_the_sheet_has_codes_a_key_an_alphabet_and_the_keyword_in_numbers(codeword):
    codes, (page,) = codes_of(codeword.record), pages_of(codeword.record)

    def boxes(letters):
        return [text for letter in letters for text in [str(codes[letter]), letter][: 1 + (letter in "NT")]]

    cells = "".join(ROWS).replace(".", "")
    expected = [*boxes(cells), *boxes(codes), *"ABENOT", "Keyword", *boxes("OBOE")]
    assert texts_of(page)[0] == "Codeword"
    assert texts_of(page)[-len(expected) :] == expected
    assert sum(isinstance(mark, Stroke) for mark in page.marks) == 2


def test_the_answer_has_the_filled_key(codeword):
    key = " ".join(f"{number} {letter}" for letter, number in codes_of(codeword.record).items())
    assert f"{key} Keyword O" in " ".join(texts_of(pages_of(codeword.record, answer=True)[0]))


def test_kana_are_in_their_own_order():
    (page,) = pages_of(codeword_of(["キーホルダー", "ツ.タ...", "ネ.ル..."], "ーホルダ").record)
    assert texts_of(page)[0] == "ナンクロ"
    assert "".join(texts_of(page)).endswith("キタダツネホルー")


@pytest.mark.filterwarnings("ignore:There is no general list")
def test_the_key_and_the_alphabet_run_as_the_words_do():
    record = codeword_of(["חתלתול", "ת..ו..", "ו..ל..", "ל..ע..", "...ת.."], "תל").record
    labels = [mark for mark in pages_of(record)[0].marks if isinstance(mark, Label)]
    assert [label.text for label in sorted(labels[-5:], key=lambda label: -label.left)] == list("וחלעת")
    key = [label.left for label in labels if label.text.isdigit()][-5:]
    assert key == sorted(key, reverse=True)


@pytest.mark.parametrize(
    "options", [{"large_print": True, "paper": "a5"}, {"two_up": True}, {"landscape": True, "word_bank": True}]
)
@pytest.mark.parametrize("answer", [False, True])
def test_everything_stays_within_the_margins_and_legible(codeword, options, answer):
    for page in pages_of(codeword.record, answer, **options):
        body = page.paper.body.grown(1)
        areas = [mark.area for mark in page.marks if isinstance(mark, Fill)]
        assert all(body.left < a.left < a.right < body.right and a.bottom < body.bottom for a in areas)
        least = 16 if "large_print" in options else 7
        assert min(mark.size for mark in page.marks if isinstance(mark, Label)) >= least


def test_no_problem_holds_a_word(codeword, tmp_path, capsys):
    codeword.save(tmp_path / "a.pdf")
    codeword.save(tmp_path / "a.svg", live_text=True)
    codeword.save(tmp_path / "key.svg", part="list", live_text=True)
    codeword.save(tmp_path / "a.txt")
    codeword.save(tmp_path / "a.html")
    codeword.show(answer=False)
    pdf, terminal = PdfReader(tmp_path / "a.pdf"), capsys.readouterr().out
    view = puzzle_html(codeword.record, answer=False)
    texts = [pdf.pages[0].extract_text(), str(pdf.metadata), terminal, re.sub('base64,[^"]*', "", view)]
    texts += [base64.b64decode(picture).decode() for picture in re.findall('base64,([^"]*)', view)]
    for name in ("a.svg", "key.svg", "a.txt", "a.html"):
        texts.append(re.sub(r"base64,[\w+/=]*", "", (tmp_path / name).read_text(encoding="utf-8")))
    assert not [text for text in texts if WORDS.search(text) or "oboe" in text.lower()]
    codes = codes_of(codeword.record)
    assert f"{codes['N']}=N" in terminal
    assert f"Letters left: A, B, E, O\nKeyword: {', '.join(str(codes[letter]) for letter in 'OBOE')}" in terminal


def test_a_word_bank_is_printed_if_it_is_asked_for(codeword):
    assert WORDS.findall(" ".join(texts_of(pages_of(codeword.record, word_bank=True)[0]))) == [
        "BANANA", "BOOT", "NEAT", "NOON",
    ]  # fmt: skip


def test_ipuz_is_a_coded_crossword(codeword, tmp_path):
    codeword.save(tmp_path / "a.ipuz")
    document, codes = json.loads((tmp_path / "a.ipuz").read_text(encoding="utf-8")), codes_of(codeword.record)
    assert document["kind"] == ["http://ipuz.org/crossword#1", "http://crosswordnexus.com/ipuz/coded#1"]
    assert document["puzzle"][0][:3] == [codes["B"], codes["A"], {"cell": codes["N"], "value": "N"}]
    assert not WORDS.search(document["intro"])


def test_the_worked_solution_keeps_the_numbers_in_large_print(codeword, tmp_path):
    codeword.save(tmp_path / "a.pdf", part="solution", large_print=True)
    text = "".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert "".join(f"{codes_of(codeword.record)[letter]}{letter}" for letter in "BANANA") in text


def test_a_step_shows_its_letters_wherever_their_numbers_are(codeword):
    first = codeword.explain()[:1]
    picture = base64.b64decode(re.search('base64,([^"]*)', first._repr_html_())[1]).decode()
    known = set(first[0].word + "NT")
    assert re.findall(">([A-Z])<", picture) == [letter for letter in "".join(ROWS) if letter in known]


def test_the_widget_has_numbers_and_gives_letters():
    puzzle = codeword_of(ROWS, "NT")
    exploration = Exploration(puzzle, lambda version: None)
    exploration.act("choose", "BOOT")
    exploration.act("edit", "give_letter", "BOOT", "O")
    view = exploration.view()
    assert view["chosen"]["letters"] == [("B", False), ("O", True), ("T", True)]
    assert view["board"]["numbers"]["0,0"] == codes_of(puzzle.record)["B"]
    exploration.act("explain", 1)
    view = exploration.view()
    assert {*"".join(chain(*view["board"]["rows"]))} == {*view["solution"]["word"], *"NOT "}


def book_of(puzzles, path, **options):
    with warnings.catch_warnings(action="ignore"):  # It is too thin to bind.
        make_book(puzzles, path, how_to_solve=True, **options)
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.mark.filterwarnings("ignore:The book has")
def test_a_book_rises_by_the_stars_of_its_codewords(tmp_path):
    book = make_book("japanese", tmp_path / "a.pdf", 3, width=9, kind="codeword", seed=1, jobs=1, verbose=False)
    assert book.levels == ("easy", "medium", "hard")
    assert book.stars == tuple(Puzzle.open(path).grade().stars for path in book.puzzles)


def test_a_mixed_book_teaches_each_kind_and_gives_the_key(codeword, tmp_path):
    text = book_of([Puzzle.from_cell(["HORSE", "E....", "N...."]), codeword], tmp_path / "a.pdf")
    assert text.startswith("Puzzles")
    assert "How to solve: Criss Cross" in text
    assert "How to solve: Codeword" in text
    key = "".join(f"{number}{letter}" for letter, number in codes_of(codeword.record).items())
    assert key in text.rpartition("Answers")[2].replace(" ", "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_is_worked_through_in_every_language(codeword, language, tmp_path):
    text = book_of([codeword], tmp_path / "a.pdf", language=language, handout=True)
    word = catalogue_for(language, kind="codeword")["sheet"]["example_grid"][0]
    assert word in text or word[::-1] in text
