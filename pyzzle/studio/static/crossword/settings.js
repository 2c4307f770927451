// The cards for the grid's mode, size, shape and symmetry, and for the puzzle's title, keyword and level.
import { el, field, fill } from "../dom.js";
import { menu, segments, set, textBox, tick } from "./controls.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { shapeControls } from "./shape.js";
import { form } from "./state.js";

// `modeChanged` follows a change of the mode, and `frameChanged` one of the size or the shape.
export function gridCard(modeChanged, frameChanged) {
  const [least, most] = offered.sides;
  const hint = el("p", { class: "hint" });
  const limit = tick("limited", show);
  const [shaping, resized] = shapeControls(frameChanged);
  const side = (key) => field(t(key), el("input", {
    id: key, type: "number", min: least, max: most, value: form[key],
    onchange: ({ target }) => {
      target.value = Math.min(most, Math.max(least, Math.round(target.value) || form[key]));
      set(key, Number(target.value));
      resized();
    },
  }));
  const size = el("div", { class: "pair" }, side("width"), side("height"));
  const symmetry = menu("symmetry", [["", ""], ...offered.symmetries.map((name) => [name, t(name)])], show);
  const symmetryHint = el("p", { class: "hint" }, t("symmetricFitHint"));
  const lattice = tick("lattice", show);
  const fillIn = tick("fillIn", show);
  const fillInHint = el("p", { class: "hint" }, t("fillInHint"));

  function show() {
    const filling = form.mode === "generate", isFillIn = filling && form.fillIn;
    fill(hint, t(`${form.mode}Hint`));
    fill(symmetry.options[0], t(isFillIn || (filling && form.lattice) ? "automatic" : "none"));
    lattice.hidden = !filling || isFillIn;
    [limit.hidden, shaping.hidden, size.hidden] = [filling, !filling, !filling && !form.limited];
    [fillIn.hidden, fillInHint.hidden, symmetryHint.hidden] = [!filling, !isFillIn, filling || !form.symmetry];
  }

  show();
  return el("section", { class: "card stack" }, el("h2", {}, t("grid")),
    segments("mode", t("grid"), ["fit", "generate"], () => { show(); modeChanged(); }), hint, limit, size, shaping,
    field(t("symmetry"), symmetry), symmetryHint, fillIn, fillInHint, lattice);
}

// Each level, and under it the stars that it spans.
function levelChoices() {
  const most = offered.levels.at(-1).stars.at(-1);
  return [["", t("any")], ...offered.levels.flatMap(({ name, stars }) => [
    [name, t(name)], ...stars.map((count) => [String(count), "★".repeat(count).padEnd(most, "☆")]),
  ])];
}

export function puzzleCard() {
  const times = [["", t("brief")], ...[10, 30, offered.seconds].map((count) => [String(count), t("seconds", { count })])];
  const optional = { placeholder: t("optional"), maxlength: offered.text_length };
  return el("section", { class: "card stack" }, el("h2", {}, t("puzzle")), el("div", { class: "pair" },
    field(t("name"), textBox("name", optional)), field(t("keyword"), textBox("keyword", optional)),
    field(t("level"), menu("level", levelChoices())), field(t("time"), menu("seconds", times))));
}
