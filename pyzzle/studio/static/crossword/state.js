// What the Crossword tab remembers. The large parts are stored apart, so that one too large costs no other.
import { saved } from "../saved.js";

// `id` finds the file in originals.js, and `query` is how its entries were read. An opened puzzle's words have neither.
export const NO_UPLOAD = { name: "", id: null, sheets: [], query: "", entries: null, credit: "", notes: [], folding: {} };

export const [form, saveForm] = saved("crossword", {
  source: "text", text: "", bundled: "", foldKana: false,
  readings: {}, // For each source, the options that it is read with.
  mode: "fit", width: 15, height: 15, limited: false, symmetry: "", fillIn: false, lattice: false,
  shape: "rectangle", mask: null, drawing: null,
  level: "", keyword: "", name: "", seconds: "", showAnswer: true,
  marks: [], // Placed words, each with a `kind`: "pin", "include" or "ban".
  search: null,
});
export const [upload, saveUpload] = saved("crossword-file", NO_UPLOAD);
export const [result, saveResult] = saved("crossword-result", { puzzle: null, version: 1 });
// The form has a paper if it was stored by a studio with no other sheet option.
export const [sheet, saveSheet] = saved("crossword-sheet", { options: form.paper ? { paper: form.paper } : {} });

// In version 1, the title in the form was that of the finished puzzle too.
if (result.version === 1) {
  result.version = 2;
  if (result.puzzle) {
    result.puzzle.name = form.name || result.puzzle.name;
    saveResult();
  }
}

// The options that decide what a file's entries are. The others act on the entries.
export const FILE_OPTIONS = ["format", "column", "sheet", "encoding"];

export const reading = () => form.readings[form.source] ?? {};

// Null while there are no words.
export function source() {
  const words = { text: form.text.trim() && form.text, bundled: form.bundled, entries: upload.entries }[form.source];
  const options = Object.entries(reading()).filter(([name]) => form.source === "text" || !FILE_OPTIONS.includes(name));
  const { folding, credit } = upload;
  return words ? { [form.source]: words, ...Object.fromEntries(options), fold_kana: form.foldKana, folding, credit } : null;
}

export function order(marks) {
  const marked = (kind) => marks.filter((mark) => mark.kind === kind);
  return {
    source: source(), mode: form.mode, name: form.name, keyword: form.keyword.trim(),
    level: form.level || null, seconds: Number(form.seconds) || null,
    symmetry: form.symmetry || null, fill_in: form.mode === "generate" && form.fillIn,
    lattice: form.mode === "generate" && form.lattice && !form.fillIn,
    ...(form.mode === "generate" || form.limited ? { width: form.width, height: form.height } : {}),
    mask: form.shape === "rectangle" ? null : form.mask,
    pin: marked("pin").map(({ ori, i, j, spelling }) => [ori, i, j, spelling]),
    include: marked("include").map((mark) => mark.spelling),
    banned: marked("ban").map((mark) => mark.spelling),
  };
}
