"""How fast word lists load, and how often the encoding of a five-word file is guessed right."""

import io
import random
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

import openpyxl
from harness import report

from pyzzle import Dictionary, PyzzleError

FILES = 100
ACCENTED = """café crème forêt garçon élève hôtel théâtre île noël Müller Straße Käse Löwe grün Äpfel niño año corazón
árbol país maçã coração pão smörgås blåbær città perché house maison Hund perro gato libro arbre Blume"""
OTHERS = {
    "Turkish": ("kuş balık köpek ayı kedi tavşan çiçek ağaç güneş yıldız kapı okul öğrenci süt ekmek ırmak", "cp1254"),
    "Czech": ("kočka pes kůň žába řeka město škola učitel jablko hruška strom květina dům okno stůl židle", "cp1250"),
    "Greek": ("γάτα σκύλος νερό ψωμί σπίτι σχολείο βιβλίο ήλιος θάλασσα δέντρο μήλο πόρτα παιδί φίλος", "cp1253"),
    "Chinese": ("学校 老师 学生 朋友 苹果 香蕉 电脑 电话 飞机 火车 医生 天气 中国 时间 工作 家庭", "gbk"),
    "Korean": ("학교 선생님 학생 친구 사과 바나나 컴퓨터 전화 비행기 기차 의사 날씨 시간 가족", "cp949"),
    "Arabic": ("كتاب قلم مدرسة بيت شمس قمر ماء شجرة كلب قطة سيارة باب نافذة ولد بنت", "cp1256"),
}


def load_seconds(path: Path, seed: int) -> float:
    """The processor time to make a dictionary."""
    began = time.process_time()
    dictionary = Dictionary(path)
    seconds = time.process_time() - began
    assert len(dictionary) > 90_000
    return seconds


def workbook(words: list[str]) -> bytes:
    """An xlsx file of weighted words."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for rank, word in enumerate(words):
        sheet.append([word, rank % 100])
    book.save(content := io.BytesIO())
    return content.getvalue()


def speed() -> None:
    """Print the loading times."""
    english = Dictionary.dataset.r100000.word
    kana = [word.upper().translate({65 + k: 0x30AB + k for k in range(26)}) for word in english]
    contents = {
        "100,000 words": "\n".join(english).encode(),
        "100,000 words with weights": "\n".join(f"{word} {k % 100}" for k, word in enumerate(english)).encode(),
        "100,000 rows of CSV with clues": "\n".join(f"{w},{k % 100},A clue" for k, w in enumerate(english)).encode(),
        "100,000 katakana words in CP932": "\n".join(kana).encode("cp932"),
        "100,000 rows of xlsx": workbook(english),
        "1,000,000 words": "\n".join(word + letter for word in english for letter in "abcdefghij").encode(),
    }
    with tempfile.TemporaryDirectory() as folder:
        for label, content in contents.items():
            (path := Path(folder, "words.txt")).write_bytes(content)
            report(f"{label}, s", partial(load_seconds, path))


def guessing() -> None:
    """Print the outcomes for random five-word files."""
    katakana, russian = Dictionary.dataset.japanese.word, Dictionary.dataset.russian.word
    hiragana = [word.translate({code: code - 0x60 for code in range(0x30A1, 0x30F4)}) for word in katakana]
    kanji = [bytes([row, cell]).decode("euc-jp") for row in range(0xB0, 0xCF) for cell in range(0xA1, 0xFF)]
    rng = random.Random(1)
    pools = [
        ("katakana", katakana, "cp932 euc-jp"),
        ("hiragana", hiragana, "cp932 euc-jp"),
        ("kanji pairs", ["".join(rng.sample(kanji, 2)) for _ in range(5000)], "cp932 euc-jp"),
        ("Russian", russian, "cp1251 koi8-r cp866"),
        ("Russian capitals", [word.upper() for word in russian], "cp1251"),
        *((language, words.split(), encoding) for language, (words, encoding) in OTHERS.items()),
        ("Western", ACCENTED.split(), "cp1252"),
        ("Western capitals", ACCENTED.upper().split(), "cp1252"),
    ]
    for label, pool, encodings in pools:
        for encoding, line_end in product(encodings.split(), ("\r\n", "\n")):
            outcomes: Counter[str] = Counter()
            for _ in range(FILES):
                words = rng.sample(pool, 5)
                try:
                    read = Dictionary(io.BytesIO(line_end.join(words).encode(encoding))).word
                    outcomes["right" if read == Dictionary(words).word else "wrong"] += 1
                except PyzzleError:
                    outcomes["refused"] += 1
            print(f"{label} in {encoding}, {line_end!r}: {dict(outcomes)}")


if __name__ == "__main__":
    speed()
    guessing()
