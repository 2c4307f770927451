"""Rebuild dict/pokemon.txt from the npm package `pokemon`. Needs npm: python dict/build/pokemon.py"""

import json
import subprocess
import tarfile
import tempfile
from pathlib import Path

PACKAGE = "pokemon@3.3.1"
LISTS = Path(__file__).resolve().parents[1]


def japanese_names() -> list[str]:
    """The official Japanese names, in National Pokédex order."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", PACKAGE], cwd=folder, check=True)
        [tarball] = Path(folder).glob("*.tgz")
        with tarfile.open(tarball) as archive:
            names = archive.extractfile("package/data/ja.json")
            if names is None:
                raise SystemExit(f"{PACKAGE} has no file of Japanese names.")
            return json.load(names)


if __name__ == "__main__":
    (LISTS / "pokemon.txt").write_bytes("".join(f"{name}\n" for name in japanese_names()).encode())
