// Form controls, each bound to one key of the saved form.
import { el } from "../dom.js";
import { shown } from "../strings.js";
import { remember } from "./history.js";
import { t } from "./phrases.js";
import { form } from "./state.js";

export const PUZZLE_FILES = ".json,.ipuz,.puz";

const STEPS = { text: "listed", source: "listed", bundled: "listed", readings: "listed", marks: "marked" };

// Changes in a row that name the same `box` are one step of the history.
export function set(key, value, box) {
  form[key] = value;
  remember(STEPS[key] ?? "settings", box);
}

export const notes = (messages) => messages.map((message) => el("p", { class: "note" }, shown(message)));

export const textBox = (key, attributes, changed) => el("input", {
  id: key, value: form[key], maxlength: 200, dir: "auto", ...attributes,
  oninput: ({ target }) => { set(key, target.value, key); changed?.(); },
});

export const menu = (key, options, changed) => el("select", {
  id: key, onchange: ({ target }) => { set(key, target.value); changed?.(); },
}, options.map(([value, label]) => el("option", { value, selected: value === form[key] }, label)));

export const tick = (key, changed) => el("label", { class: "tick" }, el("input", {
  type: "checkbox", id: key, checked: form[key], onchange: ({ target }) => { set(key, target.checked); changed(); },
}), t(key));

export const segments = (key, label, values, changed) =>
  el("div", { class: "segments", role: "radiogroup", "aria-label": label }, values.map((value) =>
    el("label", {}, el("input", {
      type: "radio", name: key, value, checked: value === form[key], onchange: () => { set(key, value); changed(); },
    }), t(value))));

export function fileButton(id, label, accept, take) {
  const input = el("input", {
    id, type: "file", accept, hidden: true,
    onchange: async () => {
      if (input.files.length) await take(input.files[0]);
      input.value = ""; // Or the same file could not be chosen twice.
    },
  });
  return [el("button", { type: "button", onclick: () => input.click() }, label), input];
}
