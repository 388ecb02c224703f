// Moves grouped into turns and numbered, as lists show them.

import { oncePer } from "../lib/memo.js";
import { ROOT, branchOf } from "./tree.js";

/** @import { Document, Ply } from "../server/types.js" */

/**
 * A turn is all that one seat does in a row, with the dice before it.
 * @typedef {{seat: number, number: number, isFirst: boolean}} Turn
 */

/** @type {Turn} */
const BEFORE_THE_GAME = { seat: Infinity, number: 0, isFirst: true };

/**
 * The turn of a move.
 * @param {Turn} before @param {Ply} ply @returns {Turn}
 */
export function turnAfter(before, { seat: mover, roller, number, begins_game }) {
  if (begins_game) return BEFORE_THE_GAME;
  const seat = mover ?? roller ?? 0;
  return { seat, number: number ?? before.number + Number(seat < before.seat), isFirst: seat !== before.seat };
}

/** The turn of each node. @type {(document: Document) => (id: number | null) => Turn} */
export const turnsOf = oncePer((document) => {
  /** @type {Map<number | null, Turn>} */
  const turns = new Map();
  const turnOf = (/** @type {number | null} */ id) => turns.get(id) ?? BEFORE_THE_GAME;
  for (const { id, parent, ply } of branchOf(document, ROOT).slice(1)) {
    turns.set(id, turnAfter(turnOf(parent), ply));
  }
  return turnOf;
});

/**
 * What stands before a move in a line.
 * @param {Turn} turn @param {boolean} afterBreak
 */
export function numberOf({ seat, number, isFirst }, afterBreak) {
  if (seat === 0 && isFirst) return `${number}.`;
  return afterBreak ? `${number}…` : "";
}
