// A shape's cells, to be painted by pointer or keyboard.
import { el } from "../dom.js";
import { t } from "./phrases.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Changes `mask` in place, and calls `changed` after each stroke.
export function painter(mask, changed) {
  let ink = null;
  const places = new Map();
  const cells = mask.map((row, i) => row.map((usable, j) => {
    const cell = el("div", {
      role: "checkbox", tabindex: i || j ? -1 : 0, "aria-checked": usable,
      "aria-label": t("cell", { row: i + 1, column: j + 1 }),
    });
    places.set(cell, [i, j]);
    return cell;
  }));

  function paint(cell, usable) {
    if (!places.has(cell)) return;
    const [i, j] = places.get(cell);
    mask[i][j] = usable;
    cell.ariaChecked = usable;
  }

  function lift() {
    if (ink !== null) changed();
    ink = null;
  }

  function press(event) {
    const [i, j] = places.get(event.target), step = STEPS[event.key];
    if (!step && event.key !== " ") return;
    event.preventDefault();
    if (!step) {
      paint(event.target, !mask[i][j]);
      return changed();
    }
    const next = cells[i + step[0]]?.[j + step[1]];
    if (!next) return;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  return el("div", {
    id: "painter", role: "group", "aria-label": t("shape"), style: { "--columns": mask[0].length },
    onpointerdown: (event) => {
      if (!places.has(event.target)) return;
      event.target.setPointerCapture(event.pointerId);
      ink = event.target.ariaChecked !== "true";
      paint(event.target, ink);
    },
    onpointermove: ({ clientX, clientY }) => ink !== null && paint(document.elementFromPoint(clientX, clientY), ink),
    onpointerup: lift, onpointercancel: lift, onkeydown: press,
  }, cells);
}
