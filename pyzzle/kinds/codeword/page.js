// The codeword on the playable page: a letter goes in every cell with its number, and in the key.

/** @typedef {{onCell: (cell: number) => void, onWord: Function, onMove: (change: () => void) => void}} CodewordActions */

class CodewordGame extends Game {
  /** @param {{id: string, cells: {number: number}[]}} puzzle */
  constructor(puzzle) {
    // The same grid as another kind of puzzle may have stored different letters for one number.
    super({ ...puzzle, id: `${puzzle.id}:codeword` });
    this.codes = puzzle.cells.map(({ number }) => number);
    /** The first cell with each number, in the order of the numbers. */
    this.keyCells = [...new Set(this.codes)].sort((a, b) => a - b).map((code) => this.codes.indexOf(code));
  }

  /**
   * Whatever fills a slot counts as its word, so that the page does not tell which entries are right.
   * @param {Slot} slot
   * @param {string[]} letters
   * @returns {Entry | undefined}
   */
  wordIn(slot, letters = this.letters) {
    const held = slot.cells.map((cell) => letters[cell]);
    return held.every(Boolean) ? { letters: held, spelling: held.join("") } : undefined;
  }

  isSolved() {
    return keyOf(this.letters) === keyOf(this.answer);
  }

  /** @param {number} cell @param {string} letter */
  write(cell, letter) {
    for (const [other, code] of this.codes.entries()) if (code === this.codes[cell]) super.write(other, letter);
  }

  /**
   * Give the cursor's number a letter and go on to the slot's next empty cell, or take out the same letter.
   * @param {string} letter
   */
  pick(letter) {
    /** @type {Slot} */
    const { cells } = this.slot;
    if (this.letters[this.cursor] === letter && !this.wouldInk([this.cursor]) && this.clear([this.cursor])) return;
    if (!this.puzzle.cells[this.cursor].given) {
      this.remember();
      this.write(this.cursor, letter);
    }
    this.select(this.slot, cells.slice(cells.indexOf(this.cursor)).find((cell) => !this.letters[cell]) ?? this.cursor);
  }

  /** Each letter that stands for several numbers, with those numbers. */
  repeats() {
    /** @type {Set<string>} */
    const written = new Set(this.letters.filter(Boolean));
    /** @param {string} letter */
    const codesOf = (letter) => this.keyCells.filter((cell) => this.letters[cell] === letter).map((cell) => this.codes[cell]);
    return [...written].map((letter) => ({ letter, codes: codesOf(letter) })).filter(({ codes }) => codes.length > 1);
  }

  /** A word only changes the letters of its numbers. */
  clashesWith() {
    return [];
  }

  /** A full slot need not have been a word. */
  brokenWords() {
    return [];
  }

  /** Any other letter of the slot may be needed all over the grid, so only the cursor's goes. */
  eraseSlot() {
    return this.clear([this.cursor]);
  }
}

class CodewordWording extends Wording {
  /** @param {any} line One line of a hint, with its `sentences` or with a rule that all kinds have. */
  line(line) {
    /** @type {Sentence[] | undefined} */
    const sentences = line.sentences;
    return sentences?.map((sentence, n) => [n ? this.phrases.space : "", this.sentence(sentence)]) ?? super.line(line);
  }

  /** @param {Sentence} sentence */
  sentence({ say, slot, key, word = [], words = [], count, codes = new Map() }) {
    const place = this.slot(slot);
    /** @param {unknown[]} items */
    const listed = (items) => items.map((item, n) => [n ? this.reasons.comma || this.reasons["slots comma"] : "", item]);
    return filled(this.reasons[say], {
      slot: place,
      Slot: place[0].toUpperCase() + place.slice(1),
      pattern: key && this.codedPattern(slot, key),
      word: this.quoted(word.join("")),
      words: listed(words.map((letters) => this.quoted(letters.join("")))),
      count,
      codes: listed([...codes].map(([code, letter]) => make("span", "quoted", `${code} = `, this.word(letter)))),
    });
  }

  /**
   * A box for each of a slot's cells, with its letter if `key` has it, and otherwise its number.
   * @param {Slot} slot
   * @param {CodeKey} key
   */
  codedPattern(slot, key) {
    const boxes = slot.cells.map((cell, n) => {
      const code = this.game.codes[cell];
      return [n ? " " : "", make("span", key.has(code) ? "" : "code", key.get(code) ?? code)];
    });
    return Object.assign(make("span", "pattern", boxes), { dir: byId("scroller")?.dir, lang: byId("scroller")?.lang });
  }

  /** What there is to say about a letter that is used twice, or else about a full grid. */
  verdict() {
    const said = /** @type {CodewordGame} */ (this.game).repeats().map(({ letter, codes }) =>
      this.phrase("twice", { letter: this.quoted(letter), numbers: codes.join(", ") }));
    return said.length ? said.map((sentence, n) => [n ? this.phrases.space : "", sentence]) : super.verdict();
  }
}

class CodewordView extends View {
  /**
   * @param {CodewordGame} game
   * @param {CodewordWording} wording
   * @param {CodewordActions} actions
   */
  constructor(game, wording, actions) {
    super(game, wording, actions);
    /** @type {{alphabet: string[], keyword: {cell: number}[], bank: {heading: string, spellings: string[]}[]}} */
    const { alphabet, keyword, bank } = game.puzzle;
    /** @param {string} heading */
    const group = (heading) => {
      const element = append(byId("list"), "div", "group");
      append(append(element, "h2", ""), "bdi", "", heading);
      return element;
    };
    /** @param {HTMLElement | null} parent @param {number} cell */
    const codeBox = (parent, cell) => {
      const box = append(parent, "button", game.puzzle.cells[cell].given ? "cell given" : "cell");
      box.dataset.code = game.codes[cell];
      box.onclick = () => actions.onCell(cell);
      return { box, cell };
    };
    const key = Object.assign(append(group(wording.text("key")), "div", ""), { id: "key" });
    this.codeBoxes = [...game.keyCells.map((cell) => codeBox(key, cell)), ...keyword.map(({ cell }) => codeBox(byId("boxes"), cell))];
    // On a narrow screen the alphabet is below the grid, so it is repeated within reach.
    this.letterButtons = [group(wording.text("letters_left")), byId("choices")].flatMap((parent, isRepeat) =>
      alphabet.map((letter) => {
        const onclick = () => actions.onMove(() => game.pick(letter));
        return { letter, button: Object.assign(append(parent, "button", "letter", letter), { onclick, tabIndex: -isRepeat }) };
      }));
    for (const { heading, spellings } of bank) append(group(heading), "p", "", spellings.join(" · "));
    if (game.puzzle.known?.credit) append(byId("credit"), "span", "line", game.puzzle.known.credit);
  }

  /** The keyword's boxes have numbers, as those of the key do, and no cell of the grid is ringed. */
  buildKeyword() {
    this.boxes = [];
    byId("keyword")?.toggleAttribute("hidden", !this.game.puzzle.keyword.length);
  }

  /** @param {{}} [hint] */
  draw(hint) {
    super.draw(hint);
    const game = /** @type {CodewordGame} */ (this.game);
    const { letters, codes, cursor, keyCells } = game;
    const repeated = new Set(game.repeats().map(({ letter }) => letter));
    const isSolved = game.isSolved();
    /** @param {HTMLElement} element @param {number} cell */
    const mark = (element, cell) => {
      element.classList.toggle("same-code", !isSolved && codes[cell] === codes[cursor]);
      element.classList.toggle("twice", repeated.has(letters[cell]));
    };
    this.cells.forEach(mark);
    for (const { box, cell } of this.codeBoxes) {
      this.drawLetter(box, letters[cell]);
      mark(box, cell);
      box.classList.toggle("pencilled", !isSolved && game.isPencilled(cell));
      box.ariaLabel = this.spoken(cell);
    }
    for (const { letter, button } of this.letterButtons) {
      button.classList.toggle("used", letters.includes(letter));
      button.ariaPressed = String(letters.includes(letter));
    }
    byId("progress")?.replaceChildren(`${keyCells.filter((cell) => letters[cell]).length} / ${keyCells.length}`);
  }

  /**
   * A cell's number and letter, for a screen reader.
   * @param {number} cell
   */
  spoken(cell) {
    const { codes, letters } = this.game;
    return this.wording.text("code", { number: codes[cell], letter: letters[cell] || this.wording.text("blank") });
  }

  /**
   * A screen reader hears the number of each empty cell.
   * @param {number} cell
   */
  spelt(cell) {
    return this.game.letters[cell] || this.game.codes[cell];
  }

  /** There is no list of words. */
  drawWords() {}

  revealChoice() {}
}

Object.assign(kind, { Game: CodewordGame, View: CodewordView, Wording: CodewordWording });
