// The menu of bundled lists, and the box that searches it.
import { el, fill } from "../dom.js";
import { language, shown } from "../strings.js";
import { set } from "./controls.js";
import { t } from "./phrases.js";
import { form } from "./state.js";

const KATAKANA_TO_HIRAGANA = 0x60;

// Case, width and the kind of kana make no difference to a search.
const plain = (text) => text.normalize("NFKC").toLowerCase()
  .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_TO_HIRAGANA));

// `chosen` is called when a list is chosen.
export function listMenu(lists, chosen) {
  const entries = lists.map((list) => ({
    name: list.name, count: list.size, language: shown(list.language), subject: shown(list.subject),
    terms: plain([list.name, ...Object.values(list.language), ...Object.values(list.subject)].join(" ")),
  }));
  const isOwn = (entry) => entry.language === new Intl.DisplayNames(language, { type: "language" }).of(language);
  entries.sort((a, b) => isOwn(b) - isOwn(a) || a.language.localeCompare(b.language));

  const found = el("p", { id: "lists-found", class: "hint", role: "status" });
  const about = el("p", { id: "list-about" });
  const search = el("input", {
    id: "list-search", type: "search", placeholder: t("searchLists"), "aria-label": t("searchLists"), autocomplete: "off",
    oninput: draw,
  });
  const menu = el("select", {
    id: "bundled", size: 7, "aria-label": t("bundled"),
    onchange: () => {
      form.readings = { ...form.readings, bundled: {} };
      set("bundled", menu.value, "bundled");
      describe();
      chosen();
    },
  });

  function describe() {
    const entry = entries.find(({ name }) => name === form.bundled);
    fill(about, entry && t("listAbout", entry));
    about.hidden = !entry;
  }

  function draw() {
    const wanted = plain(search.value).split(/\s+/);
    const matches = entries.filter(({ terms }) => wanted.every((term) => terms.includes(term)));
    fill(menu, matches.map((entry) => el("option", { value: entry.name }, t("listEntry", entry)))).value = form.bundled;
    fill(found, t(matches.length ? "listsFound" : "noListFound", { count: matches.length }));
  }

  draw();
  describe();
  return [search, menu, found, about];
}
