// One history for the tab. Each step holds the form, the file, the puzzle and the sheet's options as they were after it,
// and what it did to the book. Steps share the values that they have in common, so a value is replaced, never changed.
import { saved } from "../saved.js";
import { releasedSteps } from "./released.js";
import { keepBook, replay, takeChange } from "./shelf.js";
import { STORES } from "./state.js";

/**
 * @typedef {Record<string, unknown>} Work Each value under a name such as "form.text".
 * @typedef {{label: string, work: Work, book?: import("./shelf.js").Change}} Step
 */

const MOST_STEPS = 200;
const MOST_CHARACTERS = 1_000_000; // A fifth of what a browser stores, so that the steps do not crowd out the book.
const ONLY_A_VIEW = "form.showAnswer";
const SUBSTANCE = ["result.puzzle", "form.text", "upload.entries", "form.drawings"];

/** @returns {Work} */
const currentWork = () => Object.fromEntries(Object.entries(STORES).flatMap(([store, [state]]) =>
  Object.entries(state).map(([key, value]) => [`${store}.${key}`, value])).filter(([name]) => name !== ONLY_A_VIEW));

/**
 * @param {Work} work
 * @param {Work} other
 */
const differences = (work, other) => Object.fromEntries(Object.entries(work).filter(([name, value]) => value !== other[name]));

// In storage, a step has only what tells it from its neighbour on the way to the present.
const [stored, saveStored] = saved("crossword-history", { past: [], present: { label: "" }, future: [] });

/** @param {Step[]} packed The nearest step first. */
function unpacked(packed) {
  let work = present.work;
  return packed.map((step) => {
    work = { ...work, ...step.work };
    return { ...step, work };
  });
}

/** @type {Step} */
let present = { ...stored.present, work: currentWork() };
releasedSteps(stored, saveStored);
present.label = stored.present.label;
let [past, future] = [unpacked(stored.past), unpacked(stored.future)];
const room = Math.max(MOST_CHARACTERS, JSON.stringify(stored).length);

/** @type {string | undefined} */
let run;

/** `stepped` is told whether the work, and all of the steps, could be stored. `travelled` follows an undo or a redo. */
export const watchers = { stepped: (/** @type {{work: boolean, steps: boolean}} */ _kept) => {}, travelled: () => {} };

/**
 * @param {Step[]} steps
 * @param {number} characters
 */
function packed(steps, characters) {
  const kept = [];
  for (const [index, step] of steps.entries()) {
    const short = { ...step, work: differences(step.work, (steps[index - 1] ?? present).work) };
    characters -= JSON.stringify(short).length;
    if (characters < 0) break;
    kept.push(short);
  }
  return kept;
}

/** @param {number} characters */
function saveSteps(characters) {
  stored.future = packed(future, characters);
  stored.past = packed(past, characters - JSON.stringify(stored.future).length);
  stored.present = { label: present.label, book: present.book };
  return saveStored();
}

function keep() {
  const saveWork = () => Object.values(STORES).map(([, save]) => save()).every(Boolean);
  const sizes = [room, room / 8, 0];
  // The work and the book come first, so the steps make way for them, but only if that helps.
  saveWork();
  if (!sizes.some((characters) => saveSteps(characters) && saveWork() && keepBook())) sizes.some(saveSteps);
  const isWorkKept = saveWork();
  // Old steps are let go in silence. Only the loss of a recent one is worth a note.
  const recent = Math.min(past.length, 5);
  watchers.stepped({ work: isWorkKept, steps: stored.past.length >= recent && stored.future.length === future.length });
}

/** @param {Step} step */
function advance(step) {
  past = [present, ...past].slice(0, MOST_STEPS);
  present = step;
}

// A change after an undo would usually discard what was undone. Here it stays in the past, unless it was only settings.
function keepUndone() {
  const { work } = present, undone = future, changes = undone.flatMap(({ book }) => (book ? [book] : []));
  future = [];
  if (!changes.length && undone.every((step) => SUBSTANCE.every((name) => step.work[name] === work[name]))) return;
  for (const step of undone) advance(step);
  advance({ label: "undoing", work, book: changes[0] && [changes[changes.length - 1][1], changes[0][0]] });
}

/**
 * Stores all that has changed since the last step, as a further one.
 * @param {string} label The phrase that names it.
 * @param {string} [continued] Changes in a row under this name, such as the keys typed in one box, make one step.
 */
export function remember(label, continued) {
  if (continued && continued === run) return amend();
  const [work, book] = [currentWork(), takeChange()];
  if (book || Object.keys(differences(work, present.work)).length) {
    keepUndone();
    advance({ label, work, book });
    run = continued;
  }
  keep();
}

/** Makes what has changed part of the last step, since it only follows from that. */
export function amend() {
  const change = takeChange();
  present = { ...present, work: currentWork(), book: change ? [(present.book ?? change)[0], change[1]] : present.book };
  keep();
}

/** Makes the next change a step of its own, even if it is in the same box. */
export function endRun() {
  run = undefined;
}

/** @param {Step} step */
function travel(step) {
  for (const [name, value] of Object.entries(step.work)) {
    const [store, key] = name.split(".");
    STORES[store][0][key] = value;
  }
  present = step;
  endRun();
  keep();
  watchers.travelled();
}

/** The labels of the steps that `undo` and `redo` would take, if there are any. */
export const nextSteps = () => ({ undo: past.length ? present.label : null, redo: future[0]?.label ?? null });

export function undo() {
  const step = past.shift();
  if (!step) return;
  if (present.book) replay(present.book[1], present.book[0]);
  future.unshift(present);
  travel(step);
}

export function redo() {
  const step = future.shift();
  if (!step) return;
  if (step.book) replay(...step.book);
  past.unshift(present);
  travel(step);
}
