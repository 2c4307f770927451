// Builds the grid and the list, and keeps them in step with the game. Text goes in only as textContent.

const CLEARANCE = 16; // Pixels between a revealed cell and the edge, which leave room for the ruler.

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
      element.setAttribute("aria-hidden", "true"); // The input's label describes the place.
      return element;
    };
    document.body.style.setProperty("--rows", mask.length);
    document.body.style.setProperty("--columns", mask[0].length);
    [...mask[0]].forEach((_, j) => put("ruler", -1, j, j + 1));
    mask.forEach((row, i) => [...row].forEach((usable, j) => usable === "#" && put("edge", i, j)));
    mask.forEach((row, i) => {
      put("ruler", i, -1, i + 1);
      [...row].forEach((usable, j) => usable === "#" && put("block", i, j));
    });
    enclosed.forEach(([i, j]) => put("enclosed", i, j));
    this.cells = cells.map(({ i, j, given }, cell) => {
      const element = put(given ? "cell given" : "cell", i, j);
      element.dataset.at = `${i},${j}`;
      element.addEventListener("click", () => onCell(cell));
      return element;
    });
    cells.forEach(({ i, j, number }) => number && put("number", i, j, number));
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
      element.classList.toggle("pencilled", !letters[cell] && pencil.has(cell));
      element.classList.toggle("mentioned", mentioned.has(cell));
      element.classList.toggle("in-slot", !solved && slot.cells.includes(cell));
      element.classList.toggle("cursor", !solved && cell === cursor);
      element.classList.toggle("wrong", wrong.has(cell));
    });
    for (const { box, cell } of this.boxes) this.drawLetter(box, letters[cell]);
    const used = this.game.usedWords();
    this.drawWords(used);
    this.drawEntry();
    byId("progress").textContent = `${used.size} / ${puzzle.slots.length}`;
    byId("restart").disabled = !letters.some((_, cell) => this.game.isErasable(cell));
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
      button.setAttribute(
        "aria-label",
        used.has(word) ? this.wording.text("used", { word: word.spelling }) : word.spelling,
      );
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

  drawEntry() {
    const { letters, slot, cursor, puzzle } = this.game;
    const { i, j } = puzzle.cells[cursor];
    const spoken = (cell) => letters[cell] || this.wording.text("blank");
    const label = this.wording.text("place", {
      row: i + 1,
      column: j + 1,
      letter: spoken(cursor),
      length: slot.cells.length,
      direction: this.wording.text(slot.across ? "across" : "down"),
      pattern: slot.cells.map(spoken).join(", "),
    });
    byId("entry").style.gridArea = this.area(i, j);
    byId("entry").setAttribute("aria-label", label);
  }

  /** Show some lines, and under them a button with the label `offer`, if there is one. */
  say(lines, offer = "") {
    const shown = lines.map((line) => make("span", "line", line));
    // A screen reader would read the same message again at each key.
    const changed = shown.map((line) => line.textContent).join("") !== byId("message").textContent;
    if (changed) byId("message").replaceChildren(...shown);
    Object.assign(byId("offer"), { textContent: offer, hidden: !offer });
  }

  /** Scroll to the chosen slot and to `others` among the cells. Where not all fit, the slot and then the cursor win. */
  reveal(others = []) {
    const { slot, cursor } = this.game;
    for (const cells of [[...others, ...slot.cells], slot.cells, [cursor]]) {
      const boxes = cells.map((cell) => this.cells[cell].getBoundingClientRect());
      const span = (low, high) => [
        Math.min(...boxes.map((box) => box[low])),
        Math.max(...boxes.map((box) => box[high])),
      ];
      const { left, right } = byId("scroller").getBoundingClientRect();
      // Safari's keyboard covers the page without making it shorter.
      const bottom = Math.min(
        byId("footer").getBoundingClientRect().top,
        visualViewport.offsetTop + visualViewport.height,
      );
      byId("scroller").scrollLeft += shiftInto(...span("left", "right"), left + CLEARANCE, right - CLEARANCE);
      scrollBy(0, shiftInto(...span("top", "bottom"), visualViewport.offsetTop + CLEARANCE, bottom - CLEARANCE / 2));
    }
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
