import io
import pickle
import warnings

import pandas as pd
import pytest
from workbooks import workbook

import pyzzle
from pyzzle import Dictionary, PyzzleError
from pyzzle.text.catalogue import LANGUAGES


def read(source, **options):
    """The entries, each as "word", "word=clue" or "word*weight", and the notes by kind."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        listed = Dictionary(io.BytesIO(source.encode()) if isinstance(source, str) else source, **options)
    columns = zip(listed.word, listed.weight, listed.clue, strict=True)
    entries = [word + f"*{weight}" * bool(weight) + f"={clue}" * bool(clue) for word, weight, clue in columns]
    return "|".join(entries), {note.message.kind: str(note.message) for note in caught}


@pytest.mark.parametrize(
    "text",
    [
        "because, friend, question, island, library",
        "word,world,work",
        "name, question, answer",
        "word, answer, clue, hint, score",
        "eight, weight, height, neighbor\nsleigh, freight, vein, reign",
        "word,world,work\nbird,girl,shirt",
        "eight,weight,height\nsleigh,freight,vein",
        "word, world, work, worm\nbird, girl, shirt, third\nburn, turn, nurse, purse",
        "cat,dog,hen\nquestion,answer,reply\npig,cow,fox",
        "score\tstore\tshore\ncore\tmore\tbore",
        "123,145,178\n267,389,390",
    ],
)
def test_the_name_of_a_column_among_words_is_a_word(text):
    assert read(text)[0].split("|") == text.replace(",", " ").split()


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("cat dog hen\npig cow fox", {"format": "words"}, "cat|dog|hen|pig|cow|fox"),
        ("ねこ　いぬ\nうし　うま", {"format": "words"}, "ねこ|いぬ|うし|うま"),
        ("cat, dog\nice cream, cow", {"format": "words"}, "cat|dog|ice cream|cow"),
        ("question, answer\nisland, library", {"format": "words"}, "question|answer|island|library"),
        ("1234 the\n567 of", {"format": "table"}, "the*1234|of*567"),
        ("otter swims in rivers\nmole digs", {"format": "word-clue"}, "otter=swims in rivers|mole=digs"),
        ("gato-cat\nperro-dog", {"format": "word-clue"}, "gato=cat|perro=dog"),
        ("gato = cat\nperro\ncasa", {"format": "word-clue"}, "gato=cat|perro|casa"),
        ("単語、言葉、意味\n学校、先生、生徒", {"format": "words"}, "単語|言葉|意味|学校|先生|生徒"),
        ('{"pets": ["cat", "dog"], "trees": ["oak", "elm"]}', {"column": "trees"}, "oak|elm"),
        ("word\nworld\nwork", {"format": "lines"}, "word|world|work"),
        ("Alien: Covenant\nRogue: One", {"format": "lines"}, "Alien: Covenant|Rogue: One"),
        ("cat,gato,chat\ndog,perro,chien", {"format": "table"}, "cat=gato, chat|dog=perro, chien"),
        ("kanji,kana\n会う,あう\n青い,あおい", {"column": "kana"}, "あう=会う|あおい=青い"),
        ("Spanish,English,Notes\ngato,cat,\nperro,dog,", {"column": 2}, "cat=gato|dog=perro"),
    ],
)
def test_a_doubt_names_the_option_that_gives_the_other_reading(text, options, expected):
    entries, notes = read(text)
    ((option, value),) = options.items()
    assert entries != expected
    assert (f"--format {value}" if option == "format" else "--column") in " ".join(notes.values())
    assert read(text, **options)[0] == expected


@pytest.mark.parametrize(
    ("text", "expected", "kinds"),
    [
        ("gato=cat\nperro = dog", "gato=cat|perro=dog", "word_and_clue"),
        ("gato=cat, perro=dog", "gato=cat|perro=dog", "word_and_clue"),
        ("gato -> cat\nperro → dog", "gato=cat|perro=dog", "word_and_clue"),
        ("kanji,kana\n会う,あう\n青い,あおい", "会う=あう|青い=あおい", "heading"),
        ("Spanish,English,Notes\ngato,cat,\nperro,dog,", "gato=cat|perro=dog", "heading"),
        ("rank,lemma,freq\n1,the,90\n3,of,50", "the*90|of*50", "column_left_out"),
        ("OTTER;50\nWORD;40\nSCORE;30", "OTTER*50|WORD*40|SCORE*30", ""),
        (
            "| German | English |\n|---|:-:|\n| **Hund** | dog |\n| Katze | [cat](x) |\n\nLearn these.",
            "Hund=dog|Katze=cat",
            "outside_table",
        ),
        (
            "## Pets\n\nBeast | Call\n--- | ---\ncat | mew\n\n## Farm\n\nBeast | Call\n--- | ---\ncow | moo",
            "cat=mew|cow=moo",
            "",
        ),
        (
            "| # | German | English |\n|-|-|-|\n| 1 | Hund | dog |\n| 2 | Kuh | cow |",
            "Hund=dog|Kuh=cow",
            "column_left_out",
        ),
        ("Class,3B\nAnswer,Clue\ncat,It is a pet\ndog,A pal", "cat=It is a pet|dog=A pal", "heading"),
        ("Spanish word,English meaning\ngato,cat\nperro,dog", "gato=cat|perro=dog", ""),
        ("Pets:\ncat\ndog\n\nBirds:\nhen\nemu", "cat|dog|hen|emu", "heading"),
        ("- **cat**: a pet\n- **dog**: a pal", "cat=a pet|dog=a pal", "word_and_clue"),
        ('["colour/color", "cat"]', "colour|cat", "first_form"),
        ("3 letters\ncat\ndog\n\n4 letters\nword", "cat|dog|word", "heading"),
        ("3-letter words: cat, dog\n8-letter words: ice cream", "cat|dog|ice cream", "heading"),
        ("Pets\n3 letters    4 letters\ncat          mole\ndog    5 letters", "cat|mole|dog", "heading"),
        ("\u202bאותיות\u202c 3\nכלב\nדוב", "כלב|דוב", "heading"),
        ("3 letters\ncat,5\ndog,4\n4 letters\nmole,3", "cat*5|dog*4|mole*3", "heading"),
        ("3\notter/SM\nbadger/MDSG\tpo:noun\nmole", "otter|badger|mole", ""),
        ("#separator:tab\n#html:true\n<i>Katze</i>\tcat&nbsp;(pet)", "Katze=cat (pet)", ""),
        ("#separator:Pipe\n#html:false\nless|a <b> c\neins|1", "less=a <b> c|eins=1", ""),
        (
            "#separator:tab\n#guid column:1\n#deck column:2\n#tags column:5\n"
            '"#x1"\tPets\tKuh[sound:k.mp3]\tcow<br>ox\tfarm',
            "Kuh=cow ox",
            "",
        ),
        ("#separator:semicolon\n#columns:Clue;Word\n#deck:Pets\ncat;Katze", "Katze=cat", ""),
        ("word,meaning\nよん; し,four\nなな、しち,seven", "よん=four|なな=seven", "first_form"),
        ("colour/color\nAC/DC\nniño/a\ncat", "colour|AC/DC|niño|cat", "first_form"),
        ("사과05\n학교\n나무01", "사과|학교|나무", "first_form"),
        ("bank1\nriver\nbank2", "bank1|river|bank2", "not_split"),
        ("<b>cat</b>\ndog", "cat|dog", ""),
        ('"otter\nmole",5\ncat,3', "otter mole*5|cat*3", "not_split"),
        ("Welsh,English,Notes\ncath,cat,\nci,dog,", "cath=cat|ci=dog", "heading"),
        ("Original,Furigana,JLPT Level\n毎朝,まいあさ,N5", "毎朝=まいあさ", "heading column_left_out"),
        ("Three letters\ncat, dog\nFour-letter words:\nmole", "cat|dog|mole", "heading"),
        ("【３もじ】\nねずみ\n(4文字)\nひまわり、あさがお", "ねずみ|ひまわり|あさがお", "heading"),
        ("3 lettere\ngru\noca\n4 lettere\ncane", "gru|oca|cane", "heading"),
        ("3 litery\nkot\nlis\n4 litery\nwilk", "3 litery|kot|lis|4 litery|wilk", "not_split"),
        ("11111\tabacus\n11112\tabide\n11114\table", "abacus|abide|able", "column_left_out"),
        ("#deck:Pets\n<b>Hund</b>\tdog", "Hund=dog", ""),
        (
            "Chad\nDemocratic Republic of the Congo\nPeru\nMali\nOman",
            "Chad|Democratic Republic of the Congo|Peru|Mali|Oman",
            "",
        ),
        ('[{"word": "otter", "popularity": 5}]', "otter", "column_left_out"),
        ('[["otter", 2, ["Swims", "Eats fish"]]]', "otter*2=Swims", ""),
        ('[{"word": "otter", "clues": ["Swims", "Eats fish"]}]', "otter=Swims", ""),
    ],
)
def test_files_from_elsewhere(text, expected, kinds):
    entries, notes = read(text)
    assert (entries, " ".join(notes)) == (expected, kinds)


def test_phrases_are_read_without_a_note_once_the_format_is_named():
    assert list(read("New York\nSan Diego")[1]) == ["spaces_in_words"]
    assert read("New York\nSan Diego", format="lines") == ("New York|San Diego", {})


def test_an_option_gives_another_reading():
    assert read("and/or\ncat", format="lines")[0] == "and/or|cat"
    assert read("Beast,Call,Home\ncat,mew,house\ncow,moo,barn", column="beast")[0] == "cat=mew|cow=moo"


def test_a_note_names_the_lines():
    assert "line 1 '사과05', line 4 '나무01'" in read("사과05\n학교\n\n나무01")[1]["first_form"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("otter swims, dives\nmole digs, hides", "otter=swims, dives|mole=digs, hides"),
        ("sea otter - swims\nmole: digs", "sea otter=swims|mole=digs"),
        ("eins,1\nzwei,2", "eins=1|zwei=2"),
    ],
)
def test_word_clue_finds_where_the_word_ends(text, expected):
    assert read(text, format="word-clue") == (expected, {})


def test_column_chooses_among_keys_too():
    records = [{"kanji": "会う", "kana": "あう", "meaning": "meet"}]
    for source in (records, {"words": records}, pd.DataFrame(records), pd.DataFrame(records).to_dict("list")):
        assert read(source, column="kana")[0] == "あう=meet"


def test_sheets_and_their_numbers():
    sheets = {"One": [["cat"]], "Two": [["word", "clue", "weight"], ["half", 0.5, 1.234], ["none", "No", "#DIV/0!"]]}
    assert read(workbook(**sheets), sheet="one") == read(workbook(**sheets), sheet=1) == ("cat", {})
    entries, notes = read(workbook(**sheets))
    assert entries == "half*1.234=0.5|none=No"
    assert "row 3 (#DIV/0!)" in notes["failed_formula"]
    assert "--sheet" in notes["sheet_chosen"]


def test_a_formula_that_was_never_calculated_is_reported():
    entries, notes = read(workbook(One=[["cat"], ['=UPPER("dog")'], ["hen"]]))
    assert entries == "cat|hen"
    assert "row 2" in notes["failed_formula"]


def test_min_weight():
    assert read("OTTER;50\nEKING;20\nMOLE;60", min_weight=50) == ("OTTER*50|MOLE*60", {})
    assert read(Dictionary({"cat": 1, "dog": 2}), min_weight=2) == ("dog*2", {})
    entries, notes = read(["cat", "dog"], min_weight=2)
    assert (entries, list(notes)) == ("cat|dog", ["no_weights"])


@pytest.mark.parametrize(
    ("source", "options", "kind", "message"),
    [
        ("kanji,kana\n会う,あう", {"column": "kanna"}, "no_column", "'kanji', 'kana', or a number up to 2"),
        ("cat\ndog", {"column": 2}, "no_column", "up to 1"),
        (workbook(One=[["cat"]]), {"sheet": "Two"}, "no_sheet", "'One'"),
        ("cat\ndog", {"sheet": "Two"}, "option_does_not_apply", "no workbook"),
        (["cat dog"], {"format": "words"}, "option_does_not_apply", "with a file"),
        ("cat 1\ndog 2", {"min_weight": 3}, "too_light", "the heaviest has 2"),
        ("cat 1\ndog 2", {"min_weight": "3"}, "bad_weight", "min_weight"),
        ("Across\n1\tIt purrs\n\nDown\n1\tIt moos", {}, "only_clues", "no words"),
        ("cat\ndog", {"format": "word"}, "input", "Did you mean 'words'"),
    ],
)
def test_a_refusal_has_a_kind_and_names_the_cause(source, options, kind, message):
    with pytest.raises(PyzzleError, match=message) as refusal:
        read(source, **options)
    assert refusal.value.kind == kind


def test_a_note_keeps_its_kind_on_the_way_from_a_worker():
    with pytest.warns(pyzzle.PyzzleWarning) as caught:
        Dictionary(io.BytesIO(b"colour/color\ncat"))
    assert pickle.loads(pickle.dumps(caught[0].message)).kind == "first_form"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("style", [{}, {"clues": True, "word_bank": True}])
def test_a_saved_list_reads_back(language, style, tmp_path):
    words = {"word": "A unit", "wet": "Not dry", "red deer": "A stag"}
    puzzle = pyzzle.Puzzle(9, 9)
    puzzle.import_dict(words)
    for word, place in zip(words, [(1, 0, 0), (0, 0, 0), (0, 0, 2)], strict=True):
        puzzle.add(*place, word)
    puzzle.save(path := tmp_path / "list.txt", language=language, **style)
    entries, notes = read(path)
    assert (sorted(entries.lower().split("|")), list(notes)) == (sorted(words), ["heading"])


def test_the_commands_take_the_options(command, tmp_path):
    rows = [["Beast", "Tier", "score"], ["cat", "Katze", 5], ["cow", "Kuh", 1]]
    (path := tmp_path / "weeks.xlsx").write_bytes(workbook(One=[["word"], ["hen"]], Two=rows).getvalue())
    result = command("words", str(path), "--sheet", "2", "--column", "Tier", "--min-weight", "2", "--format", "table")
    assert result.stdout == "KATZE\t5\n"


def test_a_flag_that_has_no_list_to_apply_to_is_reported(command):
    assert "--words" in command("rack", "tac", "--min-weight", "3").stderr
