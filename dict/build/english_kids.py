"""Sort english_kids and check its spelling against SCOWL. Needs apt-get and dpkg: python dict/build/english_kids.py

The words are chosen one by one, so the list is its own source: edit it, then run this.
"""

from pathlib import Path

from scowl import word_levels

LIST = Path(__file__).resolve().parents[1] / "english_kids.txt"

if __name__ == "__main__":
    lines = LIST.read_text(encoding="utf-8").splitlines()
    comments = [line for line in lines if line.startswith("#")]
    words = sorted({line for line in lines if line and not line.startswith("#")})
    if unknown := sorted(set(words) - word_levels().keys()):
        raise SystemExit(f"Not among SCOWL's plain American words: {', '.join(unknown)}")
    LIST.write_bytes("".join(f"{line}\n" for line in comments + words).encode())
