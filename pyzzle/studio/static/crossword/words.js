// The card that the studio opens on: the user's own words, a bundled list or a file, and how the words were read.
import { api } from "../api.js";
import { el, errorLine, fill } from "../dom.js";
import { PUZZLE_FILES, fileButton, notes, tick } from "./controls.js";
import { amend, endRun, remember } from "./history.js";
import { listMenu } from "./lists.js";
import { keepOriginal, original } from "./originals.js";
import { t } from "./phrases.js";
import { readingPanel } from "./reading.js";
import { FILE_OPTIONS, NO_UPLOAD, form, reading, source, upload } from "./state.js";

const TYPING_PAUSE_MS = 300;
const MOST_WORDS_TO_FIT = 150;

// A reading that is still on its way when the card is built anew must not count.
let lists, timer, latest = 0;

function forgetChoices(source) {
  form.readings = { ...form.readings, [source]: {} };
  form.clues = { ...form.clues, [source]: {} };
}

function updateUpload(changes) {
  Object.assign(upload, changes);
  amend();
}

// A corrected copy of a list keeps something of most of its lines, or most of the words of its one line.
// Numbers, and fields that several lines have, such as a part of speech, do not tell one line from another.
function isAnotherList(before, after) {
  const hasLines = before.trim().includes("\n");
  const rowsOf = (text) => text.trim().split(hasLines ? /\s*\n\s*/ : /[\s,、]+/).map((line) => [line, ...line.split(/\s*[\t,、;:：]\s*/)]);
  const [earlier, present] = [rowsOf(before), new Set(rowsOf(after).flat())], counts = new Map();
  for (const field of earlier.flatMap((row) => [...new Set(row)])) counts.set(field, (counts.get(field) ?? 0) + 1);
  const isKept = ([line, ...fields]) =>
    present.has(line) || fields.some((field) => present.has(field) && counts.get(field) === 1 && /\p{L}/u.test(field));
  const lost = earlier.filter((row) => !isKept(row)).length;
  return !before.trim() || (lost > 1 && 2 * lost >= earlier.length);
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
      el("ul", { class: "reading", tabindex: 0, "aria-label": t("words") },
        words.map(({ cells, weight, clue, display }) => el("li", { dir: "auto" },
          cells.map((cell) => el("b", {}, cell)), el("span", { class: "hint" }, [display, weight, clue].filter(Boolean).join(" · ")))),
        count > words.length && el("li", { class: "hint" }, t("more", { count: count - words.length })))),
    notes([...(form.source === "entries" ? upload.notes : []), ...messages]),
  ];
}

// `changed(list, isEdit)` follows each reading, with the server's account of the list, if it could be read.
// `open(file)` opens a saved puzzle. Gives the card, and a function that waits until the last change has been read.
export function wordsCard(changed, open) {
  let lastReading, lastList = form.text; // A box that is emptied may get the same list back.
  const report = el("div", { id: "reading", class: "stack", "aria-live": "polite" });
  const complain = (error) => fill(report, errorLine(error.message));
  const fileName = el("strong", {});
  const folding = tick("foldKana", () => read());
  const [options, drawOptions] = readingPanel(() => read());
  const panes = {
    text: el("textarea", {
      id: "text", rows: 7, dir: "auto", spellcheck: "false", placeholder: t("placeholder"), "aria-label": t("words"), oninput: typed,
    }, form.text),
    bundled: el("div", { class: "stack" }),
    entries: el("div", { class: "drop" }, fileName,
      el("div", { class: "row" }, fileButton("word-file", t("chooseFile"), null, take),
        fileButton("open", t("open"), PUZZLE_FILES, (file) => open(file).catch(complain))),
      el("p", { class: "hint" }, t("dropHint"))),
  };
  const jobs = el("div", { class: "jobs", role: "radiogroup", "aria-label": t("start") }, Object.keys(panes).map((value) =>
    el("label", {}, el("input", { type: "radio", name: "source", value, onchange: () => chooseJob(value) }), t(value))));

  // The options that one list was read with would misread the next.
  function typed({ target: { value } }) {
    if (!value.trim()) endRun();
    else if (isAnotherList(lastList, value)) {
      endRun();
      forgetChoices("text");
      drawOptions();
    }
    if (value.trim()) lastList = value;
    form.text = value;
    remember("listed", "text");
    clearTimeout(timer);
    timer = setTimeout(read, TYPING_PAUSE_MS);
  }

  // People expect to see all of their own words, and a choice from a bundled list.
  function turnTo(job) {
    if ((job === "bundled") !== (form.source === "bundled")) form.mode = job === "bundled" ? "generate" : "fit";
    form.source = job;
    remember("listed");
  }

  function chooseJob(job) {
    turnTo(job);
    changed(null, false);
    showSource({ isNew: true, isEdit: false });
  }

  function showSource(occasion) {
    for (const [name, pane] of Object.entries(panes)) pane.hidden = name !== form.source;
    jobs.querySelector(`[value=${form.source}]`).checked = true;
    fill(fileName, upload.name);
    drawOptions();
    return read(occasion);
  }

  function read(occasion = {}) {
    clearTimeout(timer);
    timer = null;
    return lastReading = readNow(occasion);
  }

  async function readNow({ isNew = false, isEdit = true }) {
    const turn = ++latest, isCurrent = () => turn === latest, hasFile = form.source === "entries" && upload.id;
    let list;
    folding.hidden = !form.foldKana && folding.hidden;
    options.hidden = !source() && !hasFile;
    try {
      if (hasFile) await readFile(isCurrent);
      list = source() && await api("crossword/words", source());
      if (!isCurrent()) return;
      fill(report, list && previewOf(list, options.open || report.querySelector("details")?.open));
      folding.hidden = !form.foldKana && !list?.words.some(({ spelling }) => /[ぁ-ヿｦ-ﾟ]/.test(spelling));
      if (isNew && list?.count > MOST_WORDS_TO_FIT) {
        form.mode = "generate";
        amend();
      }
    } catch (error) {
      if (!isCurrent()) return;
      complain(error);
      options.open ||= Boolean(error.status);
    }
    await changed(list, isEdit);
  }

  // A JSON file may hold a puzzle or a list. A file that the server will not take at all leaves the earlier one in place.
  async function take(file) {
    try {
      if (/\.i?puz$/i.test(file.name)) return await open(file);
      if (/\.json$/i.test(file.name) && await open(file).then(() => true, (error) => !error.status && Promise.reject(error))) return;
      const sheets = await api("crossword/workbook-sheets", file), id = await keepOriginal(file);
      const { clues } = form;
      forgetChoices("entries");
      if (file.name === upload.name) form.clues = clues;
      Object.assign(upload, NO_UPLOAD, { name: file.name, id, sheets });
      turnTo("entries");
      await showSource({ isNew: true });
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
  }, el("h2", {}, t("start")), jobs, Object.values(panes), report, options, folding);
  lists ??= api("crossword/lists");
  lists.then((all) => fill(panes.bundled, listMenu(all, () => showSource({ isNew: true }))), (error) => {
    lists = null;
    complain(error);
  });
  folding.hidden = !form.foldKana;
  showSource({ isEdit: false });
  return [card, () => (timer ? read() : lastReading)];
}
