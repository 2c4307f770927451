// Draws a grid, finished or not.
import { svg } from "../dom.js";

const CELL = 20;

export const covers = ({ ori, i, j, length }, row, column) =>
  ori ? row === i && column >= j && column < j + length : column === j && row >= i && row < i + length;

export const cellsOf = ({ ori, i, j, length }) => Array.from({ length }, (_, step) => (ori ? [i, j + step] : [i + step, j]));

// A click calls `choose` with the word in that cell; at a crossing, a second click gives the other word.
export function drawBoard(board, { label, id = "board", showAnswer = true, chosen, marks = [], choose } = {}) {
  const { rows, words, mirrored, givens = [], keyword_cells: keywordCells = [], circles = [], numbers = {} } = board;
  const [height, width] = [rows.length, rows[0].length];
  const given = new Set(givens.map(String)), keyword = [...keywordCells, ...circles].map(String);
  const marked = words.flatMap((word) =>
    marks.filter((mark) => mark.spelling === word.spelling).map(({ kind }) => ({ ...word, kind })));
  const blocks = [], cells = [];

  rows.forEach((row, i) => row.forEach((letter, j) => {
    if (letter === null) return;
    const [x, y] = [(mirrored ? width - 1 - j : j) * CELL, i * CELL];
    const square = (name) => svg("rect", { class: name, x, y, width: CELL, height: CELL });
    if (!letter) return blocks.push(square("block"));
    const isGiven = given.has(`${i},${j}`), place = keyword.indexOf(`${i},${j}`), number = numbers[`${i},${j}`];
    const classes = ["cell", isGiven && "given", number && "numbered", marked.find((word) => covers(word, i, j))?.kind,
      chosen && covers(chosen, i, j) && "chosen"];
    const onclick = choose && (() => {
      const here = words.filter((word) => covers(word, i, j));
      choose(here[(here.indexOf(chosen) + 1) % here.length]);
    });
    cells.push(svg("g", { class: classes.filter(Boolean).join(" "), onclick }, square(),
      place >= 0 && svg("circle", { cx: x + CELL / 2, cy: y + CELL / 2, r: CELL / 2 - 1 }),
      (showAnswer || isGiven) && svg("text", { x: x + CELL / 2, y: y + CELL / 2 }, letter),
      Boolean(number) && svg("text", { class: "number", x: x + 1, y: y + 3.6 }, number)));
  }));

  return svg("svg", {
    id, class: "board", role: "img", "aria-label": `${label} ${width}×${height}`,
    viewBox: `-1 -1 ${width * CELL + 2} ${height * CELL + 2}`, style: { "--columns": width, "--rows": height },
  }, blocks, cells);
}
