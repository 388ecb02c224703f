// Opening works: from the shelf, a link, a text, or nothing. None ever replaces another.

import { markInHistory } from "../keeping/keep.js";
import { isSame, readLink } from "../keeping/link.js";
import * as shelf from "../keeping/shelf.js";
import { capitalised, messageOf } from "../lib/text.js";
import { partsOf } from "../model/long-text.js";
import { bare, blankDocument } from "../model/tree.js";
import { PRACTICE, alike, newSeed } from "../model/work.js";
import { decode } from "../server/decode.js";
import { FETCHES_GAMES } from "../server/exchange.js";
import { NEW_MOMENT, NOTHING_PASTED, notify, state, update } from "../state.js";
import { inMode, withoutOfferToUndo } from "./changing.js";
import { practiseDue } from "./practising.js";

/** @import { Document } from "../server/types.js" */
/** @import { Mode, Place, Work } from "../model/work.js" */
/** @import { Arrival, Pasted } from "../state.js" */

/**
 * The last state of each work that has been left, with what could be undone in it.
 * @type {Map<string, typeof state>}
 */
const left = new Map();

/** @param {string} id @param {Work} work @param {Place} place @param {boolean} [isOfAddress] */
export function show(id, work, place, isOfAddress) {
  left.set(state.id, state);
  scrollTo(0, 0);
  const earlier = left.get(id);
  const past = earlier && isSame(earlier.work, work) ? earlier.past : [];
  markInHistory(id, place.mode, isOfAddress || !state.id);
  update({ id, work, place, past, future: [], moment: NEW_MOMENT, arrival: null, dialog: null, brush: 0 });
  update({ isDrawing: false, isReviewing: false, isRunning: false, showsThreat: false, ...withoutOfferToUndo() });
}

/**
 * Tells whether the shelf has it.
 * @param {string} id @param {{mode?: Mode, isOfAddress?: boolean}} [how]
 */
export function openShelved(id, { mode, isOfAddress } = {}) {
  const inMemory = id === state.id ? state : left.get(id);
  const shelved = inMemory === state || inMemory?.isUnkept ? inMemory : shelf.take(id);
  if (!shelved) return false;
  const { work } = shelved;
  const place = inMode(work, shelved.place, mode ?? shelved.place.mode);
  // What the first release stored has yet to be checked and spelled out by the server.
  const isChecked = !id.startsWith("first-") || id === state.id;
  if (isChecked) show(id, work, place, isOfAddress);
  else update({ arrival: { query: asking(work.document), id, work, place, isOfAddress } });
  return true;
}

/** @param {Document} document */
export const asking = (document) => ({ game: document.game, document: bare(document) });

/**
 * Begins a new work.
 * @param {Document} document @param {Partial<Work>} work @param {Partial<Place>} place @param {Partial<Arrival>} [how]
 */
export function begin(document, work, place, how) {
  update({ arrival: { query: asking(document), work: { seed: newSeed(), ...work }, place, ...how } });
}

/**
 * Goes on where a game was left, or else begins one.
 * @param {string | undefined} game @param {boolean} [isOfAddress]
 */
export function resume(game, isOfAddress) {
  const last = shelf.all().find(({ work }) => !game || work.document.game === game);
  if (last && openShelved(last.id, { isOfAddress })) return;
  beginFirst(game, isOfAddress);
}

/**
 * A person against bots, under the usual rules.
 * @param {string} [game] @param {boolean} [isOfAddress]
 */
export function beginFirst(game = "chess", isOfAddress) {
  begin(blankDocument({ game }), { origin: "played" }, { mode: "play" }, { drawsStart: true, isOfAddress });
}

/**
 * Begins a new work under the rules of this one.
 * @param {Mode} mode @param {Partial<Document>} parts @param {number[]} [levels]
 */
export function branchOff(mode, parts, levels = state.work.levels) {
  const { document, method } = state.work;
  /** @type {Partial<Work>} */
  const work = { origin: mode === "play" ? "played" : "analysed", levels, method, isSetUp: true };
  begin(alike(document, parts), work, { mode, flip: mode === "play" ? undefined : state.place.flip });
}

/**
 * Opens the first game of a text, and lists any others.
 * @param {string} text @param {Partial<Pasted>} [more]
 */
export function openText(text, more) {
  const same = text === state.pasted.text ? state.pasted : NOTHING_PASTED;
  update({ pasted: { ...same, text, games: [], fault: "", ...more } });
  openPasted(0);
}

/** @param {number} index Which of the games that are listed. */
export function openPasted(index) {
  const { document, method } = state.work;
  const { game, variant, rules } = document;
  const text = partsOf(state.pasted.text)[state.pasted.part];
  update({
    arrival: {
      query: { game, variant, rules, text, index },
      work: { seed: newSeed(), method, warnings: state.pasted.warnings },
      place: {},
    },
  });
}

/** @param {File} file */
export async function openFile(file) {
  try {
    const { text, warnings } = await decode(file);
    openText(text, { warnings });
  } catch (error) {
    update({ dialog: "open", pasted: { ...NOTHING_PASTED, fault: `${file.name}: ${messageOf(error)}` } });
  }
}

/** Opens what the address and the browser's history point to. */
export async function openAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (history.state?.id ? history.state.id === PRACTICE : parts.has(PRACTICE)) return practiseDue(true);
  if (history.state?.id && openShelved(history.state.id, { mode: history.state.mode, isOfAddress: true })) return;
  if (FETCHES_GAMES && !parts.size && !shelf.all().length) return update({ isChoosing: true });
  if (parts.size <= Number(parts.has("game"))) return resume(parts.get("game") ?? undefined, true);
  await readLink(parts).then(
    (arrival) => update({ arrival }),
    (error) => refuse({ query: {}, work: {}, place: {}, isOfAddress: true }, messageOf(error)),
  );
}

/** @param {Arrival} arrival @param {string} fault */
export function refuse({ query, id, isOfAddress, drawsStart }, fault) {
  update({ arrival: null });
  if (typeof query.text === "string") return update({ dialog: "open", pasted: { ...state.pasted, fault } });
  notify(`${isOfAddress && !id ? "This link" : "This game"} cannot be opened. ${capitalised(fault)}`);
  if (state.id) return markInHistory(state.id, state.place.mode, true);
  if (id) beginFirst();
  else if (!drawsStart) resume(undefined, true);
}
