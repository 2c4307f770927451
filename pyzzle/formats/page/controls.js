// What taps and keys do.

const game = new kind.Game(JSON.parse(byId("puzzle").textContent));
const progress = new Progress(game);
const wording = new kind.Wording(game);
const view = new kind.View(game, wording, { onCell: chooseCell, onWord: chooseWord, onSlot: chooseSlot, onMove: move });
const kanji = new KanjiReadings(game.alphabet);
const entry = byId("entry");
const forwards = byId("scroller").dir === "rtl" ? -1 : 1;
const hasMouse = matchMedia("(pointer: fine)");

// The input keeps all that was typed since the cursor was last put somewhere, and the slot is rewritten
// from it at each change. So an input method can revise its text, and an accent can join the letter before.
let typing = false;
let hint = null; // The hint on show, with the number of its `part`.
let offer = null; // The `label` of the button under the message, and what it does on `accept`.

/** Store and draw the game, and say `message`, or else whatever holds of the grid. */
function show(message = null, offered = null) {
  if (progress.sync()) hint = null;
  offer = offered;
  if (hint) return showHint();
  const count = game.marked().length;
  if (!message && count) {
    message = wording.phrase("mistakes", { count });
    offer = { label: wording.text("remove_mistakes"), accept: removeMistakes };
  }
  view.draw();
  view.say([message ?? wording.verdict() ?? (progress.saved ? "" : wording.phrase("not_saved"))], offer?.label);
  byId("hint").textContent = wording.text("hint");
}

function showHint() {
  const { lines, pencilled } = hint.parts[hint.part];
  const mentions = lines.flatMap(({ slot, other, stuck }) => [slot, other, stuck?.slot]).filter(Boolean);
  const said = lines.map((line) => wording.line(line));
  if (hint.parts.length > 1) said.at(-1).push(" ", make("bdi", "part", `${hint.part + 1}/${hint.parts.length}`));
  view.draw({ mentions, pencilled });
  view.say(said);
  byId("hint").textContent = wording.text(hint.part + 1 < hint.parts.length ? "more" : "write_in");
  view.revealChoice(hint.word);
  view.reveal(mentions.flatMap((slot) => slot.cells));
}

function stopTyping() {
  typing = false;
  entry.value = "";
}

/** Finish any action but typing and hinting. */
function settle(message, offered) {
  stopTyping();
  hint = null;
  show(message, offered);
  view.reveal();
}

/** A warning if the last change broke any crossing word, or else null. */
function breakage() {
  const broken = game.brokenWords();
  return broken.length ? wording.phrase("broke", { words: wording.allOf(broken) }) : null;
}

// On a touch screen, focus would raise a keyboard over the words; there the Type button asks for it.
function resumeTyping(onTouchToo = false) {
  if (hasMouse.matches || onTouchToo) entry.focus({ preventScroll: true });
}

function chooseCell(cell) {
  const starting = game.slotsAt[cell].filter((slot) => slot.cells[0] === cell);
  if (cell === game.cursor) game.goTo(cell, !game.slot.across);
  else if (starting.length === 1 && !game.slot.cells.includes(cell)) game.select(starting[0]);
  else game.goTo(cell);
  settle();
  resumeTyping(!byId("choices").hasChildNodes());
}

function chooseSlot(slot) {
  game.select(slot);
  settle();
  resumeTyping(!byId("choices").hasChildNodes());
}

function chooseWord(word) {
  const values = { word: wording.word(word.spelling), length: game.slot.cells.length };
  if (word.letters.length !== values.length) settle(wording.phrase("wrong_length", values));
  else if (!game.agreesWithGivens(word)) settle(wording.phrase("against_given", values));
  else if (game.wordIn(game.slot) === word) erase();
  else if (game.clashesWith(word).length) {
    const words = wording.allOf(game.clashesWith(word).map((slot) => game.wordIn(slot)));
    settle(wording.phrase("clash", { ...values, words }), {
      label: wording.text("replace"),
      accept: () => place(word),
    });
    if (document.activeElement.matches(".word:focus-visible")) return byId("offer").focus({ preventScroll: true });
  } else place(word);
  resumeTyping();
}

/** Carry out a move that only the puzzle's kind has. */
function move(change) {
  change();
  settle();
  resumeTyping();
}

function place(word) {
  game.place(word);
  settle();
}

function erase() {
  settle(game.eraseSlot() ? breakage() : null);
}

function removeMistakes() {
  game.clear(game.marked());
  settle(wording.phrase("removed"));
}

/** Mark the cells that differ from `solution`, and go to the next of them. Whether there are any. */
function markMistakes(solution) {
  const wrong = mistakesOf(game, solution);
  game.mark(wrong);
  if (!wrong.length) return false;
  game.goTo(wrong.find((cell) => cell > game.cursor) ?? wrong[0]);
  settle();
  view.reveal(wrong);
  return true;
}

function check() {
  const solution = nearestSolution(game);
  if (!markMistakes(solution)) settle(wording.verdict() ?? wording.phrase(solution ? "no_mistakes" : "no_strays"));
}

/** Start a hint, show its next part, or write its word in. */
function advanceHint() {
  if (game.isSolved()) return settle();
  if (hint && ++hint.part === hint.parts.length) return chooseWord(hint.word);
  if (!hint) {
    const solution = nearestSolution(game);
    if (markMistakes(solution)) return;
    hint = { ...kind.hintFor(game, solution), part: 0 };
    game.select(hint.slot);
    stopTyping();
  }
  show();
}

/** Show what another tab has changed. */
function catchUp() {
  if (!progress.sync()) return;
  hint = null;
  show();
}

const KEYS = {
  ArrowUp: () => game.move(-1, 0),
  ArrowDown: () => game.move(1, 0),
  ArrowLeft: () => game.move(0, -forwards),
  ArrowRight: () => game.move(0, forwards),
  Home: () => game.select(game.slot),
  End: () => game.select(game.slot, game.slot.cells.at(-1)),
  Enter: (event) => game.nextSlot(event.shiftKey ? -1 : 1),
  Backspace: () => game.erase(true),
  Delete: () => game.erase(false),
  " ": () => game.goTo(game.cursor, !game.slot.across),
};

entry.addEventListener("keydown", (event) => {
  const composing = event.isComposing || event.keyCode === 229; // Safari gives only the code for the last Enter.
  const spaceInWord = event.key === " " && typing;
  if (composing || spaceInWord || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key](event);
  settle();
});

entry.addEventListener("compositionupdate", (event) => kanji.see(event.data));
entry.addEventListener("compositionend", () => typing && show(breakage()));
entry.addEventListener("input", (event) => {
  if (!typing) game.remember();
  typing = true;
  hint = null;
  game.retype(kanji.inKana(entry.value));
  // Text that is still being composed passes through letters that nobody means.
  show(event.isComposing ? null : breakage());
  view.reveal();
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing || byId("confirm").open) return;
  if (event.key === "Escape") {
    settle();
    entry.focus({ preventScroll: true });
  }
  // With a Cyrillic or Hebrew layout, only the key's position says Z.
  const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  if (isZ && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) {
    event.preventDefault();
    game.undo();
    settle();
  }
});

// A press on the grid would take the focus from the input, and close a phone's keyboard.
byId("grid").addEventListener("mousedown", (event) => event.preventDefault());
byId("keyboard").addEventListener("click", () => entry.focus({ preventScroll: true }));
byId("check").addEventListener("click", check);
byId("hint").addEventListener("click", advanceHint);
byId("erase").addEventListener("click", erase);
byId("offer").addEventListener("click", () => {
  offer.accept();
  resumeTyping();
});
byId("undo").addEventListener("click", () => {
  game.undo();
  settle();
  if (!game.past.length) resumeTyping(); // The button is now disabled, and cannot keep the focus.
});
byId("restart").addEventListener("click", () => byId("confirm").showModal());
byId("keep").addEventListener("click", () => {
  byId("confirm").close();
  resumeTyping();
});
byId("clear").addEventListener("click", () => {
  byId("confirm").close();
  game.restart();
  settle(wording.phrase("restarted"));
  resumeTyping();
});
// After a click on a tool, typing goes on; after Enter on it, the focus stays for another press.
byId("tools").addEventListener("click", (event) => event.detail && resumeTyping());

// A tab that was asleep, or a local file in some browsers, is not told of changes to the storage.
for (const name of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(name, catchUp);
// A phone's keyboard may open over the chosen slot.
addEventListener("resize", () => !hasMouse.matches && document.activeElement === entry && view.reveal());

progress.sync();
show(wording.verdict() ?? wording.phrase("start"));
resumeTyping();
