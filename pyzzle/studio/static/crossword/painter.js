// A shape's cells, to be painted by mouse, finger or keyboard.
import { el } from "../dom.js";
import { t } from "./phrases.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A quick hand is reported only now and then, so the cells between two reports are painted too.
function* cellsBetween([fromRow, fromColumn], [toRow, toColumn]) {
  const steps = Math.max(Math.abs(toRow - fromRow), Math.abs(toColumn - fromColumn));
  for (let step = 1; step <= steps; step++) {
    yield [fromRow + (toRow - fromRow) * step / steps, fromColumn + (toColumn - fromColumn) * step / steps].map(Math.round);
  }
}

// Calls `changed` with the new mask after each stroke. Unless `fingerDraws()`, a finger scrolls, and a tap turns one cell.
export function painter(initial, changed, fingerDraws) {
  const mask = structuredClone(initial), places = new Map();
  let stroke = null, tapped = null;
  const cells = mask.map((row, i) => row.map((usable, j) => {
    const cell = el("div", {
      role: "checkbox", tabindex: i || j ? -1 : 0, "aria-checked": usable,
      "aria-label": t("cell", { row: i + 1, column: j + 1 }),
    });
    places.set(cell, [i, j]);
    return cell;
  }));
  const report = () => changed(structuredClone(mask));

  function paint([i, j], usable) {
    if (!cells[i]?.[j]) return;
    mask[i][j] = usable;
    cells[i][j].setAttribute("aria-checked", usable);
  }

  function turn([i, j]) {
    paint([i, j], !mask[i][j]);
    report();
  }

  function begin(event) {
    const place = places.get(event.target);
    if (!place || !event.isPrimary || event.button) return;
    tapped = event.pointerType === "mouse" || fingerDraws() ? null : place;
    if (tapped) return;
    event.target.setPointerCapture(event.pointerId);
    stroke = { place, ink: !mask[place[0]][place[1]] };
    paint(place, stroke.ink);
  }

  function extend(event) {
    if (!stroke || !event.isPrimary) return;
    const { top, left, width, height } = root.getBoundingClientRect();
    for (const { clientX, clientY } of [...event.getCoalescedEvents?.() ?? [], event]) {
      const place = [(clientY - top) / height * mask.length, (clientX - left) / width * mask[0].length].map(Math.floor);
      for (const between of cellsBetween(stroke.place, place)) paint(between, stroke.ink);
      stroke.place = place;
    }
  }

  function lift(event) {
    if (!stroke || !event.isPrimary) return;
    stroke = null;
    report();
  }

  // The browser sends no click for a touch that scrolled.
  function tap() {
    if (tapped) turn(tapped);
    tapped = null;
  }

  function press(event) {
    const [i, j] = places.get(event.target), step = STEPS[event.key];
    if (!step && event.key !== " ") return;
    event.preventDefault();
    if (!step) return turn([i, j]);
    const next = cells[i + step[0]]?.[j + step[1]];
    if (!next) return;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  const root = el("div", {
    id: "painter", role: "group", "aria-label": t("shape"), style: { "--columns": mask[0].length },
    onpointerdown: begin, onpointermove: extend, onpointerup: lift, onpointercancel: lift, onclick: tap, onkeydown: press,
  }, cells);
  return root;
}
