// What is drawn over the server's picture: arrows, marks, and the points that matter to a hand.

import { h } from "../lib/dom.js";

/** @import { Mark, Motion, Scene, Spot } from "../server/types.js" */

/** @param {Spot} spot */
export const middleOf = ({ area: [x, y, width, height] }) => [x + width / 2, y + height / 2];

/**
 * All of a point.
 * @param {Spot} spot @param {string} kind
 */
export const patch = ({ area: [x, y, width, height] }, kind) => h("rect", { x, y, width, height, rx: 10, class: kind });

/** Where the piece in the hand may go. @param {Spot} spot */
export function target(spot) {
  const [cx, cy] = middleOf(spot);
  const isTaken = spot.seat !== null && spot.area[2] === spot.area[3];
  return h("circle.target", { cx, cy, r: isTaken ? 45 : 16, class: isTaken && "ring" });
}

/** Under a piece that can move. @param {Spot} spot */
export function movable({ area: [x, y, width, height], centre }) {
  const edge = height > width && centre[1] < y + height / 2 ? y + 3 : y + height - 5;
  return h("rect.movable", { x: x + 0.32 * width, y: edge - 4, width: 0.36 * width, height: 8, rx: 4 });
}

/** On the piece that was put last, which hides the tint of its point. @param {Spot} spot */
export const newest = ({ centre: [cx, cy] }) => h("circle.newest", { cx, cy, r: 15 });

/** A share that is nearer to 0 tells nothing. */
const LEAST_SHARE = 0.15;

/**
 * Whose each point will be: a square in that seat's colour, the larger the surer. A piece that is safe has none.
 * @param {Scene} scene @param {number[][]} owners @param {(string | null)[]} colours
 */
export function ownerShapes({ points }, owners, colours) {
  const square = (/** @type {Spot} */ spot) => {
    const share = owners[spot.cell[1]]?.[spot.cell[0]] ?? 0;
    const [[x, y], owner, side] = [middleOf(spot), Number(share < 0), 44 * Math.abs(share)];
    if (Math.abs(share) < LEAST_SHARE || owner === spot.seat) return null;
    return h("rect.owner", { x: x - side / 2, y: y - side / 2, width: side, height: side, fill: colours[owner] });
  };
  return h("g", {}, points.map(square));
}

/**
 * An arrow, or a ring if it has no length.
 * @param {Spot} from @param {Spot} to @param {number} width
 */
function arrow(from, to, width) {
  const [[x, y], [toX, toY]] = [from, to].map(middleOf);
  if (from === to) return h("circle.line.ring", { cx: x, cy: y, r: 40, "stroke-width": 0.6 * width });
  const [length, angle] = [Math.hypot(toX - x, toY - y) - 8, (180 / Math.PI) * Math.atan2(toY - y, toX - x)];
  const [neck, half, barb] = [length - 14 - 1.6 * width, width / 2, 8 + width];
  const d = `M22 ${-half}H${neck}V${-barb}L${length} 0L${neck} ${barb}V${half}H22z`;
  return h("path", { d, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/** @param {Spot} spot @param {string} d */
const outline = (spot, d) => h("path.line", { d, transform: `translate(${middleOf(spot)})`, "stroke-width": 9 });

const OUTLINES = { cross: "M-24-24l48 48m0-48l-48 48", square: "M-24-24h48v48h-48z", triangle: "M0-30l27 46h-54z" };

/**
 * A move.
 * @param {Scene} scene @param {Motion[]} motions @param {string} kind @param {number} [width]
 */
export function moveShape({ points }, motions, kind, width = 17) {
  const parts = motions.map(({ from, to, is_removal }) =>
    is_removal ? outline(points[to], OUTLINES.cross) : arrow(points[from], points[to], width),
  );
  return h("g.arrow", { class: kind }, parts);
}

/** @param {Scene} scene @param {Mark} mark */
export function markShape({ points }, { figure, from, to, colour }) {
  const [start, end] = [from, to].map((cell) => points.find((spot) => `${spot.cell}` === `${cell}`));
  if (!start || !end) return null;
  const [x, y] = middleOf(start);
  const shape =
    typeof figure === "object"
      ? h("text", { x, y: y + 20 }, figure.label.replace(/\\(.)/g, "$1"))
      : figure === "arrow" || figure === "ring"
        ? arrow(start, end, 15)
        : outline(start, OUTLINES[figure]);
  return h("g.arrow.mark", { class: `colour-${colour}` }, shape);
}
