// What the engine is asked about the position on the screen.

import { want } from "../server/wants.js";
import { hindrance } from "../table.js";

/** @import { Table } from "../table.js" */

/** Stepping through a game starts no search for each position on the way. */
const PAUSE = 100;
const SECONDS = 30;

/** @param {Table} table */
const isOpen = ({ place, isFresh, moment, view }) =>
  place.mode === "analyse" && (isFresh || moment.entered.length > 0) && view.next.length + view.choices.length > 0;

/** A review leaves no processor free. @param {Table} table */
export function wantAnalysis(table) {
  const { subject, liking, isReviewing } = table;
  const query = { ...subject, lines: liking.lines, time: SECONDS };
  return isOpen(table) && liking.hasEngine && !isReviewing ? want("analyze", query, { after: PAUSE }) : undefined;
}

/** @param {Table} table */
export function wantThreat(table) {
  const query = { ...table.subject, threat: true, time: 2 };
  return isOpen(table) && table.showsThreat ? want("analyze", query, { after: PAUSE }) : undefined;
}

/** @param {Table} table */
export const wantHint = (table) =>
  table.moment.wantsHint && !hindrance(table) && table.place.mode === "play" ? want("move", table.subject) : undefined;

/** A puzzle's solution, once a person has asked for it or for where it begins. @param {Table} table */
export function wantSolution({ drill, place, moment, document }) {
  const isWanted =
    place.mode === "practise" && document.nodes.length === 1 && (moment.wantsHint || drill?.showsSolution);
  return isWanted ? want("attempt", { game: document.game, card: drill?.card, text: undefined }).value : undefined;
}
