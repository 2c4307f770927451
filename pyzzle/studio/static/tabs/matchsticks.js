// The matchstick quiz. The saved `history` of [from, to] moves gives the arrangement, and makes undo simple.
import { el, errorLine, field, fill } from "../dom.js";
import { saved } from "../saved.js";
import { strings } from "../strings.js";
import { button, controls, offer } from "./controls.js";
import { latest } from "./latest.js";
import { matchPicture, matchTable } from "./match-table.js";

const t = strings({
  en: {
    task: ({ moves }) => `Move ${moves === 1 ? "one match" : "two matches"} to make it true`,
    moves: "Matches to move", digits: "Digits in a number", seven: "Matches in a 7", used: "Moved: {used} of {moves}",
    check: "Check", undo: "Undo", answer: "Show the answer", hide: "Hide the answer", next: "Next puzzle",
    help: "Drag a match, or tap it and then tap its new place. By keyboard: arrows to choose, Enter to lift and to lay. The = stays as it is.",
    spent: "No moves are left. Move a blue match again, or undo.", fixed: "The matches of the = stay where they are.",
    short: "Move {count} more first.", right: "✓ Right: {equation}", untrue: "✗ {equation} is not true.",
    shapeless: "✗ That reads {equation}, where ? is not a digit or a sign.", zero: "✗ A number cannot start with 0.",
    shapes: "Only these shapes are digits", samples: "The digits from 0 to 9. A 7 has {seven} matches, and 6 and 9 have six.",
    form1: "A 1 stands on the right of its place.", form6: "A 6 has six matches, with one across the top.",
    form7: "A 7 has {seven} matches in this puzzle, as shown below.", form9: "A 9 has six matches, with one across the bottom.",
    shown: "Answer: {equation}", others: " (also {others})",
    place: "Symbol {number}, {part}: {content}", match: "match", empty: "empty", table: "Matches, starting as {equation}",
    a: "top", b: "upper right", c: "lower right", d: "bottom", e: "lower left", f: "upper left", g: "middle",
    h: "across", v: "upright",
  },
  ja: {
    task: "{moves}本動かして、正しい式にしよう",
    moves: "動かす本数", digits: "数の桁数", seven: "「7」の本数", used: "動かした本数：{used} / {moves}",
    check: "答え合わせ", undo: "元に戻す", answer: "答えを見る", hide: "答えを隠す", next: "次の問題",
    help: "マッチ棒をドラッグするか、タップしてから置く場所をタップします。キーボードでは矢印で選び、Enter で持ち上げて置きます。「＝」は動かせません。",
    spent: "これ以上は動かせません。青いマッチ棒を動かし直すか、元に戻してください。", fixed: "「＝」は動かせません。",
    short: "あと{count}本動かしてください。", right: "✓ 正解！ {equation}", untrue: "✗ {equation} は成り立ちません。",
    shapeless: "✗ {equation}\n「?」は数字や記号になっていません。", zero: "✗ 0 で始まる数は使えません。",
    shapes: "数字として使える形", samples: "0から9までの形。7は{seven}本、6と9は6本です。",
    form1: "「1」は右側の2本で作ります。", form6: "「6」は上の横棒を含む6本で作ります。",
    form7: "この問題の「7」は{seven}本で作ります。", form9: "「9」は下の横棒を含む6本で作ります。",
    shown: "答え：{equation}", others: "（別解：{others}）",
    place: "{number}文字目の{part}：{content}", match: "マッチ棒", empty: "空き", table: "マッチ棒の式（はじめは {equation}）",
    a: "上", b: "右上", c: "右下", d: "下", e: "左下", f: "左上", g: "中央", h: "横", v: "縦",
  },
});

const spaced = (equation) => equation.replace(/[-+=]/g, " $& ").replaceAll("-", "−");

function reason({ right, equation }) {
  if (right) return "right";
  if (equation.includes("?")) return "shapeless";
  return /(^|\D)0\d/.test(equation) ? "zero" : "untrue";
}

export function mount(root) {
  const [state, save] = saved("matchsticks", {
    moves: 1, digits: 1, seven: 4, puzzle: null, history: [], revealed: false, verdict: null,
  });
  const { menu } = controls(state, deal);
  const [task, used] = [el("h2"), el("p", { class: "hint" })];
  const cloth = el("div", { class: "match-table" });
  const [message, failure] = [el("p", { class: "match-message", role: "status" }), errorLine()];
  const samples = el("div");
  const [dealing, checking, sampling] = [cloth, message, samples].map((region) => latest(region, failure));
  const check = button(t("check"), judge, { class: "primary" });
  const undo = button(t("undo"), () => state.revealed || !state.history.length || change(() => state.history.pop()));
  const reveal = button(t("answer"), () => state.puzzle && change(() => (state.revealed = !state.revealed)));
  let table, sticks;

  const original = (id) => state.puzzle.sticks.includes(id);
  // A puzzle that version 0.1.0 stored does not say.
  const seven = () => state.puzzle.seven ?? 4;
  const movedCount = () => [...sticks].filter((id) => !original(id)).length;
  const game = {
    has: (id) => sticks.has(id),
    moved: (id) => sticks.has(id) && !original(id),
    left: (id) => !sticks.has(id) && original(id),
    faulty: (id) => state.verdict?.equation[parseInt(id)] === "?",
    name: (id) => t("place", { number: parseInt(id) + 1, part: t(id.at(-1)), content: t(sticks.has(id) ? "match" : "empty") }),
    move: (from, to) => change(() => state.history.push([from, to])),
    lift(id) {
      if (state.revealed) return false;
      if (state.puzzle.positions.find((at) => at.id === id).fixed) say(t("fixed"));
      else if (original(id) && movedCount() >= state.puzzle.moves) say(t("spent"));
      else return true;
      return false;
    },
  };

  function say(text, tone = "") {
    fill(message, text).dataset.tone = tone;
  }

  function change(edit) {
    checking.cancel();
    state.verdict = null;
    edit();
    draw();
  }

  function draw() {
    save();
    const { puzzle, history, revealed, verdict } = state;
    const [answer, ...others] = puzzle.answers;
    sticks = new Set(puzzle.sticks);
    for (const [from, to] of revealed ? answer.moves : history) {
      sticks.delete(from);
      sticks.add(to);
    }
    if (!table) {
      table = matchTable(puzzle, game);
      table.svg.setAttribute("aria-label", t("table", { equation: spaced(puzzle.equation) }));
      fill(cloth, table.svg);
      const form = { seven: seven() };
      sampling.ask("matchsticks/digits", form, (digits) => fill(samples, matchPicture(digits, t("samples", form))));
    }
    table.draw();
    fill(task, t("task", puzzle));
    fill(used, t("used", { used: movedCount(), moves: puzzle.moves }));
    fill(reveal, t(revealed ? "hide" : "answer"));
    offer(check, !revealed);
    offer(undo, !revealed && history.length > 0);
    if (revealed) {
      const also = others.map(({ equation }) => spaced(equation)).join(", ");
      say(t("shown", { equation: spaced(answer.equation) }) + (also && t("others", { others: also })));
    } else if (verdict) {
      const form = verdict.lookalike ? `\n${t(`form${verdict.lookalike}`, { seven: seven() })}` : "";
      say(t(reason(verdict), { equation: spaced(verdict.equation) }) + form, verdict.right ? "right" : "wrong");
    } else say("");
  }

  function judge() {
    if (!state.puzzle || state.revealed) return;
    const { equation, moves } = state.puzzle;
    if (movedCount() < moves) return say(t("short", { count: moves - movedCount() }));
    const attempt = { equation, moves, seven: seven(), sticks: [...sticks] };
    checking.ask("matchsticks/check", attempt, (verdict) => change(() => (state.verdict = verdict)));
  }

  function deal() {
    save();
    const { moves, digits, puzzle: previous } = state;
    dealing.ask("matchsticks/next", { moves, digits, seven: state.seven, previous: previous?.equation }, (puzzle) => {
      table = null;
      change(() => Object.assign(state, { puzzle, history: [], revealed: false }));
    });
  }

  fill(root, el("div", { class: "card game-stack match-quiz" },
    el("div", { class: "row match-heading" }, task, used),
    cloth, message, failure,
    el("div", { class: "row match-buttons" }, check, undo, reveal, button(t("next"), deal)),
    el("figure", { class: "match-shapes" }, el("figcaption", { class: "hint" }, t("shapes")), samples),
    el("p", { class: "hint" }, t("help")),
    el("div", { class: "game-line" },
      field(t("moves"), menu("moves", [1, 2], String)), field(t("digits"), menu("digits", [1, 2], String)),
      field(t("seven"), menu("seven", [4, 3], String)))));
  if (state.puzzle) draw();
  else deal();
}
