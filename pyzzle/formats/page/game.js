// The state of play and its rules. Nothing here touches the page.

const UNDO_STEPS = 200;
const keyOf = (letters) => letters.join("\n");

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.words = new Map(puzzle.groups.flatMap((group) => group.words).map((word) => [keyOf(word.letters), word]));
    this.alphabet = [...new Set([...this.words.values()].flatMap((word) => word.letters))];
    this.slotsAt = puzzle.cells.map(() => []);
    for (const slot of puzzle.slots) for (const cell of slot.cells) this.slotsAt[cell].push(slot);
    this.storageKey = `pyzzle:${puzzle.id}`;
    this.letters = this.stored() ?? this.blank();
    this.past = [];
    this.select(puzzle.slots[0]);
  }

  blank() {
    return this.puzzle.cells.map((cell) => (cell.given ? cell.answer : ""));
  }

  stored() {
    try {
      const letters = JSON.parse(localStorage.getItem(this.storageKey));
      return this.blank().map((given, cell) => given || (typeof letters[cell] === "string" ? letters[cell] : ""));
    } catch {
      return null; // Nothing is stored yet, or storage is turned off.
    }
  }

  /** Whether the letters could be stored. */
  store() {
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.letters));
      return true;
    } catch {
      return false;
    }
  }

  select(slot, cell = slot.cells[0]) {
    this.slot = slot;
    this.cursor = cell;
  }

  /** Go to a cell, in the given direction if a slot runs that way. */
  goTo(cell, across = this.slot.across) {
    this.select(this.slotsAt[cell].find((slot) => slot.across === across) ?? this.slotsAt[cell][0], cell);
  }

  /** Go to the nearest cell that lies that way, over any gap. */
  move(down, right) {
    const { cells } = this.puzzle;
    const { i, j } = cells[this.cursor];
    const ahead = cells.filter((to) => Math.sign(to.i - i) === down && Math.sign(to.j - j) === right);
    const nearest = ahead.at(down + right > 0 ? 0 : -1);
    if (nearest) this.goTo(cells.indexOf(nearest), right !== 0);
  }

  /** Go to the next or previous slot that lacks a word, if there is any. */
  nextSlot(step) {
    const { slots } = this.puzzle;
    const at = slots.indexOf(this.slot);
    const others = [...slots.slice(at + 1), ...slots.slice(0, at)];
    if (step < 0) others.reverse();
    this.select(others.find((slot) => !this.wordIn(slot)) ?? others[0] ?? this.slot);
  }

  wordIn(slot) {
    return this.words.get(keyOf(slot.cells.map((cell) => this.letters[cell])));
  }

  answerTo(slot) {
    return this.words.get(keyOf(slot.cells.map((cell) => this.puzzle.cells[cell].answer)));
  }

  usedWords() {
    return new Set(this.puzzle.slots.map((slot) => this.wordIn(slot)).filter(Boolean));
  }

  /** Any filling by the rules counts, whether or not it is the setter's. */
  isSolved() {
    return this.usedWords().size === this.puzzle.slots.length;
  }

  /** Wrong letters; or, where several solutions may exist, full slots with an unlisted or repeated word. */
  mistakes() {
    const { cells, slots, unique } = this.puzzle;
    if (unique) return [...cells.keys()].filter((cell) => this.letters[cell] && this.letters[cell] !== cells[cell].answer);
    const full = slots.filter((slot) => slot.cells.every((cell) => this.letters[cell]));
    const words = full.map((slot) => this.wordIn(slot));
    const strays = full.filter((_, n) => !words[n] || words.indexOf(words[n]) !== words.lastIndexOf(words[n]));
    return strays.flatMap((slot) => slot.cells).filter((cell) => !cells[cell].given);
  }

  /** The first step of the worked solution that is still to do, or else any slot without the setter's word. */
  nextStep() {
    const { slots, steps } = this.puzzle;
    const open = (slot) => this.wordIn(slot) !== this.answerTo(slot);
    const step = steps.find((candidate) => open(slots[candidate.slot]));
    return step ? { slot: slots[step.slot], text: step.text } : { slot: slots.find(open) };
  }

  remember() {
    this.past.push({ letters: [...this.letters], slot: this.slot, cursor: this.cursor });
    if (this.past.length > UNDO_STEPS) this.past.shift();
  }

  undo() {
    Object.assign(this, this.past.pop());
  }

  restart() {
    this.remember();
    this.letters = this.blank();
  }

  write(cell, letter) {
    if (!this.puzzle.cells[cell].given) this.letters[cell] = letter;
  }

  agreesWithGivens(word) {
    return this.slot.cells.every((cell, n) => !this.puzzle.cells[cell].given || this.letters[cell] === word.letters[n]);
  }

  /** Put a word in the chosen slot, moving it from any other. If it is there already, take it out. */
  place(word) {
    this.remember();
    const holder = this.wordIn(this.slot) === word ? this.slot : this.puzzle.slots.find((s) => this.wordIn(s) === word);
    for (const cell of holder?.cells ?? []) {
      if (!this.slotsAt[cell].some((slot) => slot !== holder && this.wordIn(slot))) this.write(cell, "");
    }
    if (holder !== this.slot) this.slot.cells.forEach((cell, n) => this.write(cell, word.letters[n]));
  }

  /** Redo the last remembered change as `text`, typed from its cursor. A given may be typed or left out. */
  retype(text) {
    const start = this.past.at(-1);
    const typed = lettersOf(text, this.alphabet, this.puzzle.folding);
    this.letters = [...start.letters];
    for (const cell of this.slot.cells.slice(this.slot.cells.indexOf(start.cursor))) {
      this.cursor = cell;
      if (!typed.length) break;
      if (!this.puzzle.cells[cell].given || typed[0] === this.letters[cell]) this.write(cell, typed.shift());
    }
  }

  /** Clear the cursor's cell; with `backwards`, the one before it if there is nothing to clear. */
  erase(backwards) {
    const erasable = () => this.letters[this.cursor] && !this.puzzle.cells[this.cursor].given;
    if (backwards && !erasable()) this.cursor = this.slot.cells[this.slot.cells.indexOf(this.cursor) - 1] ?? this.cursor;
    if (!erasable()) return;
    this.remember();
    this.write(this.cursor, "");
  }
}
