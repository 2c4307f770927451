"""Lists as teachers and setters write them. The examples are model-written."""

import io
import zipfile
from pathlib import Path

import pytest

from pyzzle import PyzzleError
from words.test_reading_formats import read


def lines(text):
    return text.replace(" ¶ ", "\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Headings and numbering.
        ("Fruit ¶ 1) mango ¶ 2) lemon ¶ Vegetables ¶ 1) onion", "mango|lemon|onion"),
        (
            "Name: ______ ¶  ¶ Week 12 Words ¶  ¶ 1. because ¶ 2. friend ¶ 3. island ¶ Test on Friday!",
            "because|friend|island",
        ),
        ("1. cat ¶ dog ¶ 3. hen ¶ 4. pig", "cat|dog|hen|pig"),
        ("FRUIT ¶ apple ¶ pear ¶ plum ¶  ¶ VEGETABLES ¶ onion ¶ leek", "apple|pear|plum|onion|leek"),
        ("Spelling Words ¶ because ¶ friend ¶ island", "because|friend|island"),
        ("1. cat\t\t3. hen ¶ 2. dog\t\t4. pig", "cat|hen|dog|pig"),
        ("1、苹果 ¶ 2、香蕉 ¶ 3、西瓜", "苹果|香蕉|西瓜"),
        (
            "Across ¶ 1. OTTER - Swims ¶ 4. MOLE - Digs, hides ¶ Down ¶ 2. HEN - Lays",
            "OTTER=Swims|MOLE=Digs, hides|HEN=Lays",
        ),
        ("Session 1 ¶ EN,TH ¶ cat,แมว ¶ dog,สุนัข ¶ Session 2 ¶ EN,TH ¶ bird,นก", "cat=แมว|dog=สุนัข|bird=นก"),
        ("day 2 ¶ week 5 ¶ month 3 ¶ unit 1 ¶ year 4", "day*2|week*5|month*3|unit*1|year*4"),
        ("candid: frank ¶ Example: A candid reply. ¶ vast: huge ¶ Example: A vast sea.", "candid=frank|vast=huge"),
        ("Country,Capital ¶ Peru,Lima ¶ Mali,Bamako", "Peru=Lima|Mali=Bamako"),
        # What stands beside a word.
        ("harvest (n) : 수확", "harvest=수확"),
        ("学校[學校]\txuéxiào", "学校=xuéxiào"),
        ("Tisch (der) ¶ (the) cinema ¶ 委細(いさい）", "Tisch|cinema|委細"),
        (
            "Lektion 3 ¶ der Hund, -e – dog ¶ die Katze, -n – cat ¶ das Tor, -e – gate",
            "der Hund=dog|die Katze=cat|das Tor=gate",
        ),
        ("think /θɪŋk/ v. 想，认为 ¶ ability [əˈbɪləti] n. 能力，才能", "think=想，认为|ability=能力，才能"),
        # Where a word ends and its clue begins.
        ("river#rzeka ¶ bridge#most", "river=rzeka|bridge=most"),
        (
            "otter - swims ¶ heron- wades ¶ mole -digs ¶ sea-lion—barks",
            "otter=swims|heron=wades|mole=digs|sea-lion=barks",
        ),
        ("ice cream 아이스크림 ¶ apple 사과", "ice cream=아이스크림|apple=사과"),
        ("кошка cat ¶ собака dog", "кошка=cat|собака=dog"),
        ("happy (adj.) feeling good ¶ run (v.) to move fast", "happy=feeling good|run=to move fast"),
        ("ことば　　ヒント ¶ りんご　　赤い果物 ¶ ぶどう　　ワインの材料", "りんご=赤い果物|ぶどう=ワインの材料"),
        (
            "delta ¶ land at a river's mouth ¶ atoll ¶ a ring of coral",
            "delta=land at a river's mouth|atoll=a ring of coral",
        ),
        ("delta ¶ flat, wet land ¶  ¶ atoll ¶ a ring, of coral", "delta=flat, wet land|atoll=a ring, of coral"),
        ("cat ¶ ねこ ¶ dog ¶ いぬ ¶ cow ¶ うし", "cat=ねこ|dog=いぬ|cow=うし"),
        (
            "What do bees make? - HONEY ¶ Which planet is red? - MARS",
            "HONEY=What do bees make?|MARS=Which planet is red?",
        ),
        # What each column holds.
        (
            "STT,Từ,Nghĩa ¶ 101,river,dòng sông ¶ 102,bridge,cây cầu ¶ 103,market,chợ",
            "river=dòng sông|bridge=cây cầu|market=chợ",
        ),
        ("Nr,Sõna,Tõlge ¶ 7,river,jõgi ¶ 8,bridge,sild ¶ 9,market,turg", "river=jõgi|bridge=sild|market=turg"),
        (
            "Kana,Kanji,English ¶ さかな,魚,fish ¶ すいか,,melon ¶ いるか,,dolphin",
            "さかな=fish|すいか=melon|いるか=dolphin",
        ),
        ("学校,xuéxiào,school ¶ 老师,lǎoshī,teacher", "学校=school|老师=teacher"),
        ("der,Hund,dog ¶ die,Katze,cat ¶ das,Haus,house", "Hund=dog|Katze=cat|Haus=house"),
        ("飲む|のむ|to drink|N5|0|0 ¶ 見る|みる|to see|N5|1|0", "飲む=to drink|見る=to see"),
        ("الكلمة,المعنى ¶ كتاب,book ¶ قلم,pen ¶ بيت,house", "كتاب=book|قلم=pen|بيت=house"),
        ("Dom;cathedral;Der Dom ist sehr alt. ¶ dort;there;Dort ist ein Schloss.", "Dom=cathedral|dort=there"),
        ('[{"spanish": "gato", "english": "cat"}, {"spanish": "pan", "english": "bread"}]', "gato=cat|pan=bread"),
        ("Apollo 11 ¶ Apollo 13 ¶ Voyager 2 ¶ Hubble", "Apollo 11|Apollo 13|Voyager 2|Hubble"),
        # Several words a line.
        (
            "rain, train, snail | day, play ¶ boat, coat, road | snow, grow",
            "rain|train|snail|day|play|boat|coat|road|snow|grow",
        ),
        ("the   of    and ¶ was   you   they", "the|of|and|was|you|they"),
        ('"キャベツ、コマツナ、ナス" \r\n', "キャベツ|コマツナ|ナス"),
        ('"cat, dog, hen"', "cat|dog|hen"),
        # Markup.
        ("word,clue ¶ water,H<sub>2</sub>O ¶ toast,Bread &amp; heat", "water=H2O|toast=Bread & heat"),
        ("word,clue ¶ area,In m<sup>2</sup> ¶ less,a <b> c & <verb>", "area=In m²|less=a <b> c & <verb>"),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, expected):
    assert read(lines(text))[0] == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("perro dog ¶ gato cat ¶ vaca cow", {"format": "word-clue"}, "perro=dog|gato=cat|vaca=cow"),
        ("cat dog hen ¶ pig cow fox ¶ emu", {"format": "words"}, "cat|dog|hen|pig|cow|fox|emu"),
        ("ice cream ¶ hot dog ¶ apple pie", {"format": "lines"}, "ice cream|hot dog|apple pie"),
        ("gato-cat ¶ perro-dog ¶ vaca-cow", {"format": "word-clue"}, "gato=cat|perro=dog|vaca=cow"),
        ("Apollo 11 ¶ Voyager 2 ¶ Hubble", {"format": "lines"}, "Apollo 11|Voyager 2|Hubble"),
        ("Fuji 3776 ¶ Kita 3193 ¶ Aso", {"format": "table"}, "Fuji*3776|Kita*3193|Aso"),
        ("Pets: cat, dog, hen ¶ Fruit: fig, pear, plum", {"format": "words"}, "cat|dog|hen|fig|pear|plum"),
        ("Capital of France,PARIS ¶ The red planet,MARS", {"column": 2}, "PARIS=Capital of France|MARS=The red planet"),
        (
            "otter swims in rivers, and dives ¶ mole digs a run",
            {"format": "word-clue"},
            "otter=swims in rivers, and dives|mole=digs a run",
        ),
        ("123,145 ¶ 267,389", {"format": "words"}, "123|145|267|389"),
        ("123 145 ¶ 267 389", {"format": "words"}, "123|145|267|389"),
        ("123 ¶ 3.14 ¶ -12 ¶ 456", {"format": "lines"}, "123|3.14|-12|456"),
    ],
)
def test_an_ambiguous_list_is_refused_with_the_option_that_settles_it(text, options, expected):
    flag = f"--format {options['format']}" if "format" in options else "--column"
    with pytest.raises(PyzzleError, match=flag) as refusal:
        read(lines(text))
    assert refusal.value.kind == "ambiguous_list"
    assert read(lines(text), **options)[0] == expected


@pytest.mark.parametrize(
    "text", ["el perro ¶ la casa ¶ el gato", "New York ¶ San Diego ¶ Las Vegas", "polar bear ¶ brown bear ¶ sun bear"]
)
def test_phrases_that_show_what_they_are_need_no_option(text):
    assert read(lines(text))[0] == text.replace(" ¶ ", "|")


@pytest.mark.parametrize("options", [{"format": "table", "column": 2}, {"column": 2}])
@pytest.mark.parametrize("text", ["perro dog\ngato cat", "perro - dog\ngato - cat"])
def test_a_column_may_be_chosen_where_spaces_or_dashes_part_them(text, options):
    assert read(text, **options)[0] == "dog=perro|cat=gato"


def test_brackets_and_signs_in_a_python_list_are_named():
    entries, notes = read(["Tisch (der)", "3.14"])
    assert (entries, list(notes)) == ("Tisch|3.14", ["first_form", "digits_only"])


@pytest.mark.parametrize(
    ("settings", "stems"),
    [
        ("FORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND c", "żółw/A ¶ zolw/A! ¶ kres/n ¶ foto/cA ¶ łoś"),
        ("FLAG long\nFORBIDDENWORD !!\nNEEDAFFIX na", "żółw/Anab ¶ zolw/Aa!! ¶ kres/na ¶ łoś"),
        ("FLAG num\nFORBIDDENWORD 1\nNEEDAFFIX 20", "żółw/11,2 ¶ zolw/7,1 ¶ kres/20 ¶ łoś"),
        ("AF 2\nAF A\nAF A!\nFORBIDDENWORD !", "żółw/1 ¶ zolw/2 ¶ łoś"),
    ],
)
def test_a_hunspell_dictionary_obeys_its_affix_file(tmp_path, settings, stems):
    (tmp_path / "pl.aff").write_text(f"SET ISO8859-2\n{settings}\n", "iso8859-2")
    (tmp_path / "pl.dic").write_text(f"5\n{lines(stems)}\n", "iso8859-2")
    entries, notes = read(tmp_path / "pl.dic")
    assert (entries, list(notes)) == ("żółw|łoś", ["hunspell"])


def test_an_xls_workbook():
    assert read(Path(__file__).parents[1] / "samples/pets.xls") == ("ねこ*2.5=A pet|dog*1=A pal", {})


def test_an_ods_workbook():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(
        f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in [("word", "clue"), ("cat", "A pet")]
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>',
        )
    assert read(io.BytesIO(content.getvalue())) == ("cat=A pet", {})
