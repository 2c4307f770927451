// A finished puzzle: its title, facts, downloads, sheet, grid and words.
import { el, errorLine, fill } from "../dom.js";
import { collectButton } from "./book.js";
import { notes } from "./controls.js";
import { download, sent, taskButton } from "./downloads.js";
import { editor } from "./editor.js";
import { detailsOf, facts, sizeOf, starsOf, statusOf, titleOf } from "./facts.js";
import { heading } from "./heading.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { revise } from "./revisions.js";
import { previewSheet, sheetPanel, sheetStyle } from "./sheet.js";
import { form, result, saveForm } from "./state.js";

export function factsOf(puzzle, id) {
  const { kind, fillers } = detailsOf(puzzle);
  // Nobody but the setter can judge whether each clue has one answer.
  return facts([
    !offered.kinds[kind].clues && statusOf(puzzle),
    puzzle.level && [t("grade", { level: t(puzzle.level) }), " ", starsOf(puzzle)], ...sizeOf(puzzle),
    fillers && t("fillers", { count: fillers }), puzzle.givens.length && t("givens", { count: puzzle.givens.length }),
    puzzle.keyword && t("keywordIs", puzzle),
  ], id);
}

function downloads(report, ready) {
  const button = (id, label, suffix, answer = false) => taskButton({ id, class: id === "pdf" && "primary" }, label, report, async () => {
    await ready();
    const { puzzle } = result, stem = titleOf(puzzle) + (answer ? ` ${t("answerFile")}` : "");
    // No option changes the JSON, so a mistyped one must not hold it back.
    const style = suffix === "json" ? {} : await sheetStyle();
    return notes((await download(`download/${suffix}`, { ...sent(puzzle), answer, ...style }, stem)).notes);
  });
  return [button("pdf", t("pdf"), "pdf"), button("answer-pdf", t("answerPdf"), "pdf", true), button("html", t("html"), "html"),
    button("png", "PNG", "png"), button("json", "JSON", "json"), button("ipuz", "ipuz", "ipuz"), button("puz", ".puz", "puz")];
}

const reasonFor = (reason) => t(reason === "keyword" ? "left_keyword" : reason);

function leftOut(groups) {
  return groups.length > 0 && el("div", { id: "left-out", class: "stack" }, el("h3", {}, t("leftOut")),
    groups.map(({ reason, count, words }) => el("details", { open: count <= 12 },
      el("summary", {}, reasonFor(reason), " · ", t("count", { count })),
      el("p", { class: "listed" }, words.map((word) => el("bdi", {}, word)),
        count > words.length && el("span", {}, t("more", { count: count - words.length }))))));
}

// Shows `result.puzzle`. `marked` is called when the pins or bans change. `ready()` waits until the list's clues are in it.
// Gives the node, and functions to call when the puzzle, or only its title, has changed elsewhere.
export function outcome(marked, ready) {
  const [summary, report, rest] = ["summary", "download-report", "rest"].map((id) => el("div", { id, class: "stack" }));
  const collect = el("span", { class: "contents" }), buttons = downloads(report, ready);
  const grid = editor(marked, show), title = heading(previewSheet);
  const kind = el("select", { id: "as-kind", "aria-label": t("asKind"), onchange: convert },
    Object.keys(offered.kinds).map((value) => el("option", { value }, t(value))));
  const answer = el("input", {
    id: "showAnswer", type: "checkbox", checked: form.showAnswer,
    onchange: () => {
      form.showAnswer = answer.checked;
      saveForm();
      grid.draw();
    },
  });

  async function convert() {
    const said = await ready().then(() => revise("kind", { kind: kind.value })).then(notes, (failure) => errorLine(failure.message));
    refresh();
    fill(report, said);
  }

  function show() {
    const { puzzle } = result;
    kind.value = detailsOf(puzzle).kind;
    buttons.at(-1).hidden = !offered.kinds[kind.value].clues; // A .puz file holds only a crossword.
    fill(summary, factsOf(puzzle), notes(puzzle.notes));
    fill(collect, collectButton(ready));
    fill(report);
    fill(rest, leftOut(puzzle.left_out));
    previewSheet();
  }

  function retitle() {
    title.show();
    previewSheet();
  }

  function refresh() {
    grid.refresh();
    title.show();
    show();
  }

  show();
  report.ariaLive = "polite";
  const node = el("div", { id: "outcome", class: "stack" },
    el("div", { class: "row spread" }, title.node, el("div", { class: "row" }, kind, el("label", { class: "tick" }, answer, t("showAnswer")))),
    summary, el("div", { id: "downloads", class: "row" }, buttons, collect), report, sheetPanel(title.show), grid.node, rest);
  return { node, refresh, retitle };
}
