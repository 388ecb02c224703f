// Scrambling a puzzle, turning it, and stepping through its solution.

import { pace } from "../lib/dom.js";
import { messageOf } from "../lib/text.js";
import { endingAt, withLine } from "../model/tree.js";
import { newSeed } from "../model/work.js";
import { ask } from "../server/ask.js";
import { hasWaited, want } from "../server/wants.js";
import { notify, state, update } from "../state.js";
import { change, changeDocument, changePlace } from "./changing.js";
import { branchOff } from "./opening.js";

/** @import { Ply } from "../server/types.js" */
/** @import { Table } from "../table.js" */

export const TURN_TIME = 380;

/** The solutions of a step that are offered. */
const LINES = 6;

/** The kind of state that the next scramble gives; any if it is empty. */
let practised = "";

/** How the puzzle is solved. A name that its menu lacks stands for the first method. @param {Table} table */
export function wayOf({ work, about }) {
  const [name, colour = "", index = "0"] = work.method.split(":");
  const isStep = Boolean(about.menu?.steps.includes(name));
  const isKnown = isStep || about.menu?.methods.some(([method]) => method === name);
  return isKnown
    ? { name, isStep, colour, index: Number(index) >>> 0 }
    : { name: "fast", isStep, colour: "", index: 0 };
}

/** @param {Table} table */
export function wantSolution(table) {
  const { name, isStep, colour, index } = wayOf(table);
  const way = isStep ? { step: name, lines: LINES, index } : { method: name };
  return want("solve", { ...table.subject, ...way, ...(colour && { colour }) });
}

/** @param {Table} table */
export const caseOf = ({ about }) => (about.menu?.cases.includes(practised) ? practised : "");

/** @param {Table} table @param {string} name */
export function practise(table, name) {
  practised = name;
  return scramble(table);
}

/** @param {Table} table */
export const twistsOf = (table) => wantSolution(table).value?.page.twists ?? [];

/** @param {Table} table @param {number} twist */
export function stepTo(table, twist) {
  changePlace({ twist: Math.max(0, Math.min(twist, twistsOf(table).length)) });
  update({ isRunning: false });
}

/** @param {Table} table */
export function attendToRun(table) {
  const { twist } = table.place;
  if (!table.isRunning) return;
  if (twist >= twistsOf(table).length) update({ isRunning: false });
  else if (hasWaited(`twist ${twist}`, pace(TURN_TIME) + 200)) changePlace({ twist: twist + 1 });
}

/**
 * Turns the puzzle as it is shown, with as much of the solution as has been stepped through.
 * @param {Table} table @param {Ply[]} plies
 */
export function turnByHand(table, plies) {
  const done = twistsOf(table).slice(0, table.place.twist);
  const [document, at] = withLine(table.document, table.node.id, [
    ...done.map(({ text }) => ({ move: text, text })),
    ...plies,
  ]);
  changeDocument(endingAt(document, at), { at });
  update({ isRunning: false });
}

/** @param {string} method */
export function chooseMethod(method) {
  change({ method });
  changePlace({ twist: 0 });
  update({ isRunning: false });
}

/** @param {Table} table */
export async function scramble(table) {
  const {
    id,
    document: { game, variant, rules },
  } = table;
  update({ scrambles: state.scrambles + 1 });
  try {
    const query = { game, variant, rules, seed: newSeed(), case: caseOf(table) || null };
    const { position, scramble } = await ask("scramble", query);
    if (state.id === id) branchOff("solve", { start: scramble ?? position });
  } catch (error) {
    notify(`There is no scramble. ${messageOf(error)}`);
  }
  update({ scrambles: state.scrambles - 1 });
}
