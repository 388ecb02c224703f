// All that the page knows. It is replaced whole and never changed in place, so an earlier state of
// a work is an undo, and what is shown follows from it alone.

import { blankDocument } from "./model/tree.js";
import { newPlace, newWork } from "./model/work.js";

/** @import { Card, Listed, Ply, Query } from "./server/types.js" */
/** @import { Place, Work } from "./model/work.js" */

/** @typedef {[from: number, to: number]} Leg A motion from one point to another, or a touch of one. */

/**
 * What belongs to one position on the screen, and is gone with it.
 * @typedef {object} Moment
 * @property {Leg[]} entered The move that is being entered.
 * @property {number | null} held The point that a person has picked.
 * @property {{point: number, reason: string} | {point: number, entered: Leg[]} | null} refusal
 * @property {"last move" | "taken back" | Leg | null} slide How the pieces came here.
 * @property {Ply[] | null} preview
 * @property {boolean} wantsHint
 * @property {string} typingFault
 */

/**
 * Something that is being opened.
 * @typedef {object} Arrival
 * @property {Query} query For the route `open`.
 * @property {Partial<Work>} work
 * @property {Partial<Place> & {ply?: number}} place
 * @property {string} [id] Its place on the shelf, if it has one.
 * @property {boolean} [drawsStart] Whether a game with several starts gets a random one.
 * @property {boolean} [isOfAddress] Whether the browser's history has a place for it already.
 */

/**
 * The form for a new game.
 * @typedef {object} Plan
 * @property {string | null} variant
 * @property {Record<string, string | undefined>} rules
 * @property {number[]} levels
 * @property {"play" | "analyse"} mode
 * @property {boolean} [keepsStart] Whether it begins where the present one does.
 * @property {string} touched The switch that was changed last.
 */

/**
 * The text that is to be opened, which stays if it holds several games.
 * @typedef {object} Pasted
 * @property {string} text
 * @property {number} part Which part of a long text.
 * @property {Listed[]} games Those of that part.
 * @property {string} filter What the games that are listed must mention.
 * @property {string[]} warnings What was assumed in decoding it.
 * @property {string} fault
 */

/**
 * The puzzle that is being practised.
 * @typedef {object} Drill
 * @property {Card} card
 * @property {Ply} played The error of the game.
 * @property {Card[]} later Those that are still to come.
 * @property {boolean} isRecorded Whether it has had its first answer.
 * @property {boolean} showsSolution
 */

/** @typedef {"games" | "new" | "open" | "shelf" | "share" | "rules" | "keys" | "menu" | "move" | "details"} Dialog */
/** @typedef {{theme: "light" | "dark" | null, hasSound: boolean, hasEngine: boolean, lines: number}} Liking */

/**
 * @typedef {object} State
 * @property {string} id The work's place on the shelf; empty until the first is open.
 * @property {Work} work
 * @property {Place} place
 * @property {{work: Work, place: Place, cause: string}[]} past
 * @property {{work: Work, place: Place, cause: string}[]} future
 * @property {Moment} moment
 * @property {Arrival | null} arrival
 * @property {Dialog | null} dialog
 * @property {Plan | null} plan
 * @property {Pasted} pasted
 * @property {Drill | null} drill
 * @property {{text: string, undo?: () => void} | null} notice
 * @property {Liking} liking
 * @property {number} brush
 * @property {boolean} isDrawing
 * @property {boolean} isReviewing
 * @property {boolean} isChoosing Whether a newcomer is shown the games before any is opened.
 * @property {number} scrambles Those that have been asked for, and have not come.
 * @property {boolean} isRunning Whether a solution plays by itself.
 * @property {boolean} showsThreat
 * @property {boolean} isUnkept Whether the browser has refused to store the work.
 */

/** @type {Moment} */
export const NEW_MOMENT = {
  entered: [],
  held: null,
  refusal: null,
  slide: null,
  preview: null,
  wantsHint: false,
  typingFault: "",
};

/** @type {Pasted} */
export const NOTHING_PASTED = { text: "", part: 0, games: [], filter: "", warnings: [], fault: "" };

/** @type {Readonly<State>} */
export let state = {
  id: "",
  work: newWork(blankDocument({ game: "" })),
  place: newPlace(),
  past: [],
  future: [],
  moment: NEW_MOMENT,
  arrival: null,
  dialog: null,
  plan: null,
  pasted: NOTHING_PASTED,
  drill: null,
  notice: null,
  liking: { theme: null, hasSound: false, hasEngine: true, lines: 3 },
  brush: 0,
  isDrawing: false,
  isReviewing: false,
  isChoosing: false,
  scrambles: 0,
  isRunning: false,
  showsThreat: false,
  isUnkept: false,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** The page is drawn before the next event, so no handler ever sees a state that has passed. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  redraw();
}

/** @param {Partial<Moment>} changes */
export const updateMoment = (changes) => update({ moment: { ...state.moment, ...changes } });

/** @param {Partial<Liking>} changes */
export const updateLiking = (changes) => update({ liking: { ...state.liking, ...changes } });

/** @param {string} text @param {() => void} [undo] */
export const notify = (text, undo) => update({ notice: { text, undo } });
