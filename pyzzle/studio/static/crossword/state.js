// What the Crossword tab remembers. The large parts are stored apart, so that one too large costs no other.
import { saved } from "../saved.js";

export const MAX_SIDE = 60;

export const [form, saveForm] = saved("crossword", {
  source: "text", text: "", bundled: "", foldKana: false,
  mode: "fit", width: 15, height: 15, limited: false, shape: "rectangle", mask: null,
  level: "", keyword: "", name: "", seconds: "", showAnswer: true,
  marks: [], // Placed words, each with a `kind`: "pin", "include" or "ban".
  search: null,
});
export const [upload, saveUpload] = saved("crossword-file", { name: "", entries: null, notes: [], folding: {} });
export const [result, saveResult] = saved("crossword-result", { puzzle: null });

// Null while there are no words.
export function source() {
  const words = { text: form.text.trim() && form.text, bundled: form.bundled, entries: upload.entries }[form.source];
  return words ? { [form.source]: words, fold_kana: form.foldKana, folding: upload.folding } : null;
}

export function order() {
  const marked = (kind) => form.marks.filter((mark) => mark.kind === kind);
  return {
    source: source(), mode: form.mode, name: form.name, keyword: form.keyword.trim(),
    level: form.level || null, seconds: Number(form.seconds) || null,
    ...(form.mode === "generate" || form.limited ? { width: form.width, height: form.height } : {}),
    mask: form.shape === "rectangle" ? null : form.mask,
    pin: marked("pin").map(({ ori, i, j, spelling }) => [ori, i, j, spelling]),
    include: marked("include").map((mark) => mark.spelling),
    banned: marked("ban").map((mark) => mark.spelling),
  };
}
