// Sentences from the catalogue. A word is set apart in its own element, so it keeps its direction in any sentence.

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.flat(Infinity));
  return made;
}

/** The pieces of `template`, with `values` in the place of its {names}. */
const filled = (template, values) => template.split(/\{(\w*)\}/).map((piece, n) => (n % 2 ? values[piece] : piece));

class Wording {
  constructor(game) {
    this.game = game;
    this.phrases = game.puzzle.phrases;
    this.reasons = game.puzzle.reasons;
  }

  /** A phrase as plain text. */
  text(name, values = {}) {
    return filled(this.phrases[name], values).join("");
  }

  /** A phrase as text and elements. */
  phrase(name, values = {}) {
    return filled(this.phrases[name], values);
  }

  word(spelling) {
    return Object.assign(make("bdi", "", spelling), { lang: byId("scroller").lang });
  }

  quoted(spelling) {
    return make("span", "quoted", this.phrase("quoted", { "": this.word(spelling) }));
  }

  allOf(words) {
    const pieces = new Intl.ListFormat(document.documentElement.lang).formatToParts(words.map((word) => word.spelling));
    return pieces.map(({ type, value }) => (type === "element" ? this.quoted(value) : value));
  }

  anyOf(spellings) {
    const before = (n, all) => (n ? this.reasons[n < all.length - 1 ? "comma" : "or"] : "");
    return [...new Set(spellings)].map((spelling, n, all) => [before(n, all), this.quoted(spelling)]);
  }

  cell(cell) {
    const { i, j } = this.game.puzzle.cells[cell];
    return filled(this.reasons.cell, { row: i + 1, column: j + 1 })
      .join("")
      .replace(/ (?=\d)/g, "\u00a0");
  }

  slot({ across, cells }) {
    return filled(this.reasons.slot, {
      direction: this.reasons[across ? "across" : "down"],
      cell: this.cell(cells[0]),
    }).join("");
  }

  /** A slot's letters, in a box for each cell so that the blanks can be counted. */
  pattern(slot) {
    const box = (letter) => make("span", letter ? "" : "blank", letter || this.reasons.blank);
    const pattern = make(
      "span",
      "pattern",
      slot.cells.map((cell) => box(this.game.letters[cell])),
    );
    return Object.assign(pattern, { dir: byId("scroller").dir, lang: byId("scroller").lang });
  }

  /** One line of a hint. */
  line({ rule, slot, word, words, at, stuck, concludes }) {
    if (rule === "one solution") return this.phrase("one_solution", { word: this.word(word.spelling) });
    const place = this.slot(slot);
    const values = {
      slot: place,
      Slot: place[0].toUpperCase() + place.slice(1),
      word: this.anyOf(words.map(({ spelling }) => spelling)),
      length: slot.cells.length,
      pattern: this.pattern(slot),
    };
    if (stuck) values.stuck = stuck.slot ? this.slot(stuck.slot) : this.quoted(stuck.word.spelling);
    if (rule === "crossing") {
      Object.assign(values, {
        cell: this.cell(slot.cells[at]),
        letters: this.anyOf(words.map(({ letters }) => letters[at])),
      });
    }
    if (concludes || !rule.startsWith("only")) return filled(this.reasons[rule], values);
    return filled(this.reasons.forced, { clauses: filled(this.reasons[`${rule}, first`], values) });
  }

  /** What there is to say about a full grid, or null. */
  verdict() {
    const { letters, words, puzzle } = this.game;
    if (!this.game.isSolved()) return letters.every(Boolean) ? this.phrase("not_yet") : null;
    const used = this.game.usedWords();
    const leftover = [...words.values()].find((word) => !used.has(word));
    const keyword = puzzle.keyword.map(({ cell }) => letters[cell]).join("");
    const also = (name, spelling) =>
      spelling ? [this.phrases.space, this.phrase(name, { word: this.word(spelling) })] : [];
    return [this.phrase("solved"), also("keyword_is", keyword), also("leftover_is", leftover?.spelling)];
  }
}
