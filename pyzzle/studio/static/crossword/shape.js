// The grid's shape: a named one, an image's, or a drawing. Cells that are painted over a shape make a further choice
// in the menu, such as "painted-heart", so that they cost no other drawing.
import { api } from "../api.js";
import { el, errorLine, field, fill } from "../dom.js";
import { fileButton } from "./controls.js";
import { amend, remember } from "./history.js";
import { offered } from "./offered.js";
import { painter } from "./painter.js";
import { t } from "./phrases.js";
import { form, isNamed } from "./state.js";

const FROM_IMAGE = "painted-image";

// The image that a drawing came from, for as long as the page lives.
const images = new WeakMap();

// A shape that is still on its way when the controls are built anew must not count.
let latest = 0;

function resampled(mask) {
  const nearest = (items, index, count) => items[Math.floor((index + 0.5) * items.length / count)];
  return Array.from({ length: form.height }, (_, i) =>
    Array.from({ length: form.width }, (_, j) => nearest(nearest(mask, i, form.height), j, form.width)));
}

// Each size starts from the shape as it was given, or repeated scaling would wear it away.
async function maskOf(shape, image = images.get(form.drawings[shape])) {
  const size = `width=${form.width}&height=${form.height}`;
  if (shape === "rectangle") return null;
  if (isNamed(shape)) return api(`crossword/shape?name=${shape}&${size}`);
  return image ? api(`crossword/shape-image?${size}`, image) : resampled(form.drawings[shape] ?? [[true]]);
}

// A further drawing from the same source gets a number.
function unusedName(name) {
  const earlier = Object.keys(form.drawings).filter((other) => `${other}-`.startsWith(`${name}-`)).length;
  return earlier ? `${name}-${earlier + 1}` : name;
}

function labelOf(shape) {
  const [, base, number = ""] = shape.split("-");
  if (!base) return t(shape);
  return `${isNamed(base) ? t("retouched", { shape: t(base) }) : t(`shape_${base}`)} ${number}`.trim();
}

// Gives the controls, a function to call when the grid's size has changed, and one for when the mode has.
// `changed` follows each new mask.
export function shapeControls(changed) {
  latest++;
  const error = errorLine();
  const canvas = el("div", {});
  const shapes = el("select", { id: "shape", onchange: () => choose(shapes.value) });
  const tool = (id, usable) => el("button", { id, type: "button", onclick: () => { painted(resampled([[usable]])); draw(); } }, t(id));
  const finger = el("input", { id: "fingerDraws", type: "checkbox" });
  const scaled = el("p", { class: "hint" }, t("scaledHint"));
  const easel = el("div", { id: "easel", class: "stack" },
    el("div", { class: "row tools" }, tool("clearPaint", false), tool("fillPaint", true)),
    el("label", { class: "tick for-touch" }, finger, t("fingerDraws")), canvas,
    el("p", { class: "hint for-mouse" }, t("paintHint")), el("p", { class: "hint for-touch" }, t("touchHint")));

  // `keep` stores the change, unless the shape is refused or a later one has overtaken it.
  async function apply(shape, keep, image) {
    const turn = ++latest;
    try {
      const mask = await maskOf(shape, image);
      if (turn !== latest) return;
      if (image) {
        images.set(mask, image);
        form.drawings = { ...form.drawings, [shape]: mask };
      }
      Object.assign(form, { shape, mask });
      keep();
      fill(error);
      changed();
    } catch (failure) {
      fill(error, failure.message);
    }
    draw();
  }

  const choose = (shape, image) => apply(shape, () => remember("shaped"), image);

  // The cells are not drawn again, so that the keyboard keeps its place.
  function painted(mask) {
    const shape = isNamed(form.shape) ? unusedName(`painted-${form.shape}`) : form.shape;
    latest++;
    Object.assign(form, { shape, mask, drawings: { ...form.drawings, [shape]: mask } });
    remember("shaped");
    fill(error);
    showChoice();
    changed();
  }

  // To hold every word, a named shape is drawn at whatever size that takes, so it has no cells to show yet.
  function showChoice() {
    const choices = new Set(["rectangle", ...offered.shapes, "painted", ...Object.keys(form.drawings)]);
    if (shapes.length !== choices.size) fill(shapes, [...choices].map((value) => el("option", { value }, labelOf(value))));
    shapes.value = form.shape;
    easel.hidden = !form.mask || (form.mode === "fit" && isNamed(form.shape));
    scaled.hidden = form.mode !== "fit" || form.shape === "rectangle";
  }

  function draw() {
    fill(canvas, form.mask && painter(form.mask, painted, () => finger.checked));
    showChoice();
  }

  draw();
  const chooser = fileButton("shape-image", t("image"), "image/*", (image) => choose(unusedName(FROM_IMAGE), image));
  return [
    el("div", { class: "stack" }, el("div", { class: "pair" }, field(t("shape"), shapes), chooser), scaled, error, easel),
    () => apply(form.shape, amend), showChoice,
  ];
}
