// A work is one thing on the shelf: a game with all its notes, and any painting made from it.

import { ROOT, blankDocument, hasNotes, mainLine } from "./tree.js";

/** @import { About, Document, Ending, Node, SeatView } from "../server/types.js" */
/** @import { Painting } from "./painting.js" */

/**
 * @typedef {object} Work
 * @property {Document} document
 * @property {"played" | "recorded" | "analysed"} origin Only Play adds to a game that was played,
 *   only Analyse to an analysis, and nothing to a record.
 * @property {number[]} levels For each seat of a played game, a bot's level, or {@link PERSON}.
 * @property {number} seed That of the dice and the bots.
 * @property {string[]} warnings What was assumed in reading it.
 * @property {Painting | null} painting
 * @property {boolean} isSetUp Whether a person chose its first position.
 * @property {string} method How a puzzle is solved: a method or a step, and after colons a colour and which solution.
 */

/** @typedef {"play" | "analyse" | "solve" | "edit" | "practise"} Mode */
/** @typedef {{mode: Mode, at: number, flip: boolean, twist: number}} Place Where a person is in a work. */

/** The id of the work that holds a puzzle of practice. */
export const PRACTICE = "practice";

export const PERSON = 0;
export const LEVELS = 10;
const USUAL_LEVEL = 4;

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);

/** @param {Document} document @param {Partial<Work>} [parts] @returns {Work} */
export function newWork(document, parts) {
  const rest = { levels: [], seed: newSeed(), warnings: [], painting: null, isSetUp: false, method: "fast" };
  return { origin: "analysed", ...rest, ...parts, document };
}

/** @param {Partial<Place>} [parts] @returns {Place} */
export const newPlace = (parts) => ({ mode: "analyse", at: ROOT, flip: false, twist: 0, ...parts });

/**
 * A level for each seat: as given, or else a person against bots.
 * @param {number[]} levels @param {unknown[]} seats
 */
export const seated = (levels, seats) =>
  seats.map((_, seat) => {
    const isLevel = Number.isInteger(levels[seat]) && levels[seat] >= PERSON && levels[seat] <= LEVELS;
    return isLevel ? levels[seat] : seat === 0 ? PERSON : USUAL_LEVEL;
  });

/** @param {number} person @param {unknown[]} seats */
export const asOnlyPerson = (person, seats) => seats.map((_, seat) => (seat === person ? PERSON : USUAL_LEVEL));

/**
 * Whether the first person sits at the top, and so wants the board turned.
 * @param {number[]} levels @param {SeatView[]} seats
 */
export const flipFor = (levels, seats) => seats[Math.max(0, levels.indexOf(PERSON))].on_top;

/**
 * A new document under the same rules.
 * @param {Document} document @param {Partial<Document>} [parts]
 */
export const alike = ({ game, variant, rules }, parts) => blankDocument({ game, variant, rules, ...parts });

/** Whether a document has nothing but its rules, its start and its moves. @param {Document} document */
export function isPlain(document) {
  const { nodes, players, tags, ending } = document;
  const hasOnlyMoves =
    nodes.length === mainLine(document).length + 1 && !nodes.some((node) => hasNotes(node) || node.leads_to);
  return hasOnlyMoves && !players.some(Boolean) && !tags.length && !ending;
}

/** Whether a person has put nothing into it. @param {Work} work */
export function isBlank({ document, levels, painting, isSetUp }) {
  // A move that the server has not spelled out yet, as one of the first release, may be anybody's.
  const isAutomatic = (/** @type {Node} */ { ply }) => ply.text && levels[ply.seat ?? -1] !== PERSON;
  const hasMoves = mainLine(document).some((node) => !levels.includes(PERSON) || !isAutomatic(node));
  return !hasMoves && isPlain(document) && !painting && !isSetUp;
}

/** The names for a record, in which a bot is known by its level. @param {Work} work */
export const playersOf = ({ document: { players }, levels }) =>
  levels.length
    ? levels.map((level, seat) => players[seat] || (level === PERSON ? "" : `Plywood level ${level}`))
    : players;

/**
 * The other sides share the win.
 * @param {SeatView[]} seats @param {number} seat @returns {Ending}
 */
export function resignation(seats, seat) {
  const rivals = new Set(seats.map(({ side }) => side)).size - 1;
  const scores = seats.map(({ side }) => (side === seats[seat].side ? 0 : 1 / rivals));
  return { scores, reason: "resignation", tags: [] };
}

/** @param {About} about @returns {Mode[]} */
export const modesOf = ({ is_puzzle }) => (is_puzzle ? ["solve", "edit"] : ["play", "analyse", "edit"]);
