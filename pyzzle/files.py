"""Reading and writing files, with errors that name the file."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pyzzle.errors import PyzzleError

FilePath = str | os.PathLike[str]
MAX_FILE_BYTES = 64 * 2**20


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
        raise PyzzleError(f"{name} is larger than the limit of 64 MB.")
    return content


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only once it is complete. Missing folders are created."""
    try:
        target = as_path(path).resolve()
        if target.is_dir():
            raise PyzzleError(f"Cannot write {str(path)!r}: it is a folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".pyzzle-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PyzzleError(f"Cannot write {str(path)!r}: {error.strerror or error}.") from None
