// A puzzle's clues: the box that changes one, and the list of a crossword's.
import { el } from "../dom.js";
import { detailsOf } from "./facts.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";

/**
 * @typedef {{spelling: string, ori: number, i: number, j: number}} Word
 * @typedef {{document: string, words: Word[], numbers: Record<string, number>}} Puzzle
 */

/**
 * @param {string} id
 * @param {string} value
 * @param {string} label
 */
export const clueBox = (id, value, label) =>
  el("input", { id, value, dir: "auto", maxlength: offered.clue_length, placeholder: label, "aria-label": label });

/**
 * @param {Puzzle} puzzle
 * @param {Word} word
 * @param {(clue: string) => void} save
 */
export function clueForm(puzzle, word, save) {
  const box = clueBox("clue-text", detailsOf(puzzle).of(word).clue ?? "", t("clue"));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    save(box.value.trim());
  };
  return el("form", { class: "row entry", onsubmit }, box, el("button", {}, t("done")));
}

/**
 * @param {Puzzle} puzzle
 * @param {(word: Word) => void} choose
 */
export function clueList(puzzle, choose) {
  const details = detailsOf(puzzle), numberOf = (/** @type {Word} */ { i, j }) => puzzle.numbers[`${i},${j}`];
  return ["across", "down"].map((way) => el("div", {}, el("h3", {}, t(`clues_${way}`)),
    puzzle.words.filter(({ ori }) => Boolean(ori) === (way === "across")).sort((a, b) => numberOf(a) - numberOf(b)).map((word) =>
      el("button", { onclick: () => choose(word) }, el("b", {}, numberOf(word)), " ",
        el("bdi", { class: !details.of(word).clue && "doubtful" }, details.of(word).clue || t("noClue"))))));
}
