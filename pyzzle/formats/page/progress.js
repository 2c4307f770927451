// The letters in the browser's storage, which every tab with this puzzle shares.

class Progress {
  constructor(game) {
    this.game = game;
    this.key = `pyzzle:${game.puzzle.id}`;
    this.saved = true; // False while the browser refuses to store.
    this.known = game.blank(); // The letters when this tab last agreed with the storage.
  }

  read() {
    try {
      const letters = JSON.parse(localStorage.getItem(this.key));
      return this.game.blank().map((given, cell) => given || (typeof letters[cell] === "string" ? letters[cell] : ""));
    } catch {
      return null; // Nothing is stored yet, or storage is turned off.
    }
  }

  /** Take in what other tabs changed, and store what this one did. Whether anything was taken in. */
  sync() {
    const { game, known } = this;
    const stored = this.read();
    const theirs = [...(stored ?? []).keys()].filter(
      (cell) => stored[cell] !== known[cell] && game.letters[cell] === known[cell],
    );
    for (const cell of theirs) game.adopt(cell, (known[cell] = stored[cell]));
    try {
      if (keyOf(game.letters) !== keyOf(stored ?? game.blank()))
        localStorage.setItem(this.key, JSON.stringify(game.letters));
      Object.assign(this, { known: [...game.letters], saved: true });
    } catch {
      this.saved = false;
    }
    return theirs.length > 0;
  }
}
