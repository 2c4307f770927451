"""From the bytes of a file to text, guessing the encoding if need be."""

import codecs
import math
import re
from itertools import islice

from pyzzle.errors import PyzzleError, quoted
from pyzzle.words.reading.plausibility import surprise

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Each with a handicap, in bits, for being less common.
_CANDIDATES = {"cp932": 0, "euc-jp": 1, "cp1251": 0, "cp1252": 0, "koi8-r": 10, "cp866": 10, "mac-roman": 10}
_CLEAR_LEAD = 2
_MOST_BITS_PER_BYTE = 11
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c]")
_FOREIGN_BYTE = re.compile(rb"[\x80-\xff]")


def decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    """The text of `content`. A guess is added to `notes`."""
    for magic, kind in _NOT_TEXT.items():
        if content.startswith(magic):
            raise _not_text(kind)
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    if encoding is not None or marked:
        text = _decode_as(content, encoding or marked or "")
    elif b"\0" in content.rstrip(b"\0") or content.endswith(b"\n\0"):
        text = _decode_unmarked_utf16(content, notes)
    elif content.isascii() and b"\x1b$B" in content:
        text = _guessed(content, "iso-2022-jp", notes)
    else:
        try:
            text = content.decode()
        except UnicodeDecodeError:
            text = _guessed(content, _best_guess(content), notes)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or len(_CONTROL.findall(text, 0, 8192)) > 2:
        raise _not_text("binary, not text")
    return text


def _not_text(kind: str) -> PyzzleError:
    return PyzzleError(f"It is {kind}. Save the words as plain text, CSV or xlsx.")


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len((content[: error.start].decode(encoding, "replace") + ".").splitlines())
        raise PyzzleError(
            f"Line {line} is not valid {encoding}: the file is damaged, or that line has another encoding."
        ) from None
    except (LookupError, TypeError, ValueError):
        raise PyzzleError(f"Unknown encoding {encoding!r}. Try 'utf-8', 'cp932', 'cp1251' or 'cp1252'.") from None


def _guessed(content: bytes, encoding: str, notes: list[str]) -> str:
    text = _decode_as(content, encoding)
    example = re.search(r"\w{0,12}[^\x00-\x7f]\w*", text[:100_000])
    shown = f", which gives {quoted(example[0])}" if example else ""
    notes.append(f"Guessed the encoding {encoding}{shown}. If that is wrong, name the encoding.")
    return text


def _decode_unmarked_utf16(content: bytes, notes: list[str]) -> str:
    readings = {name: content[:8192].decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    encoding = min(readings, key=lambda name: surprise(readings[name]))
    if content.count(b"\0") < 3 and _is_utf8(content) and not _CONTROL.search(content.decode().replace("\0", "")):
        line = content.count(b"\n", 0, content.index(b"\0")) + 1
        if surprise(content[:8192].decode("utf-8", "replace")) < surprise(readings[encoding]):
            raise PyzzleError(f"Line {line} holds a NUL byte: the file is damaged.")
    if len(content) % 2 or not all(char.isprintable() or char.isspace() for char in readings[encoding]):
        raise _not_text("binary, not text")
    return _guessed(content, encoding, notes)


def _best_guess(content: bytes) -> str:
    if len(_CONTROL.findall(content[:8192].decode("latin-1"))) > 2:
        raise _not_text("binary, not text")
    lines = list(islice((line for line in content.splitlines() if _FOREIGN_BYTE.search(line)), 300))
    if 2 * sum(map(_is_utf8, lines)) >= len(lines) + (len(lines) < 4 and min(map(len, lines)) < 6):
        return "utf-8"  # Damaged or mixed: decoding it names the line.
    sample = b"\n".join(_telling_part(line) for line in lines)
    costs = {}
    for encoding, handicap in _CANDIDATES.items():
        costs[sample.decode(encoding, "replace")[:50_000]] = encoding, handicap
    ranked = sorted((surprise(text) + 40 * text.count("\ufffd") + extra, name) for text, (name, extra) in costs.items())
    (cost, best), (next_cost, runner_up) = [*ranked, (math.inf, "")][:2]
    if cost > _MOST_BITS_PER_BYTE * len(sample) + 20:
        raise PyzzleError("Cannot tell its encoding. Save it as UTF-8, or name the encoding.")
    if next_cost - cost < _CLEAR_LEAD:
        line = content.splitlines().index(lines[0]) + 1
        either, other = (quoted(lines[0].decode(name, "replace")) for name in (best, runner_up))
        raise PyzzleError(
            f"Cannot tell its encoding: line {line} is {either} in {best} but {other} in {runner_up}. "
            "Save it as UTF-8, or name the encoding."
        )
    return best


def _telling_part(line: bytes) -> bytes:
    """Of a long line, a stretch that starts just before its first foreign byte."""
    first = _FOREIGN_BYTE.search(line)
    return line[max(first.start() - 20, 0) if first else 0 :][:4000]


def _is_utf8(line: bytes) -> bool:
    return "\ufffd" not in line.decode("utf-8", "replace")
