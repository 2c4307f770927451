// What is said of a puzzle in a few words.
import { el } from "../dom.js";
import { language as pageLanguage } from "../strings.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { sheet } from "./state.js";

const MOST_STARS = 5;
const DEFAULT_NAME = "Criss Cross";

// A puzzle with no title of its own has the library's default name, which is printed in the sheet's language.
export const ownTitle = ({ name }) => (name === DEFAULT_NAME ? "" : name);
export const defaultTitle = ({ language, titles = offered.titles }) =>
  titles[(sheet.options.language ?? language ?? pageLanguage).split("-")[0]] || titles.en || DEFAULT_NAME;
export const titleOf = (puzzle) => ownTitle(puzzle) || defaultTitle(puzzle);
export const nameFor = (title) => title.trim() || DEFAULT_NAME;

// What only the puzzle's file says: its kind, and the clue of each word and whether it is a filler.
export function detailsOf({ document }) {
  const { kind = "skeleton", words } = JSON.parse(document);
  const of = ({ ori, i, j }) => words.find((word) => word.ori === ori && word.i === i && word.j === j) ?? {};
  return { kind, of, fillers: words.filter((word) => word.filler).length, hasClues: words.some((word) => word.clue) };
}

export const sizeOf = ({ rows, words }) => [`${rows[0].length}×${rows.length}`, t("count", { count: words.length })];

export const facts = (items, id = "facts") => el("ul", { id, class: "facts" }, items.filter(Boolean).map((item) => el("li", {}, item)));

export const statusOf = ({ status }) => el("span", { class: status === "unique" ? "proven" : "doubtful" }, t(status));

export const starsOf = ({ stars }) => Boolean(stars) && el("span", {
  class: "stars", role: "img", "aria-label": t("stars", { count: stars }),
}, "★".repeat(stars) + "☆".repeat(MOST_STARS - stars));
