// The book as it is stored, which every tab shares. A puzzle that leaves it is only put aside, among the `removed`.
import { shared } from "../saved.js";
import { result } from "./state.js";

/**
 * @typedef {{key: string, name: string, document: string}} Entry A puzzle's `entry` is the key of its copy.
 * @typedef {{entries: Entry[], removed: Entry[], options: Record<string, unknown>}} Book
 * @typedef {{titles: [string, string][], options: Record<string, unknown>}} Outline Each key with its title, in order.
 * @typedef {[Outline, Outline]} Change The book before and after.
 */

const [state, save] = shared("book", { entries: [], removed: [], options: {} }, /** @type {() => void} */ (followOtherTab));

/** @type {Book} */
export const book = state;

/** `stored` is told whether there was room. `followed` is called after another tab has changed the book. */
export const watchers = { stored: (/** @type {boolean} */ _hadRoom) => {}, followed: () => {} };

/** @returns {Outline} */
const outline = () => ({ titles: book.entries.map(({ key, name }) => [key, name]), options: book.options });

let known = outline(), isKept = true;

function keep() {
  isKept = save();
  watchers.stored(isKept);
}

/** Stores the book if there was no room for it the last time, and says whether it is stored now. */
export function keepBook() {
  if (!isKept) keep();
  return isKept;
}

/** @param {string | undefined} key */
export const placeOf = (key) => book.entries.findIndex((entry) => entry.key === key);

/** Gives the open puzzle the title of its copy in the book, so that it has only one. */
export function shareTitle() {
  const name = book.entries[placeOf(result.puzzle?.entry)]?.name;
  if (name !== undefined && name !== result.puzzle.name) result.puzzle = { ...result.puzzle, name };
}

/**
 * Puzzles that this tab had no room to store stay in the book.
 * @param {Book} now
 * @param {Book} before
 */
function followOtherTab(now, before) {
  const keys = new Set([now, before].flatMap(({ entries, removed }) => [...entries, ...removed]).map(({ key }) => key));
  const unstored = (/** @type {Entry[]} */ entries) => entries.filter(({ key }) => !keys.has(key));
  const [entries, removed] = [unstored(book.entries), unstored(book.removed)];
  Object.assign(book, now, { entries: [...now.entries, ...entries], removed: [...removed, ...now.removed] });
  known = outline();
  if (entries.length || !isKept) keep();
  watchers.followed();
}

/**
 * Stores the book, and gives what this tab has done to it since the last call, if anything.
 * @returns {Change | undefined}
 */
export function takeChange() {
  const before = known;
  known = outline();
  if (JSON.stringify(before) === JSON.stringify(known)) return;
  keep();
  return [before, known];
}

/** @param {string} key */
export function putAside(key) {
  if (placeOf(key) >= 0) book.removed.unshift(...book.entries.splice(placeOf(key), 1));
}

/**
 * @param {string} key
 * @param {number} place
 */
export function putBack(key, place) {
  const index = book.removed.findIndex((entry) => entry.key === key);
  if (index >= 0) book.entries.splice(place, 0, ...book.removed.splice(index, 1));
}

/** @param {Entry[]} entries Removed puzzles that the user now has as files. */
export function release(entries) {
  book.removed = book.removed.filter(({ key }) => !entries.some((entry) => entry.key === key));
  keep();
}

/**
 * Changes the book by what tells one outline from the other. What other tabs have done meanwhile stays.
 * @param {Outline} from
 * @param {Outline} to
 */
export function replay(from, to) {
  const [earlier, wanted] = [new Map(from.titles), new Map(to.titles)];
  // A copy that has been cleared cannot return, and then the one that took its place stays.
  const isCleared = (/** @type {string} */ key) => !earlier.has(key) && ![...book.entries, ...book.removed].some((entry) => entry.key === key);
  if (![...wanted.keys()].some(isCleared)) for (const key of earlier.keys()) if (!wanted.has(key)) putAside(key);
  for (const [place, [key, name]] of to.titles.entries()) {
    if (!earlier.has(key)) putBack(key, place);
    else if (earlier.get(key) !== name && placeOf(key) >= 0) book.entries[placeOf(key)].name = name;
  }
  const [oldOrder, order] = [earlier, wanted].map((titles) =>
    [...titles.keys()].filter((key) => earlier.has(key) && wanted.has(key) && placeOf(key) >= 0));
  if (String(oldOrder) !== String(order)) {
    const moved = order.map((key) => book.entries[placeOf(key)]);
    book.entries = book.entries.map((entry) => (order.includes(entry.key) && moved.shift()) || entry);
  }
  const names = Object.keys({ ...from.options, ...to.options });
  const changed = names.filter((name) => JSON.stringify(from.options[name]) !== JSON.stringify(to.options[name]));
  const options = { ...book.options, ...Object.fromEntries(changed.map((name) => [name, to.options[name]])) };
  book.options = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  takeChange();
}
