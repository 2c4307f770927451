// A finished puzzle: its title, facts, downloads, sheet, grid and words.
import { el, fill } from "../dom.js";
import { collectButton, renameInBook } from "./book.js";
import { notes, tick } from "./controls.js";
import { download, sent, taskButton } from "./downloads.js";
import { editor } from "./editor.js";
import { facts, nameFor, ownTitle, sizeOf, starsOf, statusOf, titleOf } from "./facts.js";
import { t as output } from "./output-phrases.js";
import { t } from "./phrases.js";
import { keepResult } from "./revisions.js";
import { previewSheet, sheetOptions, sheetPanel } from "./sheet.js";
import { result } from "./state.js";

// `renamed` is called with the title that the puzzle had.
function heading(renamed) {
  const node = el("div", { class: "row heading" });
  const show = () => fill(node, el("h2", { dir: "auto" }, titleOf(result.puzzle)),
    el("button", { id: "rename", class: "quiet", onclick: edit }, output("rename")));

  function edit() {
    const before = ownTitle(result.puzzle);
    const close = () => show().lastChild.focus();
    const box = el("input", {
      id: "new-title", value: before, dir: "auto", maxlength: 200, "aria-label": output("title"),
      placeholder: output("defaultTitle"), oninput: () => rename(box.value),
      onkeydown: ({ key, isComposing }) => {
        if (key !== "Escape" || isComposing) return;
        rename(before);
        close();
      },
    });
    fill(node, el("form", { class: "row entry", onsubmit: (event) => { event.preventDefault(); close(); } },
      box, el("button", {}, output("done"))));
    box.select();
  }

  // At each key, so that a download has the title that is in the box.
  function rename(title) {
    const before = ownTitle(result.puzzle);
    result.puzzle.name = nameFor(title);
    renamed(before);
  }

  return show();
}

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
    const options = suffix === "json" ? {} : sheetOptions();
    return notes((await download(`download/${suffix}`, { ...sent(puzzle), answer, options }, stem)).notes);
  });
  return [button("pdf", t("pdf"), "pdf"), button("answer-pdf", t("answerPdf"), "pdf", true), button("png", "PNG", "png"),
    button("html", t("html"), "html"), button("json", "JSON", "json")];
}

const reasonFor = (reason) => (reason === "replaced" ? output(reason) : t(reason === "keyword" ? "left_keyword" : reason));

function leftOut(groups) {
  return groups.length > 0 && el("div", { id: "left-out", class: "stack" }, el("h3", {}, t("leftOut")),
    groups.map(({ reason, count, words }) => el("details", { open: count <= 12 },
      el("summary", {}, reasonFor(reason), " · ", t("count", { count })),
      el("p", { class: "listed" }, words.map((word) => el("bdi", {}, word)),
        count > words.length && el("span", {}, t("more", { count: count - words.length }))))));
}

// Shows `result.puzzle`. `marked` is called when the pins or bans change, and `renamed` as in `heading`.
export function outcome(marked, renamed) {
  const [summary, report, rest] = ["summary", "download-report", "rest"].map((id) => el("div", { id, class: "stack" }));
  const collect = el("span", { class: "contents" });
  const keep = () => fill(report, notes(keepResult()));
  const grid = editor(marked, show);

  function show() {
    const { puzzle } = result;
    fill(summary, factsOf(puzzle), notes(puzzle.notes));
    fill(collect, collectButton(puzzle, keep));
    fill(report);
    fill(rest, leftOut(puzzle.left_out));
    previewSheet();
  }

  function titleChanged(before) {
    keep();
    renameInBook(result.puzzle);
    previewSheet();
    renamed(before);
  }

  show();
  return el("div", { id: "outcome", class: "stack" },
    el("div", { class: "row spread" }, heading(titleChanged), tick("showAnswer", grid.draw)), summary,
    el("div", { id: "downloads", class: "row" }, downloads(report), collect), report, sheetPanel(), grid.node, rest);
}
