// What the Crossword tab remembers. The large parts are stored apart, so that one too large costs no other.
// The steps of history.js share these values, so replace one rather than change it.
import { saved, tab } from "../saved.js";
import { offered } from "./offered.js";

// `id` finds the file in originals.js, and `query` is how its entries were read. An opened puzzle's words have neither.
export const NO_UPLOAD = { name: "", id: null, sheets: [], query: "", entries: null, credit: "", notes: [], folding: {} };

const BLANK_FORM = {
  source: "text", text: "", bundled: "", foldKana: false,
  readings: {}, // For each source, the options that it is read with.
  clues: {}, // For each source, and each word whose clue was typed beside the grid: its listed clue then, and the typed one.
  kind: "skeleton", mode: "fit", width: 15, height: 15, limited: false, symmetry: "", fillIn: false, lattice: false,
  shape: "rectangle", mask: null,
  drawings: {}, // For each painted choice in the menu of shapes, its cells.
  filler: "", maxFiller: "", level: "", keyword: "", name: "", seconds: "", rarer: {}, showAnswer: true,
  marks: [], // Placed words, each with a `kind`: "pin", "include" or "ban".
};

// Up to version 2 of the storage, the form had one drawing, and held the key of its search.
export function upgradedForm({ drawing, search, ...stored }) {
  const painted = drawing ?? (stored.shape === "painted" && stored.mask);
  return { ...BLANK_FORM, ...stored, drawings: { ...(painted && { painted }), ...stored.drawings } };
}

export const [form, saveForm] = saved("crossword", BLANK_FORM, upgradedForm);
export const [upload, saveUpload] = saved("crossword-file", NO_UPLOAD);
export const [result, saveResult] = saved("crossword-result", { puzzle: null, version: 1 });
// The form has a paper if it was stored by a studio with no other sheet option.
export const [sheet, saveSheet] = saved("crossword-sheet", { options: form.paper ? { paper: form.paper } : {} });
const [search, saveSearch] = saved("crossword-search", { key: null, tab: null });

/** @type {Record<string, any[]>} */
export const STORES = { form: [form, saveForm], upload: [upload, saveUpload], result: [result, saveResult], sheet: [sheet, saveSheet] };

// In version 1, the title in the form was that of the finished puzzle too.
if (result.version === 1) {
  result.version = 2;
  if (result.puzzle) {
    result.puzzle.name = form.name || result.puzzle.name;
    saveResult();
  }
}

// The key of this tab's search. A tab that opens with a copy of another's work has no part in its search.
export const running = () => (search.tab === tab ? search.key : null);

// Unless the change `lasts`, a reload finds the search again.
export function setRunning(key, lasts = true) {
  Object.assign(search, { key, tab });
  if (lasts) saveSearch();
}

// The options that decide what a file's entries are. The others act on the entries.
export const FILE_OPTIONS = ["format", "column", "display", "sheet", "encoding"];

export const reading = () => form.readings[form.source] ?? {};

// Null while there are no words.
export function source() {
  const words = { text: form.text.trim() && form.text, bundled: form.bundled, entries: upload.entries }[form.source];
  const options = Object.entries(reading()).filter(([name]) => form.source === "text" || !FILE_OPTIONS.includes(name));
  const { folding, credit } = upload, { foldKana } = form, clues = form.clues[form.source] ?? {};
  return words ? { [form.source]: words, ...Object.fromEntries(options), fold_kana: foldKana, folding, credit, clues } : null;
}

// Bundled lists have no clues.
export const kinds = () => Object.keys(offered.kinds).filter((kind) => form.source !== "bundled" || !offered.kinds[kind].clues);
export const chosenKind = () => (kinds().includes(form.kind) ? form.kind : kinds()[0]);

// Whether an option of the library means anything for this kind and mode. The form shows and sends only those.
export function applies(option) {
  const { meaningless, clues } = offered.kinds[chosenKind()];
  return offered.modes[form.mode].includes(option) && !meaningless.includes(option) && !(clues && option === "filler");
}

export const isNamed = (shape) => offered.shapes.includes(shape);

export function order(marks) {
  const marked = (kind) => marks.filter((mark) => mark.kind === kind);
  const filler = (applies("filler") && form.filler) || null;
  const options = {
    ...form.rarer, name: form.name, keyword: form.keyword.trim(), level: form.level || null, symmetry: form.symmetry || null,
    fill_in: form.fillIn, lattice: form.lattice && !form.fillIn,
    pin: marked("pin").map(({ ori, i, j, spelling }) => [ori, i, j, spelling]),
  };
  return {
    ...Object.fromEntries(Object.entries(options).filter(([name]) => applies(name))),
    source: source(), kind: chosenKind(), mode: form.mode, seconds: Number(form.seconds) || null,
    ...(form.mode === "generate" || form.limited ? { width: form.width, height: form.height } : {}),
    ...(isNamed(form.shape) ? { shape: form.shape } : { mask: form.shape === "rectangle" ? null : form.mask }),
    filler, max_filler: filler && form.maxFiller !== "" ? Number(form.maxFiller) : null,
    include: form.mode === "generate" ? marked("include").map((mark) => mark.spelling) : [],
    banned: marked("ban").map((mark) => mark.spelling),
  };
}
