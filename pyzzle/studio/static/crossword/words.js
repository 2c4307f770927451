// The card where words are pasted, dropped or chosen, with a report of how they were read.
import { api } from "../api.js";
import { el, errorLine, fill } from "../dom.js";
import { fileButton, notes, segments, set, tick } from "./controls.js";
import { listMenu } from "./lists.js";
import { keepOriginal, original } from "./originals.js";
import { t } from "./phrases.js";
import { readingPanel } from "./reading.js";
import { FILE_OPTIONS, NO_UPLOAD, form, reading, saveUpload, source, upload } from "./state.js";

const TYPING_PAUSE_MS = 300;
const MOST_WORDS_TO_FIT = 150;

const forgetReading = (kind) => set("readings", { ...form.readings, [kind]: {} });

function updateUpload(changes) {
  Object.assign(upload, changes);
  if (!saveUpload()) upload.notes = [...upload.notes, t("tooLargeToKeep")];
}

export function keepUpload(file) {
  updateUpload({ ...NO_UPLOAD, ...file });
  forgetReading("entries");
  set("source", "entries");
}

const fileQuery = () => String(new URLSearchParams(
  [["name", upload.name], ...Object.entries(reading()).filter(([option]) => FILE_OPTIONS.includes(option))]));

// A file that cannot be read as asked has no entries, so that no search uses those of an earlier reading.
async function readFile(isCurrent) {
  const query = fileQuery();
  if (upload.entries && upload.query === query) return;
  const content = await original(upload.id);
  if (!content) throw new Error(t("fileGone"));
  try {
    const found = await api(`crossword/word-file?${query}`, content);
    if (isCurrent()) updateUpload({ ...found, query });
  } catch (error) {
    if (error.status && isCurrent()) updateUpload({ entries: null, notes: [] });
    throw error;
  }
}

function previewOf({ count, words, notes: messages }, open) {
  return [
    el("details", { open },
      el("summary", {}, t("read", { words: t("count", { count }) })),
      el("ul", { class: "reading", tabindex: 0 },
        words.map(({ cells, weight, clue }) => el("li", { dir: "auto" },
          cells.map((cell) => el("b", {}, cell)), el("span", { class: "hint" }, weight || "", " ", clue))),
        count > words.length && el("li", { class: "hint" }, t("more", { count: count - words.length })))),
    notes([...(form.source === "entries" ? upload.notes : []), ...messages]),
  ];
}

// `suggest(mode)` is called with the mode that suits a newly chosen list, and `changed` after each reading.
export function wordsCard(suggest, changed) {
  let timer, latest = 0;
  const report = el("div", { id: "reading", class: "stack", "aria-live": "polite" });
  const complain = (error) => fill(report, errorLine(error.message));
  const fileName = el("strong", {});
  const folding = tick("foldKana", read);
  const [options, drawOptions] = readingPanel(read);
  const panes = {
    text: el("textarea", {
      id: "text", rows: 7, dir: "auto", spellcheck: "false", placeholder: t("placeholder"), "aria-label": t("words"),
      oninput: ({ target }) => {
        const kept = set("text", target.value);
        clearTimeout(timer);
        timer = setTimeout(() => read().then(() => kept || report.append(...notes([t("tooLargeToKeep")]))), TYPING_PAUSE_MS);
      },
    }, form.text),
    entries: el("div", { class: "drop" },
      fileName, fileButton("word-file", t("chooseFile"), null, take), el("p", { class: "hint" }, t("dropHint"))),
    bundled: el("div", { class: "stack" }),
  };

  function showSource(isNew) {
    for (const [name, pane] of Object.entries(panes)) pane.hidden = name !== form.source;
    card.querySelector(`[name=source][value=${form.source}]`).checked = true;
    fill(fileName, upload.name);
    drawOptions();
    return read(isNew);
  }

  async function read(isNew) {
    const turn = ++latest, isCurrent = () => turn === latest, hasFile = form.source === "entries" && upload.id;
    folding.hidden = !form.foldKana && folding.hidden;
    options.hidden = !source() && !hasFile;
    try {
      if (hasFile) await readFile(isCurrent);
      const preview = source() && await api("crossword/words", source());
      if (!isCurrent()) return;
      fill(report, preview && previewOf(preview, options.open || report.querySelector("details")?.open));
      folding.hidden = !form.foldKana && !preview?.words.some(({ spelling }) => /[ぁ-ヿｦ-ﾟ]/.test(spelling));
      if (isNew && preview?.count > MOST_WORDS_TO_FIT) suggest("generate");
    } catch (error) {
      if (!isCurrent()) return;
      complain(error);
      options.open ||= Boolean(error.status);
    }
    changed();
  }

  // A file that the server will not take at all leaves the earlier one in place.
  async function take(file) {
    try {
      const sheets = await api("crossword/workbook-sheets", file);
      keepUpload({ name: file.name, id: await keepOriginal(file), sheets });
      await showSource(true);
    } catch (error) {
      complain(error);
    }
  }

  const card = el("section", {
    class: "card stack",
    ondragover: (event) => { if (event.dataTransfer.types.includes("Files")) event.preventDefault(); },
    ondrop: (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      take(event.dataTransfer.files[0]);
    },
  }, el("h2", {}, t("words")), segments("source", t("words"), Object.keys(panes), showSource),
  Object.values(panes), report, options, folding);

  api("crossword/lists").then((lists) => fill(panes.bundled, listMenu(lists, () => {
    forgetReading("bundled");
    showSource(true);
  })), complain);
  folding.hidden = !form.foldKana;
  showSource();
  return card;
}
