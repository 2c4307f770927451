// What is said of a puzzle in a few words.
import { el } from "../dom.js";
import { t as output } from "./output-phrases.js";
import { t } from "./phrases.js";

const MOST_STARS = 5;
const DEFAULT_NAME = "Criss Cross";

// A puzzle with no title of its own has the library's default name, which each language words in its own way.
export const ownTitle = ({ name }) => (name === DEFAULT_NAME ? "" : name);
export const titleOf = (puzzle) => ownTitle(puzzle) || output("defaultTitle");
export const nameFor = (title) => title.trim() || DEFAULT_NAME;

export const sizeOf = ({ rows, words }) => [`${rows[0].length}×${rows.length}`, t("count", { count: words.length })];

export const facts = (items) => el("ul", { id: "facts" }, items.filter(Boolean).map((item) => el("li", {}, item)));

export const statusOf = ({ status }) => el("span", { class: status === "unique" ? "proven" : "doubtful" }, t(status));

export const starsOf = ({ stars }) => Boolean(stars) && el("span", {
  class: "stars", role: "img", "aria-label": output("stars", { count: stars }),
}, "★".repeat(stars) + "☆".repeat(MOST_STARS - stars));
