// Changes to the finished puzzle.
import { api } from "../api.js";
import { sent } from "./downloads.js";
import { amend, remember } from "./history.js";
import { form, result, source } from "./state.js";

const differing = (puzzle, other) =>
  puzzle.words.find(({ spelling, ori, i, j }) =>
    other.words.some((word) => word.ori === ori && word.i === i && word.j === j && word.spelling !== spelling))?.spelling;

let following = Promise.resolve();

// Shows the puzzle that a search has made from the words of this source: "text", "bundled" or "entries".
export function supersede(next, source) {
  result.puzzle = { ...next, source };
  remember("searched");
}

// Asks the server about the puzzle and the list. Gives null if the grid has changed meanwhile.
export async function askAbout(route, details = {}) {
  const { puzzle } = result, banned = form.marks.filter(({ kind }) => kind === "ban").map(({ spelling }) => spelling);
  const reply = await api(`crossword/${route}`, { ...sent(puzzle), source: source(), banned, left_out: puzzle.left_out, ...details });
  return result.puzzle?.document === puzzle.document ? reply : null;
}

// `route` is "give", "ungive", "replace", "clue", "kind" or "make-unique". Gives notes on what the change has cost.
export async function revise(route, details = {}) {
  const reply = await askAbout(route, details);
  if (!reply) return [];
  const { notes, listed_clue: listedClue, ...view } = reply, { puzzle } = result;
  // The notes of the search may not hold for the changed puzzle.
  result.puzzle = { left_out: puzzle.left_out, ...view, notes: [], name: puzzle.name, entry: puzzle.entry, source: puzzle.source };
  // A pin follows the word that takes its place, and a typed clue is kept for later searches.
  const [gone, come] = [differing(puzzle, view), differing(view, puzzle)];
  if (gone) form.marks = form.marks.map((mark) => (mark.spelling === gone && mark.kind !== "ban" ? { ...mark, spelling: come } : mark));
  if (details.clue || route === "clue") {
    form.clues = { ...form.clues, [form.source]: { ...form.clues[form.source], [come ?? details.word]: [listedClue, details.clue] } };
    result.puzzle.source = form.source;
  }
  remember("edited");
  return notes;
}

async function takeClues(isEdit) {
  const asked = JSON.stringify(source()), isItsList = result.puzzle?.source === form.source;
  if (!result.puzzle || !source() || form.source === "bundled" || !(isItsList || isEdit)) return false;
  const view = await askAbout("listed-clues", { is_its_list: isItsList });
  if (!view || JSON.stringify(source()) !== asked) return false;
  result.puzzle = { ...result.puzzle, ...view, notes: result.puzzle.notes, name: result.puzzle.name, source: form.source };
  amend();
  return true;
}

// Gives the puzzle the clues that its list has now, and says whether any had changed. Another list counts only once
// it has been edited. The calls take turns, so that the last one has the last word.
export const followList = (isEdit) => following = following.then(() => takeClues(isEdit)).catch(() => false);
