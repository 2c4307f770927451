// Builds the grid and the list, and keeps them in step with the game. Text goes in only as textContent.

const CLEARANCE = 16; // Pixels between a revealed cell and the edge.

const append = (parent, tag, className, text = "") => parent.appendChild(make(tag, className, text));

/** How far to scroll so that the span from `start` to `end` lies between `low` and `high`, or else fills it. */
function shiftInto(start, end, low, high) {
  const [toStart, toEnd] = [start - low, end - high];
  return toStart * toEnd <= 0 ? 0 : Math.abs(toStart) < Math.abs(toEnd) ? toStart : toEnd;
}

class View {
  constructor(game, wording, { onCell, onWord }) {
    this.game = game;
    this.wording = wording;
    this.onWord = onWord;
    this.buildGrid(onCell);
    this.buildKeyword(onCell);
    this.groups = game.puzzle.groups.map(({ heading, words }) => {
      const element = append(byId("list"), "div", "group");
      append(append(element, "h2", ""), "bdi", "", heading);
      return { element, words, buttons: words.map((word) => this.wordButton(element, word)) };
    });
  }

  buildGrid(onCell) {
    const { mask, cells, enclosed } = this.game.puzzle;
    const grid = byId("grid");
    const put = (className, i, j, text) => {
      const element = append(grid, "div", className, text);
      element.style.gridArea = this.area(i, j);
      element.setAttribute("aria-hidden", "true"); // The input's description tells the place.
      return element;
    };
    document.body.style.setProperty("--rows", mask.length);
    document.body.style.setProperty("--columns", mask[0].length);
    // A ruler's number spans its whole row or column, along which it slides as the grid scrolls.
    [...mask[0]].forEach((_, j) => (put("ruler of-column", -1, j, j + 1).style.gridRowEnd = -1));
    mask.forEach((row, i) => [...row].forEach((usable, j) => usable === "#" && put("edge", i, j)));
    mask.forEach((row, i) => {
      put("ruler of-row", i, -1, i + 1).style.gridColumnEnd = -1;
      [...row].forEach((usable, j) => usable === "#" && put("block", i, j));
    });
    put("ruler of-row of-column", -1, -1).style.gridArea = "1 / 1 / -1 / -1";
    enclosed.forEach(([i, j]) => put("enclosed", i, j));
    this.cells = cells.map(({ i, j, given, number }, cell) => {
      const element = put(given ? "cell given" : "cell", i, j);
      element.dataset.at = `${i},${j}`;
      element.addEventListener("click", () => onCell(cell));
      if (number) put("number", i, j, number);
      return element;
    });
  }

  /** Grid lines count from 1, and the first row and column hold the rulers. */
  area(i, j) {
    return `${i + 2} / ${j + 2} / span 1 / span 1`;
  }

  buildKeyword(onCell) {
    for (const cell of this.game.puzzle.circles ?? []) this.cells[cell].dataset.mark = "";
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

  /** Show the game. A hint adds the slots that it `mentions`, and the words that it has `pencilled` in. */
  draw({ mentions = [], pencilled = [] } = {}) {
    const { letters, slot, cursor, puzzle } = this.game;
    const wrong = new Set(this.game.marked());
    const mentioned = new Set(mentions.flatMap(({ cells }) => cells));
    const pencil = new Map(pencilled.flatMap(({ slot, word }) => slot.cells.map((cell, n) => [cell, word.letters[n]])));
    const solved = this.game.isSolved();
    this.cells.forEach((element, cell) => {
      this.drawLetter(element, letters[cell] || (pencil.get(cell) ?? ""));
      element.classList.toggle("pencilled", letters[cell] ? !solved && this.game.isPencilled(cell) : pencil.has(cell));
      element.classList.toggle("mentioned", mentioned.has(cell));
      element.classList.toggle("in-slot", !solved && slot.cells.includes(cell));
      element.classList.toggle("cursor", !solved && cell === cursor);
      element.classList.toggle("wrong", wrong.has(cell));
    });
    for (const { box, cell } of this.boxes) {
      this.drawLetter(box, letters[cell]);
      box.classList.toggle("pencilled", !solved && this.game.isPencilled(cell));
    }
    const used = this.game.usedWords();
    this.drawWords(used);
    this.drawEntry();
    byId("progress").textContent = `${used.size} / ${puzzle.slots.length}`;
    byId("restart").disabled = !letters.some((_, cell) => this.game.isErasable(cell));
    byId("pencil").setAttribute("aria-pressed", this.game.usesPencil);
    byId("undo").disabled = !this.game.past.length;
    document.body.classList.toggle("solved", solved);
  }

  drawLetter(element, letter) {
    if (element.textContent === letter) return;
    element.textContent = letter;
    element.classList.toggle("wide", [...letter.replace(/\p{Mn}/gu, "")].length > 1);
  }

  drawWords(used) {
    const { game } = this;
    const unsure = game.puzzle.slots.filter((slot) => slot.cells.some((cell) => game.isPencilled(cell)));
    const pencilled = new Set(game.isSolved() ? [] : unsure.map((slot) => game.wordIn(slot)));
    const strike = (button, word) => {
      button.classList.toggle("used", used.has(word));
      button.classList.toggle("pencilled", pencilled.has(word));
      const spoken = used.has(word) ? this.wording.text("used", { word: word.spelling }) : word.spelling;
      button.setAttribute("aria-label", pencilled.has(word) ? `${spoken}, ${this.wording.text("in_pencil")}` : spoken);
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
      byId("choices").scrollLeft = 0;
      this.choices = fitting.words.map((word) =>
        Object.assign(this.wordButton(byId("choices"), word), { tabIndex: -1 }),
      );
      this.scrollListTo(fitting.element);
    }
    this.choices.forEach((button, n) => strike(button, fitting.words[n]));
  }

  scrollListTo(group) {
    const [outer, inner] = [byId("list"), group].map((element) => element.getBoundingClientRect());
    byId("list").scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  }

  /** Put the input over the cursor, and describe the place for a screen reader. */
  drawEntry() {
    const { slot, cursor, puzzle, slotsAt } = this.game;
    const { i, j, given } = puzzle.cells[cursor];
    const text = (name, values) => this.wording.text(name, values);
    const described = ({ across, cells }) => ({
      length: cells.length,
      direction: text(across ? "across" : "down"),
      pattern: cells.map((cell) => this.spelt(cell)).join(", "),
    });
    const mark = this.cells[cursor].dataset.mark;
    const letter = [
      this.spoken(cursor),
      given && text("given"),
      this.game.isPencilled(cursor) && text("in_pencil"),
      this.game.marked().includes(cursor) && text("wrong"),
      mark && `${text("keyword")} ${mark}`,
    ];
    const sentences = [
      text("place", { row: i + 1, column: j + 1, letter: letter.filter(Boolean).join(", "), ...described(slot) }),
      ...slotsAt[cursor].filter((other) => other !== slot).map((other) => text("crossing", described(other))),
    ];
    byId("entry").style.gridArea = this.area(i, j);
    if (byId("place").textContent !== sentences.join(". ")) byId("place").textContent = sentences.join(". ");
  }

  /** What a screen reader says of the cell with the cursor. */
  spoken(cell) {
    return this.spelt(cell);
  }

  /** What it says of each cell as it spells out a slot. */
  spelt(cell) {
    return this.game.letters[cell] || this.wording.text("blank");
  }

  /** Show some lines, and under them a button with the label `offer`, if there is one. */
  say(lines, offer = "") {
    const shown = lines.map((line) => make("span", "line", line));
    // A screen reader would read the same message again at each key.
    const changed = shown.map((line) => line.textContent).join("") !== byId("message").textContent;
    if (changed) byId("message").replaceChildren(...shown);
    Object.assign(byId("offer"), { textContent: offer, hidden: !offer });
    byId("board").style.setProperty("--footer", `${byId("footer").offsetHeight}px`);
  }

  /** Scroll to the chosen slot and to `others` among the cells. Where not all fit, the slot and then the cursor win. */
  reveal(others = []) {
    const { slot, cursor } = this.game;
    const scroller = byId("scroller");
    const span = (cells, low, high) => {
      const boxes = cells.map((cell) => this.cells[cell].getBoundingClientRect());
      return [Math.min(...boxes.map((box) => box[low])), Math.max(...boxes.map((box) => box[high]))];
    };
    const wanted = [[...others, ...slot.cells], slot.cells, [cursor]];
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    const margin = CLEARANCE + (scroller.querySelector(".of-row")?.offsetWidth ?? 0);
    for (const cells of wanted) {
      scroller.scrollLeft += shiftInto(...span(cells, "left", "right"), left + margin, right - margin);
      scroller.scrollTop += shiftInto(...span(cells, "top", "bottom"), top + margin, bottom - margin);
    }
    if (getComputedStyle(byId("board")).position === "fixed") return;
    const scrollPageTo = (start, end) => {
      // Safari's keyboard covers the page without making it shorter.
      const { offsetTop, height } = visualViewport;
      const lowest = Math.min(byId("footer").getBoundingClientRect().top, offsetTop + height);
      scrollBy(0, shiftInto(start, end, offsetTop, lowest - CLEARANCE / 2));
    };
    // The top of the scroller has the ruler.
    scrollPageTo(top, Math.min(bottom, span(wanted[0], "top", "bottom")[1]));
    for (const cells of wanted.slice(1)) scrollPageTo(...span(cells, "top", "bottom"));
  }

  /** Scroll the words under the grid to one of them. */
  revealChoice(word) {
    const [outer, inner] = [byId("choices"), this.choices[this.fitting.words.indexOf(word)]].map((box) =>
      box.getBoundingClientRect(),
    );
    byId("choices").scrollLeft += shiftInto(inner.left, inner.right, outer.left + CLEARANCE, outer.right - CLEARANCE);
  }
}

// The script of the puzzle's kind adds `hintFor`, and may put in classes of its own.
const kind = { Game, View, Wording };
