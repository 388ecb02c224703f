// The state together with what the server says of it, which is all that views and actions look at.

import { standIn } from "./lib/memo.js";
import { nodeOf, subjectAt } from "./model/tree.js";
import { PERSON } from "./model/work.js";
import { want } from "./server/wants.js";

/** @import { About, Document, Node, Query, View } from "./server/types.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Seen
 * @property {Document} document
 * @property {Node} node The move that is shown.
 * @property {Query} subject Its position, for the server.
 * @property {About} about
 * @property {View} view While the server is slow, that of an earlier moment.
 * @property {boolean} isFresh Whether the view is of this moment. Only then is a move taken.
 * @property {string} [fault] Why there will be no fresh view.
 * @typedef {State & Seen} Table
 */

/** @type {ReturnType<typeof standIn<View>>} */
const lastView = standIn();

/** @param {Pick<Document, "game" | "variant" | "rules">} document */
export const wantAbout = ({ game, variant, rules }) => want("about", { game, variant, rules });

/** @param {State} state @param {number} id @param {Query} [more] */
export function wantView({ work: { document, seed }, place: { flip } }, id, more) {
  const [ending, { dead }] = [id === document.end ? document.ending : null, nodeOf(document, id)];
  return want("board", { ...subjectAt(document, id), flip, seed, ending, dead, entered: [], ...more });
}

/**
 * Nothing, until the server has answered for this game.
 * @param {State} state @returns {Table | undefined}
 */
export function tableOf(state) {
  const { document } = state.work;
  const node = nodeOf(document, state.place.at);
  const about = wantAbout(document).value;
  const { value, fault } = wantView(state, node.id, { entered: state.moment.entered });
  const view = lastView(about, value);
  const subject = subjectAt(document, node.id);
  return about && view && { ...state, document, node, subject, about, view, isFresh: Boolean(value), fault };
}

/** Why the board takes no move now, or nothing if it does. @param {Table} table */
export function hindrance({ work, place, node, document, view }) {
  if (place.mode === "practise" && document.nodes.length > 1) return "A puzzle takes one move.";
  if (place.mode !== "play") return view.next.length || view.choices.length ? "" : "The game is over.";
  if (work.origin !== "played") return "Try moves under Analyse, or play on from here.";
  if (node.id !== document.end) return "This is an earlier position. Go to the end to play on.";
  if (view.standing.scores) return "The game is over.";
  if (view.is_between_games) return "";
  if (view.roll) return "The dice are being rolled.";
  return work.levels[view.seat ?? 0] === PERSON ? "" : "It is not your turn.";
}

/** @param {Table} table */
export const mayMove = (table) => table.isFresh && !hindrance(table);
