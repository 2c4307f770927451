"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted
from pyzzle.words.reading.entries import MAX_WEIGHT, check_weight

_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,' ]\d+)*[.,]?|[.,]\d+)(?:e[-+]?\d+)? ?%?", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[-+]?(?:nan|inf|infinity|∞)", re.IGNORECASE)
_PLAIN_WHOLE = re.compile(r"-?\d{1,15}")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}' ]\d{{3}})+") for mark in ".,"}
_SIGNS = str.maketrans("−–’٫", "--'.")


class StoredNumber(str):
    """The text of a workbook's number, whose point is always a decimal point."""

    __slots__ = ()


def is_number(text: str) -> bool:
    """Whether `text` is written like a finite number."""
    return bool(_NUMBER.fullmatch(text if text.isascii() else _plain(text)))


def is_weight(text: str) -> bool:
    """Whether `text` is meant as a number, though it may be NaN or infinity."""
    return text.isdecimal() or is_number(text) or bool(_NOT_FINITE.fullmatch(text))


def parse_weights(texts: Sequence[str], where: Callable[[int], str], decimal_mark: str = "") -> list[float]:
    """One column of weights; an empty text is 0. The column shows its decimal mark, or else it is `decimal_mark`."""
    distinct = dict.fromkeys(texts)
    distinct.pop("", None)
    values: dict[str, float] = {text: int(text) for text in distinct if _PLAIN_WHOLE.fullmatch(text)}
    values |= {text: check_weight(float(text), text) for text in distinct if type(text) is StoredNumber}
    others = {text: _plain(text).rstrip("% ") for text in distinct if text not in values}
    marks = {mark for text in others.values() if (mark := _decimal_mark(text))}
    for text, plain in others.items():
        try:
            if not is_number(plain):
                raise ValueError
            mark = _decimal_mark(plain) or (min(marks) if len(marks) == 1 else decimal_mark)
            if not mark and "," in plain:
                template = "{where}: the comma in {text} could mark decimals or thousands. Write a point, or no mark."
                at = where(texts.index(text))
                raise PyzzleError(Message("ambiguous_comma.weight", template, where=at, text=quoted(text)))
            if not abs(number := _to_float(plain, mark or ".")) <= MAX_WEIGHT:
                raise ValueError
            values[text] = check_weight(number, text)
        except ValueError:
            template = "{where}: the weight {text} is not a finite number."
            message = Message("bad_weight.text", template, where=where(texts.index(text)), text=quoted(text))
            raise PyzzleError(message) from None
    values[""] = 0
    return [values[text] for text in texts]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _decimal_mark(text: str) -> str:
    """The decimal mark that this number alone proves, if it does."""
    marks = [char for char in text if char in ".,"]
    if not marks or (len(marks) == 1 and _GROUPED[marks[0]].fullmatch(text) and text.count(" ") + text.count("'") == 0):
        return ""
    return marks[-1] if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], "")


def _to_float(text: str, mark: str) -> float:
    whole, _, fraction = text.partition(mark)
    grouping = ".,".replace(mark, "")
    if _GROUPED[grouping].fullmatch(whole):
        whole = re.sub(r"[.,' ]", "", whole)
    return float(f"{whole}.{fraction}" if fraction else whole)
