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
    this.pencil = this.blank(); // A letter is in pencil while it is here too.
    this.usesPencil = false;
    this.seconds = 0;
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
  adopt(layer, cell, letter) {
    this[layer][cell] = letter;
    for (const state of this.past) [state.letters[cell], state.pencil[cell]] = [this.letters[cell], this.pencil[cell]];
  }

  /** Keep the state for Undo, with `more` of it that the coming change will lose. */
  remember(more = {}) {
    const { slot, cursor } = this;
    this.past.push({ letters: [...this.letters], pencil: [...this.pencil], slot, cursor, ...more });
    if (this.past.length > UNDO_STEPS) this.past.shift();
  }

  undo() {
    Object.assign(this, this.past.pop());
  }

  restart() {
    this.remember({ seconds: this.seconds });
    Object.assign(this, { letters: this.blank(), pencil: this.blank(), seconds: 0 });
    this.mark([]);
  }

  /** A letter in ink stays so when the pencil goes over it. */
  write(cell, letter) {
    if (this.puzzle.cells[cell].given) return;
    const isInk = !this.usesPencil || (this.letters[cell] === letter && !this.isPencilled(cell));
    this.pencil[cell] = isInk ? "" : letter;
    this.letters[cell] = letter;
  }

  isPencilled(cell) {
    return this.isErasable(cell) && this.pencil[cell] === this.letters[cell];
  }

  pencilledCells() {
    return [...this.letters.keys()].filter((cell) => this.isPencilled(cell));
  }

  /** Whether writing the same letters again would put any of `cells` in ink. */
  wouldInk(cells) {
    return !this.usesPencil && cells.some((cell) => this.isPencilled(cell));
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
    const typed = lettersOf(text, this.alphabet, this.puzzle.folding);
    Object.assign(this, { letters: [...start.letters], pencil: [...start.pencil] });
    const at = this.slot.cells.indexOf(start.cursor);
    const from = this.isTypedFromTheStart(typed, at) ? 0 : at;
    const [cells, written] = [this.slot.cells.slice(from), this.laidFrom(from, typed).letters];
    written.forEach((letter, n) => this.write(cells[n], letter));
    this.cursor = cells[written.length] ?? cells.at(-1);
  }

  /** What `typed` writes in the chosen slot, beginning at the place `from`. */
  laidFrom(from, typed) {
    return laidOver(
      typed,
      this.slot.cells.slice(from).map((cell) => (this.puzzle.cells[cell].given ? this.answer[cell] : "")),
      this.wordsFor(this.slot).map((word) => word.letters.slice(from)),
    );
  }

  /** Whether the player, with the cursor at the place `at` of the chosen slot, has typed its word from the start. */
  isTypedFromTheStart(typed, at) {
    const { cells } = this.slot;
    const [own, whole] = [this.laidFrom(at, typed), this.laidFrom(0, typed)];
    const earlier = cells.slice(0, at).map((cell) => this.letters[cell]);
    const keepsEarlier = earlier.every((letter, n) => !letter || letter === whole.letters[n]);
    const fillsSlot = cells.slice(whole.letters.length).every((cell) => this.puzzle.cells[cell].given);
    if (!fillsSlot && !(keepsEarlier && whole.letters.length > at)) return false;
    if (own.used < whole.used) return true;
    const beginsWord = (letters) =>
      this.wordsFor(this.slot).some((word) => letters.every((letter, n) => !letter || letter === word.letters[n]));
    const mayBeMeant = fillsSlot || earlier.every(Boolean);
    return mayBeMeant && beginsWord(whole.letters) && !beginsWord([...earlier, ...own.letters]);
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

  /** Clear the cursor's cell, or else the one before it, sparing crossing words of the list. Whether a letter went. */
  backspace() {
    const isListed = (slot) => this.words.has(keyOf(slot.cells.map((cell) => this.letters[cell])));
    const mayGo = (cell) =>
      this.isErasable(cell) && !this.slotsAt[cell].some((slot) => slot !== this.slot && isListed(slot));
    const before = this.slot.cells[this.slot.cells.indexOf(this.cursor) - 1];
    if (!mayGo(this.cursor)) this.cursor = before ?? this.cursor;
    return mayGo(this.cursor) && this.clear([this.cursor]);
  }
}
