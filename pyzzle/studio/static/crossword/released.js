// The ways back that version 2 of the storage held, as steps of the one history.
import { saved } from "../saved.js";
import { upgradedForm } from "./state.js";

/**
 * @typedef {{document: string, name: string, entry?: string, superseded?: boolean}} Puzzle
 * @typedef {{label: string, work?: Record<string, unknown>}} Step
 */

/**
 * @param {string} store
 * @param {object} state
 */
const named = (store, state) => Object.fromEntries(Object.entries(state).map(([key, value]) => [`${store}.${key}`, value]));

/**
 * Moves the earlier puzzles, and the work that opened files replaced, into the `history` that is stored.
 * @param {{past: Step[], present: Step}} history
 * @param {() => boolean} save
 */
export function releasedSteps(history, save) {
  const [edits, saveEdits] = saved("crossword-undo", { steps: [], end: null });
  const [openings, saveOpenings] = saved("crossword-replaced", { steps: [] });
  if (!edits.steps.length && !openings.steps.length) return;

  /**
   * A step is named for what led to it, which the old steps say of the one before.
   * @param {string} label
   * @param {Record<string, unknown>} work
   */
  function precede(label, work) {
    (history.past.at(-1) ?? history.present).label = label;
    history.past.push({ label: "", work });
  }

  /** @param {Puzzle | null} last */
  function precedeWithEdits(last) {
    let later = last;
    if (!later || edits.end !== later.document) return;
    for (const { superseded, ...earlier } of edits.steps.splice(0).reverse()) {
      // The title and the place in the book belonged to no one edit.
      later = /** @type {Puzzle} */ (superseded ? earlier : { ...earlier, name: later.name, entry: later.entry });
      precede(superseded ? "searched" : "edited", { "result.puzzle": later });
    }
  }

  precedeWithEdits(saved("crossword-result", { puzzle: null })[0].puzzle);
  for (const { work } of openings.steps.splice(0).reverse()) {
    precede("opened", { ...named("form", upgradedForm(work.form)), ...named("upload", work.upload), "result.puzzle": work.result.puzzle });
    precedeWithEdits(work.result.puzzle);
  }
  // The old steps go first, since there may not be room for both.
  edits.steps = [];
  for (const saveOne of [saveEdits, saveOpenings, save]) saveOne();
}
