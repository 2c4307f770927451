// What is made of the book: its options, a preview of its pages, and its files.
import { el, errorLine, fill } from "../dom.js";
import { latest } from "../tabs/latest.js";
import { notes } from "./controls.js";
import { declared, optionsForm, summaryOf } from "./declared.js";
import { download, sent, taskButton } from "./downloads.js";
import { remember } from "./history.js";
import { t } from "./phrases.js";
import { withPictures } from "./pictures.js";
import { book } from "./shelf.js";

/**
 * @typedef {{name: string, kind: string}} Control
 * @typedef {{pages: number, puzzles: number, notes: object[]}} Bound
 * @typedef {Bound & {first: number, at_once: number, shown: string[], cover: string | null}} Preview
 */

const TYPING_PAUSE_MS = 500;
const ON_THE_TITLE_PAGE = ["name", "subtitle", "author"];
const FRONT_MATTER = ["copyright", "introduction", "closing", "how_to_solve", "contents", "no_dividers", "handout"];

/** @type {{book: Control[], cover: Control[]} | undefined} */
let controls;
let first = 0, timer = 0, turn = 0;

const [titlePage, matter, look, cover, sizes, pages] = [0, 0, 0, 0, 0, 0].map(() => el("div", { class: "stack" }));
const [matterChosen, lookChosen] = [0, 0].map(() => el("span", { class: "hint" }));
const report = el("div", { id: "book-report", class: "stack tight", "aria-live": "polite" });
const error = errorLine();
const previews = latest(pages, error);
const onDemand = el("input", {
  id: "book-cover", type: "checkbox", onchange: () => change({ ...book.options, cover: onDemand.checked }),
});
const printing = el("div", { class: "stack" }, el("label", { class: "tick" }, onDemand, t("onDemand")), cover);
const coverButton = taskButton({ id: "bind-cover" }, t("bindCover"), report, () => bind("cover"));
const [back, onward] = [-1, 1].map((way) => el("button", { id: way < 0 ? "earlier-pages" : "later-pages" }, t(way < 0 ? "earlierPages" : "laterPages")));
const previewFold = fold("book-preview", t("bookPreview"), [sizes, error, pages, el("div", { class: "row" }, back, onward)]);
previewFold.addEventListener("toggle", preview);

/**
 * @param {string} id
 * @param {unknown} summary
 * @param {unknown} content
 */
function fold(id, summary, content) {
  return el("details", { id, class: "fold" }, el("summary", {}, summary), el("div", { class: "stack" }, content));
}

// Loose sheets have no cover.
const hasCover = () => Boolean(book.options.cover && !book.options.handout);

async function request() {
  const ofCover = hasCover() ? [] : (await declared()).cover.map((/** @type {Control} */ { name }) => name);
  const options = Object.entries(book.options).filter(([name]) => name !== "cover" && !ofCover.includes(name));
  return { puzzles: book.entries.map(sent), cover: hasCover(), ...await withPictures(Object.fromEntries(options)) };
}

/** @param {Bound} bound */
const account = ({ puzzles, pages, notes: messages }) => [
  el("p", { class: "hint" }, t("bound", { puzzles: t("puzzles", { count: puzzles }), pages: t("pages", { count: pages }) })),
  notes(messages),
];

/** @param {"book" | "cover"} part */
async function bind(part) {
  const stem = `${book.options.name ?? t("book")}${part === "cover" ? ` ${t("coverFile")}` : ""}`;
  return account(await download(`book?part=${part}`, await request(), stem));
}

/** @param {Preview} reply */
function showPages(reply) {
  /**
   * @param {string} src
   * @param {string} caption
   */
  const figure = (src, caption) => el("figure", {}, el("img", { src, alt: t("pictureOf", { caption }) }), el("figcaption", { class: "hint" }, caption));
  first = reply.first;
  fill(sizes, account(reply));
  fill(pages, reply.cover && figure(reply.cover, t("coverCaption")),
    el("div", { class: "spreads" }, reply.shown.map((src, index) => figure(src, t("pageNumber", { number: first + index + 1 })))));
  for (const [button, start] of [[back, first - reply.at_once], [onward, first + reply.at_once]]) {
    button.hidden = start < 0 || start >= reply.pages;
    button.onclick = () => {
      first = start;
      previewFold.firstChild.focus();
      previewFold.scrollIntoView();
      preview();
    };
  }
}

async function preview() {
  if (!previewFold.open || !book.entries.length) return;
  const mine = ++turn, clear = () => [sizes, pages].map((node) => fill(node));
  if (!pages.firstChild) {
    back.hidden = onward.hidden = true;
    fill(sizes, el("p", { class: "hint" }, t("binding")));
  }
  try {
    const body = await request();
    if (mine === turn) await previews.ask(`crossword/book-preview?first=${first}`, body, showPages, clear);
  } catch (failure) {
    clear();
    fill(error, /** @type {Error} */ (failure).message);
  }
}

const groups = () => {
  const all = controls?.book ?? [], among = (/** @type {string[]} */ names) => all.filter(({ name }) => names.includes(name));
  const [title, front] = [among(ON_THE_TITLE_PAGE), among(FRONT_MATTER)];
  return { title, front, rest: all.filter((control) => ![...title, ...front].includes(control)) };
};

/** Call this after any change to the book. */
export function refreshBinding() {
  fill(report);
  fill(matterChosen, summaryOf(groups().front, book.options));
  fill(lookChosen, summaryOf(groups().rest, book.options));
  onDemand.checked = Boolean(book.options.cover);
  printing.hidden = Boolean(book.options.handout);
  cover.hidden = coverButton.hidden = !hasCover();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE_MS);
}

/**
 * @param {Record<string, unknown>} options
 * @param {string} [box] The box that is being typed in.
 */
function change(options, box) {
  book.options = options;
  remember("bookOptions", box);
  refreshBinding();
}

/** Builds the controls anew, for options that have changed elsewhere. */
export async function showBookOptions() {
  try {
    controls = await declared();
  } catch (failure) {
    fill(titlePage, errorLine(/** @type {Error} */ (failure).message));
    return;
  }
  const { title, front, rest } = groups();
  for (const [node, some] of [[titlePage, title], [matter, front], [look, rest], [cover, controls?.cover]]) {
    fill(node, optionsForm("book", some, () => book.options, change));
  }
  refreshBinding();
}

export const bindingPanel = el("div", { id: "binding", class: "stack" },
  el("h3", {}, t("titlePage")), titlePage,
  fold("book-matter", [t("bookMatter"), " ", matterChosen], matter), fold("book-look", [t("bookLook"), " ", lookChosen], look),
  printing, previewFold,
  el("div", { class: "row" }, taskButton({ id: "bind", class: "primary" }, t("bind"), report, () => bind("book")), coverButton),
  report);
