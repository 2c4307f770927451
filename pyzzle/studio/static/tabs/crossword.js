// The Crossword tab: the form on one side, and on the other the search and its puzzle.
import { api } from "../api.js";
import { drawBoard } from "../crossword/board.js";
import { bookCard } from "../crossword/book.js";
import { fileButton, set } from "../crossword/controls.js";
import { facts, ownTitle, sizeOf } from "../crossword/facts.js";
import { outcome } from "../crossword/outcome.js";
import { t } from "../crossword/phrases.js";
import { gridCard, puzzleCard } from "../crossword/settings.js";
import { form, order, result, saveForm, saveResult, source } from "../crossword/state.js";
import { keepUpload, wordsCard } from "../crossword/words.js";
import { el, fill } from "../dom.js";
import { shown } from "../strings.js";

const SLOW_START_MS = 1500;

const settings = el("div", { id: "settings", class: "stack" });
const stage = el("div", { id: "stage", class: "stack" });
const marks = el("div", { id: "marks", class: "chips", role: "group", "aria-label": t("marks") });
const status = el("p", { id: "status", role: "status" });
const compiling = el("p", { id: "compiling", class: "note", hidden: true }, t("compiling"));
const error = el("p", { id: "failure", class: "error", role: "alert" });
const go = el("button", { id: "go", onclick: () => attempt(form.search ? stop : search) });
const [opener, openerInput] = fileButton("open", t("open"), ".json", (file) => attempt(() => reopen(file)));
let starting = false;

async function attempt(action) {
  fill(error);
  await action().catch((failure) => fill(error, failure.message));
}

function showSettings() {
  const suggest = (mode) => settings.querySelector(`[name=mode][value=${mode}]`).click();
  fill(settings, wordsCard(suggest), gridCard(showPuzzle), puzzleCard(showPuzzle));
}

function showMarks() {
  const release = (mark) => {
    set("marks", form.marks.filter((other) => other !== mark));
    showPuzzle();
    go.focus();
  };
  fill(marks, form.marks.filter(({ kind }) => kind === "ban" || form.mode === "generate").map((mark) => el("button", {
    class: mark.kind, title: t("unmark", { word: mark.spelling }), onclick: () => release(mark),
  }, el("small", {}, t(`marked_${mark.kind}`)), " ", el("bdi", {}, mark.spelling), " ×")));
}

// The next search takes the puzzle's new title, unless another has been typed for it.
function passTitleOn(before) {
  if (ownTitle(form).trim() !== before) return;
  set("name", settings.querySelector("#name").value = ownTitle(result.puzzle));
}

function showPuzzle() {
  showMarks();
  fill(go, t(form.search ? "stop" : result.puzzle ? "again" : "make"));
  go.classList.toggle("primary", !form.search);
  opener.disabled = Boolean(form.search);
  if (form.search) return;
  fill(stage, result.puzzle ? outcome(showMarks, passTitleOn) : el("div", { class: "empty" },
    el("img", { src: "icon.svg", alt: "", width: 64, height: 64 }),
    el("h2", {}, t("empty")), el("p", { class: "hint" }, t("emptyHint"))));
}

function keep(puzzle) {
  result.puzzle = puzzle;
  if (!saveResult()) puzzle.notes.push(t("tooLargeToKeep"));
}

async function search() {
  if (starting) return;
  if (!source()) throw new Error(t("noWords"));
  starting = true;
  const { key } = await api("crossword/searches", order()).finally(() => { starting = false; });
  set("search", key);
  const following = follow();
  // On a narrow screen the grid is under the form, out of sight.
  if (go.getBoundingClientRect().top > innerHeight / 3) go.closest(".card").scrollIntoView();
  await following;
}

const stop = () => api(`crossword/searches/${form.search}/stop`, {});

// The server paces these requests, since a timer would be slowed in a background tab.
async function follow() {
  const began = performance.now(), path = `crossword/searches/${form.search}`;
  let report, drawn;
  showPuzzle();
  fill(stage);
  try {
    while ((report = await api(path)).phase !== "ended") {
      if (status.textContent !== t(report.phase)) fill(status, t(report.phase));
      compiling.hidden = Boolean(report.board) || performance.now() - began < SLOW_START_MS;
      const rows = JSON.stringify(report.board?.rows);
      if (rows !== drawn) fill(stage, facts(sizeOf(report.board)), el("div", { class: "frame" }, drawBoard(report.board)));
      drawn = rows;
    }
    if (report.error) fill(error, shown(report.error));
    else keep(report.puzzle);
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

async function reopen(file) {
  const { puzzle, entries, pins, fold_kana: foldKana, folding } = await api("crossword/open", file);
  const mask = puzzle.rows.map((row) => row.map((letter) => letter !== null));
  const shaped = mask.flat().includes(false);
  keep(puzzle);
  keepUpload(file.name, entries, [], folding);
  Object.assign(form, {
    name: puzzle.name.slice(0, 200), keyword: puzzle.keyword ?? "", mode: shaped || pins.length ? "generate" : "fit",
    foldKana, width: Math.max(2, mask[0].length), height: Math.max(2, mask.length),
    shape: shaped ? "painted" : "rectangle", mask: shaped ? mask : null,
    marks: puzzle.words.filter((word) => pins.includes(word.spelling)).map((word) => ({ ...word, kind: "pin" })),
  });
  saveForm();
  showSettings();
  showPuzzle();
}

export function mount(root) {
  const workbench = el("section", { id: "workbench", class: "card stack" },
    el("div", { class: "row toolbar" }, go, status, opener, openerInput), marks, compiling, error, stage);
  fill(root, settings, el("div", { class: "stack" }, workbench, bookCard()));
  showSettings();
  showPuzzle();
  if (form.search) attempt(follow);
}
