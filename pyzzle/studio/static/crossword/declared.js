// Controls for the library's options, built from the server's account of their declarations.
import { api } from "../api.js";
import { el, field } from "../dom.js";
import { language, shown } from "../strings.js";
import { t } from "./phrases.js";

const OTHER = "…";

let declarations;

// Gives {sheet, book}, each a list of controls. A request that failed is made again at the next call.
export const declared = () => declarations ??= api("crossword/controls").catch((failure) => {
  declarations = null;
  throw failure;
});

// The browser knows the name of every language.
const labelOf = (name, { value, label }) =>
  (name === "language" ? new Intl.DisplayNames(language, { type: "language" }).of(value) : shown(label));

function menu({ name, label, choices, open, default: usual }, id, value, change) {
  const isOther = value !== null && !choices.some((choice) => choice.value === value);
  const other = el("input", {
    id: `${id}-other`, hidden: !isOther, value: isOther && value, placeholder: t(`example_${name}`),
    "aria-label": shown(label), onchange: () => change(other.value.trim() || usual),
  });
  const select = el("select", {
    id,
    onchange: () => {
      other.hidden = select.value !== OTHER;
      change((other.hidden ? select.value : other.value.trim()) || usual);
      other.focus();
    },
  }, usual === null && el("option", { value: "" }, t("automatic")),
  choices.map((choice) => el("option", { value: choice.value }, labelOf(name, choice))),
  open && el("option", { value: OTHER }, t("other")));
  select.value = isOther ? OTHER : value ?? "";
  return el("div", { class: "stack tight" }, field(shown(label), select), other);
}

const tick = ({ label }, id, checked, change) => el("label", { class: "tick" },
  el("input", { id, type: "checkbox", checked, onchange: ({ target }) => change(target.checked) }), shown(label));

// An empty box stands for the default.
const box = (tag, attributes, parse = String) => ({ label, default: usual }, id, value, change) => {
  const input = el(tag, { id, dir: "auto", ...attributes, oninput: () => change(input.value ? parse(input.value) : usual) });
  input.value = value === usual ? "" : value;
  return field(shown(label), input);
};

// In the order in which they are shown.
const BUILDERS = {
  menu, text: box("input"), number: box("input", { type: "number", step: "any" }, Number),
  switch: tick, prose: box("textarea", { rows: 2 }),
};

// `values` has only the options that are not at their defaults. `changed` is called after each change to it.
export function optionsForm(prefix, controls, values, changed) {
  const build = (control) => BUILDERS[control.kind](
    control, `${prefix}-${control.name}`, values[control.name] ?? control.default, (value) => {
      if (value === control.default) delete values[control.name];
      else values[control.name] = value;
      changed();
    });
  return Object.keys(BUILDERS).map((kind) =>
    el("div", { class: `options ${kind}` }, controls.filter((control) => control.kind === kind).map(build)));
}

// The paper and whatever is not at its default, in a few words, so that a folded form hides no surprise.
export function summaryOf(controls, values) {
  return controls.flatMap(({ name, label, kind, choices, default: usual }) => {
    const value = values[name] ?? usual;
    const listed = choices.find((one) => one.value === value), choice = listed ? labelOf(name, listed) : value;
    if (name === "paper") return choice;
    return value === usual ? [] : kind === "menu" ? t("chosen", { label: shown(label), choice }) : shown(label);
  }).join(" · ");
}
