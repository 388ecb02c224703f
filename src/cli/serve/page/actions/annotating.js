// Variations, comments, signs and the review.

import { capitalised, counted } from "../lib/text.js";
import { JUDGEMENTS, reviewed } from "../model/review.js";
import { ROOT, asGame, branchOf, mainLine, promoted, withNotes, without } from "../model/tree.js";
import { alike } from "../model/work.js";
import { want } from "../server/wants.js";
import { notify, update } from "../state.js";
import { changeDocument, enterMode, undo } from "./changing.js";

/** @import { Document } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table @param {Document} next */
function reorder({ document }, next) {
  changeDocument(next);
  if (next.end !== document.end)
    notify(`This line is now the game${document.ending ? ", which has no result any more" : ""}.`, undo);
}

/** @param {Table} table */
export const promote = (table) => reorder(table, promoted(table.document, table.node.id));

/** @param {Table} table */
export const makeGame = (table) => reorder(table, asGame(table.document, table.node.id));

/** @param {Table} table */
export function deleteFromHere({ document, node }) {
  changeDocument(without(document, node.id), { at: node.parent ?? ROOT });
  notify(`Deleted ${counted(branchOf(document, node.id).length, "move")}.`, undo);
}

/** @param {Table} table @param {string} comment */
export function comment({ document, node }, comment) {
  changeDocument(withNotes(document, node.id, { comment }), { cause: `comment ${node.id}` });
}

/**
 * Gives the move a judgement, or takes the same one away.
 * @param {Table} table @param {number} sign
 */
export function judge({ document, node }, sign) {
  const others = (node.signs ?? []).filter((own) => !JUDGEMENTS.some(({ number }) => number === own));
  changeDocument(withNotes(document, node.id, { signs: node.signs?.includes(sign) ? others : [sign, ...others] }));
}

export function startReview() {
  enterMode("analyse");
  update({ isReviewing: true });
}

/** The review asks about the game's bare moves, so that notes made meanwhile do not restart it. @param {Table} table */
export function wantReview({ document }) {
  const line = mainLine(document).map(({ id, parent, ply, leads_to }) => ({
    id,
    parent,
    ply: { move: ply.move },
    leads_to,
  }));
  const blank = alike(document, { start: document.start, end: document.end });
  return want(
    "review",
    { game: document.game, document: { ...blank, nodes: [...blank.nodes, ...line] } },
    { isKept: false },
  );
}

/** @param {Table} table */
export function attendToReview(table) {
  if (!table.isReviewing) return;
  const { value, fault } = wantReview(table);
  if (fault) notify(`The review has failed. ${capitalised(fault)}`);
  else if (value && "page" in value) changeDocument(reviewed(table.document, value.page));
  else return;
  update({ isReviewing: false });
}
