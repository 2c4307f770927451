// The grid's shape: a named one, an image's, or a drawing, which is kept while another shape is chosen.
import { api } from "../api.js";
import { el, errorLine, field, fill } from "../dom.js";
import { fileButton, set } from "./controls.js";
import { offered } from "./offered.js";
import { painter } from "./painter.js";
import { t } from "./phrases.js";
import { form } from "./state.js";

function resampled(mask) {
  const nearest = (items, index, count) => items[Math.floor((index + 0.5) * items.length / count)];
  return Array.from({ length: form.height }, (_, i) =>
    Array.from({ length: form.width }, (_, j) => nearest(nearest(mask, i, form.height), j, form.width)));
}

// Each size starts from the shape as it was given, or repeated scaling would wear it away.
async function maskOf({ shape, drawing, image }) {
  const size = `width=${form.width}&height=${form.height}`;
  if (shape === "rectangle") return null;
  if (shape !== "painted") return api(`crossword/shape?name=${shape}&${size}`);
  return image ? api(`crossword/shape-image?${size}`, image) : resampled(drawing);
}

// Gives the controls, and a function to call when the grid's size has changed. `changed` follows each new mask.
export function shapeControls(changed) {
  let current = { shape: form.shape, drawing: form.drawing ?? (form.shape === "painted" ? form.mask : null) }, latest = 0;
  const earlier = [];
  const error = errorLine();
  const canvas = el("div", {});
  const shapes = el("select", {
    id: "shape",
    onchange: ({ target: { value: shape } }) =>
      change({ ...current, shape, drawing: current.drawing ?? (shape === "painted" ? form.mask ?? [[true]] : null) }),
  }, ["rectangle", ...offered.shapes, "painted"].map((value) => el("option", { value }, t(value))));
  const tool = (id, onclick) => el("button", { id, type: "button", onclick }, t(id));
  const undo = tool("undoPaint", takeBack);
  const finger = el("input", { id: "fingerDraws", type: "checkbox" });
  const easel = el("div", {
    id: "easel", class: "stack",
    onkeydown: (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && (event.preventDefault(), takeBack()),
  },
  el("div", { class: "row tools" }, undo,
    tool("clearPaint", () => change({ shape: "painted", drawing: [[false]] })),
    tool("fillPaint", () => change({ shape: "painted", drawing: [[true]] }))),
  el("label", { class: "tick for-touch" }, finger, t("fingerDraws")), canvas,
  el("p", { class: "hint for-mouse" }, t("paintHint")), el("p", { class: "hint for-touch" }, t("touchHint")));

  function keep(wanted, mask) {
    current = wanted.image && wanted.shape === "painted" ? { ...wanted, drawing: mask } : wanted;
    Object.assign(form, { shape: current.shape, drawing: current.drawing });
    set("mask", mask);
    fill(error);
    changed();
  }

  // `accepted` is called unless the shape is refused, or a later one has overtaken it.
  async function apply(wanted, accepted) {
    const turn = ++latest;
    try {
      const mask = await maskOf(wanted);
      if (turn !== latest) return;
      accepted?.();
      keep(wanted, mask);
    } catch (failure) {
      fill(error, failure.message);
    }
    draw();
  }

  const change = (wanted) => apply(wanted, () => earlier.push(current));

  function takeBack() {
    if (earlier.length) apply(earlier.at(-1), () => earlier.pop());
  }

  // The cells are not drawn again, so that the keyboard keeps its place.
  function painted(mask) {
    latest++;
    earlier.push(current);
    keep({ shape: "painted", drawing: mask }, mask);
    showChoice();
  }

  function showChoice() {
    shapes.value = form.shape;
    undo.setAttribute("aria-disabled", !earlier.length);
  }

  function draw() {
    const hadFocus = canvas.contains(document.activeElement);
    fill(canvas, form.mask && painter(form.mask, painted, () => finger.checked));
    easel.hidden = !form.mask;
    showChoice();
    if (hadFocus) canvas.querySelector("[tabindex='0']")?.focus();
  }

  draw();
  const chooser = fileButton("shape-image", t("image"), "image/*", (image) => change({ ...current, shape: "painted", image }));
  return [
    el("div", { class: "stack" }, el("div", { class: "pair" }, field(t("shape"), shapes), chooser), error, easel),
    () => apply(current),
  ];
}
