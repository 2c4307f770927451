// The sheet's options, beside a preview of its pages.
import { el, errorLine, fill } from "../dom.js";
import { latest } from "../tabs/latest.js";
import { notes } from "./controls.js";
import { declared, optionsForm, summaryOf } from "./declared.js";
import { sent } from "./downloads.js";
import { t } from "./phrases.js";
import { result, saveSheet, sheet } from "./state.js";

const TYPING_PAUSE_MS = 200;

let controls, onChange, requested, timer, side = "problem";
const chosen = el("span", { class: "hint" });
const options = el("div", { id: "sheet-options", class: "stack" });
const unkept = el("p", { class: "note", hidden: true }, t("tooLargeToKeep"));
const pages = el("div", { id: "pages", class: "stack" });
const error = errorLine();
const previews = latest(pages, error);
const sides = el("div", { class: "segments", role: "radiogroup", "aria-label": t("side") }, ["problem", "answer"].map((value) =>
  el("label", {}, el("input", {
    type: "radio", name: "side", value, checked: value === side, onchange: () => { side = value; preview(); },
  }), t(value))));
const panel = el("details", { id: "sheet", class: "fold", ontoggle: preview },
  el("summary", {}, t("sheetPanel"), " ", chosen),
  el("div", { class: "beside" }, options, el("div", { id: "preview", class: "stack" }, sides, unkept, error, pages)));

// The content policy allows no image from data. Each page has a tree of its own, since all number their glyphs alike.
function pageOf(markup) {
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  drawing.removeAttribute("height");
  drawing.setAttribute("width", "100%");
  drawing.style.display = "block";
  const paper = el("div", { class: "paper" });
  paper.attachShadow({ mode: "open" }).append(drawing);
  return paper;
}

function preview() {
  if (!panel.open || !result.puzzle) return;
  const body = { ...sent(result.puzzle), answer: side === "answer", options: sheet.options };
  if (JSON.stringify(body) === requested) return;
  requested = JSON.stringify(body);
  previews.ask("crossword/preview", body, (reply) => fill(pages, notes(reply.notes), reply.pages.map(pageOf)), () => {
    requested = null;
    fill(pages);
  });
}

// Call this after any change to the puzzle.
export function previewSheet() {
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE_MS);
}

function changed() {
  unkept.hidden = saveSheet();
  fill(chosen, summaryOf(controls, sheet.options));
  previewSheet();
  onChange();
}

function reset() {
  sheet.options = {};
  showOptions();
  changed();
  options.lastChild.focus();
}

function showOptions() {
  fill(chosen, summaryOf(controls, sheet.options));
  fill(options, optionsForm("sheet", controls, sheet.options, changed),
    el("button", { id: "sheet-reset", onclick: reset }, t("reset")));
}

// There is one panel, so that it stays open from one puzzle to the next. `restyled` is called when an option changes.
export function sheetPanel(restyled) {
  onChange = restyled;
  if (!controls) {
    declared().then((all) => {
      controls = all.sheet;
      showOptions();
    }, (failure) => fill(options, errorLine(failure.message)));
  }
  return panel;
}
