// The Crossword tab: the form on one side, and on the other the search and its puzzle.
import { api } from "../api.js";
import { drawBoard } from "../crossword/board.js";
import { bookCard, showBook } from "../crossword/book.js";
import { facts, sizeOf } from "../crossword/facts.js";
import { offerTitle } from "../crossword/heading.js";
import { watchers } from "../crossword/history.js";
import { checkMarks, drawMarks, soundMarks } from "../crossword/marks.js";
import { openPuzzle } from "../crossword/opening.js";
import { factsOf, outcome } from "../crossword/outcome.js";
import { t } from "../crossword/phrases.js";
import { followList, supersede } from "../crossword/revisions.js";
import { settingsCards } from "../crossword/settings.js";
import { form, order, result, running, setRunning, source } from "../crossword/state.js";
import { historyControls, showSteps } from "../crossword/toolbar.js";
import { wordsCard } from "../crossword/words.js";
import { el, fill } from "../dom.js";
import { hasLeftDraft } from "../saved.js";
import { shown } from "../strings.js";
import { once } from "./controls.js";

const SLOW_START_MS = 1500;

const settings = el("div", { id: "settings", class: "stack", oninput: offerTitle });
const stage = el("div", { id: "stage", class: "stack" });
const marks = el("div", { id: "marks", class: "chips", role: "group", "aria-label": t("marks") });
const status = el("p", { id: "status", role: "status" });
const compiling = el("p", { id: "compiling", class: "note", hidden: true });
const passedOver = el("p", { id: "passed-over", class: "note" });
const error = el("p", { id: "failure", class: "error", role: "alert" });
const nearest = el("div", { id: "nearest-offer", class: "stack" });
const go = el("button", { id: "go", onclick: once(() => attempt(running() ? stop : search)) });
const workbench = el("section", { id: "workbench", class: "card stack" }, marks, compiling, error, nearest, passedOver, stage);
let starting = false, isLong = false, listIsRead, suitForm, shownPuzzle;

function clearRefusal() {
  fill(status);
  fill(error);
  fill(nearest);
}

async function attempt(action) {
  if (!running()) clearRefusal();
  await action().catch((failure) => {
    fill(error, failure.message);
    reveal();
  });
}

// On a narrow screen the puzzle is under the form, and on a wide one it may have scrolled away.
function reveal() {
  const { top } = workbench.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) workbench.scrollIntoView();
}

// A list that cannot be read says so in its own card.
async function listChanged(list, isEdit) {
  isLong = Boolean(list?.is_long);
  suitForm(isLong);
  await checkMarks().then(showMarks, () => {});
  if (list) await takeClues(isEdit);
}

async function takeClues(isEdit) {
  if (await followList(isEdit)) shownPuzzle?.refresh();
}

function choiceChanged() {
  suitForm(isLong);
  showMarks();
  shownPuzzle?.refresh();
}

function showAll() {
  const unfolded = [...settings.querySelectorAll("details[id][open]")].map(({ id }) => id);
  let cards, words;
  [cards, suitForm] = settingsCards(choiceChanged, showMarks);
  [words, listIsRead] = wordsCard(listChanged, reopen);
  fill(settings, words, cards,
    hasLeftDraft("crossword") && el("a", { id: "left-draft", href: "#crossword", target: "_blank" }, t("leftDraft")));
  for (const id of unfolded) document.getElementById(id).open = true;
  suitForm(isLong);
  showPuzzle();
}

// Everything is built anew, so the keyboard is given its place again, or the nearest that is left.
function travelled() {
  const around = [];
  for (let node = document.activeElement; node; node = node.parentElement) if (node.id) around.push(node.id);
  clearRefusal();
  showBook();
  showAll();
  for (const place of around.map((id) => document.getElementById(id))) {
    if (document.activeElement !== document.body) return;
    (place?.querySelector("[tabindex='0'], button") ?? place)?.focus({ preventScroll: true });
  }
}

function showMarks() {
  drawMarks(marks, () => {
    showPuzzle();
    go.focus();
  });
}

// Says why the grid that is kept is not the fullest of those that the search showed.
function explanation() {
  if (running()) return order([]).level ? t("levelFirst") : null;
  const fuller = result.puzzle?.fuller;
  return fuller && t(fuller.level ? "fullerOffLevel" : "fullerUnfit", { size: fuller.size, words: t("count", fuller) });
}

function showPuzzle() {
  showMarks();
  showSteps();
  fill(passedOver, explanation());
  fill(go, t(running() ? "stop" : result.puzzle ? "again" : "make"));
  go.classList.toggle("primary", !running());
  shownPuzzle = !running() && result.puzzle ? outcome(showMarks, () => listIsRead().then(() => takeClues(false))) : null;
  if (running()) return;
  fill(stage, shownPuzzle?.node ?? el("div", { class: "empty" },
    el("img", { src: "icon.svg", alt: "", width: 64, height: 64 }),
    el("h2", {}, t("empty")), el("p", { class: "hint" }, t("emptyHint"))));
}

function offerNearest(puzzle, job) {
  function take() {
    clearRefusal();
    supersede(puzzle, job);
    showPuzzle();
    go.focus();
    takeClues(false);
  }
  fill(nearest, el("h3", {}, t("nearestIs")), factsOf(puzzle, "nearest-facts"),
    el("div", { class: "frame" }, drawBoard(puzzle, { id: "nearest-board", label: t("nearestIs"), showAnswer: form.showAnswer })),
    el("div", { class: "row" }, el("button", { id: "nearest", onclick: take }, t("nearest"))));
}

async function search() {
  if (starting) return;
  starting = true;
  try {
    await listIsRead();
    if (!source()) throw new Error(t("noWords"));
    await checkMarks();
    setRunning((await api("crossword/searches", order(soundMarks()))).key);
  } finally {
    starting = false;
  }
  const following = follow();
  reveal();
  await following;
}

const stop = () => api(`crossword/searches/${running()}/stop`, {});

const area = ({ rows }) => rows.length * rows[0].length;
const isFuller = (board, other) => (board.words.length - other.words.length || area(other) - area(board)) > 0;

// Without a level, the same words in a slightly larger grid are the usual price of more crossings.
const fullerThan = (puzzle, rival, level) =>
  rival && (level ? isFuller(rival, puzzle) : rival.words.length > puzzle.words.length) && { size: sizeOf(rival)[0], count: rival.words.length, level };

// The server paces these requests, since a timer would be slowed in a background tab.
async function follow() {
  const began = performance.now(), path = `crossword/searches/${running()}`;
  const { level } = order([]), job = form.source;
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
    else supersede({ ...report.puzzle, fuller: fullerThan(report.puzzle, rival, level) }, job);
    if (report.nearest) offerNearest(report.nearest, job);
    setRunning(null);
  } catch (failure) {
    // Without a status, it may be a reload that broke off the request, and the next page must find the search.
    setRunning(null, Boolean(failure.status));
    throw failure;
  } finally {
    compiling.hidden = true;
    fill(status, report?.puzzle && t("made"));
    showPuzzle();
  }
  await takeClues(false); // They may have been corrected during the search.
}

// `details` are what the book knows of the puzzle besides its file.
async function reopen(file, details) {
  if (running()) throw new Error(t("searchRunning"));
  await openPuzzle(file, details);
  travelled();
  reveal();
}

export function mount(root) {
  const [steps, unkept] = historyControls(root);
  watchers.travelled = travelled;
  fill(root, el("div", { id: "toolbar", class: "row" }, go, status, steps, unkept), settings,
    el("div", { class: "stack" }, workbench, bookCard(reopen, () => shownPuzzle?.retitle())));
  showAll();
  if (running()) attempt(follow);
}
