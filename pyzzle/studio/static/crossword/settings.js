// The cards for the grid's mode, size and shape, and for the puzzle's title, keyword and level.
import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { field, fileButton, menu, segments, set, textBox, tick } from "./controls.js";
import { painter } from "./painter.js";
import { t } from "./phrases.js";
import { MAX_SIDE, form } from "./state.js";

const NAMED_SHAPES = ["heart", "star", "circle", "ring", "diamond"];

function resampled(mask) {
  const nearest = (items, index, count) => items[Math.floor((index + 0.5) * items.length / count)];
  return Array.from({ length: form.height }, (_, i) =>
    Array.from({ length: form.width }, (_, j) => nearest(nearest(mask, i, form.height), j, form.width)));
}

export function gridCard(modeChanged) {
  // Each new size starts from the shape as it was given, or repeated scaling would wear it away.
  let original = form.mask, image = null, latest = 0;
  const error = el("p", { class: "error", role: "alert" });
  const hint = el("p", { class: "hint" });
  const canvas = el("div", { class: "stack" });
  const limit = tick("limited", show);
  const shapes = menu("shape", ["rectangle", ...NAMED_SHAPES, "painted"].map((name) => [name, t(name)]), () => {
    [original, image] = [form.mask, null];
    reshape();
  });
  const side = (key) => field(t(key), el("input", {
    id: key, type: "number", min: 2, max: MAX_SIDE, value: form[key],
    onchange: ({ target }) => {
      target.value = Math.min(MAX_SIDE, Math.max(2, Math.round(target.value) || form[key]));
      set(key, Number(target.value));
      reshape();
    },
  }));
  const size = el("div", { class: "pair" }, side("width"), side("height"));
  const shaping = el("div", { class: "stack" }, el("div", { class: "pair" }, field(t("shape"), shapes),
    fileButton("shape-image", t("image"), "image/*", (file) => { image = file; return reshape(); })), canvas);

  async function reshape() {
    const turn = ++latest, query = `width=${form.width}&height=${form.height}`;
    try {
      const mask = image ? await api(`crossword/shape-image?${query}`, image)
        : NAMED_SHAPES.includes(form.shape) ? await api(`crossword/shape?name=${form.shape}&${query}`)
        : form.shape === "painted" ? resampled(original ?? [[true]]) : null;
      if (turn !== latest) return;
      if (image) set("shape", "painted");
      set("mask", mask);
      fill(error);
    } catch (failure) {
      image = null;
      fill(error, failure.message);
    }
    show();
  }

  function painted() {
    [original, image] = [form.mask, null];
    set("shape", shapes.value = "painted");
  }

  function show() {
    const filling = form.mode === "generate";
    fill(hint, t(`${form.mode}Hint`));
    [limit.hidden, shaping.hidden, size.hidden] = [filling, !filling, !filling && !form.limited];
    shapes.value = form.shape;
    fill(canvas, form.mask && [painter(form.mask, painted), el("p", { class: "hint" }, t("paintHint"))]);
    canvas.hidden = !form.mask;
  }

  show();
  return el("section", { class: "card stack" }, el("h2", {}, t("grid")),
    segments("mode", t("grid"), ["fit", "generate"], () => { show(); modeChanged(); }), hint, limit, size, shaping, error);
}

export function puzzleCard(renamed) {
  const levels = [["", t("any")], ...["easy", "medium", "hard"].map((level) => [level, t(level)])];
  const times = [["", t("brief")], ...[10, 30, 120].map((count) => [String(count), t("seconds", { count })])];
  return el("section", { class: "card stack" }, el("h2", {}, t("puzzle")), el("div", { class: "pair" },
    field(t("name"), textBox("name", { placeholder: t("optional") }, renamed)),
    field(t("keyword"), textBox("keyword", { placeholder: t("optional") })),
    field(t("level"), menu("level", levels)),
    field(t("time"), menu("seconds", times))));
}
