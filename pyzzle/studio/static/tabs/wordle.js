// The Wordle helper: guesses and their colours in, candidates and suggestions out.
import { el, fill } from "../dom.js";
import { saved } from "../saved.js";
import { language, strings } from "../strings.js";
import { button, controls, field, offer } from "./controls.js";
import { latest } from "./latest.js";
import { LENGTH, ROWS, legend, wordleBoard } from "./wordle-board.js";

const t = strings({
  en: {
    words: "Words", english: "English", pokemon: "Pokémon (katakana)", hard: "Hard mode",
    guess: "Your guess", add: "Add", undo: "Remove last row", reset: "Reset",
    help: "Click a tile until it matches your game. By keyboard: Shift+Tab to the tiles, then B, Y or G.",
    englishOnly: "A guess is five letters from A to Z, unlike “{guess}”.",
    pokemonOnly: "A guess is five kana, unlike “{guess}”.",
    full: "All six rows are used. Remove one, or reset.",
    count: ({ count }) => (count === 1 ? "1 word fits" : `${count.toLocaleString("en")} words fit`),
    solved: "Solved: {word}", conflict: "No listed word fits. Check the letters and colours in row {rows}.", and: " and row ",
    next: "Try next", left: "leaves {left} on average", possible: "may be the answer",
    likely: "Likely answers", rarer: "Rarer words", more: "and {count} more",
  },
  ja: {
    words: "単語リスト", english: "英語", pokemon: "ポケモン", hard: "ハードモード",
    guess: "予想した単語", add: "追加", undo: "最後の行を消す", reset: "リセット",
    help: "タイルを押して、ゲームと同じ色にします。キーボードでは Shift+Tab でタイルに移り、B・Y・G を押します。",
    englishOnly: "「{guess}」は使えません。A〜Z の5文字で入力してください。",
    pokemonOnly: "「{guess}」は使えません。かな5文字で入力してください。",
    full: "6行すべて使いました。行を消すか、リセットしてください。",
    count: "候補は{count}語", solved: "正解：{word}",
    conflict: "当てはまる単語がありません。{rows}行目の文字と色を確かめてください。", and: "行目と",
    next: "次のおすすめ", left: "残り平均{left}語", possible: "正解の可能性あり",
    likely: "有力な候補", rarer: "まれな単語", more: "ほか{count}語",
  },
});

const ALPHABETS = { english: /^[A-Z]$/, pokemon: /^[ァ-ヶーA-Z0-9]$/ };
const toKatakana = (text) => text.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
const lettersOf = (text) => [...toKatakana(text.normalize("NFKC").trim().toUpperCase())];

// A new row starts with what the earlier ones prove, so that it does not contradict them before it is coloured.
function knownColours(letters, rows) {
  const colours = letters.map((letter, place) =>
    rows.some((row) => row.letters[place] === letter && row.colours[place] === "G") ? "G" : "B");
  const revealed = (row, letter) => row.letters.filter((own, place) => own === letter && row.colours[place] !== "B").length;
  letters.forEach((letter, place) => {
    const owed = rows.some((row) => revealed(row, letter) > revealed({ letters, colours }, letter));
    if (owed && colours[place] === "B") colours[place] = "Y";
  });
  return colours;
}

export function mount(root) {
  const [state, save] = saved("wordle", { words: "english", hard: false, guess: "", games: { english: [], pokemon: [] } });
  const rows = () => state.games[state.words];
  const { text, menu, tick } = controls(state, (name) => (name === "guess" ? draw() : update()));
  const board = wordleBoard(rows, update);
  const guess = text("guess", { maxlength: 40, enterkeyhint: "done" });
  const [refusal, failure] = [0, 1].map(() => el("p", { class: "error", role: "alert" }));
  const [summary, details] = [el("h2", { role: "status" }), el("div", { class: "game-stack" })];
  const advice = el("div", { class: "card game-stack game-results" }, summary, failure, details);
  const { ask } = latest(advice, failure);
  const undo = button(t("undo"), () => (rows().pop(), update()));
  const reset = button(t("reset"), () => (rows().splice(0), (state.guess = guess.value = ""), update()));

  function add(word) {
    const letters = lettersOf(word);
    if (rows().length === ROWS) refusal.textContent = t("full");
    else if (letters.length !== LENGTH || !letters.every((letter) => ALPHABETS[state.words].test(letter))) {
      refusal.textContent = t(`${state.words}Only`, { guess: word });
    } else {
      rows().push({ letters, colours: knownColours(letters, rows()) });
      state.guess = guess.value = "";
      update();
      board.enterAtRow(rows().length - 1);
    }
  }

  function draw() {
    save();
    refusal.textContent = "";
    board.draw(lettersOf(state.guess));
    offer(undo, rows().length > 0);
  }

  function update() {
    draw();
    const played = rows().map(({ letters, colours }) => [letters.join(""), colours.join("")]);
    ask("wordle", { rows: played, words: state.words, hard: state.hard }, show, clear);
  }

  function clear() {
    fill(summary);
    fill(details);
    board.blame([]);
  }

  const suggestion = ({ word, expected_left: left, is_candidate: possible }) =>
    button(
      [
        el("b", {}, word),
        el("span", { class: "hint" }, t("left", { left: left.toLocaleString(language, { maximumFractionDigits: 1 }) })),
        possible && el("span", { class: "possible" }, t("possible")),
      ],
      () => (add(word), board.focusRow(rows().length - 1)),
    );

  function show({ conflict, solved, count, likely, candidates, suggestions }) {
    clear();
    if (conflict) {
      board.blame(conflict);
      return fill(failure, t("conflict", { rows: conflict.join(t("and")) }));
    }
    if (solved) return fill(summary, t("solved", { word: candidates[0].toUpperCase() }));
    const list = (title, words) => words.length > 0 &&
      [el("h3", {}, t(title)), el("ul", { class: "game-words" }, words.map((word) => el("li", {}, word)))];
    fill(summary, t("count", { count }));
    fill(details,
      suggestions.length > 0 && rows().length < ROWS &&
        [el("h3", {}, t("next")), el("div", { class: "wordle-suggestions" }, suggestions.map(suggestion))],
      list("likely", candidates.slice(0, likely)),
      list("rarer", candidates.slice(likely)),
      count > candidates.length && el("p", { class: "hint" }, t("more", { count: count - candidates.length })));
  }

  fill(root, el("div", { class: "game-columns" },
    el("div", { class: "card game-stack" },
      el("div", { class: "game-line" }, field(t("words"), menu("words", Object.keys(ALPHABETS), t)), tick("hard", t("hard"))),
      board.node,
      el("form", { class: "game-line", onsubmit: (event) => (event.preventDefault(), add(guess.value)) },
        field(t("guess"), guess), el("button", { class: "primary" }, t("add"))),
      refusal,
      legend(),
      el("p", { class: "hint" }, t("help")),
      el("div", { class: "row" }, undo, reset)),
    advice));
  update();
}
