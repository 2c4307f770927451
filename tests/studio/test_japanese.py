"""What the running studio says to a page in Japanese."""

import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from pyzzle import Puzzle
from pyzzle.formats.json_file import json_text

TECHNICAL_NAMES = re.compile(r"PDF|PNG|JPEG|GIF|BMP|WEBP|TIFF|CSV|JSON|xlsx|KDP|english|numbers", re.IGNORECASE)
ANIMALS = {"text": "ネコ\nコアラ\nラクダ\nダチョウ"}
GRID = {"source": ANIMALS, "mode": "generate", "width": 7, "height": 7, "epoch": 1}
PUZZLE = {"document": json_text(Puzzle.from_cell(["コアラ", "..ク", "..ダ"]).record)}


def told(address, path, body):
    """The error, or else the notes, that a request ends with."""
    headers = {"Accept-Language": "ja", "Content-Type": "application/json"}
    content = json.dumps(body).encode() if isinstance(body, dict) else body
    try:
        answer = json.load(urlopen(Request(f"{address}api/{path}", content, headers)))
    except HTTPError as refusal:
        return json.load(refusal)["error"]
    if "key" in answer:
        search = f"{address}api/{path}/{answer['key']}"
        while answer.get("phase") != "ended":
            answer = json.load(urlopen(search))
    return "".join(
        said["ja"] for said in ([answer["error"]] if "error" in answer else answer.get("puzzle", answer)["notes"])
    )


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("crossword/words", {"text": "ネコ\nネコ\nイ\nいぬ"}, "重複する1語をまとめました：「ネコ」"),
        ("crossword/words", {"text": "ネコ イヌ\nウマ ウシ"}, "1行目の「ネコ イヌ」"),
        (
            "crossword/words",
            {"text": "単語,カギ\nネコ,ニャー", "column": "よみ"},
            "貼り付けた単語を読み取れません。列「よみ」",
        ),
        ("crossword/words", {"text": "イ"}, "使える単語がありません。2文字未満"),
        ("crossword/word-file?name=1", b"%PDF-1.4", "テキストのファイルではありません"),
        ("crossword/shape-image?width=9&height=9", b"x", "選んだ画像は壊れて"),
        ("crossword/open", b"[1", "このファイルをパズルとして開けません。1行目"),
        ("crossword/searches", GRID | {"width": 61}, "「横」は60以下"),
        ("crossword/searches", GRID | {"keyword": "ねこ"}, "「かなを大きいカタカナにそろえる」"),
        ("crossword/searches", GRID | {"width": 8, "symmetry": "quarter-turn"}, "「対称性」を点対称に"),
        ("crossword/searches", GRID | {"pin": [[1, 0, 6, "ネコ"]]}, "「ネコ」（1行7列から横）は置けません"),
        ("crossword/searches", GRID | {"fill_in": True}, "フィルインには"),
        ("crossword/replace", PUZZLE | {"word": "コアラ", "new": "キリン"}, "1行3列で「ラクダ」と交差"),
        ("crossword/preview", PUZZLE | {"options": {"clues": True}}, "にカギがありません"),
        (
            "crossword/book",
            {"puzzles": [PUZZLE], "options": {"handout": True, "contents": True}},
            "目次は印刷されません",
        ),
        ("rack", {"letters": "ねこ", "required": "いぬ"}, "「必ず使う文字」の"),
        ("wordle", {"words": "pokemon", "rows": [["ピカ", "BB"]]}, "「ピカ」は2文字です"),
    ],
)
def test_errors_and_notes_have_no_english(studio_url, path, body, cause):
    text = told(studio_url, path, body)
    assert cause in text
    assert not re.search("[A-Za-z]", TECHNICAL_NAMES.sub("", text))


def test_stored_notes_follow_a_change_of_language(open_page, studio_url):
    page = open_page(studio_url, locale="ja-JP")
    page.fill("#text", "ネコ\nコアラ\nイヌ")
    page.click("#go")
    page.wait_for_selector("#outcome .note >> text=「イヌ」は入りませんでした。", timeout=120_000)
    assert page.text_content("#outcome h2") == "スケルトン"
    page.click("#language")
    page.wait_for_selector("#outcome .note >> text=Left out “イヌ”.")
    assert page.text_content("#outcome h2") == "スケルトン"  # As it will be printed.
    page.click("#sheet summary")
    page.select_option("#sheet-language", "en")
    assert page.text_content("#outcome h2") == "Criss Cross"
