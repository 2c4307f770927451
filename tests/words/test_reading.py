import io
import re
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from workbooks import workbook

from pyzzle import Dictionary, PyzzleError, PyzzleWarning

WEIGHTED = [("apple", 3, ""), ("New York", 1.5, ""), ("pear", -2, "")]
CLUED = [("apple", 3, "Red, round"), ("pear", 1.5, "Green")]
PLAIN = [("apple", 0, ""), ("ice cream", 0, ""), ("pear", 0, "")]


def read(source, **options):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        dictionary = Dictionary(source, **options)
    entries = list(zip(dictionary.word, dictionary.weight, dictionary.clue, strict=True))
    return entries, " ".join(str(note.message) for note in notes)


def read_text(text, encoding="utf-8"):
    return read(io.BytesIO(text.encode(encoding)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("apple\nice cream\npear", PLAIN),
        ("\ufeff# fruit\r\n apple \r\n\r\nice  cream # cold\rpear\n\x1a", PLAIN),
        ("apple, ice cream, pear", PLAIN),
        ("apple、ice cream、pear、\n", PLAIN),
        ('"apple",\n"ice cream",\n"pear"\n', PLAIN),
        ("- apple\n- ice cream\n- pear", PLAIN),
        ("```text\napple\nice cream\npear\n```\n", PLAIN),
        ('["apple", "ice cream", "pear"]', PLAIN),
        ('{"title": "Food", "words": ["apple", "ice cream", "pear"]}', PLAIN),
        ("apple 3\nNew York 1.5\npear -2", WEIGHTED),
        ("apple 3\nNew York 1,5\npear −2", WEIGHTED),
        ("apple;3\nNew York;1,5\npear;-2", WEIGHTED),
        ('apple,3\nNew York,"1,5"\n,\npear,-2', WEIGHTED),
        ("apple\t3\nNew York\t15e-1\npear\t-2\t", WEIGHTED),
        ("3,apple\n1.5,New York\n-2,pear", WEIGHTED),
        ("重み,単語\n3,apple\n1.5,New York\n-2,pear", WEIGHTED),
        ("sep=;\nWord;Score\napple;3\nNew York;1.5\npear;-2", WEIGHTED),
        ("apple 3, New York 1.5, pear -2", WEIGHTED),
        ("| word | weight |\n|---|---|\n| apple | 3 |\n| New York | 1.5 |\n| pear | -2 |", WEIGHTED),
        ('{"apple": 3, "New York": 1.5, "pear": "-2"}', WEIGHTED),
        ('apple,3,"Red, round"\npear,1.5,Green', CLUED),
        ("word,weight,clue\napple,3,Red, round\npear,1.5,Green", CLUED),
        ("ヒント\t単語\t重み\nRed, round\tapple\t3\nGreen\tpear\t1.5", CLUED),
        ('[["apple", 3, "Red, round"], {"word": "pear", "weight": 1.5, "clue": "Green"}]', CLUED),
        ('{"word":"apple","score":3,"hint":"Red, round"}\n{"word":"pear","score":1.5,"hint":"Green"}', CLUED),
        ("answer,A reply\nword,A unit of speech", [("answer", 0, "A reply"), ("word", 0, "A unit of speech")]),
        ("ｱｲｱｲ　１０", [("アイアイ", 10, "")]),
        ("apple,3", [("apple", 3, "")]),
        ("123\n0456", [("123", 0, ""), ("0456", 0, "")]),
        ("fuji 3,776\nhill 12.5", [("fuji", 3776, ""), ("hill", 12.5, "")]),
    ],
)
def test_the_same_words_however_they_are_saved(text, expected):
    assert read_text(text) == (expected, "")


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        ("My favourite things\n\napple\nice cream\npear", PLAIN, "'My favourite things' as a heading"),
        ("word\napple\nice cream\npear", PLAIN, "'word' as a heading"),
        ("1. apple\n2. ice cream\n3. pear", PLAIN, "numbering"),
        ("word weight\napple 3\nNew York 1.5\npear -2", WEIGHTED, "heading"),
        ("Week 1,\n\nword,weight\napple,3\nNew York,1.5\npear,-2", WEIGHTED, "'Week 1' as a heading"),
        ("Thing,Calories\napple,3\nNew York,1.5\npear,-2", WEIGHTED, "heading"),
        ("1,apple,3\n2,New York,1.5\n3,pear,-2", WEIGHTED, "Left out column 1"),
        ("apple,3\nNew York,1.5\npear,-2\nTotal,2.5", WEIGHTED, "line 4 'Total 2.5', the sum"),
        ("apple,3\nNew York,1.5\n,7\npear,-2", WEIGHTED, "line 3 '7', with no word"),
        ("Apollo 11\nSoyuz\nVostok", [("Apollo 11", 0, ""), ("Soyuz", 0, ""), ("Vostok", 0, "")], "line 1"),
        (
            "ふじ 3776\n\nくじゅうさん1791",
            [("ふじ", 3776, ""), ("くじゅうさん1791", 0, "")],
            "did not end the word in line 3",
        ),
        ("apple pear plum", [("apple", 0, ""), ("pear", 0, ""), ("plum", 0, "")], "several words"),
        ("ab, cd, ef,\ngh", [(word, 0, "") for word in ("ab", "cd", "ef", "gh")], "several words"),
        (
            "Washington, D.C.\nOslo\nRome",
            [("Washington, D.C.", 0, ""), ("Oslo", 0, ""), ("Rome", 0, "")],
            "did not end the word",
        ),
        ("りんご\nメロン", [("りんご", 0, ""), ("メロン", 0, "")], "fold_kana"),
    ],
)
def test_a_guess_is_reported(text, expected, note):
    entries, notes = read_text(text)
    assert entries == expected
    assert note in notes


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"apple 3\npear nan\n", "Line 2.*not a finite"),
        (b"apple,inf\npear,3\nplum,4\n", "Line 1.*not a finite"),
        (b"apple,n/a\npear,3\nplum,4\n", "Line 1.*not a finite"),
        (b"apple 1e999\n", "not a finite"),
        (b"fuji 3,776\nkita 3,193\n", "Line 1.*decimals or thousands"),
        (b"apple,1,5\npear,2,5\n", "Line 1 has more than one number"),
        (b"word,weight\napple,1,5\n", "Line 2 has more cells"),
        (b'apple,3\n"pear,4\nplum,5\n', "Line 2 opens a quotation"),
        (b'["apple",\n]', "Line 2"),
        (b'["\\ud800a"]', "not valid Unicode"),
        (b"[[1.5]]", "must be text"),
        (b"{\\rtf1\\ansi apple}", "rich text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password"),
        (b"[" * 100_000, "nested"),
        (b"apple\npe\0ar\n", "not text"),
        (b"%PDF-1.7", "application/pdf"),
        (bytes(range(256)), "not text"),
        (b"PK\x03\x04junk", "xlsx"),
        (b"# nothing\n", "empty"),
        (b"ab\n" * 1_100_000, "more than 1,000,000"),
        (b"a" * (64 * 2**20 + 1), "64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, reason):
    with pytest.raises(PyzzleError, match=reason):
        Dictionary(io.BytesIO(content))


@pytest.mark.parametrize(
    ("words", "encodings"),
    [
        ("リンゴ ミカン ブドウ スイカ メロン", ["cp932", "euc-jp", "iso2022-jp"]),
        ("りんご みかん ぶどう すいか もも", ["cp932", "euc-jp"]),
        ("كتاب قلم مدرسة بيت شمس", ["cp1256"]),
        ("東京 大阪 京都 奈良 神戸", ["cp932", "euc-jp"]),
        ("кошка собака лиса волк заяц", ["cp1251"]),
        ("КОШКА СОБАКА ЛИСА ВОЛК МЕДВЕДЬ", ["cp1251"]),
        ("kuş balık köpek ayı", ["cp1254"]),
        ("kočka pes kůň žába řeka", ["cp1250"]),
        ("学校 老师 学生 朋友 苹果", ["gbk"]),
        ("학교 선생님 학생 친구 사과", ["cp949"]),
        ("γάτα σκύλος νερό ψωμί σπίτι", ["cp1253"]),
        ("café crème forêt garçon noël", ["cp1252"]),
        ("apple pear Müller plum fig", ["cp1252"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\n"])
def test_five_words_in_a_legacy_encoding(words, encodings, line_end):
    text = line_end.join(words.split())
    expected, usual_notes = read_text(text)
    for encoding in encodings:
        entries, notes = read_text(text, encoding)
        assert entries == expected
        assert "Guessed the encoding" in notes
    for marked in ("utf-8-sig", "utf-16", "utf-32"):
        assert read_text(text, marked) == (expected, usual_notes)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("ﾘﾝｺﾞ ﾐｶﾝ ﾌﾞﾄﾞｳ ｽｲｶ ﾒﾛﾝ", "cp932"),
        ("ﾘﾝｺﾞ ﾐｶﾝ ﾌﾞﾄﾞｳ ｽｲｶ ﾒﾛﾝ", "euc-jp"),
        ("кошка собака лиса волк заяц", "koi8-r"),
        ("РЕКА ГОРА МОРЕ ПОЛЕ ЛУНА", "cp1251"),
        ("кошка собака лиса волк заяц", "cp866"),
    ],
)
def test_words_that_can_mislead_the_guess_are_never_read_in_silence_and_are_read_once_the_encoding_is_named(
    words, encoding
):
    text = "\r\n".join(words.split())
    try:
        _, message = read_text(text, encoding)
    except PyzzleError as error:
        message = str(error)
    assert "name the encoding" in message
    assert read(io.BytesIO(text.encode(encoding)), encoding=encoding) == read_text(text)


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16-le", "utf-16-be"])
def test_an_encoding_that_is_never_guessed_can_be_named(encoding):
    assert read(io.BytesIO("café\nnoël".encode(encoding)), encoding=encoding) == read_text("café\nnoël")


def test_a_file_in_two_encodings_is_never_read_in_silence():
    content = "りんご\nみかん\n".encode() + "ぶどう\n".encode("cp932")
    with pytest.raises(PyzzleError, match="Line 3 is not valid utf-8"):
        Dictionary(io.BytesIO(content), encoding="utf-8")
    try:
        _, message = read(io.BytesIO(content))
    except PyzzleError as error:
        message = str(error)
    assert "name the encoding" in message


def test_encoding_overrides_the_guess():
    assert read(io.BytesIO("שלום".encode("cp1255")), encoding="cp1255") == ([("שלום", 0, "")], "")
    with pytest.raises(PyzzleError, match="Unknown encoding"):
        read(io.BytesIO(b"abc"), encoding="klingon")


def test_workbooks():
    rows = [["Fruit quiz"], [], [None, "単語", "重み", "ヒント"], *([None, *entry] for entry in CLUED)]
    entries, notes = read(workbook(Sheet=[["Read me first"]], Sheet1=rows))
    assert (entries, "left out 'Sheet'" in notes) == (CLUED, True)
    assert read(workbook(Sheet=[[True, 1.234], [2001, 2000]])) == ([("TRUE", 1.234, ""), ("2001", 2000, "")], "")


def test_workbooks_too_large_are_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "stray"
    book.save(sparse := io.BytesIO())
    with zipfile.ZipFile(packed := workbook(Sheet=[["apple"]]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(65 * 2**20))
    for content, reason in ((sparse, "spans"), (packed, "64 MB")):
        with pytest.raises(PyzzleError, match=reason):
            Dictionary(io.BytesIO(content.getvalue()))


def test_pandas_and_numpy():
    frame = pd.DataFrame(CLUED, columns=["単語", "score", "clue"])
    assert read(frame) == read(frame.set_index("単語")) == read(pd.DataFrame(CLUED)) == (CLUED, "")
    assert read(pd.Series({word: weight for word, weight, _ in WEIGHTED})) == (WEIGHTED, "")
    assert read(np.array(["apple", "ice cream", "pear"])) == read({"pear", "ice cream", "apple"}) == (PLAIN, "")
    assert "Skipped entry 2" in read(pd.Series(["apple", None]))[1]
    with pytest.raises(PyzzleError, match="must be finite"):
        read(frame.assign(score=[1, np.inf]))


@pytest.mark.parametrize(
    "source",
    [
        pd.DataFrame({"word": ["apple", "pear"], "weight": [3, np.nan]}),
        pd.DataFrame({"word": ["apple", "pear"], "weight": pd.array([3, None], dtype="Int64")}),
        pd.Series({"apple": 3, "pear": None}, name="sales"),
        {"apple": 3, "pear": float("nan")},
        b'{"apple": 3, "pear": null}',
        b'[{"word": "apple", "weight": 3}, {"word": "pear", "weight": null}]',
        b"word,weight\napple,3\npear,",
    ],
)
def test_a_missing_weight_is_like_an_empty_cell(source):
    entries, notes = read(io.BytesIO(source) if isinstance(source, bytes) else source)
    assert entries == [("apple", 3, ""), ("pear", 0, "")]
    assert re.search(r"No weight, so 0, for \w+ \d 'pear'", notes)


def test_notes_stay_short_for_a_large_list():
    _, notes = read([f"word{k // 2}" for k in range(20_000)])
    assert "10,000 duplicates" in notes
    assert len(notes) < 200


PIECES = [*'ab1,;\t\n\r "#.-|、[]{}:', "word", "weight", "clue", "nan", "é", "ア", "sep=", "1,5", "\0", "\ufeff"]


@given(st.one_of(st.binary(max_size=40), st.lists(st.sampled_from(PIECES)).map(lambda parts: "".join(parts).encode())))
def test_any_file_gives_words_or_our_error(content):
    try:
        entries, _ = read(io.BytesIO(content))
    except PyzzleError as error:
        assert str(error).endswith(".")
    else:
        assert entries


@pytest.mark.parametrize(
    "text",
    [
        "Слово;Определение\nкот;Зверь, который мяукает\nдом;Жилище",
        "Вопрос;Ответ\nЗверь, который мяукает;кот\nЖилище;дом",
        "Hinweis;Wort\nЗверь, который мяукает;кот\nЖилище;дом",
        "кот - Зверь, который мяукает\nдом — Жилище",
        "Тема урока\n1) кот: Зверь, который мяукает\n2) дом：Жилище",
        "1. кот;Зверь, который мяукает\n2. дом;Жилище",
    ],
)
def test_words_with_clues_as_teachers_type_them(text):
    assert read_text(text)[0] == [("кот", 0, "Зверь, который мяукает"), ("дом", 0, "Жилище")]


def test_a_word_in_capitals_is_followed_by_its_clue():
    entries, notes = read_text("APPLE A red, round fruit\nPEAR It is green")
    assert entries == [("APPLE", 0, "A red, round fruit"), ("PEAR", 0, "It is green")]
    assert "as a clue" in notes


@pytest.mark.parametrize(
    "text",
    [
        "①なし\n②もも\n③かき",
        "（１）なし\n（２）もも\n（３）かき",
        "1. なし\n2. もも\n4. かき",
        "くだもの\n1. なし\n2. もも\n3. かき",
        "Слово\nなし\nもも\nかき",
        "なし・もも・かき",
    ],
)
def test_numbering_and_headings_stay_out_of_the_words(text):
    entries, notes = read_text(text)
    assert [word for word, _, _ in entries] == ["なし", "もも", "かき"]
    assert notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("林檎（りんご）\n蜜柑（みかん）", "in brackets"),
        ("run (verb)\nwalk", "in brackets"),
        ("りんご\u3000みかん\nなし\u3000ぶどう", "each line as one word"),
        ("за\u0301мок\nмука", "strip_accents"),
    ],
)
def test_a_doubtful_spelling_gets_a_note(text, note):
    assert note in read_text(text)[1]


@pytest.mark.parametrize("name", ["animals", "pokemon", "japanese"])
def test_a_long_list_of_kana_as_excel_saves_it(name):
    words = Dictionary(name).word[:300]
    assert [word for word, _, _ in read_text("\r\n".join(words), "cp932")[0]] == words


def test_too_many_quoted_rows_are_refused_before_they_are_read():
    with pytest.raises(PyzzleError, match="more than 1,000,000 words"):
        read_text('"ab",nan\n' * 1_002_000)


def test_the_whole_file_decides_its_encoding():
    entries, _ = read_text("apple\n" * 50_000 + "café")
    assert [word for word, _, _ in entries] == ["apple", "café"]


@pytest.mark.parametrize(
    ("text", "weights", "note"),
    [
        ("cat 1 000\ndog 250\nemu 12 345", {"cat": 1000, "dog": 250, "emu": 12345}, "Took 1 000"),
        ("Fuji 3\u202f776\nKita 3\u202f193", {"Fuji": 3776, "Kita": 3193}, "Took 3 776"),
        ("Apollo 11 500\nApollo 12 300", {"Apollo 11": 500, "Apollo 12": 300}, "Took 500"),
        ("Apollo 11 500\nmoon 120\nstar 7", {"Apollo 11": 500, "moon": 120, "star": 7}, "line 1 'Apollo 11 500'"),
    ],
)
def test_a_space_in_a_weight_is_read_by_the_other_lines(text, weights, note):
    entries, notes = read_text(text)
    assert {word: weight for word, weight, _ in entries} == weights
    assert note in notes


@pytest.mark.parametrize("separator", "\t,;")
def test_a_clue_that_begins_with_a_quotation_keeps_its_marks(separator):
    rows = [["word", "clue"], ["cat", '"Meow" is its call'], ["dog", f'"Says{separator} ""woof"" twice"']]
    entries, _ = read_text("\n".join(map(separator.join, rows)))
    assert entries == [("cat", 0, '"Meow" is its call'), ("dog", 0, f'Says{separator} "woof" twice')]


def test_the_names_of_two_languages_head_a_vocabulary_list():
    entries, notes = read_text("English,日本語\ncat,ねこ\ndog,いぬ")
    assert entries == [("cat", 0, "ねこ"), ("dog", 0, "いぬ")]
    assert "'English 日本語' as a heading" in notes
    entries, _ = read_text("English,英語\nFrench,フランス語\nThai,タイ語")
    assert [word for word, _, _ in entries] == ["English", "French", "Thai"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "words", [["apple", "pear", "plum"], ["りんご", "みかん", "ぶどう"], ["яблоко", "груша", "слива"]]
)
def test_utf16_without_a_mark_is_guessed(words, encoding, tmp_path):
    (path := tmp_path / "words.txt").write_text("\n".join(words) + "\n", encoding)
    with pytest.warns(PyzzleWarning, match="Guessed the encoding utf-16"):
        assert Dictionary(path).word == words
