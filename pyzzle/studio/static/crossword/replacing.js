// The words that could take the place of one, and a box for any other.
import { el, fill } from "../dom.js";
import { cellsOf, covers } from "./board.js";
import { clueBox } from "./clues.js";
import { detailsOf } from "./facts.js";
import { t } from "./phrases.js";
import { askAbout } from "./revisions.js";

function pattern(puzzle, word) {
  const isCrossed = ([i, j]) => puzzle.words.some((other) => other !== word && covers(other, i, j));
  return el("span", { class: "pattern", role: "group", "aria-label": t("fits"), dir: puzzle.mirrored ? "rtl" : "ltr" },
    cellsOf(word).map(([i, j]) => el("b", {}, isCrossed([i, j]) && puzzle.rows[i][j])));
}

// `replace` is called with the new word and any clue, and `turnTo` with another placed word that the user would rather replace.
export function replacing(puzzle, word, replaceWith, turnTo) {
  const clue = clueBox("new-clue", "", t("newClue")), replace = (spelling) => replaceWith(spelling, clue.value.trim());
  clue.hidden = !detailsOf(puzzle).hasClues;
  const count = el("span", { class: "hint", role: "status" }, t("looking"));
  const found = el("div", { id: "candidates", class: "chips" });
  const others = el("p", { id: "replaceable", class: "hint" });
  const typed = el("input", {
    id: "new-word", dir: "auto", maxlength: 200, autocapitalize: "off", placeholder: t("ownWord"), "aria-label": t("ownWord"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) replace(typed.value.trim());
  };
  askAbout("candidates", { word: word.spelling }).then((reply) => {
    if (!reply) return;
    fill(count, reply.count ? t("candidates", reply) : t("noCandidates"),
      reply.count > reply.words.length && ` · ${t("firstShown", { count: reply.words.length })}`);
    fill(found, reply.words.map((spelling) => el("button", { dir: "auto", onclick: () => replace(spelling) }, spelling)));
    const links = puzzle.words.filter(({ spelling }) => reply.others.includes(spelling)).map((other) =>
      el("button", { class: "quiet", dir: "auto", onclick: () => turnTo(other) }, other.spelling));
    fill(others, links.length > 0 && [t("haveCandidates"), links]);
  }, (failure) => fill(count, el("span", { class: "doubtful" }, failure.message)));
  return el("div", { id: "replacing", class: "stack tight" }, el("div", { class: "row" }, pattern(puzzle, word), count),
    found, others, el("form", { class: "row entry", onsubmit }, typed, clue, el("button", {}, t("swap"))));
}
