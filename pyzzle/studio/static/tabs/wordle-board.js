// Six rows of tiles. A row is {letters, colours}, each a list of five; a colour is B (grey), Y or G.
import { el, fill } from "../dom.js";
import { strings } from "../strings.js";

export const [ROWS, LENGTH] = [6, 5];
const NEXT = { B: "Y", Y: "G", G: "B" };
// Letters never colour a tile, since they are the start of the next guess.
const KEYS = { 0: "B", 1: "Y", 2: "G" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -LENGTH, ArrowDown: LENGTH };

const t = strings({
  en: {
    board: "Guesses", tile: "Row {row}, letter {place}: {letter}, {colour}",
    B: "Not in the word", Y: "Elsewhere", G: "Right place",
  },
  ja: {
    board: "入力した単語", tile: "{row}行目の{place}文字目：{letter}、{colour}",
    B: "含まれない", Y: "位置が違う", G: "位置も正しい",
  },
});

export const legend = () =>
  el("ul", { class: "wordle-legend hint" },
    [..."BYG"].map((colour) => el("li", {}, el("span", { "data-colour": colour, "aria-hidden": true }), t(colour))));

/** `getRows()` gives the rows, whose colours the board changes before calling `painted(row)`. */
export function wordleBoard(getRows, painted) {
  let current = 0;
  const tiles = Array.from({ length: ROWS * LENGTH }, (_, index) =>
    el("button", {
      type: "button", class: "wordle-tile",
      onclick: () => paint(index), onkeydown: (event) => press(event, index), onfocus: () => rove(index),
    }));
  const lines = Array.from({ length: ROWS }, (_, row) =>
    el("div", { class: "wordle-row" }, tiles.slice(row * LENGTH, (row + 1) * LENGTH)));

  function rove(index) {
    current = index;
    tiles.forEach((tile, other) => (tile.tabIndex = other === index ? 0 : -1));
  }

  function paint(index, colour) {
    const row = getRows()[Math.floor(index / LENGTH)];
    row.colours[index % LENGTH] = colour ?? NEXT[row.colours[index % LENGTH]];
    painted(row);
  }

  function press(event, index) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const colour = KEYS[event.key];
    if (!colour && !STEPS[event.key]) return;
    event.preventDefault();
    if (colour) paint(index, colour);
    tiles[index + (STEPS[event.key] ?? 1)]?.focus();
  }

  function draw(draft) {
    const rows = getRows();
    tiles.forEach((tile, index) => {
      const [row, place] = [Math.floor(index / LENGTH), index % LENGTH];
      const letter = (rows[row]?.letters ?? (row === rows.length ? draft : []))[place] ?? "";
      const colour = rows[row]?.colours[place];
      fill(tile, letter).disabled = !colour;
      tile.dataset.colour = colour ?? "";
      tile.ariaHidden = !colour;
      tile.ariaLabel = colour ? t("tile", { row: row + 1, place: place + 1, letter, colour: t(colour) }) : null;
    });
    lines.forEach((line, row) => line.classList.toggle("unused", row > rows.length));
    rove(Math.floor(current / LENGTH) < rows.length ? current : 0);
  }

  return {
    node: el("div", { class: "wordle-board", role: "group", "aria-label": t("board") }, lines),
    draw,
    focusRow: (row) => tiles[row * LENGTH]?.focus(),
    enterAtRow: (row) => rove(row * LENGTH),
    blame: (numbers) => lines.forEach((line, row) => line.classList.toggle("conflict", numbers.includes(row + 1))),
  };
}
