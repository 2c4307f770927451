// Letters in, words by length out.
import { el, errorLine, field, fill } from "../dom.js";
import { saved } from "../saved.js";
import { counted, strings } from "../strings.js";
import { controls } from "./controls.js";
import { latest } from "./latest.js";
import { wordCloud } from "./word-cloud.js";

const MAX_LETTERS = 200;
const TYPING_PAUSE = 150;
const TILE = /(?<letter>[\p{L}\p{N}])|[?*_.。]/gu;

const t = strings({
  en: {
    letters: "Your letters", example: "retains?", help: "English, Russian or Japanese kana. For a blank tile, type ?, *, _ or a full stop.",
    required: "Must contain", pattern: "Pattern", patternExample: "s*ing",
    patternHelp: "In a pattern, ? is any one letter and * is any run of letters.",
    shortest: "Shortest word", anagram: "Use every letter",
    foldKana: "Small kana count as large (ゃ = や)", foldYo: "Russian ё counts as е",
    start: "Type some letters to see the words they make.", none: "No words. Add a letter or a blank (?), or loosen the filters.",
    length: counted("letter"), count: counted("word"),
  },
  ja: {
    letters: "手持ちの文字", example: "さくらんぼ？", help: "かな・英語・ロシア語が使えます。「？」はどの文字にもなります（「＊」「＿」「。」でも同じです）。",
    required: "必ず使う文字", pattern: "パターン", patternExample: "さ＊",
    patternHelp: "パターンの「？」は任意の1文字、「＊」は任意の文字列です。",
    shortest: "最小文字数", anagram: "すべて使う",
    foldKana: "小さいかなを区別しない（ゃ＝や）", foldYo: "ロシア語の ё と е を区別しない",
    start: "文字を入力すると、作れる単語が表示されます。", none: "見つかりません。文字や「？」を足すか、条件をゆるめてください。",
    length: "{count}文字", count: "{count}語",
  },
});

const group = ({ length, words }) =>
  el("section", { class: "rack-group" },
    el("h3", {}, t("length", { count: length }), " ", el("span", {}, t("count", { count: words.length }))),
    wordCloud(words));

export function mount(root) {
  const [state, save] = saved("rack", {
    letters: "", required: "", pattern: "", min_length: 3, anagram: false, fold_kana: false, fold_yo: false,
  });
  const { text, menu, tick } = controls(state, changed);
  const failure = errorLine();
  const [summary, groups] = [el("h2", { "aria-live": "polite" }), el("div", { class: "game-stack" })];
  const results = el("div", { class: "card game-stack game-results" }, summary, failure, groups);
  const tiles = el("div", { class: "rack-tiles", "aria-hidden": true });
  const { ask, cancel } = latest(results, failure);
  let pause;

  function changed() {
    save();
    cancel();
    clearTimeout(pause);
    const letters = [...state.letters.normalize("NFKC").matchAll(TILE)];
    fill(tiles, letters.map((tile) => el("span", {}, tile.groups.letter)));
    if (!state.letters.trim()) return say(t("start"));
    pause = setTimeout(() => ask("rack", state, show, () => say()), TYPING_PAUSE);
  }

  function say(hint) {
    fill(summary, hint && el("span", { class: "hint" }, hint));
    fill(groups);
  }

  function show(found) {
    if (!found.count) return say(t("none"));
    fill(summary, t("count", found));
    fill(groups, found.groups.map(group));
  }

  const box = (name, placeholder) => field(t(name), text(name, { maxlength: MAX_LETTERS, placeholder }));
  fill(root, el("div", { class: "game-columns" },
    el("div", { class: "card game-stack" },
      box("letters", t("example")),
      tiles,
      el("p", { class: "hint" }, t("help")),
      el("div", { class: "game-line" }, box("required"), box("pattern", t("patternExample"))),
      el("p", { class: "hint" }, t("patternHelp")),
      el("div", { class: "game-line" },
        field(t("shortest"), menu("min_length", [2, 3, 4, 5, 6, 7, 8], (length) => t("length", { count: length }))),
        tick("anagram", t("anagram"))),
      el("div", {}, tick("fold_kana", t("foldKana")), tick("fold_yo", t("foldYo")))),
    results));
  changed();
}
