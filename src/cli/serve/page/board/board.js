// A board: the server's drawing, the shapes over it, and a hand on it.

import { classes, h } from "../lib/dom.js";
import { oncePer } from "../lib/memo.js";
import { redraw } from "../state.js";
import { gestures, isDragging, steer } from "./gestures.js";
import { putDown, slide } from "./pieces.js";
import { middleOf, patch } from "./shapes.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Scene, Spot } from "../server/types.js" */
/** @import { Hand } from "./gestures.js" */

/**
 * @typedef {object} Parts
 * @property {Scene} scene
 * @property {Hand} hand
 * @property {boolean} isFresh Whether the scene is of this moment.
 * @property {Child} shapes
 * @property {number[][]} [arrivals] The legs along which pieces have just come.
 * @property {Child} [bubble]
 */

const MARGIN = 56;
/** On a board of more points, shadows would be slow to draw and too small to see. */
const MOST_SHADOWS = 130;
let cursor = 0;
/** The scene whose pieces have had their slide. @type {Scene | undefined} */
let settled;

/** @param {Scene} scene */
const viewBoxOf = ({ size }) => `${-MARGIN} ${-MARGIN} ${size[0]} ${size[1]}`;

/** Each point has an element, which gives it a name and a place for the pointer to rest. */
const spotsOf = oncePer((/** @type {Scene} */ { points }) =>
  h(
    "g.spots",
    {},
    points.map(({ area: [x, y, width, height], name }, point) =>
      h("rect", { x, y, width, height, "data-spot": point, "data-name": name }),
    ),
  ),
);

/** @param {Parts} parts */
export function board({ scene, hand, isFresh, shapes, arrivals = [], bubble }) {
  cursor = Math.min(cursor, scene.points.length - 1);
  const { name, holds } = scene.points[cursor];
  return h(
    "div#board.board",
    {
      ...gestures(scene, hand),
      class: classes({ waiting: !isFresh, crowded: scene.points.length > MOST_SHADOWS }),
      tabindex: 0,
      role: "application",
      "aria-label": "The board. Arrow keys move the cursor, and Enter picks.",

      onkeydown(event) {
        cursor = steer(event, scene, hand, cursor);
        if (event.defaultPrevented) redraw();
      },
      shown(element) {
        if (!isFresh || isDragging()) return;
        putDown(element);
        if (settled !== scene) slide(element, scene, arrivals);
        settled = scene;
      },
    },
    h("div.drawing", { html: scene.svg }),
    h(
      "svg.over",
      { viewBox: viewBoxOf(scene) },
      spotsOf(scene),
      h("g", {}, shapes),
      patch(scene.points[cursor], "cursor"),
    ),
    h("p.unseen", { "aria-live": "polite" }, [name, holds].filter(Boolean).join(", ")),
    bubble,
  );
}

/**
 * Words or buttons beside a point, on the side that has room.
 * @param {Scene} scene @param {Spot} spot @param {string} kind @param {Child} contents
 */
export function bubbleAt({ size }, spot, kind, contents) {
  const [x, y] = middleOf(spot).map((at, axis) => (at + MARGIN) / size[axis]);
  const edge = (y < 0.5 ? y : 1 - y) + 50 / size[1];
  const style = { "--across": x, [y < 0.5 ? "top" : "bottom"]: `${100 * edge}%`, "max-height": `${98 - 100 * edge}%` };
  return h("div.bubble", { class: kind, style, onpointerdown: (event) => event.stopPropagation() }, contents);
}

/** A board that is only looked at. @param {string | undefined} svg */
export const miniature = (svg) =>
  h("div.board.miniature", { "aria-hidden": true }, h("div.drawing", { html: svg ?? "" }));
