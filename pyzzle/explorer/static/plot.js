// Plots the log, or a running search: a small panel for each curve.
import { el, svg } from "../../studio/static/dom.js";

/** @typedef {{axis: string, ends: number[], curves: {name: string, points: number[][]}[]}} Plot */

const WIDTH = 1000;
const HEIGHT = 100;

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 });

/**
 * @param {Plot} plot
 * @param {number} marked The place on the axis whose values are shown.
 * @param {(place: number) => void} pick Called with the place that is clicked or dragged over.
 */
export function drawPlot({ axis, ends: [first, last], curves }, marked, pick) {
  if (!curves.length) return null;
  /** @param {number} place */
  const xOf = (place) => (last > first ? (Math.min(Math.max(place, first), last) - first) / (last - first) : 1) * WIDTH;
  /** @param {PointerEvent} event */
  const onpointer = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    if (buttons === 1) pick(Math.round(first + ((clientX - left) / width) * (last - first)));
  };

  const panels = curves.map(({ name, points }) => {
    const values = points.map(([, value]) => value);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    /** @param {number} value */
    const yOf = (value) => (most > least ? (most - value) / (most - least) : 0.5) * HEIGHT;
    const stairs = points.map(([place, value]) => `H${xOf(place)}V${yOf(value)}`).join("");
    const value = points.findLast(([place]) => place <= marked)?.[1];
    const range = `${figure(least)} to ${figure(most)}`;
    return [
      el("div", { title: `${name}: ${range}` }, el("bdi", {}, name), el("b", {}, value === undefined ? "–" : figure(value))),
      svg("svg", {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `${name}: ${range}`,
        onpointerdown: onpointer, onpointermove: onpointer,
      },
      svg("path", { class: "curve", d: `M${last > first ? xOf(points[0][0]) : 0} ${yOf(values[0])}${stairs}` }),
      marked >= first && svg("path", { class: "marker", d: `M${xOf(marked)} -15V${HEIGHT + 15}` })),
    ];
  });
  return [panels, el("p", { class: "hint" }, [figure(first), axis, figure(last)].map((text) => el("span", {}, text)))];
}
