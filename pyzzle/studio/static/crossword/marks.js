// The pins and bans for the next search. One that the list or the grid has outlived is shown as such, and not sent.
import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { set } from "./controls.js";
import { t } from "./phrases.js";
import { applies, form, source } from "./state.js";

let unlisted = [], latest = 0;

function isOffGrid({ ori, i, j, length }) {
  const cells = Array.from({ length }, (_, step) => (ori ? [i, j + step] : [i + step, j]));
  return cells.some(([row, column]) => row >= form.height || column >= form.width || form.mask?.[row]?.[column] === false);
}

const mayBeFiller = ({ kind, filler }) => form.filler && applies("filler") && (filler || kind === "ban");

const faultOf = (mark) =>
  (unlisted.includes(mark.spelling) && !mayBeFiller(mark) ? "unlisted" : mark.kind === "pin" && isOffGrid(mark) ? "offGrid" : null);

export const soundMarks = () => form.marks.filter((mark) => !faultOf(mark));

// Asks which of the marked words the list lacks.
export async function checkMarks() {
  const turn = ++latest, spellings = form.marks.map((mark) => mark.spelling);
  const lacking = source() && spellings.length ? await api("crossword/unlisted", { source: source(), spellings }) : spellings;
  if (turn === latest) unlisted = lacking;
}

// `released` is called when marks are clicked away.
export function drawMarks(root, released) {
  const release = (gone) => {
    set("marks", form.marks.filter((mark) => !gone.includes(mark)));
    released();
  };
  const shown = form.marks.filter(({ kind }) => kind === "ban" || form.mode === "generate"), stale = shown.filter(faultOf);
  fill(root, shown.map((mark) => el("button", {
    class: faultOf(mark) ? "stale" : mark.kind, title: t("unmark", { word: mark.spelling }), onclick: () => release([mark]),
  }, el("small", {}, t(`marked_${mark.kind}`)), " ", el("bdi", {}, mark.spelling), " ",
  faultOf(mark) && el("small", {}, t(faultOf(mark)), " "), "×")),
  stale.length > 0 && el("button", { id: "clear-stale", class: "link", onclick: () => release(stale) }, t("clearStale")));
}
