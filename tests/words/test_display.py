"""Lists that print more than their cells hold: a display column, and articles."""

import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, fit

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")

SWEETS = {"ダイフク": "大福", "クサモチ": "草餅", "モナカ": "最中", "カステラ": "カステラ"}
PRINTED = ["大福（ダイフク）", "草餅（クサモチ）", "最中（モナカ）", "カステラ"]
RECORDS = [{"漢字": kanji, "よみ": kana} for kana, kanji in SWEETS.items()]
NOUNS = ["der Tisch", "die Lampe", "das Sofa", "der Stuhl", "die Tasse"]


def printed(listed):
    return [word.printed for word in listed.vocabulary.words.values()]


def saved(puzzle, path, **options):
    puzzle.save(path, **options)
    return path.read_text(encoding="utf-8")


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [
        ("漢字,よみ", "{1},{0}", {"column": "よみ", "display": "漢字"}),
        ("和菓子の一覧\n\n単語;かな", "{1};{0}", {"display": "単語"}),
        ("word,Display", "{0},{1}", {}),
        ("Display name\tword", "{1}\t{0}", {}),
        ("", "{1},{0}", {"column": 2, "display": 1}),
        ("", "{1} {0}", {"display": "1"}),
    ],
)
def test_a_files_display_column_is_printed_before_the_word(tmp_path, header, row, options):
    text = "\n".join([header, *(row.format(*pair) for pair in SWEETS.items())])
    listed = Dictionary(written(tmp_path, "a.txt", text), **options)
    assert (listed.word, printed(listed), any(listed.clue)) == (list(SWEETS), PRINTED, False)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (RECORDS, {"display": "漢字"}),
        (pd.DataFrame(RECORDS), {"column": "よみ", "display": "漢字"}),
        (pd.DataFrame(RECORDS).rename(columns={"漢字": "display"}), {}),
        (list(SWEETS.items()), {"display": 2}),
        (SWEETS, {"display": 2}),
        ({"word": list(SWEETS), "display": list(SWEETS.values())}, {}),
        ({"words": RECORDS}, {"column": "よみ", "display": "漢字"}),
        ({kana: {"display": kanji} for kana, kanji in SWEETS.items()}, {}),
    ],
)
def test_objects_and_json_have_a_display_column_too(tmp_path, source, options):
    assert printed(Dictionary(source, **options)) == PRINTED
    if not isinstance(source, pd.DataFrame):
        assert printed(Dictionary(written(tmp_path, "a.json", json.dumps(source)), **options)) == PRINTED


def test_a_workbook_has_a_display_column(tmp_path):
    pd.DataFrame(RECORDS).to_excel(tmp_path / "a.xlsx", index=False)
    assert printed(Dictionary(tmp_path / "a.xlsx", column="よみ", display="漢字")) == PRINTED


@pytest.mark.parametrize(
    ("word", "display", "shown"),
    [
        ("icecream", "Ice cream", "Ice cream"),
        ("apple", "", "apple"),
        ("apple", "apples", "apples (apple)"),
        ("Tisch", "der Tisch", "der Tisch"),
        ("ダイフク", "大福(ダイフク)", "大福(ダイフク)"),
    ],
)
def test_no_text_is_printed_twice(word, display, shown):
    assert printed(Dictionary([{"word": word, "display": display}])) == [shown]


def test_an_unknown_display_column_is_refused():
    with pytest.raises(PyzzleError, match="no column 'kanji'"):
        Dictionary(RECORDS, display="kanji")


@pytest.mark.parametrize(
    ("language", "lines", "nouns"),
    [
        ("de-AT", "der Tisch\nDie Lampe\ndasselbe\nder/die Angestellte", "Tisch Lampe dasselbe Angestellte"),
        ("es", "la manzana\nel/la estudiante\nlos ojos\nlago", "manzana estudiante ojos lago"),
        ("fr", "l'eau\nl’arbre\nde la farine\nles yeux", "eau arbre farine yeux"),
        ("it", "gli occhi\nun'amica\nl'acqua\ni libri\nuno zaino", "occhi amica acqua libri zaino"),
        ("pt", "os olhos\numa casa\num gato\nas flores", "olhos casa gato flores"),
        ("nl", "het huis\nde kat\neen boom\n't kind", "huis kat boom kind"),
        ("en", "the moon\nan apple\nanother\nthe", "moon apple another the"),
    ],
)
def test_articles_are_printed_but_take_no_cell(tmp_path, language, lines, nouns):
    listed = Dictionary(written(tmp_path, "a.txt", lines), language=language, strip_articles=True)
    assert (listed.word, printed(listed)) == (nouns.split(), lines.split("\n"))


@pytest.mark.parametrize(("language", "cause"), [(None, "name the list's language"), ("ru", "No articles are known")])
def test_articles_need_a_language_that_has_them(language, cause):
    with pytest.raises(PyzzleError, match=cause):
        Dictionary(NOUNS, language=language, strip_articles=True)


def test_nouns_that_differ_only_in_their_article_are_named():
    with pytest.warns(PyzzleWarning, match="'die See' into 'der See'"):
        assert len(Dictionary(["der See", "die See"], language="de", strip_articles=True)) == 1


def test_a_word_that_is_typed_later_may_have_its_article():
    listed = pickle.loads(pickle.dumps(Dictionary(NOUNS, language="de", strip_articles=True)))
    listed = Dictionary(listed + "das Bett" - "die Lampe" - "Sofa")
    assert printed(listed) == ["der Tisch", "der Stuhl", "die Tasse", "das Bett"]
    assert "der Tisch" in listed


def test_a_list_with_articles_is_sorted_and_grouped_by_its_nouns(tmp_path):
    puzzle = fit(Dictionary(NOUNS, language="de", strip_articles=True), seed=1, epoch=1)
    lines = saved(puzzle, tmp_path / "a.txt", part="list").split("\n")
    assert [line for line in lines if line] == [
        *("4 Buchstaben", "das Sofa"),
        *("5 Buchstaben", "die Lampe", "der Stuhl", "die Tasse", "der Tisch"),
    ]
    assert "Artikel" in saved(puzzle, tmp_path / "a.html")


def test_the_display_reaches_every_output_and_survives_saving(tmp_path):
    made = fit(Dictionary(RECORDS, display="漢字"), seed=1, epoch=1)
    made.export_json(tmp_path / "a.json")
    for puzzle in (Puzzle.from_json(tmp_path / "a.json"), pickle.loads(pickle.dumps(made))):
        assert sorted(puzzle.words) == sorted(SWEETS)
        assert json.dumps(PRINTED[0]) in saved(puzzle, tmp_path / "a.html")
        assert PRINTED[0] in json.loads(saved(puzzle, tmp_path / "a.ipuz"))["intro"]
        assert PRINTED[0] in saved(puzzle, tmp_path / "a.svg", live_text=True)
        assert PRINTED[0] in "".join(map(str, puzzle.explain()))
    saved(made, tmp_path / "a.txt", part="list")
    assert sorted(Dictionary(tmp_path / "a.txt")) == sorted(SWEETS)


def test_a_display_that_no_font_has_is_refused_before_the_search():
    with pytest.warns(PyzzleWarning, match="No available font"):
        fit([{"word": "cat", "display": "\U00013000"}, {"word": "cow"}], seed=1, epoch=1)


def test_a_crossword_does_not_pair_its_clues_with_their_answers(tmp_path):
    rows = [{"word": kana, "display": kanji, "clue": f"{kanji}の読み"} for kana, kanji in list(SWEETS.items())[:3]]
    puzzle = fit(rows, kind="crossword", seed=1, epoch=1)
    assert "ダイフク" not in saved(puzzle, tmp_path / "a.svg", live_text=True)
    with_bank = saved(puzzle, tmp_path / "a.svg", live_text=True, word_bank=True)
    assert "ダイフク" in with_bank
    assert "（ダイフク）" not in with_bank


def test_stored_samples_keep_their_articles():
    samples = Path(__file__).parents[1] / "samples"
    pickled = pickle.loads((samples / "display_v1.pickle").read_bytes())
    for puzzle in (Puzzle.from_json(samples / "display_v1.json"), pickled):
        assert sorted(p.word.printed for p in puzzle.board.placements) == ["das Sofa", "der Tisch", "die Tasse"]
    pickled.import_dict(["Tisch", "Tasse", "Sofa", "Stuhl", "Bett"])
    assert pickled.unplaced == ["Bett"]
