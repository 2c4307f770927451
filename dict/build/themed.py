"""What the scripts for the Pokémon, place and English theme lists share: pins, curation files and the list format."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent


def require(package: str, version: str) -> str:
    """The package and its version as a credit. Stops if another version is installed, whose data may differ."""
    if metadata.version(package) != version:
        raise SystemExit(f"The lists are built from one version: pip install {package}=={version}")
    return f"{package} {version}"


def curation(file_name: str) -> list[str]:
    """The comma-separated entries of a file in themed_curation/."""
    lines = (HERE / "themed_curation" / file_name).read_text(encoding="utf-8").splitlines()
    return [entry.strip() for line in lines if not line.startswith("#") for entry in line.split(",") if entry.strip()]


def write_list(name: str, language: str, subject: str, source: str, lines: Iterable[str]) -> None:
    """Write dict/NAME.txt in the given order, each line once."""
    header = [f"# language: {language}", f"# subject: {subject}", f"# source: {source}; see SOURCES.md"]
    text = "".join(f"{line}\n" for line in [*header, *dict.fromkeys(lines)])
    (HERE.parent / f"{name}.txt").write_bytes(text.encode())
