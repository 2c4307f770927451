"""Numba's cache: where it is, and checksums for it, since loading damaged machine code ends the whole process."""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_dir

from pyzzle.errors import PyzzleError
from pyzzle.files import check_writable
from pyzzle.text.messages import Message


@cache
def cache_setting(sources: Path, chosen: str) -> str | None:
    """What Numba's `CACHE_DIR` must be for the kernels in the folder `sources`, or None if nowhere is writable.

    It is the first that works of the user's `chosen` folder, "" for beside the sources, and the user's own cache.
    Numba would search likewise, but with `tempfile`, which tries a forbidden folder for ever on Windows.
    """
    for setting in (*filter(None, [chosen]), "", user_cache_dir("pyzzle", appauthor=False)):
        with suppress(PyzzleError, OSError):
            root = Path(setting or sources / "__pycache__")
            # Under a setting, Numba gives the sources a folder of their own, which another account may have made.
            for folder in (root, *root.glob(f"{sources.name}_*/")):
                check_writable(folder / "trial")
            return setting
    return None


def discard_damaged(folder: Path, kernel_name: str) -> None:
    """Delete the cached files of a kernel that are not as they were recorded, so that it is compiled again."""
    try:
        for file in _files_of(folder, kernel_name):
            if not _is_intact(file):
                file.unlink(missing_ok=True)
    except OSError as error:
        text = "The compiled search is damaged, and cannot be removed: {strerror}. Delete {folder!r}."
        raise PyzzleError(Message("damaged_cache", text, strerror=error.strerror, folder=str(folder))) from None


def record_checksums(folder: Path, kernel_name: str) -> None:
    """Note what the cached files of a kernel hold. If that fails, the next run only has to compile again."""
    with suppress(OSError):
        for file in _files_of(folder, kernel_name):
            if not _is_intact(file):
                _record_of(file).write_bytes(_checksum(file))


def _files_of(folder: Path, kernel_name: str) -> list[Path]:
    return list(folder.glob(f"*.{kernel_name}-*.nb[ic]"))


def _record_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.crc")


def _checksum(file: Path) -> bytes:
    return b"%08x" % zlib.crc32(file.read_bytes())


def _is_intact(file: Path) -> bool:
    try:
        return _record_of(file).read_bytes() == _checksum(file)
    except OSError:
        return False
