// The state of play and its rules. Nothing here touches the page.

const UNDO_STEPS = 200;
const keyOf = (letters) => letters.join("\n");

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.words = new Map(puzzle.groups.flatMap((group) => group.words).map((word) => [keyOf(word.letters), word]));
    this.answer = JSON.parse(atob(puzzle.answer));
    this.alphabet = [...new Set([...[...this.words.values()].flatMap((word) => word.letters), ...this.answer])];
    this.slotsAt = puzzle.cells.map(() => []);
    for (const slot of puzzle.slots) for (const cell of slot.cells) this.slotsAt[cell].push(slot);
    this.ofLength = new Map(puzzle.groups.map(({ words }) => [words[0].letters.length, words]));
    const slotCount = (length) => puzzle.slots.filter((slot) => slot.cells.length === length).length;
    this.spareLengths = [...this.ofLength.keys()].filter(
      (length) => this.ofLength.get(length).length > slotCount(length),
    );
    this.letters = this.blank();
    this.marks = new Map(); // The letter that Check found wrong in each cell.
    this.past = [];
    this.select(puzzle.slots[0]);
  }

  blank() {
    return this.puzzle.cells.map((cell, n) => (cell.given ? this.answer[n] : ""));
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

  wordIn(slot, letters = this.letters) {
    return this.words.get(keyOf(slot.cells.map((cell) => letters[cell])));
  }

  wordsFor(slot) {
    return this.ofLength.get(slot.cells.length) ?? [];
  }

  mayBeLeftOver(word) {
    return this.spareLengths.includes(word.letters.length);
  }

  /** Each `other` slot that crosses this one, with the place of their cell in both. */
  crossingsOf(slot) {
    return slot.cells.flatMap((cell, at) =>
      this.slotsAt[cell]
        .filter((other) => other !== slot)
        .map((other) => ({ other, at, otherAt: other.cells.indexOf(cell) })),
    );
  }

  usedWords() {
    return new Set(this.puzzle.slots.map((slot) => this.wordIn(slot)).filter(Boolean));
  }

  /** Any filling by the rules counts, whether or not it is the setter's. */
  isSolved() {
    return this.usedWords().size === this.puzzle.slots.length;
  }

  mark(cells) {
    this.marks = new Map(cells.map((cell) => [cell, this.letters[cell]]));
  }

  /** The cells that still hold the letter that was marked. */
  marked() {
    return this.isSolved() ? [] : [...this.marks.keys()].filter((cell) => this.letters[cell] === this.marks.get(cell));
  }

  /** Take a letter from another tab. It goes into the past too, or Undo would take it out again. */
  adopt(cell, letter) {
    for (const state of [this, ...this.past]) state.letters[cell] = letter;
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
    this.mark([]);
  }

  write(cell, letter) {
    if (!this.puzzle.cells[cell].given) this.letters[cell] = letter;
  }

  agreesWithGivens(word) {
    return this.slot.cells.every((cell, n) => !this.puzzle.cells[cell].given || this.letters[cell] === word.letters[n]);
  }

  /** The crossing slots whose words have another letter than `word` would put in the chosen slot. */
  clashesWith(word) {
    const clashes = ({ other, at }) =>
      ![undefined, word].includes(this.wordIn(other)) && this.letters[this.slot.cells[at]] !== word.letters[at];
    return this.crossingsOf(this.slot)
      .filter(clashes)
      .map(({ other }) => other);
  }

  /** The words crossing the chosen slot that the last change left incomplete. */
  brokenWords() {
    const crossing = this.crossingsOf(this.slot).map(({ other }) => other);
    return crossing
      .filter((slot) => !this.wordIn(slot))
      .flatMap((slot) => this.wordIn(slot, this.past.at(-1).letters) ?? []);
  }

  /** The written cells of `slots` that no other word needs. */
  ownCells(slots) {
    const needed = (cell) => this.slotsAt[cell].some((slot) => !slots.includes(slot) && this.wordIn(slot));
    return slots.flatMap((slot) => slot.cells).filter((cell) => this.isErasable(cell) && !needed(cell));
  }

  /** Put a word in the chosen slot, moving it from any other and taking out the words that clash with it. */
  place(word) {
    this.remember();
    const holders = this.puzzle.slots.filter((slot) => this.wordIn(slot) === word);
    for (const cell of this.ownCells([...holders, ...this.clashesWith(word)])) this.write(cell, "");
    this.slot.cells.forEach((cell, n) => this.write(cell, word.letters[n]));
  }

  /** Redo the last remembered change as `text`, typed from its cursor. A given may be typed or left out. */
  retype(text) {
    const start = this.past.at(-1);
    const from = this.slot.cells.indexOf(start.cursor);
    const cells = this.slot.cells.slice(from);
    const written = laidOver(
      lettersOf(text, this.alphabet, this.puzzle.folding),
      cells.map((cell) => (this.puzzle.cells[cell].given ? this.answer[cell] : "")),
      this.wordsFor(this.slot).map((word) => word.letters.slice(from)),
    );
    this.letters = [...start.letters];
    written.forEach((letter, n) => this.write(cells[n], letter));
    this.cursor = cells[written.length] ?? cells.at(-1);
  }

  isErasable(cell) {
    return Boolean(this.letters[cell]) && !this.puzzle.cells[cell].given;
  }

  /** Empty some cells. Whether any had a letter to lose. */
  clear(cells) {
    if (!cells.some((cell) => this.isErasable(cell))) return false;
    this.remember();
    for (const cell of cells) this.write(cell, "");
    return true;
  }

  /** Clear the chosen slot but for the letters of crossing words; if it has only those, clear the cursor's cell. */
  eraseSlot() {
    return this.clear(this.ownCells([this.slot])) || this.clear([this.cursor]);
  }

  /** Clear the cursor's cell; with `backwards`, the one before it if there is nothing to clear. */
  erase(backwards) {
    const before = this.slot.cells[this.slot.cells.indexOf(this.cursor) - 1];
    if (backwards && !this.isErasable(this.cursor)) this.cursor = before ?? this.cursor;
    this.clear([this.cursor]);
  }
}
