// Labelled controls, each tied to `state[name]`. They call `changed()` after setting it.
import { el } from "../dom.js";

export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);

/** Runs `act` unless the click is the second of a double click, for a button whose place another one then takes. */
export const once = (act) => (event) => event.detail > 1 || act();

// Safari ends a composition before it sends the Enter that confirms it, and marks that key with this code.
const INPUT_METHOD_KEY = 229;
const confirmsComposition = (event) => event.key === "Enter" && (event.isComposing || event.keyCode === INPUT_METHOD_KEY);

// Android keyboards compose every word, so only text that is on its way to kana is held back.
const HALF_CONVERTED = /\p{sc=Han}|[ぁ-ヺ].*\p{sc=Latin}/u;

export function controls(state, changed) {
  function set(name, value) {
    state[name] = value;
    changed(name);
  }

  function text(name, more) {
    const typed = (event) => (event.isComposing && HALF_CONVERTED.test(event.target.value)) || set(name, event.target.value);
    return el("input", {
      name, value: state[name], autocomplete: "off", autocapitalize: "none", spellcheck: "false",
      oninput: typed, oncompositionend: typed, onkeydown: (event) => confirmsComposition(event) && event.preventDefault(),
      ...more,
    });
  }

  const menu = (name, values, label) =>
    el("select", { name, onchange: (event) => set(name, values[event.target.selectedIndex]) },
      values.map((value) => el("option", { value, selected: value === state[name] }, label(value))));

  const tick = (name, label) =>
    el("label", { class: "game-tick" },
      el("input", { type: "checkbox", name, checked: state[name], onchange: (event) => set(name, event.target.checked) }),
      label);

  return { text, menu, tick };
}

/** Unlike `disabled`, this keeps the keyboard's focus on the button. Its handler must still do no harm. */
export const offer = (control, offered) => control.setAttribute("aria-disabled", !offered);
