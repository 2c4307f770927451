// What is said of a puzzle in a few words.
import { el } from "../dom.js";
import { t as output } from "./output-phrases.js";
import { t } from "./phrases.js";

const MOST_STARS = 5;
const DEFAULT_NAME = "Criss Cross";

export const sizeOf = ({ rows, words }) => [`${rows[0].length}×${rows.length}`, t("count", { count: words.length })];

export const facts = (items) => el("ul", { id: "facts" }, items.filter(Boolean).map((item) => el("li", {}, item)));

export const statusOf = ({ status }) => el("span", { class: status === "unique" ? "proven" : "doubtful" }, t(status));

export const starsOf = ({ stars }) => Boolean(stars) && el("span", {
  class: "stars", role: "img", "aria-label": output("stars", { count: stars }),
}, "★".repeat(stars) + "☆".repeat(MOST_STARS - stars));
