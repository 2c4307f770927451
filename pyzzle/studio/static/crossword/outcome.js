// A finished puzzle: its facts, downloads, grid and words.
import { request } from "../api.js";
import { el, fill } from "../dom.js";
import { covers, drawBoard } from "./board.js";
import { menu, notes, set, tick } from "./controls.js";
import { t } from "./phrases.js";
import { form } from "./state.js";

const PAPERS = [["a4", "A4"], ["letter", "Letter"], ["b5", "B5"], ["6x9", "6×9 in"]];

export const sizeOf = ({ rows, words }) => [`${rows[0].length}×${rows.length}`, t("count", { count: words.length })];

export const facts = (items) => el("ul", { id: "facts" }, items.filter(Boolean).map((item) => el("li", {}, item)));

async function download(puzzle, suffix, answer) {
  const query = new URLSearchParams({ answer, paper: form.paper, name: form.name });
  const response = await request(`crossword/download/${suffix}?${query}`, new Blob([puzzle.document]));
  const href = URL.createObjectURL(await response.blob());
  const stem = (form.name || puzzle.name) + (answer ? ` ${t("answerFile")}` : "");
  el("a", { href, download: `${stem}.${response.headers.get("X-Suffix")}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function downloads(puzzle) {
  const error = el("p", { class: "error", role: "alert" });
  const button = (id, label, suffix, answer = false) => el("button", {
    id, class: id === "pdf" && "primary",
    onclick: async ({ target }) => {
      if (target.ariaBusy) return;
      target.ariaBusy = "true";
      await download(puzzle, suffix, answer).then(() => fill(error), (failure) => fill(error, failure.message));
      target.ariaBusy = null;
    },
  }, label);
  return [el("div", { class: "row" },
    button("pdf", t("pdf"), "pdf"), button("answer-pdf", t("answerPdf"), "pdf", true), button("png", "PNG", "png"),
    button("html", t("html"), "html"), button("json", "JSON", "json"),
    Object.assign(menu("paper", PAPERS), { ariaLabel: t("paper") })), error];
}

function leftOut(groups) {
  return groups.length > 0 && el("div", { id: "left-out", class: "stack" }, el("h3", {}, t("leftOut")),
    groups.map(({ reason, count, words }) => el("details", { open: count <= 12 },
      el("summary", {}, t(reason === "keyword" ? "left_keyword" : reason), " · ", t("count", { count })),
      el("p", { class: "listed" }, words.map((word) => el("bdi", {}, word)),
        count > words.length && el("span", {}, t("more", { count: count - words.length }))))));
}

// Pinned words that lie side by side are legal only with the word that runs through both.
function withBridges(marks, words) {
  const pins = marks.filter(({ kind }) => kind === "pin");
  const pinned = ({ ori, i, j }, step) => pins.some((pin) => covers(pin, ori ? i : i + step, ori ? j + step : j));
  const bridge = words.find((word) => !marks.some((mark) => mark.spelling === word.spelling)
    && [...Array(word.length - 1).keys()].some((step) => pinned(word, step) && pinned(word, step + 1)));
  return bridge ? withBridges([...marks, { ...bridge, kind: "pin" }], words) : marks;
}

// `marked` is called when the pins or bans change.
export function outcome(puzzle, marked) {
  let chosen = null;
  const board = el("div", { class: "frame" });
  const actions = el("div", { id: "actions", class: "row" });
  const markOf = (word) => form.marks.find((mark) => mark.spelling === word.spelling);
  const sorted = [...puzzle.words].sort((a, b) => a.length - b.length || a.spelling.localeCompare(b.spelling));
  const chips = new Map(sorted.map((word) => [word, el("button", {
    dir: "auto", onclick: () => { choose(word); actions.querySelector("button").focus(); },
  }, word.spelling)]));

  function choose(word) {
    chosen = word;
    draw();
  }

  function toggle(kind) {
    const others = form.marks.filter((mark) => mark !== markOf(chosen));
    set("marks", markOf(chosen)?.kind === kind ? others : withBridges([...others, { ...chosen, kind }], puzzle.words));
    marked();
    draw();
    actions.querySelector(`#${kind}`).focus();
  }

  function draw() {
    fill(board, drawBoard(puzzle, { showAnswer: form.showAnswer, chosen, marks: form.marks, choose }));
    for (const [word, chip] of chips) {
      Object.assign(chip, { className: markOf(word)?.kind ?? "", ariaPressed: word === chosen });
    }
    const kinds = form.mode === "generate" ? ["pin", "include", "ban"] : ["ban"];
    fill(actions, !chosen ? el("p", { class: "hint" }, t("pickHint")) : [
      el("strong", { dir: "auto" }, chosen.spelling),
      kinds.map((kind) =>
        el("button", { id: kind, "aria-pressed": markOf(chosen)?.kind === kind, onclick: () => toggle(kind) }, t(kind))),
      form.mode === "fit" && el("span", { class: "hint" }, t("pinNeedsFill")),
    ]);
  }

  draw();
  return el("div", { id: "outcome", class: "stack" },
    el("div", { class: "row spread" }, el("h2", { dir: "auto" }, form.name || puzzle.name), tick("showAnswer", draw)),
    facts([
      el("span", { class: puzzle.status === "unique" ? "proven" : "doubtful" }, t(puzzle.status)),
      puzzle.level && t("grade", { level: t(puzzle.level) }), ...sizeOf(puzzle),
      puzzle.givens.length && t("givens", { count: puzzle.givens.length }),
      puzzle.keyword && t("keywordIs", puzzle),
    ]),
    downloads(puzzle), notes(puzzle.notes), board, actions,
    el("div", { id: "placed", class: "chips", role: "group", "aria-label": t("placed") }, [...chips.values()]),
    leftOut(puzzle.left_out));
}
