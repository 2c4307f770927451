// The Crossword tab: the form on one side, and on the other the search and its puzzle.
import { api } from "../api.js";
import { drawBoard } from "../crossword/board.js";
import { bookCard } from "../crossword/book.js";
import { fileButton, set } from "../crossword/controls.js";
import { facts, sizeOf } from "../crossword/facts.js";
import { offerTitle } from "../crossword/heading.js";
import { checkMarks, drawMarks, soundMarks } from "../crossword/marks.js";
import { offerUndo, openPuzzle } from "../crossword/opening.js";
import { outcome } from "../crossword/outcome.js";
import { t } from "../crossword/phrases.js";
import { keepResult, previous, supersede, undo } from "../crossword/revisions.js";
import { gridCard, puzzleCard } from "../crossword/settings.js";
import { form, order, result, source } from "../crossword/state.js";
import { wordsCard } from "../crossword/words.js";
import { el, fill } from "../dom.js";
import { hasLeftDraft } from "../saved.js";
import { shown } from "../strings.js";

const SLOW_START_MS = 1500;

const settings = el("div", { id: "settings", class: "stack", oninput: offerTitle });
const stage = el("div", { id: "stage", class: "stack" });
const marks = el("div", { id: "marks", class: "chips", role: "group", "aria-label": t("marks") });
const status = el("p", { id: "status", role: "status" });
const compiling = el("p", { id: "compiling", class: "note", hidden: true });
const passedOver = el("p", { id: "passed-over", class: "note" });
const opened = el("div", { id: "opened", class: "row note", role: "status" });
const error = el("p", { id: "failure", class: "error", role: "alert" });
const nearest = el("div", { class: "contents" });
const go = el("button", { id: "go", onclick: () => attempt(form.search ? stop : search) });
const back = el("button", { id: "undo-search", class: "quiet", onclick: undoSearch }, t("undoSearch"));
const [opener, openerInput] = fileButton("open", t("open"), ".json", (file) => attempt(() => reopen(file)));
let starting = false;

async function attempt(action) {
  fill(error);
  fill(nearest);
  await action().catch((failure) => fill(error, failure.message));
}

function showAll() {
  const suggest = (mode) => settings.querySelector(`[name=mode][value=${mode}]`).click();
  // A list that cannot be read says so in its own card.
  const listChanged = () => checkMarks().then(showMarks, () => {});
  fill(settings, wordsCard(suggest, listChanged), gridCard(showPuzzle, showMarks), puzzleCard(),
    hasLeftDraft("crossword") && el("a", { id: "left-draft", href: "#crossword", target: "_blank" }, t("leftDraft")));
  showPuzzle();
}

// An edit can change the marks, and what there is to undo.
function showMarks() {
  back.hidden = Boolean(form.search) || !previous()?.superseded;
  drawMarks(marks, () => {
    showPuzzle();
    go.focus();
  });
}

// Says why the grid that is kept is not the fullest of those that the search showed.
function explanation() {
  if (form.search) return form.level ? t("levelFirst") : null;
  const fuller = result.puzzle?.fuller;
  return fuller && t(fuller.level ? "fullerOffLevel" : "fullerUnfit", { size: fuller.size, words: t("count", fuller) });
}

function showPuzzle() {
  showMarks();
  offerUndo(opened, () => {
    showAll();
    go.focus();
  });
  fill(passedOver, explanation());
  fill(go, t(form.search ? "stop" : result.puzzle ? "again" : "make"));
  go.classList.toggle("primary", !form.search);
  opener.hidden = Boolean(form.search);
  if (form.search) return;
  fill(stage, result.puzzle ? outcome(showMarks) : el("div", { class: "empty" },
    el("img", { src: "icon.svg", alt: "", width: 64, height: 64 }),
    el("h2", {}, t("empty")), el("p", { class: "hint" }, t("emptyHint"))));
}

// `notes` tell what the browser had no room for.
const remark = (notes) => result.puzzle.notes.push(...notes);

function undoSearch() {
  remark(undo());
  showPuzzle();
  go.focus();
}

function takeNearest(puzzle) {
  fill(error);
  fill(nearest);
  remark(supersede(puzzle));
  showPuzzle();
  go.focus();
}

async function search() {
  if (starting) return;
  if (!source()) throw new Error(t("noWords"));
  starting = true;
  const { key } = await checkMarks().then(() => api("crossword/searches", order(soundMarks())))
    .finally(() => { starting = false; });
  set("search", key);
  const following = follow();
  // On a narrow screen the grid is under the form, out of sight.
  if (go.getBoundingClientRect().top > innerHeight / 3) go.closest(".card").scrollIntoView();
  await following;
}

const stop = () => api(`crossword/searches/${form.search}/stop`, {});

const area = ({ rows }) => rows.length * rows[0].length;
const isFuller = (board, other) => (board.words.length - other.words.length || area(other) - area(board)) > 0;

const fullerThan = (puzzle, rival, level) =>
  rival && isFuller(rival, puzzle) && { size: sizeOf(rival)[0], count: rival.words.length, level };

// The server paces these requests, since a timer would be slowed in a background tab.
async function follow() {
  const began = performance.now(), path = `crossword/searches/${form.search}`;
  const { level } = form;
  let report, drawn, rival;
  const parts = el("span", { id: "compiled", "aria-hidden": "true" });
  let partsBefore;
  fill(compiling, t(order([]).fill_in ? "firstFill" : "compiling"), " ", parts);
  showPuzzle();
  fill(stage);
  try {
    while ((report = await api(path)).phase !== "ended") {
      if (status.textContent !== t(report.phase)) fill(status, t(report.phase));
      compiling.hidden = Boolean(report.board) || performance.now() - began < SLOW_START_MS;
      partsBefore ??= report.compiled;
      if (report.compiled > partsBefore) fill(parts, t("compiled", { count: report.compiled }));
      const rows = JSON.stringify(report.board?.rows);
      if (rows !== drawn) fill(stage, facts(sizeOf(report.board)), el("div", { class: "frame" }, drawBoard(report.board, { label: t("grid") })));
      drawn = rows;
      // Every search trades words for crossings on its way, so only a level makes an earlier grid worth a note.
      if (report.board && !(level && rival && isFuller(rival, report.board))) rival = report.board;
    }
    if (report.error) fill(error, shown(report.error));
    else remark(supersede({ ...report.puzzle, fuller: fullerThan(report.puzzle, rival, level) }));
    fill(nearest, report.nearest && el("div", { class: "row" },
      el("button", { id: "nearest", onclick: () => takeNearest(report.nearest) }, t("nearest"))));
    set("search", null);
  } catch (failure) {
    // Without a status, it may be a reload that broke off the request, and the next page must find the search.
    if (failure.status) set("search", null);
    throw failure;
  } finally {
    form.search = null;
    compiling.hidden = true;
    fill(status);
    showPuzzle();
  }
}

// `details` are what the book knows of the puzzle besides its file.
async function reopen(file, details) {
  result.puzzle = { ...await openPuzzle(file), ...details };
  remark(keepResult());
  if (details) set("name", details.name);
  showAll();
}

export function mount(root) {
  const workbench = el("section", { id: "workbench", class: "card stack" },
    el("div", { class: "row toolbar" }, go, status, back, opener, openerInput),
    opened, marks, compiling, error, nearest, passedOver, stage);
  fill(root, settings, el("div", { class: "stack" }, workbench, bookCard(reopen)));
  showAll();
  if (form.search) attempt(follow);
}
