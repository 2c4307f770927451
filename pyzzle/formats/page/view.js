// Builds the grid and the list, and keeps them in step with the game. Text goes in only as textContent.

const RIGHT_TO_LEFT_WORD = /_*[\u0590-\u08ff](?:[_\u0590-\u08ff\u200c]| (?=[\u0590-\u08ff]))*/g;
const LEFT_TO_RIGHT_WORD = /_*(?:(?![\u0590-\u08ff])[\p{L}\p{N}]_*)+(?: \p{sc=Latin}+)*/gu;
const byId = (id) => document.getElementById(id);

function append(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

class View {
  constructor(game, { onCell, onWord }) {
    this.game = game;
    this.onWord = onWord;
    this.buildGrid(onCell);
    this.buildKeyword(onCell);
    this.groups = game.puzzle.groups.map(({ heading, words }) => {
      const element = append(byId("list"), "div", "group");
      append(append(element, "h2", ""), "bdi", "", heading);
      return { element, words, buttons: words.map((word) => this.wordButton(element, word)) };
    });
  }

  phrase(name, values = {}) {
    return this.game.puzzle.phrases[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
  }

  buildGrid(onCell) {
    const { mask, cells } = this.game.puzzle;
    const grid = byId("grid");
    const put = (className, i, j, text) => {
      const element = append(grid, "div", className, text);
      element.style.gridArea = this.area(i, j);
      element.setAttribute("aria-hidden", "true"); // The input's label describes the place.
      return element;
    };
    document.body.style.setProperty("--rows", mask.length);
    document.body.style.setProperty("--columns", mask[0].length);
    [...mask[0]].forEach((_, j) => put("ruler", -1, j, j + 1));
    mask.forEach((row, i) => {
      put("ruler", i, -1, i + 1);
      [...row].forEach((usable, j) => usable === "#" && put("block", i, j));
    });
    this.cells = cells.map(({ i, j, given }, cell) => {
      const element = put(given ? "cell given" : "cell", i, j);
      element.dataset.at = `${i},${j}`;
      element.addEventListener("click", () => onCell(cell));
      return element;
    });
  }

  /** Grid lines count from 1, and the first row and column hold the rulers. */
  area(i, j) {
    return `${i + 2} / ${j + 2} / span 1 / span 1`;
  }

  buildKeyword(onCell) {
    this.boxes = this.game.puzzle.keyword.map(({ mark, cell }) => {
      const box = append(byId("boxes"), "div", "cell");
      box.dataset.mark = this.cells[cell].dataset.mark = mark;
      box.addEventListener("click", () => onCell(cell));
      return { box, cell };
    });
    byId("keyword").hidden = !this.boxes.length;
  }

  wordButton(parent, word) {
    const button = append(parent, "button", "word", word.spelling);
    button.dir = "auto";
    button.addEventListener("click", () => this.onWord(word));
    return button;
  }

  /** Show the game, with a slash through the cells in `wrong`. */
  draw(wrong = []) {
    const { letters, slot, cursor, puzzle } = this.game;
    const solved = this.game.isSolved();
    this.cells.forEach((element, cell) => {
      this.drawLetter(element, letters[cell]);
      element.classList.toggle("in-slot", !solved && slot.cells.includes(cell));
      element.classList.toggle("cursor", !solved && cell === cursor);
      element.classList.toggle("wrong", wrong.includes(cell));
    });
    for (const { box, cell } of this.boxes) this.drawLetter(box, letters[cell]);
    const used = this.game.usedWords();
    this.drawWords(used);
    this.drawEntry();
    byId("progress").textContent = `${used.size} / ${puzzle.slots.length}`;
    byId("undo").disabled = !this.game.past.length;
    document.body.classList.toggle("solved", solved);
  }

  drawLetter(element, letter) {
    if (element.textContent === letter) return;
    element.textContent = letter;
    element.classList.toggle("wide", [...letter.replace(/\p{Mn}/gu, "")].length > 1);
  }

  drawWords(used) {
    const strike = (button, word) => {
      button.classList.toggle("used", used.has(word));
      button.setAttribute("aria-label", used.has(word) ? this.phrase("used", { word: word.spelling }) : word.spelling);
    };
    const fitting = this.groups.find((group) => group.words[0].letters.length === this.game.slot.cells.length);
    for (const group of this.groups) {
      group.element.classList.toggle("fitting", group === fitting && !this.game.isSolved());
      group.buttons.forEach((button, n) => {
        strike(button, group.words[n]);
        button.tabIndex = group === fitting ? 0 : -1;
      });
    }
    if (fitting !== this.fitting) {
      // On a narrow screen the list is below the grid, so the words of this length are repeated within reach.
      this.fitting = fitting;
      byId("choices").replaceChildren();
      this.choices = fitting.words.map((word) => Object.assign(this.wordButton(byId("choices"), word), { tabIndex: -1 }));
      this.scrollListTo(fitting.element);
    }
    this.choices.forEach((button, n) => strike(button, fitting.words[n]));
  }

  scrollListTo(group) {
    const [outer, inner] = [byId("list"), group].map((element) => element.getBoundingClientRect());
    byId("list").scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  }

  drawEntry() {
    const { letters, slot, cursor, puzzle } = this.game;
    const { i, j } = puzzle.cells[cursor];
    const spoken = (cell) => letters[cell] || this.phrase("blank");
    const label = this.phrase("place", {
      row: i + 1,
      column: j + 1,
      letter: spoken(cursor),
      length: slot.cells.length,
      direction: this.phrase(slot.across ? "across" : "down"),
      pattern: slot.cells.map(spoken).join(", "),
    });
    byId("entry").style.gridArea = this.area(i, j);
    byId("entry").setAttribute("aria-label", label);
  }

  say(message) {
    // Unless isolated, a pattern that runs against the sentence would have its blanks at the wrong ends.
    const isolated =
      document.dir === "rtl"
        ? message.replace(LEFT_TO_RIGHT_WORD, "\u2066$&\u2069")
        : message.replace(RIGHT_TO_LEFT_WORD, "\u2067$&\u2069");
    Object.assign(byId("message"), { textContent: isolated, scrollTop: 0 });
  }

  revealCursor() {
    this.cells[this.game.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** What there is to say about a full grid. */
  verdict() {
    const { letters, words, puzzle } = this.game;
    if (!this.game.isSolved()) return letters.every(Boolean) ? this.phrase("not_yet") : "";
    const used = this.game.usedWords();
    const leftover = [...words.values()].find((word) => !used.has(word));
    const keyword = puzzle.keyword.map(({ cell }) => letters[cell]).join("");
    const sentences = [this.phrase("solved")];
    if (keyword) sentences.push(this.phrase("keyword_is", { word: keyword }));
    if (leftover) sentences.push(this.phrase("leftover_is", { word: leftover.spelling }));
    return sentences.join(this.phrase("space"));
  }
}
