// The cards for the puzzle and for its grid. Each shows only what applies to the list, the kind and the mode.
import { el, field, fill } from "../dom.js";
import { menu, segments, set, textBox, tick } from "./controls.js";
import { optionsForm, showOnly, summaryOf } from "./declared.js";
import { offered } from "./offered.js";
import { t } from "./phrases.js";
import { shapeControls } from "./shape.js";
import { applies, chosenKind, form, kinds } from "./state.js";

// Each level, and under it the stars that it spans.
function levelChoices() {
  const most = offered.levels.at(-1).stars.at(-1);
  return [["", t("any")], ...offered.levels.flatMap(({ name, stars }) => [
    [name, t(name)], ...stars.map((count) => [String(count), "★".repeat(count).padEnd(most, "☆")]),
  ])];
}

const optional = () => ({ placeholder: t("optional"), maxlength: offered.text_length });

function puzzleCard(changed) {
  const choices = segments("kind", t("kind"), Object.keys(offered.kinds), changed), hint = el("p", { class: "hint" });
  const level = field(t("level"), menu("level", levelChoices()));

  function show() {
    for (const radio of choices.querySelectorAll("input")) {
      radio.parentNode.hidden = !kinds().includes(radio.value);
      radio.checked = radio.value === chosenKind();
    }
    fill(hint, t(`${chosenKind()}Hint`));
    level.hidden = !applies("level");
  }

  return [el("section", { class: "card stack" }, el("h2", {}, t("puzzle")), choices, hint,
    el("div", { class: "pair" }, field(t("name"), textBox("name", optional())), level)), show];
}

function rarerOptions() {
  const times = [["", t("brief")], ...[10, 30, offered.seconds].map((count) => [String(count), t("seconds", { count })])];
  const chosen = el("span", { class: "hint" });
  const controls = el("div", { class: "stack" }, optionsForm("rarer", offered.rarer, () => form.rarer, (values, box) => {
    set("rarer", values, box);
    show();
  }));

  // The summary names what is set, so that the folded options hide no surprise.
  function show() {
    showOnly(controls, applies);
    const declared = summaryOf(offered.rarer.filter(({ name }) => applies(name)), form.rarer);
    fill(chosen, [form.keyword.trim() && t("keyword"), form.seconds && t("time"), declared].filter(Boolean).join(" · "));
  }

  return [el("details", { id: "rarer", class: "fold" }, el("summary", {}, t("rarer"), " ", chosen), el("div", { class: "stack" },
    el("div", { class: "pair" }, field(t("keyword"), textBox("keyword", optional(), show)), field(t("time"), menu("seconds", times, show))),
    controls)), show];
}

function gridCard(changed, frameChanged) {
  const [least, most] = offered.sides;
  const hint = el("p", { class: "hint" });
  const modes = segments("mode", t("grid"), ["fit", "generate"], changed), limit = tick("limited", changed);
  const [shaping, resized, showShape] = shapeControls(frameChanged);
  const side = (key) => field(t(key), el("input", {
    id: key, type: "number", min: least, max: most, value: form[key],
    onchange: ({ target }) => {
      target.value = Math.min(most, Math.max(least, Math.round(target.value) || form[key]));
      set(key, Number(target.value), key);
      resized();
    },
  }));
  const size = el("div", { class: "pair" }, side("width"), side("height"));
  const symmetry = menu("symmetry", [["", ""], ...offered.symmetries.map((name) => [name, t(name)])], changed);
  const symmetryHint = el("p", { class: "hint" }, t("symmetricFitHint"));
  const fillers = [["", t("none")], ...offered.fillers.map((name) => [name, t(`filler_${name}`)])];
  const maxFiller = field(t("maxFiller"), textBox("maxFiller", { type: "number", min: 0, placeholder: t("min_weightHint") }));
  const filler = el("div", { class: "stack tight" }, el("div", { class: "pair" }, field(t("filler"), menu("filler", fillers, changed)), maxFiller),
    el("p", { class: "hint" }, t("fillerHint")));
  const [lattice, fillIn] = [tick("lattice", changed), tick("fillIn", changed)];

  // A control that does not suit the list still shows while it is set, since it still counts.
  function show(isLong) {
    const filling = form.mode === "generate", isFillIn = filling && form.fillIn;
    for (const radio of modes.querySelectorAll("input")) radio.checked = radio.value === form.mode;
    modes.hidden = isLong && filling;
    fill(hint, t(`${form.mode}Hint`));
    fill(symmetry.options[0], t(isFillIn || (filling && form.lattice) ? "automatic" : "none"));
    [limit.hidden, size.hidden] = [filling, !filling && !form.limited];
    [filler.hidden, maxFiller.hidden] = [!applies("filler") || (isLong && !form.filler), !form.filler];
    symmetryHint.hidden = filling || !form.symmetry || filler.hidden || Boolean(form.filler);
    const hasManyWords = isLong || (!filler.hidden && form.filler);
    fillIn.hidden = !filling || !(hasManyWords || form.fillIn);
    lattice.hidden = !filling || isFillIn || !(hasManyWords || form.lattice);
    showShape();
  }

  return [el("section", { class: "card stack" }, el("h2", {}, t("grid")), modes, hint, limit, size, shaping,
    field(t("symmetry"), symmetry), symmetryHint, filler, fillIn, lattice), show];
}

// Gives the cards, and a function that suits them to the form and to whether the list `isLong`.
// `changed` follows a choice that decides what else applies, and `frameChanged` one of the size or the shape.
export function settingsCards(changed, frameChanged) {
  const parts = [puzzleCard(changed), gridCard(changed, frameChanged), rarerOptions()];
  return [parts.map(([node]) => node), (isLong) => parts.forEach(([, show]) => show(isLong))];
}
