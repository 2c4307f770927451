"""How surprising a decoded text is, as a list of words.

The same bytes are decoded in several ways, so the costs (roughly bits) can be compared. General
detectors judge prose and fail on five short words; letter frequencies and word shapes do not.
"""

import math
import re
from collections import Counter

# Per thousand letters.
_CYRILLIC_SHARE = {
    letter: share
    for letters, share in {
        "оа": 95,
        "еи": 77,
        "нтр": 59,
        "слк": 47,
        "вмдпу": 30,
        "яьгзб": 16,
        "ычйхжшц": 9,
        "ющфі": 5,
        "эёїє": 3,
        "ъґў": 1,
    }.items()
    for letter in letters
}
_COMMON_ACCENTED, _RARE_ACCENTED = "éèêàáâãäçíñóöôúüßåøæõ", "ëìîïòùûýÿðþœšž"
_COMMON_SIGNS = "’‘“”–—…«»°·\xa0№€¡¿、。・，．：；！？（）「」『』〜～＃－−＆\u3000"
_VOICEABLE = "ｳｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾊﾋﾌﾍﾎ"
_CYRILLIC, _ACCENTED, _JAPANESE = "Ѐ-џҐґ", "À-ÖØ-öø-ÿœŒšŠžŽ", "\u3041-\u9fff\uff66-\uff9f"

_ODD_SHAPES = [
    (re.compile(pattern), cost)
    for pattern, cost in (
        (f"[A-Za-z](?=[{_CYRILLIC}])|[{_CYRILLIC}](?=[A-Za-z])", 14),
        (f"[a-z](?=[{_JAPANESE}])|[{_JAPANESE}](?=[a-z])", 10),
        (f"[A-Z](?=[{_JAPANESE}])|[{_JAPANESE}](?=[A-Z])", 5),
        (f"[{_ACCENTED}](?=[{_ACCENTED}])", 4),
        ("[а-яё](?=[А-ЯЁ])|[А-ЯЁ]{2}(?=[а-яё])", 10),
        ("[a-zß-ÿ](?=[À-Þ])|[ß-ÿ](?=[A-Z])|[A-Z]{2}(?=[à-ÿ])", 8),
        (r"(?i)\b[ьъы]|[аеиоуыэюя][ьъы]|[бвгджзклмнпрстфхцчшщ](?=й|[бвгджзклмнпрстфхцчшщ]{3})", 6),
        (f"(?<![{_VOICEABLE}])ﾞ|(?<![ﾊﾋﾌﾍﾎ])ﾟ|(?<![\uff66-\uff9f])[ｧ-ｰﾝ]", 14),
        ("[\uff61-\uff9f](?=[\u3041-\u9fff])|[\u3041-\u9fff](?=[\uff61-\uff9f])", 8),
    )
]


def surprise(text: str) -> float:
    """Lower is more like words that people would list."""
    letters = sum(count * _letter_cost(char) for char, count in Counter(text).items())
    return letters + sum(cost * len(pattern.findall(text)) for pattern, cost in _ODD_SHAPES)


def _letter_cost(char: str) -> float:
    lower = char.lower()
    if char.isascii():
        return 12 if char in "\\^`{|}~[]@_" else 4.5
    if lower in _CYRILLIC_SHARE:
        return math.log2(1000 / _CYRILLIC_SHARE[lower]) + 0.3 * (char != lower)
    if lower in _COMMON_ACCENTED:
        return 7
    if "ぁ" <= char <= "ヾ" or "\uff66" <= char <= "\uff9f":
        return 6.5
    if lower in _RARE_ACCENTED or char in _COMMON_SIGNS or ("\uff10" <= char <= "\uff5a" and char.isalnum()):
        return 10
    if "\u4e00" <= char <= "\u9fff" or char == "々":
        # JIS X 0208 lists the everyday kanji first.
        return 11 if b"\xa1" <= char.encode("euc_jp", "ignore") < b"\xd0" else 17
    return 22 if char.isprintable() else 40
