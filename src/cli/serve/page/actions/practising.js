// A person's errors as puzzles. The puzzle on the board is a work that no shelf holds.

import * as deck from "../keeping/deck.js";
import { capitalised, messageOf } from "../lib/text.js";
import { ROOT, mainLine, withLine, without } from "../model/tree.js";
import { PRACTICE, newPlace, newWork } from "../model/work.js";
import { ask } from "../server/ask.js";
import { want } from "../server/wants.js";
import { notify, state, update } from "../state.js";
import { changeDocument } from "./changing.js";
import { branchOff, resume, show } from "./opening.js";

/** @import { Card } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @param {unknown} error */
function giveUp(error) {
  notify(`There is nothing to practise. ${capitalised(messageOf(error))}`);
  if (!state.id) resume(undefined, true);
}

/** Sets all puzzles that are due. @param {boolean} [isOfAddress] */
export async function practiseDue(isOfAddress) {
  try {
    await deck.fetchServed();
    const cards = deck.all();
    if (!cards.length) throw new Error("review a game of yours, and choose Practise beside your errors.");
    if (!deck.due(cards).length) throw new Error(whenDue(cards));
    await set(deck.due(cards), isOfAddress);
  } catch (error) {
    giveUp(error);
  }
}

/** Sets a seat's errors in the game that was reviewed. @param {Table} table @param {number} seat */
export async function practiseErrors({ document }, seat) {
  try {
    const { cards } = await ask("cards", { game: document.game, document, index: seat });
    await set(deck.add(cards));
  } catch (error) {
    giveUp(error);
  }
}

/** @param {Card[]} cards */
export function whenDue(cards) {
  const first = Math.min(...cards.map(({ progress }) => progress.due));
  const when = new Date(1000 * first).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `The next puzzle is due on ${when}.`;
}

/** @param {Card[]} cards @param {boolean} [isOfAddress] */
async function set([card, ...later], isOfAddress) {
  const { document, played, flip } = await ask("puzzle", { game: card.game, card });
  show(PRACTICE, newWork(document), newPlace({ mode: "practise", flip }), isOfAddress || state.id === PRACTICE);
  update({ past: [], drill: { card, played, later, isRecorded: false, showsSolution: false } });
}

/** @param {Table} table */
export function nextPuzzle({ drill }) {
  if (drill?.later.length) set(drill.later).catch(giveUp);
}

/** The judgement of the move on the board, or the solution if a person has given up. @param {Table} table */
export function wantAttempt({ drill, document, place }) {
  const text = mainLine(document)[0]?.ply.move;
  if (place.mode !== "practise" || !drill || !(text || drill.showsSolution)) return undefined;
  return want("attempt", { game: document.game, card: drill.card, text });
}

/** Only the first answer counts. A puzzle that is missed comes again after the others. @param {Table} table */
export function attendToAttempt(table) {
  const [{ drill }, answer] = [table, wantAttempt(table)?.value];
  if (!drill || !answer || drill.isRecorded) return;
  const { progress, attempt } = answer;
  deck.record(drill.card, progress).catch((error) => notify(`Your progress was not kept: ${messageOf(error)}.`));
  const again = attempt.is_good || !drill.later.length ? [] : [{ ...drill.card, progress }];
  update({ drill: { ...drill, later: [...drill.later, ...again], isRecorded: true } });
}

/** @param {Table} table */
export function tryAgain({ document }) {
  const [tried] = mainLine(document);
  if (tried) changeDocument(without(document, tried.id), { at: ROOT });
}

/** @param {Table} table */
export function showSolution(table) {
  tryAgain(table);
  if (table.drill) update({ drill: { ...table.drill, showsSolution: true } });
}

/** Goes on under Analyse, with the solution as the game and the error as a variation. @param {Table} table */
export function analysePuzzle(table) {
  const [solved, end] = withLine(table.document, ROOT, wantAttempt(table)?.value?.plies ?? []);
  const [{ start, nodes }] = withLine(solved, ROOT, table.drill ? [table.drill.played] : []);
  branchOff("analyse", { start, nodes, end });
}
