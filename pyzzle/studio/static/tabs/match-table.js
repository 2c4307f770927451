// Matches on a table, in SVG, moved by dragging, by two taps or by keyboard. Lengths are in sticks.
import { svg as shape } from "../dom.js";

// A finger is less exact than a mouse. `drag` is how far it goes before a tap is a drag, and `crossing` how near
// the middle of a + it takes the upright match. Both are in pixels.
const FINGER = { drag: 10, crossing: 14 };
const MOUSE = { drag: 6, crossing: 0 };
const CROSSING = 0.25;
const DROP_REACH = 0.75;
const TAP_REACH = 0.6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function paints() {
  const stops = (...colours) =>
    colours.map((colour, n) => shape("stop", { offset: n / (colours.length - 1), "stop-color": colour }));
  return shape(
    "defs",
    {},
    shape("linearGradient", { id: "match-wood", x2: 0, y2: 1 }, ...stops("#d9b273", "#f8e4b8", "#e6c283", "#b58647")),
    shape("radialGradient", { id: "match-head", fx: 0.6, fy: 0.3 }, ...stops("#ff9580", "#d83526", "#901813")),
  );
}

const bar = (name, length, width, rx, more) =>
  shape("rect", { class: name, x: -length / 2, y: -width / 2, width: length, height: width, rx, ...more });

function match() {
  const head = "M.27-.062C.33-.085.39-.102.44-.095C.55-.08.55.08.44.095C.39.102.33.085.27.062Q.25 0 .27-.062Z";
  return shape(
    "g",
    { class: "match" },
    bar("wood", 1, 0.125, 0.015, { fill: "url(#match-wood)" }),
    shape("path", { class: "grain", d: "M-.46-.025h.38M-.25.022h.44M-.44.036h.12" }),
    shape("path", { d: head, fill: "url(#match-head)" }),
  );
}

const middle = (at) => ({ x: (at.x1 + at.x2) / 2, y: (at.y1 + at.y2) / 2 });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const placed = (at, { x, y } = middle(at)) =>
  `translate(${x} ${y}) rotate(${(Math.atan2(at.y2 - at.y1, at.x2 - at.x1) * 180) / Math.PI})`;

// To the nearest point of the stick's middle part, so that the two sticks of a + can be told apart.
function gap(point, at) {
  const [across, down] = [at.x2 - at.x1, at.y2 - at.y1];
  const along = Math.min(0.85, Math.max(0.15, (point.x - at.x1) * across + (point.y - at.y1) * down));
  return distance(point, { x: at.x1 + along * across, y: at.y1 + along * down });
}

/** Matches that are only to be looked at. */
export const matchPicture = ({ size, positions }, label) =>
  shape("svg", { viewBox: `0 0 ${size.join(" ")}`, role: "img", "aria-label": label },
    positions.map((at) => shape("g", { transform: placed(at) }, bar("stick", 1, 0.2, 0.1))));

/**
 * `game` has `has(id)`, `moved(id)`, `left(id)`, `faulty(id)`, `name(id)`, `lift(id)` (false refuses) and `move(from, to)`.
 * Returns the `svg` and `draw()`, which puts down a held stick and shows the game as it stands.
 */
export function matchTable({ size, positions }, game) {
  const free = positions.filter((at) => !at.fixed);
  const places = new Map(
    positions.map((at) => [
      at,
      shape(
        "g",
        { transform: placed(at), "data-id": at.id, ...(at.fixed ? {} : { role: "button" }) },
        bar("halo", 1.16, 0.32, 0.16),
        bar("slot", 0.96, 0.11, 0.055),
        match(),
      ),
    ]),
  );
  const carried = shape("g", { class: "carried", visibility: "hidden" }, match());
  const svg = shape("svg", { viewBox: `0 0 ${size.join(" ")}`, role: "group" }, paints(), ...places.values(), carried);
  let [held, press, current] = [null, null, free[0]];

  function show() {
    for (const [at, node] of places) {
      const marks = {
        place: true,
        filled: game.has(at.id),
        moved: game.moved(at.id),
        left: game.left(at.id),
        faulty: game.faulty(at.id),
        held: at === held,
        lifted: at === held && press?.dragging,
        target: at === press?.target,
      };
      node.setAttribute("class", Object.keys(marks).filter((name) => marks[name]).join(" "));
      if (at.fixed) continue;
      node.setAttribute("tabindex", at === current ? 0 : -1);
      node.setAttribute("aria-label", game.name(at.id));
      node.setAttribute("aria-pressed", at === held);
    }
    svg.classList.toggle("holding", held !== null);
    carried.setAttribute("visibility", press?.dragging ? "visible" : "hidden");
  }

  function draw() {
    held = press = null;
    show();
  }

  function choose(at) {
    if (!at || at === held) held = null;
    else if (game.has(at.id)) held = game.lift(at.id) ? at : null;
    else if (held) game.move(held.id, at.id);
    show();
  }

  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const least = (list, cost) => list.filter((at) => cost(at) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
  const nearest = (point, list, reach) => least(list, (at) => (gap(point, at) <= reach ? gap(point, at) : Infinity));
  const empty = () => free.filter((at) => !game.has(at.id));
  const filled = () => positions.filter((at) => game.has(at.id));

  const precision = (event) => (event.pointerType === "touch" ? FINGER : MOUSE);
  // The two places of a sign share their middle.
  const twinOf = (at) => free.find((other) => other !== at && distance(middle(other), middle(at)) < 0.01);
  const uprightOf = (at) => twinOf(at) && [at, twinOf(at)].find(({ x1, x2 }) => x1 === x2);

  // Only the upright match of a sign is ever worth moving, so it wins wherever the aim is in doubt.
  function aimedAt(event) {
    const point = pointOf(event);
    const at = nearest(point, held ? positions : filled(), TAP_REACH);
    const upright = at && uprightOf(at);
    if (!upright || at === held) return at;
    if (!game.has(upright.id)) return held ? upright : at;
    const crossing = Math.max(CROSSING, precision(event).crossing / svg.getScreenCTM().a);
    return game.has(at.id) && gap(point, upright) <= crossing ? upright : at;
  }

  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    press = { at: aimedAt(event), x: event.clientX, y: event.clientY };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || !press?.at || !game.has(press.at.id)) return;
    if (!press.dragging) {
      if (distance(press, { x: event.clientX, y: event.clientY }) < precision(event).drag) return;
      if (!game.lift(press.at.id)) return draw();
      [held, press.dragging] = [press.at, true];
    }
    const point = pointOf(event);
    press.target = nearest(point, [...empty(), held], DROP_REACH);
    carried.setAttribute("transform", placed(press.target ?? held, point));
    show();
  });
  svg.addEventListener("pointerup", (event) => {
    if (!event.isPrimary || !press) return;
    const { at, dragging, target } = press;
    press = null;
    choose(dragging ? target : at);
  });
  svg.addEventListener("pointercancel", draw);

  function neighbour([across, down]) {
    const from = middle(current);
    // Up and down go from one place of a sign to the other.
    if (down && twinOf(current)) return twinOf(current);
    const next = least(free, (at) => {
      const [x, y] = [middle(at).x - from.x, middle(at).y - from.y];
      const ahead = x * across + y * down;
      return ahead > 0.01 ? ahead + 1.5 * Math.abs(x * down + y * across) : Infinity;
    });
    return next && (uprightOf(next) ?? next);
  }

  for (const at of free) places.get(at).addEventListener("focus", () => ((current = at), show()));
  svg.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) places.get(neighbour(ARROWS[event.key]))?.focus();
    else if (event.key === "Enter" || event.key === " ") choose(current);
    else if (event.key === "Escape") draw();
    else return;
    event.preventDefault();
  });

  draw();
  return { svg, draw };
}
