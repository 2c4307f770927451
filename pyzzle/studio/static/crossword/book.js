// The puzzles that are collected for a book, and those that were taken out of it.
import { api } from "../api.js";
import { el, errorLine, fill } from "../dom.js";
import { once } from "../tabs/controls.js";
import { bindingPanel, refreshBinding, showBookOptions } from "./binding.js";
import { PUZZLE_FILES } from "./controls.js";
import { download, sent, taskButton } from "./downloads.js";
import { defaultTitle, detailsOf, nameFor, ownTitle, sizeOf, starsOf, statusOf, titleOf } from "./facts.js";
import { amend, endRun, remember } from "./history.js";
import { t } from "./phrases.js";
import { book, placeOf, putAside, putBack, release, shareTitle, watchers } from "./shelf.js";
import { result, running } from "./state.js";

let reopen, retitled, onChange = () => {};
const count = el("span", { class: "hint" });
const emptyHint = el("p", { class: "hint" }, t("emptyBook"));
const list = el("ol", { id: "entries" });
const said = el("p", { class: "hint", role: "status" });
const unkept = el("p", { id: "book-unkept", class: "error", role: "alert", hidden: true }, t("noRoomForBook"));
const report = el("div", { id: "entries-report", class: "stack tight", "aria-live": "polite" });
const files = el("input", { id: "book-files", type: "file", accept: PUZZLE_FILES, multiple: true, hidden: true, onchange: addFiles });
const [removedCount, removedList] = [el("summary", {}), el("ul", {})];
const clear = el("button", { id: "release" }, t("release"));
const removed = el("details", { id: "removed", class: "fold" }, removedCount, el("div", { class: "stack" }, removedList,
  el("div", { class: "row" }, taskButton({ id: "archive" }, t("archive"), report, archive), clear)));
const panel = el("section", { id: "book", class: "card stack", tabindex: -1 },
  el("h2", {}, t("book"), " ", count), unkept, emptyHint, list, said,
  el("div", { class: "row" }, el("button", { id: "add-files", onclick: () => files.click() }, t("addFiles")), files),
  report, removed, bindingPanel);

addEventListener("beforeunload", (event) => { if (!unkept.hidden) event.preventDefault(); });

function changed(label) {
  remember(label);
  show();
}

function entryFor({ document, name, language, titles, status, level, stars, rows, words }) {
  const key = crypto.randomUUID();
  return { key, document, name, language, titles, status, level, stars, size: sizeOf({ rows, words })[0], count: words.length };
}

async function addFiles() {
  const failures = [], entries = [];
  for (const file of [...files.files]) {
    await api("crossword/open", file).then(({ puzzle }) => entries.push(entryFor(puzzle)), ({ message }) =>
      failures.push(errorLine(el("bdi", {}, file.name), ": ", message)));
  }
  files.value = ""; // Or the same files could not be chosen twice.
  book.entries.push(...entries);
  changed("collected");
  fill(report, failures);
}

// Removed puzzles take up the browser's room, so they can be traded for files. Only the user knows that those were saved.
async function archive() {
  const entries = [...book.removed];
  await download("archive", { puzzles: entries.map(sent) }, t("removedFile"));
  clear.hidden = false;
  clear.onclick = () => {
    release(entries);
    show();
    panel.focus({ preventScroll: true });
  };
}

function move(index, kind) {
  const target = index + (kind === "up" ? -1 : 1);
  book.entries.splice(target, 0, ...book.entries.splice(index, 1));
  changed("moved");
  const row = list.children[target];
  (row.querySelector(`.${kind}:enabled`) ?? row.querySelector("button:enabled")).focus();
}

function remove(entry) {
  putAside(entry.key);
  changed("removed");
  fill(said, t("removed", { title: titleOf(entry) }));
  panel.focus({ preventScroll: true });
}

function restore(entry) {
  putBack(entry.key, book.entries.length);
  changed("collected");
  panel.focus({ preventScroll: true });
}

async function edit(entry) {
  if (running()) throw new Error(t("searchRunning"));
  await reopen(new File([entry.document], titleOf(entry)), { name: entry.name, entry: entry.key });
}

const summaryOf = (entry) => el("span", { class: "hint" }, t(detailsOf(entry).kind), " · ", entry.size, " · ", t("count", entry), " ",
  entry.status === "unique" ? starsOf(entry) : statusOf(entry));

function rowOf(entry, index) {
  const described = (kind) => ({ title: t(kind, { number: index + 1 }), "aria-label": t(kind, { number: index + 1 }) });
  // Another row's button takes the place of each of these, and would get the second click of a double click.
  const button = (kind, sign, disabled, act) => el("button", { class: kind, ...described(kind), disabled, onclick: once(act) }, sign);
  const oninput = ({ target }) => {
    entry.name = nameFor(target.value);
    shareTitle();
    remember("renamed", entry.key);
    refreshBinding();
    retitled();
  };
  return el("li", {},
    el("input", { value: ownTitle(entry), dir: "auto", maxlength: 200, placeholder: defaultTitle(entry), ...described("entryTitle"), oninput }),
    summaryOf(entry),
    el("span", { class: "tools" },
      button("up", "↑", index === 0, () => move(index, "up")),
      button("down", "↓", index === book.entries.length - 1, () => move(index, "down")),
      taskButton({ class: "edit", ...described("entryEdit") }, t("edit"), report, () => edit(entry)),
      taskButton(described("entryJson"), "JSON", report, () => download("download/json", sent(entry), titleOf(entry)).then(() => [])),
      button("remove", "×", false, () => remove(entry))));
}

const removedRowOf = (entry) => el("li", {}, el("bdi", {}, titleOf(entry)), summaryOf(entry), el("span", { class: "tools" },
  el("button", { class: "restore", "aria-label": `${t("restore")}: ${titleOf(entry)}`, onclick: once(() => restore(entry)) }, t("restore"))));

function show() {
  const isEmpty = !book.entries.length;
  [emptyHint.hidden, bindingPanel.hidden, removed.hidden] = [!isEmpty, isEmpty, !book.removed.length];
  fill(count, !isEmpty && t("puzzles", { count: book.entries.length }));
  fill(list, book.entries.map(rowOf));
  fill(removedCount, t("removedPuzzles", { count: book.removed.length }));
  fill(removedList, book.removed.map(removedRowOf));
  clear.hidden = true;
  fill(said);
  fill(report);
  refreshBinding();
  onChange();
}

// Draws the whole card again, after an undo or a change in another tab.
export function showBook() {
  const { puzzle } = result;
  shareTitle();
  if (result.puzzle !== puzzle) amend();
  show();
  showBookOptions();
}

function reveal() {
  panel.focus({ preventScroll: true });
  panel.scrollIntoView();
}

// The copy that an update replaces is put aside like any other.
function collect() {
  const { puzzle } = result, place = placeOf(puzzle.entry), entry = entryFor(puzzle);
  putAside(puzzle.entry);
  book.entries.splice(place < 0 ? book.entries.length : place, 0, entry);
  result.puzzle = { ...puzzle, entry: entry.key };
  changed("collected");
  if (!unkept.hidden) reveal();
}

// Adds the puzzle, updates its copy after an edit, or leads to the book. It waits until the puzzle is `ready`.
export function collectButton(ready) {
  const isCurrent = () => book.entries[placeOf(result.puzzle?.entry)]?.document === result.puzzle?.document;
  const button = el("button", { id: "collect", onclick: once(() => ready().then(() => (isCurrent() ? reveal() : collect()))) });
  onChange = () => {
    const number = placeOf(result.puzzle?.entry) + 1;
    fill(button, t(number ? isCurrent() ? "collected" : "recollect" : "collect", { number }));
  };
  onChange();
  return button;
}

export function renameInBook(puzzle) {
  if (placeOf(puzzle.entry) < 0) return;
  book.entries[placeOf(puzzle.entry)].name = puzzle.name;
  show();
}

// `opening(file, details)` makes a file the puzzle that is shown. `titleChanged` follows a new title from the book.
export function bookCard(opening, titleChanged) {
  [reopen, retitled] = [opening, titleChanged];
  watchers.stored = (hadRoom) => { unkept.hidden = hadRoom; };
  watchers.followed = () => {
    endRun();
    showBook();
    retitled();
  };
  showBook();
  return panel;
}
