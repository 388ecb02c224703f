// Setting a board up by hand.

import { standIn } from "../lib/memo.js";
import { EMPTY, letterAt, painted, stacked } from "../model/painting.js";
import { want } from "../server/wants.js";
import { state } from "../state.js";
import { change } from "./changing.js";

/** @import { Answers } from "../server/types.js" */
/** @import { Painting } from "../model/painting.js" */
/** @import { Table } from "../table.js" */

/**
 * @typedef {object} Easel
 * @property {Answers["sketch"]} sketch While the server is slow, that of an earlier stroke.
 * @property {Painting} painting
 * @property {boolean} isFresh
 * @property {string} [refusal] Why the painting cannot even be drawn.
 */

/** The brush that takes pieces off. */
export const ERASER = -1;

/** @type {ReturnType<typeof standIn<Answers["sketch"]>>} */
const lastSketch = standIn();

/**
 * The painting, which until its first stroke is the position on the board.
 * @param {Table} table @returns {Easel | undefined}
 */
export function easelOf({ id, subject, work, place: { flip } }) {
  const ofBoard = (/** @type {Painting | null} */ painting) =>
    want("sketch", { ...subject, flip, text: painting?.text, settings: painting?.settings });
  const { value, fault } = ofBoard(work.painting);
  const sketch = lastSketch(id, value) ?? (fault ? ofBoard(null).value : undefined);
  if (!sketch || !(value || work.painting)) return undefined;
  return { sketch, painting: work.painting ?? paintingOf(sketch), isFresh: Boolean(value), refusal: fault };
}

/** @param {Answers["sketch"]} sketch @returns {Painting} */
export const paintingOf = ({ text, settings }) => ({ text, settings: settings.map(({ value }) => value) });

/** @param {Painting | null} painting @param {string} [cause] */
export const repaint = (painting, cause) => change({ painting }, { cause });

/**
 * Paints a point, adds a piece to it, or takes the same piece off again.
 * @param {Easel} easel @param {number} point @param {string} [stroke]
 */
export function dab({ sketch, painting: shown }, point, stroke) {
  const painting = state.work.painting ?? shown;
  const { cell } = sketch.scene.points[point];
  const letters = sketch.brushes[state.brush]?.letters ?? EMPTY;
  const isSame = sketch.has_pieces && letterAt(painting, cell) === letters;
  const next =
    letters.length > 1 ? stacked(painting, cell, letters, 1) : painted(painting, cell, isSame ? EMPTY : letters);
  if (next !== painting) repaint(next, stroke);
}

/**
 * Moves a piece to another point, or off the board.
 * @param {Easel} easel @param {number} from @param {number | null} to
 */
export function shift({ sketch: { scene, brushes }, painting }, from, to) {
  const { cell } = scene.points[from];
  const letters = brushes.find((brush) => brush.letters.includes(letterAt(painting, cell)))?.letters;
  if (!letters) return;
  const lifted = stacked(painting, cell, letters, -1);
  repaint(to === null ? lifted : stacked(lifted, scene.points[to].cell, letters, 1));
}
