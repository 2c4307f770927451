// The card where words are pasted, dropped or chosen, with a report of how they were read.
import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { fileButton, menu, notes, segments, set, tick } from "./controls.js";
import { t } from "./phrases.js";
import { form, saveUpload, source, upload } from "./state.js";

const TYPING_PAUSE_MS = 300;
const MOST_WORDS_TO_FIT = 150;

export function keepUpload(name, entries, messages, folding = {}) {
  Object.assign(upload, { name, entries, notes: messages, folding });
  if (!saveUpload()) upload.notes = [...messages, t("tooLargeToKeep")];
  set("source", "entries");
}

function readingOf({ count, words, notes: messages }) {
  return [
    el("details", {},
      el("summary", {}, t("read", { words: t("count", { count }) })),
      el("ul", { class: "reading", tabindex: 0 },
        words.map(({ cells, weight, clue }) => el("li", { dir: "auto" },
          cells.map((cell) => el("b", {}, cell)), el("span", { class: "hint" }, weight || "", " ", clue))),
        count > words.length && el("li", { class: "hint" }, t("more", { count: count - words.length })))),
    notes([...(form.source === "entries" ? upload.notes : []), ...messages]),
  ];
}

// `suggest(mode)` is called with the mode that suits a newly chosen list.
export function wordsCard(suggest) {
  let timer, latest = 0;
  const report = el("div", { id: "reading", class: "stack", "aria-live": "polite" });
  const complain = (error) => fill(report, el("p", { class: "error" }, error.message));
  const fileName = el("strong", {});
  const folding = tick("foldKana", read);
  const lists = el("div", {});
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
    bundled: lists,
  };

  async function read(isNew) {
    const turn = ++latest;
    for (const [name, pane] of Object.entries(panes)) pane.hidden = name !== form.source;
    card.querySelector(`[name=source][value=${form.source}]`).checked = true;
    fill(fileName, upload.name);
    folding.hidden = !form.foldKana && folding.hidden;
    if (!source()) return fill(report);
    try {
      const reading = await api("crossword/words", source());
      if (turn !== latest) return;
      fill(report, readingOf(reading));
      folding.hidden = !form.foldKana && !reading.words.some(({ spelling }) => /[ぁ-ヿｦ-ﾟ]/.test(spelling));
      if (isNew && reading.count > MOST_WORDS_TO_FIT) suggest("generate");
    } catch (error) {
      if (turn === latest) complain(error);
    }
  }

  async function take(file) {
    try {
      const { entries, notes: messages } = await api(`crossword/word-file?${new URLSearchParams({ name: file.name })}`, file);
      keepUpload(file.name, entries, messages);
      await read(true);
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
  }, el("h2", {}, t("words")), segments("source", t("words"), Object.keys(panes), read), Object.values(panes), report, folding);

  api("crossword/lists").then((found) => {
    const options = found.map(({ name, size, subject }) => [name, `${name} · ${t("count", { count: size })} · ${subject}`]);
    fill(lists, menu("bundled", [["", t("chooseList")], ...options], () => read(true))).firstChild.ariaLabel = t("bundled");
  }, complain);
  folding.hidden = !form.foldKana;
  read();
  return card;
}
