// The sheet's options, beside a preview of its pages.
import { el, errorLine, fill } from "../dom.js";
import { latest } from "../tabs/latest.js";
import { notes } from "./controls.js";
import { declared, optionsForm, showOnly, summaryOf } from "./declared.js";
import { sent } from "./downloads.js";
import { detailsOf } from "./facts.js";
import { remember } from "./history.js";
import { t } from "./phrases.js";
import { withPictures } from "./pictures.js";
import { result, sheet } from "./state.js";

const TYPING_PAUSE_MS = 200;

let controls, onChange, requested, timer, side = "problem";
const chosen = el("span", { class: "hint" });
const options = el("div", { id: "sheet-options", class: "stack" });
const pages = el("div", { id: "pages", class: "stack" });
const error = errorLine();
const previews = latest(pages, error);
const sides = el("div", { class: "segments", role: "radiogroup", "aria-label": t("side") }, ["problem", "answer"].map((value) =>
  el("label", {}, el("input", {
    type: "radio", name: "side", value, checked: value === side, onchange: () => { side = value; preview(); },
  }), t(value))));
const panel = el("details", { id: "sheet", class: "fold", ontoggle: preview },
  el("summary", {}, t("sheetPanel"), " ", chosen),
  el("div", { class: "beside" }, options, el("div", { id: "preview", class: "stack" }, sides, error, pages)));

// Each page has a tree of its own, since all number their glyphs alike.
function pageOf(markup) {
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  drawing.removeAttribute("height");
  drawing.setAttribute("width", "100%");
  drawing.style.display = "block";
  const paper = el("div", { class: "paper" });
  paper.attachShadow({ mode: "open" }).append(drawing);
  return paper;
}

// The options hold for later puzzles too, but some mean nothing for this one. Those are neither shown nor sent.
function optionsInUse() {
  const { kind, fillers } = detailsOf(result.puzzle), showsClues = kind === "crossword" || (kind === "skeleton" && sheet.options.clues);
  const uses = {
    clues: kind === "skeleton", word_bank: showsClues, hints: showsClues, hide_grade: !showsClues,
    tick_boxes: kind !== "codeword", mark_theme: fillers, mark_keyword: result.puzzle.keyword,
  };
  return (name) => !(name in uses) || Boolean(uses[name]);
}

function valuesInUse() {
  const applies = optionsInUse();
  return Object.fromEntries(Object.entries(sheet.options).filter(([name]) => applies(name)));
}

export const sheetStyle = () => withPictures(valuesInUse());

async function preview() {
  if (!panel.open || !result.puzzle) return;
  const body = { ...sent(result.puzzle), answer: side === "answer" }, wanted = JSON.stringify([body, valuesInUse()]);
  if (wanted === requested) return;
  requested = wanted;
  const failed = (failure) => {
    requested = null;
    fill(pages);
    fill(error, failure.message);
  };
  const style = await sheetStyle().catch(failed);
  if (wanted !== requested) return;
  previews.ask("crossword/preview", { ...body, ...style }, (reply) => fill(pages, notes(reply.notes), reply.pages.map(pageOf)), failed);
}

// Call this after any change to the puzzle.
export function previewSheet() {
  if (controls) {
    showOnly(options, optionsInUse());
    fill(chosen, summaryOf(controls, valuesInUse()));
  }
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE_MS);
}

function change(values, box) {
  sheet.options = values;
  remember("styled", box);
  previewSheet();
  onChange();
}

function reset() {
  change({});
  showOptions();
  options.lastChild.focus();
}

function showOptions() {
  fill(options, optionsForm("sheet", controls, () => sheet.options, change), el("button", { id: "sheet-reset", onclick: reset }, t("reset")));
  if (result.puzzle) previewSheet();
}

// There is one panel, so that it stays open from one puzzle to the next. `restyled` is called when an option changes.
export function sheetPanel(restyled) {
  onChange = restyled;
  if (controls) showOptions();
  else {
    declared().then((all) => {
      controls = all.sheet;
      showOptions();
    }, (failure) => fill(options, errorLine(failure.message)));
  }
  return panel;
}
