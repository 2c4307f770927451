// The options that say how a list is read. Pasted text, the file and the bundled list each have their own.
import { el, field, fill } from "../dom.js";
import { language } from "../strings.js";
import { set } from "./controls.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { form, reading, upload } from "./state.js";

// Python's name, the usual name, and the language or region that tells a user which to try.
const ENCODINGS = [
  ["utf-8", "UTF-8"], ["utf-16", "UTF-16"], ["cp932", "Shift_JIS", "ja"], ["euc-jp", "EUC-JP", "ja"],
  ["iso2022-jp", "ISO-2022-JP", "ja"], ["cp1252", "Windows-1252", "western"], ["mac-roman", "Mac Roman", "western"],
  ["cp1250", "Windows-1250", "central"], ["cp1251", "Windows-1251", "ru"], ["koi8-r", "KOI8-R", "ru"], ["cp866", "CP866", "ru"],
  ["cp1253", "Windows-1253", "el"], ["cp1254", "Windows-1254", "tr"], ["cp1255", "Windows-1255", "he"],
  ["cp1256", "Windows-1256", "ar"], ["cp1257", "Windows-1257", "baltic"], ["cp874", "Windows-874", "th"],
  ["gb18030", "GB18030", "zh"], ["big5", "Big5", "zh"], ["cp949", "EUC-KR", "ko"],
];

const SWITCHES = ["strip_articles", "strip_accents"];

const languageNames = new Intl.DisplayNames(language, { type: "language" });
const placeName = (place) => (place.length === 2 ? languageNames.of(place) : t(place));

function choices() {
  return {
    format: offered.formats.map((name) => [name, t(`format_${name}`)]),
    sheet: upload.sheets.map((name) => [name, name]),
    encoding: ENCODINGS.map(([codec, name, place]) => [codec, place ? `${name} · ${placeName(place)}` : name]),
    language: offered.languages.map((code) => [code, languageNames.of(code)]).sort((a, b) => a[1].localeCompare(b[1], language)),
  };
}

function applicable() {
  const ofFile = upload.id ? ["format", "column", "display", upload.sheets.length ? "sheet" : "encoding"] : [];
  return [...{ text: ["format", "column", "display"], entries: ofFile, bundled: [] }[form.source], "language", "min_weight", ...SWITCHES];
}

// Gives the panel, and a function that fills it for the source as it is now. `changed` follows each choice.
export function readingPanel(changed) {
  const summary = el("summary", {}), fields = el("div", { class: "pair" });
  const panel = el("details", { id: "reading-options" }, summary, fields);

  function choose(name, value) {
    const { [name]: _, ...others } = reading();
    set("readings", { ...form.readings, [form.source]: value === "" ? others : { ...others, [name]: value } });
    count();
    changed();
  }

  function control(name, options) {
    const value = reading()[name] ?? "";
    const shared = { id: `read-${name}`, onchange: ({ target }) => choose(name, target.value.trim()) };
    if (options) {
      return el("select", shared, [["", t("automatic")], ...options].map(([option, label]) =>
        el("option", { value: option, selected: option === value }, label)));
    }
    const kind = name === "min_weight" ? { type: "number", step: "any" } : { dir: "auto", maxlength: offered.text_length };
    return el("input", { ...shared, ...kind, value, placeholder: t(`${name}Hint`) });
  }

  const tick = (name) => el("label", { class: "tick" }, el("input", {
    id: `read-${name}`, type: "checkbox", checked: reading()[name], onchange: ({ target }) => choose(name, target.checked || ""),
  }), t(name));

  function count() {
    const chosen = Object.keys(reading()).length;
    fill(summary, t(chosen ? "readingChosen" : "reading", { count: chosen }));
  }

  function draw() {
    const menus = choices();
    fill(fields, applicable().map((name) => (SWITCHES.includes(name) ? tick(name) : field(t(name), control(name, menus[name])))));
    count();
  }

  draw();
  return [panel, draw];
}
