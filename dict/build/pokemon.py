"""Rebuild the three Pokémon lists from the npm package `pokemon`. Needs npm: python dict/build/pokemon.py"""

import json
import subprocess
import tarfile
import tempfile
from pathlib import Path

from themed import write_list

PACKAGE = "pokemon@3.3.1"
# The last National Pokédex number of each generation.
GENERATION_ENDS = (151, 251, 386, 493, 649, 721, 809, 905, 1025)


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


def generations_present(number: int) -> int:
    """How many generations have known this Pokédex number: 9 for the first 151, 1 for the newest."""
    return sum(number <= end for end in GENERATION_ENDS)


def main() -> None:
    """Write the three lists."""
    names = japanese_names()
    source = f"npm {PACKAGE} (MIT); the names are trademarks of their owners"
    weighted = [f"{name} {generations_present(number)}" for number, name in enumerate(names, start=1)]
    write_list("pokemon", "Japanese", "Pokémon", source, names)
    write_list("pokemon_kanto", "Japanese", "the first 151 Pokémon", source, names[: GENERATION_ENDS[0]])
    write_list("pokemon_ww", "Japanese", "Pokémon, older generations weighted higher", source, weighted)


if __name__ == "__main__":
    main()
