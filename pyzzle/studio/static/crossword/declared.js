// Controls for the library's options, built from the server's account of their declarations.
import { api } from "../api.js";
import { el, field } from "../dom.js";
import { language, shown } from "../strings.js";
import { t } from "./phrases.js";
import { pictureChooser } from "./pictures.js";

const OTHER = "…";

let declarations;

// Gives {sheet, book, cover}, each a list of controls. A request that failed is made again at the next call.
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
  const input = el(tag, { id, dir: "auto", ...attributes, oninput: () => change(input.value ? parse(input.value) : usual, id) });
  input.value = value === usual ? "" : value;
  return field(shown(label), input);
};

// The box takes a name or a code, and the well beside it opens the browser's palette.
function colour({ label }, id, value, change) {
  const box = el("input", { id, value, placeholder: t("example_colour"), onchange: () => choose(box.value.trim() || null) });
  const well = el("input", {
    id: `${id}-well`, type: "color", "aria-label": t("palette", { label: shown(label) }), onchange: () => choose(box.value = well.value),
  });

  // A canvas turns a colour's name into its code, and ignores what is neither.
  function show() {
    const pen = el("canvas").getContext("2d");
    for (const style of ["#888888", `#${box.value}`, box.value]) pen.fillStyle = style;
    well.value = pen.fillStyle;
  }

  function choose(chosen) {
    show();
    change(chosen);
  }

  show();
  return el("div", { class: "row colour-choice" }, field(shown(label), box), well);
}

// In the order in which they are shown.
const BUILDERS = {
  menu, colour, picture: pictureChooser, text: box("input"), number: box("input", { type: "number", step: "any" }, Number),
  switch: tick, prose: box("textarea", { rows: 2 }),
};

// `values()` has only the options that are not at their defaults. `changed` gets the next ones, and the id of any box
// that is being typed in.
export function optionsForm(prefix, controls, values, changed) {
  function build(control) {
    const node = BUILDERS[control.kind](control, `${prefix}-${control.name}`, values()[control.name] ?? control.default, (value, box) => {
      const { [control.name]: _, ...others } = values();
      changed(value === control.default ? others : { ...others, [control.name]: value }, box);
    });
    node.dataset.option = control.name;
    return node;
  }
  return Object.keys(BUILDERS).map((kind) =>
    el("div", { class: `options ${kind}` }, controls.filter((control) => control.kind === kind).map(build)));
}

export function showOnly(root, applies) {
  for (const node of root.querySelectorAll("[data-option]")) node.hidden = !applies(node.dataset.option);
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
