// The Wordle helper: guesses and their colours in, candidates and suggestions out.
// The newest row has a `stage`: "added" until a tile is pressed, then "colouring" until the player says it is done.
// Half-made colours often fit no word, so only a row without a stage can raise the alarm.
import { el, errorLine, field, fill } from "../dom.js";
import { saved } from "../saved.js";
import { language, strings } from "../strings.js";
import { button, controls, offer, once } from "./controls.js";
import { latest } from "./latest.js";
import { LENGTH, ROWS, legend, wordleBoard } from "./wordle-board.js";
import { wordCloud } from "./word-cloud.js";

const t = strings({
  en: {
    words: "Words", english: "English", pokemon: "Pokémon (katakana)", hard: "Hard mode",
    guess: "Your guess", add: "Add", undo: "Remove last row", reset: "Reset",
    help: "Press a tile until it matches your game. By keyboard: Shift+Tab to the tiles, then 0 for grey, 1 for yellow or 2 for green.",
    colour: "Colour row {row} as in your game", done: "The colours match",
    added: "Press each tile that is different in your game.", colouring: "No word fits these colours so far.",
    englishOnly: "A guess is five letters from A to Z, unlike “{guess}”.",
    pokemonOnly: "A guess is five kana, unlike “{guess}”.",
    full: "All six rows are used. Remove one, or reset.",
    count: ({ count }) => (count === 1 ? "1 word fits" : `${count.toLocaleString("en")} words fit`),
    solved: "Solved: {word}", conflict: "No listed word fits. Check the letters and colours in row {rows}.", and: " and row ",
    next: "Try next", left: "leaves {left} on average", likelyLeft: "leaves {left} likely",
    counted: ({ likely }) => `The numbers are averages, and count only the ${likely === 1 ? "one likely answer" : `${likely.toLocaleString("en")} likely answers`}.`,
    possible: "may be the answer",
    likely: "Likely answers", rarer: "Rarer words",
  },
  ja: {
    words: "単語リスト", english: "英語", pokemon: "ポケモン", hard: "ハードモード",
    guess: "予想した単語", add: "追加", undo: "最後の行を消す", reset: "リセット",
    help: "タイルを押して、ゲームと同じ色にします。キーボードでは Shift+Tab でタイルに移り、0（灰）・1（黄）・2（緑）を押します。",
    colour: "{row}行目をゲームと同じ色にしてください", done: "この色で決定",
    added: "色が違うタイルを押すと、色が変わります。", colouring: "今の色に当てはまる単語はありません。",
    englishOnly: "「{guess}」は使えません。A〜Z の5文字で入力してください。",
    pokemonOnly: "「{guess}」は使えません。かな5文字で入力してください。",
    full: "6行すべて使いました。行を消すか、リセットしてください。",
    count: "候補は{count}語", solved: "正解：{word}",
    conflict: "当てはまる単語がありません。{rows}行目の文字と色を確かめてください。", and: "行目と",
    next: "次のおすすめ", left: "残り平均{left}語", likelyLeft: "有力候補 残り{left}語",
    counted: "残りの語数は、有力な候補{likely}語だけを数えた平均です。",
    possible: "正解の可能性あり",
    likely: "有力な候補", rarer: "まれな単語",
  },
});

const ALPHABETS = { english: /^[A-Z]$/, pokemon: /^[ァ-ヶーA-Z0-9♀♂]$/ };
const toKatakana = (text) => text.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
// As in the word lists, punctuation takes no tile: カプ・コケコ has five letters.
const lettersOf = (text) => [...toKatakana(text.normalize("NFKC").toUpperCase()).replace(/(?<=[ァ-ヶ])[-−]/g, "ー").replace(/[\p{P}\s]/gu, "")];

// A new row starts with what the earlier ones prove, which leaves fewer tiles to press.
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
  const board = wordleBoard(rows, painted);
  const guess = text("guess", { maxlength: 40, enterkeyhint: "done" });
  const [refusal, failure] = [errorLine(), errorLine()];
  const [summary, details] = [el("h2", { "aria-live": "polite" }), el("div", { class: "game-stack" })];
  const advice = el("div", { class: "card game-stack game-results", tabindex: -1 }, summary, failure, details);
  const fitting = el("div", { class: "card game-stack wordle-fitting" });
  const { ask } = latest(advice, failure);
  const undo = button(t("undo"), () => (rows().pop(), update()));
  const reset = button(t("reset"), () => (rows().splice(0), (state.guess = guess.value = ""), update()));

  function add(word) {
    const letters = lettersOf(word);
    if (!word.trim()) return;
    if (rows().length === ROWS) refusal.textContent = t("full");
    else if (letters.length !== LENGTH || !letters.every((letter) => ALPHABETS[state.words].test(letter))) {
      refusal.textContent = t(`${state.words}Only`, { guess: word });
    } else {
      delete rows().at(-1)?.stage;
      rows().push({ letters, colours: knownColours(letters, rows()), stage: "added" });
      state.guess = guess.value = "";
      update();
      board.enterAtRow(rows().length - 1);
    }
  }

  function painted(row) {
    if (row.stage) row.stage = "colouring";
    update();
  }

  function finishRow() {
    delete rows().at(-1).stage;
    advice.focus({ preventScroll: true });
    update();
  }

  // A letter belongs to the next guess, whichever tile or button has the focus.
  function typeAnywhere(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
    if (/^(\p{L}|Backspace|Process)$/u.test(event.key)) guess.focus();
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
    if (rows().at(-1)?.stage === "added") {
      played.pop();
      askForColours();
    }
    ask("wordle", { rows: played, words: state.words, hard: state.hard }, show, clear);
  }

  function clear() {
    fill(summary);
    fill(details);
    fill(fitting);
    board.blame([]);
  }

  function askForColours() {
    clear();
    fill(summary, t("colour", { row: rows().length }));
    fill(details, el("p", { class: "hint" }, t(rows().at(-1).stage)), button(t("done"), once(finishRow), { class: "game-more" }));
  }

  const suggestion = ({ word, expected_left: left, is_candidate: possible }, wording) =>
    button(
      [
        el("b", {}, word),
        el("span", { class: "hint" }, t(wording, { left: left.toLocaleString(language, { maximumFractionDigits: 1 }) })),
        possible && el("span", { class: "possible" }, t("possible")),
      ],
      once(() => (add(word), board.focusRow(rows().length - 1))),
    );

  function show({ conflict, solved, likely, candidates, suggestions }) {
    const stage = rows().at(-1)?.stage;
    // The prompt for an added row is already up, and only a conflict among the rows above it takes its place.
    if (stage === "added" && !conflict) return;
    if (stage === "colouring" && conflict?.includes(rows().length)) return askForColours();
    clear();
    if (conflict) {
      board.blame(conflict);
      return fill(failure, t("conflict", { rows: conflict.join(t("and")) }));
    }
    if (solved) return fill(summary, t("solved", { word: candidates[0].toUpperCase() }));
    const mixed = likely > 0 && likely < candidates.length;
    fill(summary, t("count", { count: candidates.length }));
    fill(details, suggestions.length > 0 && rows().length < ROWS && [
      el("h3", {}, t("next")),
      el("div", { class: "wordle-suggestions" }, suggestions.map((best) => suggestion(best, mixed ? "likelyLeft" : "left"))),
      mixed && el("p", { class: "hint" }, t("counted", { likely })),
    ]);
    const list = (title, words) => words.length > 0 && [el("h3", {}, t(title)), wordCloud(words)];
    fill(fitting, list("likely", candidates.slice(0, likely)), list("rarer", candidates.slice(likely)));
  }

  fill(root, el("div", { class: "game-columns wordle", onkeydown: typeAnywhere },
    el("div", { class: "game-stack" },
      el("div", { class: "card game-stack" },
        board.node,
        el("form", { class: "game-line", onsubmit: (event) => (event.preventDefault(), add(guess.value)) },
          field(t("guess"), guess), el("button", { class: "primary" }, t("add"))),
        refusal),
      el("div", { class: "card game-stack wordle-setup" },
        el("div", { class: "row" }, undo, reset),
        el("div", { class: "game-line" }, field(t("words"), menu("words", Object.keys(ALPHABETS), t)), tick("hard", t("hard"))),
        legend(),
        el("p", { class: "hint" }, t("help")))),
    el("div", { class: "game-stack" }, advice, fitting)));
  update();
}
