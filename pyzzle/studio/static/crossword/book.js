// The puzzles that are collected for a book, its options, and its download.
import { api } from "../api.js";
import { el, errorLine, fill } from "../dom.js";
import { shared } from "../saved.js";
import { notes } from "./controls.js";
import { declared, optionsForm, summaryOf } from "./declared.js";
import { download, sent, taskButton } from "./downloads.js";
import { nameFor, ownTitle, sizeOf, starsOf, statusOf, titleOf } from "./facts.js";
import { t } from "./phrases.js";
import { form } from "./state.js";

// A puzzle's `entry` is the key of its copy among the `entries`.
const [book, saveBook] = shared("book", { entries: [], options: {} }, followOtherTab);

let controls, reopen, removed = null, onChange = () => {};
const count = el("span", { class: "hint" });
const list = el("ol", { id: "entries" });
const lastRemoved = el("p", { class: "row", role: "status" });
const unkept = el("p", { id: "book-unkept", class: "error", role: "alert", hidden: true }, t("noRoomForBook"));
const options = el("div", { class: "stack" });
const report = el("div", { id: "book-report", class: "stack tight", "aria-live": "polite" });
const files = el("input", { id: "book-files", type: "file", accept: ".json", multiple: true, hidden: true, onchange: addFiles });
const panel = el("section", { id: "book", class: "card stack", tabindex: -1, hidden: true },
  el("h2", {}, t("book"), " ", count), unkept, list, lastRemoved, options,
  el("div", { class: "row" }, taskButton({ id: "bind", class: "primary" }, t("bind"), report, bind),
    el("button", { onclick: () => files.click() }, t("addFiles")), files),
  report);

addEventListener("beforeunload", (event) => { if (!unkept.hidden) event.preventDefault(); });

function keep() {
  unkept.hidden = saveBook();
  fill(report);
}

function changed() {
  keep();
  show();
  onChange();
}

// Puzzles that this tab had no room to store stay in the book.
function followOtherTab(stored, before) {
  const keys = new Set([...stored.entries, ...before.entries].map(({ key }) => key));
  const unstored = book.entries.filter(({ key }) => !keys.has(key));
  Object.assign(book, stored, { entries: [...stored.entries, ...unstored] });
  if (controls) showOptions();
  if (unstored.length || !unkept.hidden) keep();
  show();
  onChange();
}

function entryFor({ document, name, language, titles, status, level, stars, rows, words }, key = crypto.randomUUID()) {
  return { key, document, name, language, titles, status, level, stars, size: sizeOf({ rows, words })[0], count: words.length };
}

async function addFiles() {
  const failures = [];
  for (const file of [...files.files]) {
    await api("crossword/open", file).then(({ puzzle }) => book.entries.push(entryFor(puzzle)), ({ message }) =>
      failures.push(errorLine(el("bdi", {}, file.name), ": ", message)));
  }
  files.value = ""; // Or the same files could not be chosen twice.
  changed();
  fill(report, failures);
}

async function bind() {
  const body = { puzzles: book.entries.map(sent), options: book.options };
  const file = await download("book", body, book.options.name ?? t("book"));
  const sizes = { puzzles: t("puzzles", { count: file.puzzles }), pages: t("pages", { count: file.pages }) };
  return [el("p", { class: "hint" }, t("bound", sizes)), notes(file.notes)];
}

function move(index, kind) {
  const target = index + (kind === "up" ? -1 : 1);
  book.entries.splice(target, 0, ...book.entries.splice(index, 1));
  changed();
  const row = list.children[target];
  (row.querySelector(`.${kind}:enabled`) ?? row.querySelector("button:enabled")).focus();
}

function remove(index) {
  removed = { index, entry: book.entries.splice(index, 1)[0] };
  changed();
  lastRemoved.querySelector("button").focus({ preventScroll: true });
}

function restore() {
  const { index, entry } = removed;
  removed = null;
  book.entries.splice(index, 0, entry);
  changed();
  list.children[index]?.querySelector(".remove").focus();
}

async function edit(entry) {
  if (form.search) throw new Error(t("searchRunning"));
  await reopen(new File([entry.document], titleOf(entry)), { name: entry.name, entry: entry.key });
  document.querySelector("#workbench").scrollIntoView();
}

function rowOf(entry, index) {
  const described = (kind) => ({ title: t(kind, { number: index + 1 }), "aria-label": t(kind, { number: index + 1 }) });
  const button = (kind, sign, disabled, onclick) => el("button", { class: kind, ...described(kind), disabled, onclick }, sign);
  const oninput = ({ target }) => {
    entry.name = nameFor(target.value);
    keep();
  };
  return el("li", {},
    el("input", { value: ownTitle(entry), dir: "auto", maxlength: 200, placeholder: t("untitled"), ...described("entryTitle"), oninput }),
    el("span", { class: "hint" }, entry.size, " · ", t("count", entry), " ",
      entry.status === "unique" ? starsOf(entry) : statusOf(entry)),
    el("span", { class: "tools" },
      button("up", "↑", index === 0, () => move(index, "up")),
      button("down", "↓", index === book.entries.length - 1, () => move(index, "down")),
      taskButton({ class: "edit", ...described("entryEdit") }, t("edit"), report, () => edit(entry)),
      taskButton(described("entryJson"), "JSON", report, () => download("download/json", sent(entry), titleOf(entry)).then(() => [])),
      button("remove", "×", false, () => remove(index))));
}

function showOptions() {
  const lines = controls.filter(({ kind }) => kind === "text"), folded = controls.filter(({ kind }) => kind !== "text");
  const chosen = el("span", { class: "hint" }, summaryOf(folded, book.options));
  const formOf = (some) => optionsForm("book", some, book.options, () => {
    keep();
    fill(chosen, summaryOf(folded, book.options));
  });
  fill(options, el("h3", {}, t("titlePage")), formOf(lines), el("details", { class: "fold" },
    el("summary", {}, t("bookOptions"), " ", chosen), el("div", { class: "stack" }, formOf(folded))));
}

function show() {
  panel.hidden = !book.entries.length && !removed;
  panel.querySelector("#bind").disabled = !book.entries.length;
  fill(count, t("puzzles", { count: book.entries.length }));
  fill(list, book.entries.map(rowOf));
  fill(lastRemoved, removed && [el("span", { class: "hint" }, t("removed", { title: titleOf(removed.entry) })),
    el("button", { id: "restore", onclick: restore }, t("restore"))]);
  if (controls || panel.hidden) return;
  declared().then((all) => {
    controls = all.book;
    showOptions();
  }, (failure) => fill(options, errorLine(failure.message)));
}

function reveal() {
  panel.focus({ preventScroll: true });
  panel.scrollIntoView();
}

const placeOf = (puzzle) => book.entries.findIndex(({ key }) => key === puzzle.entry);

function collect(puzzle) {
  const place = placeOf(puzzle), earlier = book.entries[place];
  const entry = earlier ? entryFor({ ...puzzle, name: earlier.name }, earlier.key) : entryFor(puzzle);
  book.entries[earlier ? place : book.entries.length] = entry;
  puzzle.entry = entry.key;
  changed();
  if (!unkept.hidden) reveal();
}

// Adds the puzzle, updates its copy after an edit, or leads to the book. `linked` is called when `puzzle.entry` is set.
export function collectButton(puzzle, linked) {
  const isCurrent = () => book.entries[placeOf(puzzle)]?.document === puzzle.document;
  const onclick = () => {
    if (isCurrent()) return reveal();
    collect(puzzle);
    linked();
  };
  const button = el("button", { id: "collect", onclick });
  onChange = () => {
    const number = placeOf(puzzle) + 1;
    fill(button, t(isCurrent() ? "collected" : number ? "recollect" : "collect", { number }));
  };
  onChange();
  return button;
}

export function renameInBook(puzzle) {
  if (placeOf(puzzle) < 0) return;
  book.entries[placeOf(puzzle)].name = puzzle.name;
  changed();
}

// `opening(file, details)` makes a file the puzzle that is shown.
export function bookCard(opening) {
  reopen = opening;
  show();
  return panel;
}
