// Changes to the finished puzzle, and the steps that undo them.
import { api } from "../api.js";
import { saved } from "../saved.js";
import { set } from "./controls.js";
import { sent } from "./downloads.js";
import { t } from "./phrases.js";
import { form, result, saveResult } from "./state.js";

const MOST_STEPS = 20;
const MOST_CHARACTERS = 500_000; // A tenth of what a browser stores, so that the steps do not crowd out the book.

// The `steps` are earlier puzzles, and lead to the one whose document is `end`.
const [past, savePast] = saved("crossword-undo", { steps: [], end: null });
const steps = () => (past.end === result.puzzle?.document ? past.steps : []);

// The puzzle that `undo` would bring back, if any. It is `superseded` if a search, and no edit, took its place.
export const previous = () => steps().at(-1);

// Gives a note if something could not be stored.
export const keepResult = () => (saveResult() ? [] : [t("tooLargeToKeep")]);

const differing = (puzzle, other) =>
  puzzle.words.find(({ spelling, ori, i, j }) =>
    other.words.some((word) => word.ori === ori && word.i === i && word.j === j && word.spelling !== spelling))?.spelling;

function latestOf(earlier) {
  const kept = earlier.slice(-MOST_STEPS);
  while (kept.length > 1 && JSON.stringify(kept).length > MOST_CHARACTERS) kept.shift();
  return kept;
}

function moveTo(next, earlier) {
  result.puzzle = next;
  Object.assign(past, { steps: latestOf(earlier), end: next.document });
  const unkept = keepResult();
  return savePast() || unkept.length ? unkept : [t("noRoomToUndo")];
}

// The title and the place in the book belong to no one edit. A pin follows the word that takes its place.
function editTo(next, earlier) {
  const { puzzle } = result, [gone, come] = [differing(puzzle, next), differing(next, puzzle)];
  set("marks", form.marks.map((mark) =>
    (mark.spelling === gone && mark.kind !== "ban" ? { ...mark, spelling: come } : mark)));
  return moveTo({ ...next, name: puzzle.name, entry: puzzle.entry }, earlier);
}

// Shows the puzzle that a search has made. Gives notes as `revise` does.
export const supersede = (next) => moveTo(next, result.puzzle ? [...steps(), { ...result.puzzle, superseded: true }] : []);

// `route` is "give", "ungive", "replace" or "make-unique". Gives notes on what the change has cost.
export async function revise(route, details = {}) {
  const { puzzle } = result;
  const { notes, ...view } = await api(`crossword/${route}`, { ...sent(puzzle), left_out: puzzle.left_out, ...details });
  if (result.puzzle !== puzzle) return []; // Another puzzle has taken its place meanwhile.
  // The notes of the search may not hold for the changed puzzle.
  const next = { left_out: puzzle.left_out, ...view, notes: [] };
  return [...notes, ...editTo(next, [...steps(), puzzle])];
}

export function undo() {
  const { superseded, ...puzzle } = previous();
  return (superseded ? moveTo : editTo)(puzzle, steps().slice(0, -1));
}
