// What taps and keys do.

const game = new Game(JSON.parse(byId("puzzle").textContent));
const view = new View(game, { onCell: chooseCell, onWord: chooseWord });
const entry = byId("entry");
const forwards = byId("scroller").dir === "rtl" ? -1 : 1;
const hasMouse = matchMedia("(pointer: fine)");

// The input keeps all that was typed since the cursor was last put somewhere, and the slot is rewritten
// from it at each change. So an input method can revise its text, and an accent can join the letter before.
let typing = false;
let hinted = null; // The slot that another press of Hint fills in.

function show(message = "", wrong = []) {
  const note = game.store() ? "" : view.phrase("not_saved");
  view.draw(wrong);
  view.say(message || view.verdict() || note);
  byId("hint").textContent = view.phrase(hinted ? "write_in" : "hint");
}

/** Finish any action but typing. */
function settle(message, wrong, hintedSlot = null) {
  typing = false;
  entry.value = "";
  hinted = hintedSlot;
  show(message, wrong);
}

// On a touch screen, focus would raise a keyboard over the words; there the Type button asks for it.
function resumeTyping() {
  if (hasMouse.matches) entry.focus({ preventScroll: true });
}

function chooseCell(cell) {
  const starting = game.slotsAt[cell].filter((slot) => slot.cells[0] === cell);
  if (cell === game.cursor) game.goTo(cell, !game.slot.across);
  else if (starting.length === 1 && !game.slot.cells.includes(cell)) game.select(starting[0]);
  else game.goTo(cell);
  settle();
  resumeTyping();
}

function chooseWord(word) {
  const values = { word: word.spelling, length: game.slot.cells.length };
  if (word.letters.length !== values.length) settle(view.phrase("wrong_length", values));
  else if (!game.agreesWithGivens(word)) settle(view.phrase("against_given", values));
  else {
    game.place(word);
    settle();
  }
  resumeTyping();
}

function check() {
  const wrong = game.mistakes();
  if (wrong.length) settle(view.phrase("mistakes"), wrong);
  else settle(view.verdict() || view.phrase(game.puzzle.unique ? "no_mistakes" : "no_strays"));
}

function hint() {
  if (hinted) return chooseWord(game.answerTo(hinted));
  if (game.isSolved() || game.mistakes().length) return check();
  const { slot, text } = game.nextStep();
  game.select(slot);
  settle(text ?? view.phrase("one_solution", { word: game.answerTo(slot).spelling }), [], slot);
  view.revealCursor();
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
  view.revealCursor();
});

entry.addEventListener("input", () => {
  if (!typing) game.remember();
  typing = true;
  hinted = null;
  game.retype(entry.value);
  show();
  view.revealCursor();
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") entry.focus();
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
byId("keyboard").addEventListener("click", () => entry.focus());
byId("check").addEventListener("click", check);
byId("hint").addEventListener("click", hint);
byId("undo").addEventListener("click", () => {
  game.undo();
  settle();
  if (!game.past.length) resumeTyping(); // The button is now disabled, and cannot keep the focus.
});
byId("restart").addEventListener("click", () => {
  game.restart();
  settle(view.phrase("restarted"));
});
// After a click on a tool, typing goes on; after Enter on it, the focus stays for another press.
byId("tools").addEventListener("click", (event) => event.detail && resumeTyping());

show(view.verdict() || view.phrase("start"));
resumeTyping();
