// Opening a saved puzzle, which takes the place of the list, the settings and the puzzle until it is undone.
import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { saved } from "../saved.js";
import { ownTitle } from "./facts.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { form, result, saveForm, saveResult, saveUpload, upload } from "./state.js";
import { keepUpload } from "./words.js";

// For each opened file, its name and the work that it replaced.
const [replaced, saveReplaced] = saved("crossword-replaced", { steps: [] });

const hasWork = () => form.text.trim() || form.bundled || form.drawing || upload.name || result.puzzle;

// Gives the puzzle, with the form set to make another like it.
export async function openPuzzle(file) {
  const { puzzle, entries, credit, pins, symmetry, fill_in: fillIn, fold_kana: foldKana, folding } = await api("crossword/open", file);
  const mask = puzzle.rows.map((row) => row.map((letter) => letter !== null));
  const shaped = mask.flat().includes(false), [least] = offered.sides;
  if (hasWork()) replaced.steps.push(structuredClone({ name: file.name, work: { form, upload, result } }));
  saveReplaced();
  keepUpload({ name: file.name, entries, credit, folding });
  Object.assign(form, {
    name: ownTitle(puzzle).slice(0, offered.text_length), keyword: puzzle.keyword ?? "", foldKana,
    mode: shaped || pins.length || fillIn ? "generate" : "fit", symmetry: symmetry ?? "", fillIn,
    width: Math.max(least, mask[0].length), height: Math.max(least, mask.length),
    shape: shaped ? "painted" : "rectangle", mask: shaped ? mask : null, drawing: shaped ? mask : form.drawing,
    marks: puzzle.words.filter((word) => pins.includes(word.spelling)).map((word) => ({ ...word, kind: "pin" })),
  });
  saveForm();
  return puzzle;
}

function undo() {
  const { work } = replaced.steps.pop();
  saveReplaced();
  Object.assign(form, work.form);
  Object.assign(upload, work.upload);
  Object.assign(result, work.result);
  for (const save of [saveForm, saveUpload, saveResult]) save();
}

// Fills `root` with the offer to undo, if there is one. `undone` is called when it is taken.
export function offerUndo(root, undone) {
  const last = replaced.steps.at(-1);
  const dismiss = () => {
    replaced.steps = [];
    saveReplaced();
    offerUndo(root, undone);
  };
  root.hidden = !last || Boolean(form.search);
  fill(root, last && [
    el("p", {}, t("opened", last), !saveReplaced() && ` ${t("tooLargeToKeep")}`),
    el("button", { id: "undo-open", onclick: () => { undo(); undone(); } }, t("undoOpen")),
    el("button", { id: "keep-open", onclick: dismiss }, t("keepOpen")),
  ]);
}
