// What a tap or a drag on the board means. It knows points and legs, and no game.

import { withNotes } from "../model/tree.js";
import { state, updateMoment } from "../state.js";
import { hindrance, mayMove } from "../table.js";
import { changeDocument } from "./changing.js";
import { play } from "./playing.js";

/** @import { Mark } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table @param {number} from @param {number} to */
const legOf = ({ view }, from, to) => view.next.find((leg) => leg.from === from && leg.to === to);

/** The points whose pieces can move. @param {Table} table */
export const sourcesOf = (table) =>
  new Set(mayMove(table) ? table.view.next.filter(({ from, to }) => from !== to).map(({ from }) => from) : []);

/** The piece in the hand: the one that was picked, or the only one that can move. @param {Table} table */
export function heldOf(table) {
  const sources = sourcesOf(table);
  const isOnly = sources.size === 1 && table.view.next.every(({ from }) => sources.has(from));
  return table.moment.held ?? (isOnly ? [...sources][0] : null);
}

/**
 * A piece that cannot move can still be lifted, so that setting it down tells why.
 * @param {Table} table @param {number} point
 */
export function canLift(table, point) {
  const { view, moment } = table;
  const sources = sourcesOf(table);
  const isOwn = view.scene.points[point].seat === view.seat && !moment.entered.length;
  return sources.has(point) || (sources.size > 0 && isOwn);
}

/**
 * @param {Table} table @param {number} point
 * @param {boolean} isUnsure Whether a finger has hit a point that is smaller than itself.
 */
export function tap(table, point, isUnsure) {
  if (!table.isFresh) return;
  if (table.isDrawing) return tapToDraw(table, point);
  if (table.view.standing.groups.length) return toggleDead(table, point);
  if (hindrance(table)) return updateMoment({ refusal: { point, reason: hindrance(table) } });
  const held = heldOf(table);
  if (held !== null && held !== point && legOf(table, held, point)) return carry(table, held, point, false);
  if (canLift(table, point)) return updateMoment({ held: table.moment.held === point ? null : point, refusal: null });
  if (held !== null && sourcesOf(table).size && canLift(table, held)) return carry(table, held, point, false);
  if (isUnsure && held !== point && legOf(table, point, point)) return updateMoment({ held: point, refusal: null });
  carry(table, point, point, false);
}

/**
 * Enters a leg, or asks why it cannot be.
 * @param {Table} table @param {number} from @param {number} to @param {boolean} wasDragged
 */
export function carry(table, from, to, wasDragged) {
  if (!mayMove(table)) return;
  const leg = legOf(table, from, to);
  /** @type {import("../state.js").Leg[]} */
  const entered = [...table.moment.entered, [from, to]];
  const slide = wasDragged ? null : entered[entered.length - 1];
  if (leg?.ply) return play([leg.ply], slide);
  if (leg) return updateMoment({ entered, slide, held: null, refusal: null });
  // A touch of an empty point with an empty hand is no attempt at a move.
  const isIdle =
    from === to && table.view.scene.points[to].seat === null && !table.view.next.some((it) => it.from === it.to);
  updateMoment({ held: null, refusal: isIdle ? null : { point: to, entered } });
}

/** Puts the piece down again, and undoes the legs of a move that is not finished. */
export const letGo = () => updateMoment({ entered: [], held: null, refusal: null, slide: null });

/** @param {Table} table @param {number} point */
function toggleDead({ document, node, view: { scene, standing } }, point) {
  const { name } = scene.points[point];
  const group = standing.groups.find((names) => names.includes(name));
  if (!group) return;
  const dead = standing.dead.includes(name)
    ? standing.dead.filter((it) => !group.includes(it))
    : [...standing.dead, ...group];
  const counted = withNotes(document, node.id, { dead });
  changeDocument(node.id === document.end ? { ...counted, ending: null } : counted);
}

/** @param {Table} table @param {number} point */
function tapToDraw(table, point) {
  if (table.moment.held === null) return updateMoment({ held: point });
  draw(table, table.moment.held, point, "G");
}

/**
 * Draws an arrow or a ring, or rubs out the same one.
 * @param {Table} table @param {number} start @param {number} end @param {Mark["colour"]} colour
 */
export function draw({ document, node, view }, start, end, colour) {
  const [from, to] = [start, end].map((point) => view.scene.points[point].cell);
  const there = node.marks?.find((mark) => `${mark.from} ${mark.to}` === `${from} ${to}`);
  const marks = (node.marks ?? []).filter((mark) => mark !== there);
  if (there?.colour !== colour) marks.push({ figure: start === end ? "ring" : "arrow", from, to, colour });
  changeDocument(withNotes(document, node.id, { marks }));
  if (state.isDrawing) updateMoment({ held: null });
}
