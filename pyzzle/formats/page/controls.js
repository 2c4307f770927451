// What taps and keys do.

const game = new kind.Game(JSON.parse(byId("puzzle").textContent));
const progress = ["letters", "pencil"].map((layer) => new Progress(game, layer));
const timer = new Timer(game, byId("time"), byId("timer"));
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

/** Bring this tab and the storage in step. Whether another tab had changed the grid. */
function sync() {
  timer.sync();
  return progress.filter((layer) => layer.sync()).length > 0;
}

/** Store and draw the game, and say `message`, or else whatever holds of the grid. */
function show(message = null, offered = null) {
  if (sync()) hint = null;
  // A screen reader echoes what is typed, and would be cut short by the place.
  byId("place").setAttribute("aria-live", typing || hint ? "off" : "polite");
  offer = offered;
  if (hint) return showHint();
  const count = game.marked().length;
  if (!message && count) {
    message = wording.phrase("mistakes", { count });
    offer = { label: wording.text("remove_mistakes"), accept: removeMistakes };
  }
  view.draw();
  byId("hint").textContent = wording.text("hint");
  view.say([message ?? wording.verdict() ?? (progress[0].saved ? "" : wording.phrase("not_saved"))], offer?.label);
}

function showHint() {
  const { lines, pencilled } = hint.parts[hint.part];
  const mentions = lines.flatMap(({ slot, other, stuck }) => [slot, other, stuck?.slot]).filter(Boolean);
  const said = lines.map((line) => wording.line(line));
  if (hint.parts.length > 1) said.at(-1).push(" ", make("bdi", "part", `${hint.part + 1}/${hint.parts.length}`));
  view.draw({ mentions, pencilled });
  byId("hint").textContent = wording.text(hint.part + 1 < hint.parts.length ? "more" : "write_in");
  offer = hint.part ? { label: wording.text("earlier"), accept: rereadHint } : null;
  view.say(said, offer?.label);
  view.revealChoice(hint.word);
  view.reveal(mentions.flatMap((slot) => slot.cells));
}

function rereadHint() {
  hint.part--;
  show();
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

// On a touch screen, focus would raise a keyboard over the words; there the keyboard's button asks for it.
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
  else if (game.wordIn(game.slot) === word && !game.wouldInk(game.slot.cells)) erase();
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

function togglePencil() {
  game.usesPencil = !game.usesPencil;
  const rubOut = { label: wording.text("rub_out"), accept: () => move(() => game.clear(game.pencilledCells())) };
  settle(wording.phrase(game.usesPencil ? "pencil_on" : "pencil_off"), game.pencilledCells().length ? rubOut : null);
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
  if (!sync()) return;
  hint = null;
  show();
}

// A key that has emptied a cell returns true.
const KEYS = {
  ArrowUp: () => game.move(-1, 0),
  ArrowDown: () => game.move(1, 0),
  ArrowLeft: () => game.move(0, -forwards),
  ArrowRight: () => game.move(0, forwards),
  Home: () => game.select(game.slot),
  End: () => game.select(game.slot, game.slot.cells.at(-1)),
  Enter: (event) => game.nextSlot(event.shiftKey ? -1 : 1),
  Backspace: () => game.backspace(),
  Delete: () => game.clear([game.cursor]),
  " ": () => game.goTo(game.cursor, !game.slot.across),
};

entry.addEventListener("keydown", (event) => {
  const composing = event.isComposing || event.keyCode === 229; // Safari gives only the code for the last Enter.
  const spaceInWord = event.key === " " && typing;
  if (composing || spaceInWord || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  settle(KEYS[event.key](event) ? breakage() : null);
});

const shortcuts = new Map(
  Array.from(document.querySelectorAll("[aria-keyshortcuts]:not([hidden])"), (button) => [
    button.getAttribute("aria-keyshortcuts"),
    button,
  ]),
);
for (const [sign, button] of shortcuts) byId("keys").append(" · ", make("kbd", "", sign), " ", button.textContent);

/** The button for a typed sign, unless the sign may be part of the word that is being typed, as in "Wham!". */
function buttonFor(typed, isInWord) {
  const sign = typed.normalize("NFKC");
  const isSpelt = isInWord && [...game.words.values()].some((word) => word.spelling.normalize("NFKC").includes(sign));
  return isSpelt ? undefined : shortcuts.get(sign);
}

entry.addEventListener("compositionupdate", (event) => kanji.see(event.data));
entry.addEventListener("compositionend", (event) => {
  // An input method keeps the key to itself, and hands over the sign.
  const button = buttonFor(event.data, entry.value !== event.data);
  if (!button) return typing && show(breakage());
  stopTyping();
  button.click();
});
entry.addEventListener("input", (event) => {
  if (!typing && event.isComposing && buttonFor(entry.value, false)) return;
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
  const button = !event.metaKey && event.ctrlKey === event.altKey && buttonFor(event.key, typing); // AltGr is both.
  if (button || (event.key === "PageUp" && hint)) {
    event.preventDefault();
    if (event.repeat) return;
    if (button) button.click();
    else if (hint.part) rereadHint();
  }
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

// The second click of a double click would take a word out again, or write in a hint that nobody has read.
let lastPressed = null;
function passOverDoubleClick(event) {
  const button = event.target.closest("button:not(#undo)");
  if (button && button === lastPressed && event.detail > 1) {
    event.stopPropagation();
    resumeTyping();
  }
  lastPressed = button;
}
document.addEventListener("click", passOverDoubleClick, { capture: true });

// A press on the grid would take the focus from the input, and close a phone's keyboard.
byId("grid").addEventListener("mousedown", (event) => event.preventDefault());
byId("keyboard").addEventListener("click", () => entry.focus({ preventScroll: true }));
byId("pencil").addEventListener("click", togglePencil);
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
for (const id of ["tools", "timer"]) byId(id).addEventListener("click", (event) => event.detail && resumeTyping());

// A tab that was asleep, or a local file in some browsers, is not told of changes to the storage.
for (const name of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(name, catchUp);
// A phone's keyboard may open over the chosen slot.
addEventListener("resize", () => !hasMouse.matches && document.activeElement === entry && view.reveal());

if (game.alphabet.every((letter) => /^\d$/.test(letter))) entry.inputMode = "numeric";
sync();
show(wording.verdict() ?? wording.phrase("start"));
resumeTyping();
