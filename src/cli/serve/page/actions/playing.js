// Making moves, and a game against bots.

import { knock } from "../board/sound.js";
import { pace } from "../lib/dom.js";
import { capitalised, messageOf } from "../lib/text.js";
import {
  ROOT,
  branchOf,
  childrenOf,
  endingAt,
  hasNotes,
  mainLine,
  nodeOf,
  pathTo,
  subjectAt,
  withLine,
  without,
} from "../model/tree.js";
import { PERSON, asOnlyPerson, flipFor, isBlank, resignation } from "../model/work.js";
import { ask } from "../server/ask.js";
import { hasWaited, want } from "../server/wants.js";
import { notify, state, updateMoment } from "../state.js";
import { hindrance, wantView } from "../table.js";
import { change, changeDocument, changePlace, undo } from "./changing.js";
import { branchOff } from "./opening.js";
import { turnByHand } from "./solving.js";

/** @import { Ply } from "../server/types.js" */
/** @import { Moment } from "../state.js" */
/** @import { Table } from "../table.js" */

/** The least time between two moves that no person makes, so that each can be seen. */
const BEAT = 450;

/**
 * Plays from the position on the screen.
 * @param {Ply[]} plies @param {Moment["slide"]} [slide]
 */
export function play(plies, slide = plies.length === 1 && typeof plies[0].seat === "number" ? "last move" : null) {
  const { work, place } = state;
  const [document, at] = withLine(work.document, place.at, plies);
  // A game in which nobody has played yet is as good as an empty analysis board.
  const isUnplayed = place.mode === "analyse" && work.origin === "played" && isBlank(work) && document.end === ROOT;
  const origin = isUnplayed ? "analysed" : work.origin;
  const isOpenAnalysis = origin === "analysed" && !document.ending && !document.accuracy.length;
  const extendsGame = place.at === document.end && (place.mode === "play" || isOpenAnalysis);
  if (state.liking.hasSound) knock();
  const levels = isUnplayed ? [] : work.levels;
  change({ document: extendsGame ? endingAt(document, at) : document, origin, levels }, { at, slide });
}

/**
 * Tells whether the moves were played.
 * @param {Table} table @param {string} text
 */
export async function playTyped(table, text) {
  try {
    if (hindrance(table)) throw new Error(hindrance(table));
    const { plies } = await ask("typed", { ...table.subject, text });
    if (state.id !== table.id || state.place !== table.place) throw new Error("the position has changed meanwhile");
    if (["play", "practise"].includes(table.place.mode) && plies.length > 1)
      throw new Error("in a game, type one move at a time");
    if (table.place.mode === "solve") turnByHand(table, plies);
    else play(plies);
    return true;
  } catch (error) {
    updateMoment({ typingFault: messageOf(error) });
    return false;
  }
}

/** Has the dice and the bots move, at the game's end, wherever a person is looking. @param {Table} table */
export function attendToBots({ id, work, place, document }) {
  if (place.mode !== "play" || work.origin !== "played") return;
  const view = wantView(state, document.end).value;
  const level = work.levels[view?.seat ?? 0];
  if (!view || view.standing.scores || (!view.roll && level === PERSON)) return;
  // A person gets to see how a game of a match has ended.
  if (view.is_between_games && work.levels.includes(PERSON)) return;
  const query = { ...subjectAt(document, document.end), seed: work.seed, level };
  const { value, fault } = view.roll ? {} : want("move", query, { isKept: false });
  if (fault && !state.notice) notify(`The bot cannot move. ${capitalised(fault)}`);
  const ply = view.roll ?? value?.page.ply;
  if (!hasWaited(`${id} ${document.end}`, pace(BEAT)) || !ply) return;
  if (state.liking.hasSound && !view.roll) knock();
  const [longer, end] = withLine(document, document.end, [ply]);
  const at = place.at === document.end ? end : place.at;
  changeDocument(endingAt(longer, end), { at, slide: view.roll ? null : "last move", isAutomatic: true });
}

/** The last move that a person made. @param {Table} table */
export const lastChoice = ({ document, work }) =>
  mainLine(document).findLast(({ ply }) => work.levels[ply.seat ?? -1] === PERSON);

/** Moves that anything was said about stay, as a variation. @param {Table} table */
export function takeBack(table) {
  const { document } = table;
  if (document.ending) return changeDocument({ ...document, ending: null });
  const choice = lastChoice(table);
  if (!choice) return;
  const isWorthKeeping = branchOf(document, choice.id).some(
    (node) => hasNotes(node) || childrenOf(document, node.id).length > 1,
  );
  const at = choice.parent ?? ROOT;
  changeDocument(isWorthKeeping ? endingAt(document, at) : without(document, choice.id), { at });
}

/** The person who is to move gives up, or else the only one. @param {Table} table */
export function resign({ document, work, view, about }) {
  const seat = view.seat !== null && work.levels[view.seat] === PERSON ? view.seat : work.levels.indexOf(PERSON);
  changeDocument({ ...document, ending: resignation(about.seats, seat) });
  updateMoment({ entered: [], held: null });
  notify(`${about.seats[seat].name} has resigned.`, undo);
}

/** @param {Table} table @param {number} seat @param {number} level */
export function seatAt({ work, about }, seat, level) {
  const levels = work.levels.with(seat, level);
  change({ levels });
  if (levels.filter((level) => level === PERSON).length === 1) changePlace({ flip: flipFor(levels, about.seats) });
}

/** Begins a new game with the moves that led to the screen. The person has the next one. @param {Table} table */
export function playOn({ document, node, view, about }) {
  const nodes = [nodeOf(document, ROOT), ...pathTo(document, node.id)].map(({ id, parent, ply, leads_to }) => ({
    id,
    parent,
    ply,
    leads_to,
  }));
  branchOff("play", { start: document.start, nodes, end: node.id }, asOnlyPerson(view.seat ?? 0, about.seats));
}
