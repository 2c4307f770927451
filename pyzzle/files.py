"""Reading and writing files, with errors that name the file."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, term

FilePath = str | os.PathLike[str]
MAX_FILE_BYTES = 64 * 2**20
_LEAST_CONFIDENCE = 0.0003  # chardet names an encoding even where it has found next to no evidence.

_inputs: ContextVar[tuple[os.stat_result, ...]] = ContextVar("inputs", default=())


def as_path(path: object) -> Path:
    """Check that `path` can name a file, and expand `~`."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise PyzzleError(f"Expected the path of a file, not {path!r}.")
    try:
        return Path(path).expanduser()
    except RuntimeError:  # Office lock files start with ~ but name no user.
        return Path(path)


def read_bytes(path: FilePath) -> bytes:
    """The content of a file of at most 64 MB."""
    try:
        with as_path(path).open("rb") as file:
            return read_stream(file, str(path))
    except FileNotFoundError:
        raise PyzzleError(f"There is no file {str(path)!r}.") from None
    except OSError as error:
        raise PyzzleError(f"Cannot read {str(path)!r}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """The content of a stream of at most 64 MB."""
    content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise PyzzleError(Message("large_file", "{name} is larger than the limit of 64 MB.", name=name))
    return content


def decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    """The text of a file in `encoding`, or else in the one that chardet finds. A guess is named in `notes`."""
    if encoding is not None:
        return _decode_as(content, encoding)
    # Bundled lists name their encoding, and need not wait for this import.
    import chardet
    from chardet.pipeline import orchestrator

    # chardet is set for prose. It would rule out Japanese for a list that is all kana, whose lead bytes are all alike.
    vars(orchestrator)["_CJK_MIN_LEAD_DIVERSITY"] = 1
    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["koi8-r", "koi8-u"],  # Russian in capitals, which is far commoner, would be taken for these.
        prefer_superset=True,
        compat_names=False,
        max_bytes=MAX_FILE_BYTES,
    )
    if (encoding := found["encoding"]) is None:
        template = "It is not text ({kind}). Save the words as UTF-8 text, as CSV or in a workbook."
        raise PyzzleError(Message("not_a_text_file", template, kind=found["mime_type"]))
    if found["confidence"] < _LEAST_CONFIDENCE:
        template = "Cannot tell its encoding. Save it as UTF-8 text, or name the encoding."
        raise PyzzleError(Message("encoding_unclear", template))
    text = _decode_as(content, encoding)
    if found["confidence"] < 1 and encoding != "utf-8":
        example = re.search(r"\w{0,12}[^\x00-\x7f]\w*", text[:100_000])
        shown = Message("which_gives", ", which gives {example}", example=quoted(example[0])) if example else ""
        template = "Guessed the encoding {encoding}{shown}. If that is wrong, name the encoding."
        notes.append(Message("encoding_guessed.file", template, encoding=term(encoding.replace("_", "-")), shown=shown))
    return text


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = len((content[: error.start].decode(encoding, "replace") + ".").splitlines())
        text = "Line {line} is not valid {encoding}. Save the file as UTF-8 text, or name the encoding that it has."
        raise PyzzleError(Message("line_in_other_encoding", text, line=line, encoding=term(encoding))) from None
    except (LookupError, TypeError, ValueError):
        text = "Unknown encoding {encoding!r}. Try 'utf-8', 'cp932', 'cp1251' or 'cp1252'."
        raise PyzzleError(Message("unknown_encoding", text, encoding=encoding)) from None


@contextmanager
def protecting(sources: Iterable[Any]) -> Iterator[None]:
    """Refuse meanwhile to write over the files among `sources`, under any name: paths, open files or "-" for stdin."""
    found = []
    for given in sources:
        source = sys.stdin if isinstance(given, str) and given == "-" else given
        with suppress(OSError, ValueError, AttributeError, PyzzleError):  # Many sources are not files.
            found.append(as_path(source).stat() if isinstance(source, str | os.PathLike) else os.fstat(source.fileno()))
    token = _inputs.set((*_inputs.get(), *found))
    try:
        yield
    finally:
        _inputs.reset(token)


def check_writable(path: FilePath) -> None:
    """Raise the error that writing `path` would, as far as a trial can tell. It leaves no file or folder behind."""
    from shutil import rmtree

    with _writing(path) as target:
        if target.is_file():
            with _unless_in_use(path):
                target.replace(
                    target
                )  # This changes nothing, but Windows refuses it while a program has the file open.
        existing = next((folder for folder in target.parents if folder.exists()), target.parent)
        # The name is made here because `tempfile` tries a forbidden folder for ever on Windows (CPython issue 66305).
        trial = _draft_in(existing)
        if existing == target.parent:  # Some folders, such as C:\, take new folders but no files.
            trial.touch()
            trial.unlink()
        # Missing folders are tried out inside one of our own, since another program may be making the real ones.
        trial.mkdir()
        try:
            stand_in = trial / target.relative_to(existing)
            stand_in.parent.mkdir(parents=True, exist_ok=True)
            stand_in.touch()
        finally:
            rmtree(trial, ignore_errors=True)


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only once it is complete. Missing folders are created."""
    with _writing(path) as target:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_in(target.parent)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            with _unless_in_use(path):
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".pyzzle-{os.urandom(6).hex()}.tmp"


@contextmanager
def _unless_in_use(path: FilePath) -> Iterator[None]:
    """Explain a refusal to replace `path`: Windows calls it a lack of permission if another program has it open."""
    try:
        yield
    except PermissionError:
        text = "Cannot write {path!r}: it is open in another program, or protected. Close it, or choose another name."
        raise PyzzleError(Message("file_in_use", text, path=str(path))) from None


@contextmanager
def _writing(path: FilePath) -> Iterator[Path]:
    """The real place of `path`, if it may be replaced. An `OSError` meanwhile becomes a message that names it."""
    try:
        target = Path(os.path.realpath(as_path(path)))
        with suppress(FileNotFoundError):
            present = target.stat()
            if target.is_dir():
                raise PyzzleError(f"Cannot write {str(path)!r}: it is a folder.")
            if any(os.path.samestat(present, source) for source in _inputs.get()):
                raise PyzzleError(f"Cannot write {str(path)!r}: it is also an input, which would be lost.")
            if sys.platform == "win32" and not os.access(target, os.W_OK):  # Other systems can replace such a file.
                raise PyzzleError(f"Cannot write {str(path)!r}: it is read-only.")
        yield target
    except OSError as error:
        raise PyzzleError(
            Message("cannot_write", "Cannot write {path!r}: {cause}.", path=str(path), cause=error.strerror or error)
        ) from None
