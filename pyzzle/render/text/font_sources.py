"""Where to find fonts for the scripts that the bundled ones lack."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pyzzle.text.messages import Message, sentences, some_of

# This is Noto Sans CJK. Despite its name it has Hangul, and each language's forms of the Han characters.
_PACKAGE, _PACKAGED_FAMILY = "noto_cjk_sans_jp_regular", "Noto Sans CJK JP"
_NO_SCRIPT = {"Zinh", "Zyyy", "Zzzz"}


class Regional(NamedTuple):
    """The `families` that draw a language in its own forms, best first, and a `sample` by which to find another."""

    families: tuple[str, ...]
    sample: str


def _regional(region: str, sample: str, *others: str) -> Regional:
    return Regional((f"Noto Sans CJK {region}", f"Source Han Sans {region}", _PACKAGED_FAMILY, *others), sample)


REGIONAL = {
    "ko": _regional("KR", "한글", "Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic"),
    "zh": _regional("SC", "汉语", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "WenQuanYi Micro Hei"),
    "zh-Hant": _regional("TC", "漢說們", "Microsoft JhengHei", "PingFang TC", "Heiti TC"),
}


def packaged_fonts() -> list[Path]:
    """The font files of the extra `cjk`, if it is installed."""
    package = find_spec(_PACKAGE)
    return sorted(Path(package.origin).parent.glob("*.otf")) if package and package.origin else []


def where_to_get(characters: Iterable[str]) -> str:
    """Which package or font has the scripts of `characters`. It is "" for symbols and for very rare characters."""
    from fontTools.unicodedata import script, script_name

    scripts = {script(char) for char in characters if ord(char) <= 0xFFFF} - _NO_SCRIPT
    others = sorted(map(script_name, scripts - {"Hang", "Hani"}))
    east_asian = Message(
        "get_cjk_font",
        "For Chinese and Korean, run pip install {package}, or install fonts-noto-cjk (Debian, Ubuntu), "
        "Microsoft YaHei or Malgun Gothic (Windows), or Hiragino Sans GB or Apple SD Gothic Neo (macOS).",
        package=_PACKAGE.replace("_", "-"),
    )
    text = "For {scripts}, install the script's Noto font, which is in fonts-noto-core on Debian and Ubuntu."
    return sentences(
        east_asian if len(others) < len(scripts) else "",
        Message("get_noto_font", text, scripts=some_of(others)) if others else "",
    )
