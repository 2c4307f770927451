// Labelled controls, each tied to `state[name]`. They call `changed()` after setting it.
import { el } from "../dom.js";

export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);

export function controls(state, changed) {
  function set(name, value) {
    state[name] = value;
    changed(name);
  }

  function text(name, more) {
    const typed = (event) => event.isComposing || set(name, event.target.value);
    return el("input", {
      name, value: state[name], autocomplete: "off", autocapitalize: "none", spellcheck: "false",
      oninput: typed, oncompositionend: typed, ...more,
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
