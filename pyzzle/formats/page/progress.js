// The letters in the browser's storage, which every tab with this puzzle shares.

/** What is stored under `key`, or null if nothing is yet or storage is turned off. */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Whether the browser has stored `value`. */
function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

class Progress {
  /** `layer` names the game's "letters", or the "pencil" that marks some of them. */
  constructor(game, layer) {
    this.game = game;
    this.layer = layer;
    this.key = `pyzzle:${game.puzzle.id}${layer === "letters" ? "" : `:${layer}`}`;
    this.saved = true; // False while the browser refuses to store.
    this.known = game.blank(); // The letters when this tab last agreed with the storage.
  }

  read() {
    const letters = stored(this.key);
    return letters && this.game.blank().map((given, n) => given || (typeof letters[n] === "string" ? letters[n] : ""));
  }

  /** Take in what other tabs changed, and store what this one did. Whether anything was taken in. */
  sync() {
    const { game, known, layer } = this;
    const kept = this.read() || null;
    const theirs = [...(kept ?? []).keys()].filter(
      (cell) => kept[cell] !== known[cell] && game[layer][cell] === known[cell],
    );
    for (const cell of theirs) game.adopt(layer, cell, (known[cell] = kept[cell]));
    this.saved = keyOf(game[layer]) === keyOf(kept ?? game.blank()) || store(this.key, game[layer]);
    if (this.saved) this.known = [...game[layer]];
    return theirs.length > 0;
  }
}
