// A finished puzzle: its title, facts, downloads, sheet, grid and words.
import { el, fill } from "../dom.js";
import { collectButton, renameInBook } from "./book.js";
import { notes, tick } from "./controls.js";
import { download, sent, taskButton } from "./downloads.js";
import { editor } from "./editor.js";
import { facts, sizeOf, starsOf, statusOf, titleOf } from "./facts.js";
import { heading } from "./heading.js";
import { t } from "./phrases.js";
import { keepResult } from "./revisions.js";
import { previewSheet, sheetPanel } from "./sheet.js";
import { result, sheet } from "./state.js";

function factsOf(puzzle) {
  return facts([
    statusOf(puzzle), puzzle.level && [t("grade", { level: t(puzzle.level) }), " ", starsOf(puzzle)], ...sizeOf(puzzle),
    puzzle.givens.length && t("givens", { count: puzzle.givens.length }),
    puzzle.keyword && t("keywordIs", puzzle),
  ]);
}

function downloads(report) {
  const button = (id, label, suffix, answer = false) => taskButton({ id, class: id === "pdf" && "primary" }, label, report, async () => {
    const { puzzle } = result, stem = titleOf(puzzle) + (answer ? ` ${t("answerFile")}` : "");
    // No option changes the JSON, so a mistyped one must not hold it back.
    const options = suffix === "json" ? {} : sheet.options;
    return notes((await download(`download/${suffix}`, { ...sent(puzzle), answer, options }, stem)).notes);
  });
  return [button("pdf", t("pdf"), "pdf"), button("answer-pdf", t("answerPdf"), "pdf", true), button("png", "PNG", "png"),
    button("html", t("html"), "html"), button("json", "JSON", "json")];
}

const reasonFor = (reason) => t(reason === "keyword" ? "left_keyword" : reason);

function leftOut(groups) {
  return groups.length > 0 && el("div", { id: "left-out", class: "stack" }, el("h3", {}, t("leftOut")),
    groups.map(({ reason, count, words }) => el("details", { open: count <= 12 },
      el("summary", {}, reasonFor(reason), " · ", t("count", { count })),
      el("p", { class: "listed" }, words.map((word) => el("bdi", {}, word)),
        count > words.length && el("span", {}, t("more", { count: count - words.length }))))));
}

// Shows `result.puzzle`. `marked` is called when the pins or bans change.
export function outcome(marked) {
  const [summary, report, rest] = ["summary", "download-report", "rest"].map((id) => el("div", { id, class: "stack" }));
  const collect = el("span", { class: "contents" });
  const keep = () => fill(report, notes(keepResult()));
  const grid = editor(marked, show), title = heading(titleChanged);

  function show() {
    const { puzzle } = result;
    fill(summary, factsOf(puzzle), notes(puzzle.notes));
    fill(collect, collectButton(puzzle, keep));
    fill(report);
    fill(rest, leftOut(puzzle.left_out));
    previewSheet();
  }

  function titleChanged() {
    keep();
    renameInBook(result.puzzle);
    previewSheet();
  }

  show();
  return el("div", { id: "outcome", class: "stack" },
    el("div", { class: "row spread" }, title.node, tick("showAnswer", grid.draw)), summary,
    el("div", { id: "downloads", class: "row" }, downloads(report), collect), report, sheetPanel(title.show), grid.node, rest);
}
