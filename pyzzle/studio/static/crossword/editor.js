// The finished grid and its words, and what can be done with the chosen word.
import { el, errorLine, fill } from "../dom.js";
import { cellsOf, covers, drawBoard } from "./board.js";
import { clueForm, clueList } from "./clues.js";
import { notes, set } from "./controls.js";
import { detailsOf } from "./facts.js";
import { t } from "./phrases.js";
import { replacing } from "./replacing.js";
import { revise } from "./revisions.js";
import { form, result } from "./state.js";

// Pinned words that lie side by side are legal only with the word that runs through both.
function withBridges(marks, words) {
  const pins = marks.filter(({ kind }) => kind === "pin");
  const pinned = ({ ori, i, j }, step) => pins.some((pin) => covers(pin, ori ? i : i + step, ori ? j + step : j));
  const bridge = words.find((word) => !marks.some((mark) => mark.spelling === word.spelling)
    && [...Array(word.length - 1).keys()].some((step) => pinned(word, step) && pinned(word, step + 1)));
  return bridge ? withBridges([...marks, { ...bridge, kind: "pin" }], words) : marks;
}

const markOf = (word) => form.marks.find((mark) => mark.spelling === word.spelling);

const isStarter = (word) => cellsOf(word).every(([i, j]) => result.puzzle.givens.some(([y, x]) => y === i && x === j));

// `marked` is called when the pins or bans change, and `revised` when the puzzle does.
export function editor(marked, revised) {
  let chosen = null, chips, unfolded = null;
  const board = el("div", { class: "frame" });
  const actions = el("div", { id: "actions", class: "row" });
  const replacement = el("div", { class: "stack" });
  const report = el("div", { id: "revision", class: "stack tight", "aria-live": "polite" });
  const bench = el("div", { id: "bench", class: "stack tight" }, report, replacement, actions);
  const placed = el("div", { id: "placed", class: "chips", role: "group", "aria-label": t("placed") });
  const clues = el("div", { id: "clues" });
  const focus = (id) => (actions.querySelector(`#${id}`) ?? actions.querySelector("button"))?.focus({ preventScroll: true });

  function choose(word) {
    chosen = word;
    fill(report);
    unfold(null);
  }

  // One form at a time stands above the actions. `id` is that of its button.
  function unfold(id, build) {
    unfolded = id === unfolded ? null : id;
    fill(replacement, unfolded && build());
    draw();
  }

  function toggleClue() {
    fill(report);
    unfold("clue", () => clueForm(result.puzzle, chosen, (clue) => change("clue", () => revise("clue", { word: chosen.spelling, clue }))));
    if (unfolded) replacement.querySelector("input").focus({ preventScroll: true });
    else focus("clue");
  }

  function toggle(kind) {
    const others = form.marks.filter((mark) => mark !== markOf(chosen)), { filler } = detailsOf(result.puzzle).of(chosen);
    set("marks", markOf(chosen)?.kind === kind ? others : withBridges([...others, { ...chosen, kind, filler }], result.puzzle.words));
    marked();
    draw();
    focus(kind);
  }

  function toggleReplacing() {
    const replace = (spelling, clue) => change("replace", () => revise("replace", { word: chosen.spelling, new: spelling, clue }));
    const turnTo = (word) => {
      choose(word);
      toggleReplacing();
    };
    fill(report);
    unfold("replace", () => replacing(result.puzzle, chosen, replace, turnTo));
    focus("replace");
  }

  // `step` changes the puzzle and gives notes. The button called `id` then has the focus.
  async function change(id, step) {
    if (bench.ariaBusy) return;
    bench.ariaBusy = "true";
    try {
      const messages = await step();
      refresh();
      fill(report, notes(messages));
      marked();
      revised();
      focus(id);
    } catch (failure) {
      fill(report, errorLine(failure.message));
    }
    bench.ariaBusy = null;
  }

  function refresh() {
    const isInItsPlace = ({ ori, i, j }) => ori === chosen?.ori && i === chosen.i && j === chosen.j;
    listWords();
    choose(result.puzzle.words.find(isInItsPlace));
  }

  function listWords() {
    const sorted = [...result.puzzle.words].sort((a, b) => a.length - b.length || a.spelling.localeCompare(b.spelling));
    chips = new Map(sorted.map((word) =>
      [word, el("button", { dir: "auto", onclick: () => { choose(word); focus("starter"); } }, word.spelling)]));
    fill(placed, [...chips.values()]);
    fill(clues, detailsOf(result.puzzle).kind === "crossword" && clueList(result.puzzle, (word) => {
      choose(word);
      toggleClue();
    }));
  }

  function wordActions() {
    const kinds = form.mode === "generate" ? ["pin", "include", "ban"] : ["ban"];
    const give = () => revise(isStarter(chosen) ? "ungive" : "give", { word: chosen.spelling });
    return [
      el("strong", { dir: "auto" }, chosen.spelling),
      el("button", {
        id: "starter", title: t("starterHint"), "aria-pressed": isStarter(chosen), onclick: () => change("starter", give),
      }, t("starter")),
      el("button", { id: "replace", "aria-expanded": unfolded === "replace", onclick: toggleReplacing }, t("replace")),
      detailsOf(result.puzzle).kind !== "codeword"
        && el("button", { id: "clue", "aria-expanded": unfolded === "clue", onclick: toggleClue }, t("editClue")),
      kinds.map((kind) =>
        el("button", { id: kind, "aria-pressed": markOf(chosen)?.kind === kind, onclick: () => toggle(kind) }, t(kind))),
    ];
  }

  function draw() {
    const { puzzle } = result, details = detailsOf(puzzle);
    fill(board, drawBoard(puzzle, { label: t("grid"), showAnswer: form.showAnswer, chosen, marks: form.marks, choose }));
    for (const [word, chip] of chips) {
      chip.className = [markOf(word)?.kind, isStarter(word) && "starter", details.of(word).filler && "filler"].filter(Boolean).join(" ");
      chip.ariaPressed = word === chosen;
    }
    fill(actions, chosen ? wordActions() : el("p", { class: "hint" }, t("pickHint")),
      puzzle.status !== "unique" && el("button", {
        id: "make-unique", onclick: () => change("starter", () => revise("make-unique")),
      }, t("makeUnique")));
  }

  listWords();
  draw();
  return { node: el("div", { class: "stack" }, board, bench, placed, clues), draw, refresh };
}
