// Opening works: from the shelf, a link, a text, or nothing. None ever replaces another.

import { markInHistory } from "../keeping/keep.js";
import { isSame, readLink } from "../keeping/link.js";
import * as shelf from "../keeping/shelf.js";
import { capitalised, messageOf } from "../lib/text.js";
import { partsOf } from "../model/long-text.js";
import { bare, blankDocument, mainLine, nodeOf } from "../model/tree.js";
import { alike, flipFor, isBlank, newPlace, newSeed, newWork, seated } from "../model/work.js";
import { decode } from "../server/decode.js";
import { want } from "../server/wants.js";
import { NEW_MOMENT, NOTHING_PASTED, notify, state, update } from "../state.js";
import { wantAbout, wantView } from "../table.js";
import { inMode } from "./changing.js";

/** @import { About, Answers, Document } from "../server/types.js" */
/** @import { Mode, Place, Work } from "../model/work.js" */
/** @import { Arrival, Pasted } from "../state.js" */

/** The last state of each work that has been left, with what could be undone in it. @type {Map<string, typeof state>} */
const left = new Map();

/** @param {string} id @param {Work} work @param {Place} place @param {boolean} [isOfAddress] */
function show(id, work, place, isOfAddress) {
  left.set(state.id, state);
  scrollTo(0, 0);
  const earlier = left.get(id);
  const past = earlier && isSame(earlier.work, work) ? earlier.past : [];
  markInHistory(id, place.mode, isOfAddress || !state.id);
  update({ id, work, place, past, future: [], moment: NEW_MOMENT, arrival: null, dialog: null, brush: 0 });
  update({ isDrawing: false, isReviewing: false, isRunning: false, showsThreat: false });
}

/** Tells whether the shelf has it. @param {string} id @param {{mode?: Mode, isOfAddress?: boolean}} [how] */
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
const asking = (document) => ({ game: document.game, document: bare(document) });

/** Begins a new work. @param {Document} document @param {Partial<Work>} work @param {Partial<Place>} place @param {Partial<Arrival>} [how] */
export function begin(document, work, place, how) {
  update({ arrival: { query: asking(document), work: { seed: newSeed(), ...work }, place, ...how } });
}

/** Goes on where a game was left, or else begins one. @param {string | undefined} game @param {boolean} [isOfAddress] */
export function resume(game, isOfAddress) {
  const last = shelf.all().find(({ work }) => !game || work.document.game === game);
  if (last && openShelved(last.id, { isOfAddress })) return;
  beginFirst(game, isOfAddress);
}

/** A person against bots, under the usual rules. @param {string} [game] @param {boolean} [isOfAddress] */
export function beginFirst(game = "chess", isOfAddress) {
  begin(blankDocument({ game }), { origin: "played" }, { mode: "play" }, { drawsStart: true, isOfAddress });
}

/** Begins a new work under the rules of this one. @param {Mode} mode @param {Partial<Document>} parts @param {number[]} [levels] */
export function branchOff(mode, parts, levels = state.work.levels) {
  const { document, method } = state.work;
  /** @type {Partial<Work>} */
  const work = { origin: mode === "play" ? "played" : "analysed", levels, method, isSetUp: true };
  begin(alike(document, parts), work, { mode, flip: mode === "play" ? undefined : state.place.flip });
}

/** Opens the first game of a text, and lists any others. @param {string} text @param {Partial<Pasted>} [more] */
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
  if (history.state?.id && openShelved(history.state.id, { mode: history.state.mode, isOfAddress: true })) return;
  if (parts.size <= Number(parts.has("game"))) return resume(parts.get("game") ?? undefined, true);
  await readLink(parts).then(
    (arrival) => update({ arrival }),
    (error) => refuse({ query: {}, work: {}, place: {}, isOfAddress: true }, messageOf(error)),
  );
}

/** Takes the next step toward what is being opened, once the server has answered. */
export function attendToArrival() {
  const { arrival } = state;
  if (!arrival) return;
  let { query } = arrival;
  if (arrival.drawsStart && query.document) {
    const { game, variant, rules } = query.document;
    const about = wantAbout(query.document);
    const drawn =
      about.value?.is_puzzle === false
        ? want("scramble", { game, variant, rules, seed: arrival.work.seed })
        : undefined;
    const fault = about.fault ?? drawn?.fault;
    if (fault) return refuse(arrival, fault);
    if (!about.value || (drawn && !drawn.value)) return;
    query = asking({ ...query.document, start: drawn?.value?.position ?? null });
  }
  const { value: opened, fault } = want("open", query, { isKept: false });
  const about = opened && wantAbout(opened.document).value;
  if (fault) refuse(arrival, fault);
  else if (opened && about) arrive(arrival, opened, about);
}

/** @param {Arrival} arrival @param {string} fault */
function refuse({ query, id, isOfAddress, drawsStart }, fault) {
  update({ arrival: null });
  if (typeof query.text === "string") return update({ dialog: "open", pasted: { ...state.pasted, fault } });
  notify(`${isOfAddress && !id ? "This link" : "This game"} cannot be opened. ${capitalised(fault)}`);
  if (state.id) return markInHistory(state.id, state.place.mode, true);
  if (id) beginFirst();
  else if (!drawsStart) resume(undefined, true);
}

/** A work from the shelf that this server refuses gives way to a new game, and stays on the shelf. */
export function attendToRefusedWork() {
  if (!state.id || state.arrival || state.notice) return;
  const fault = wantAbout(state.work.document).fault ?? wantView(state, state.place.at).fault;
  if (!fault) return;
  notify(`This game cannot be opened. ${capitalised(fault)}`);
  beginFirst();
}

/** @param {Arrival} arrival @param {Answers["open"]} opened @param {About} about */
function arrive(arrival, opened, about) {
  const isText = typeof arrival.query.text === "string";
  const work = workOf(isText ? { ...arrival.work, ...textsWork(opened) } : arrival.work, opened, about);
  const place = placeOf(opened.sketch ? { mode: "edit" } : arrival.place, work, about);
  // To open the same link or file again is to go back to it.
  const isKnown = (isText || arrival.isOfAddress) && !arrival.id && !isBlank(work);
  const twin = isKnown ? shelf.all().find((shelved) => isSame(shelved.work, work)) : undefined;
  if (twin) shelf.take(twin.id);
  const [id, kept] = [arrival.id ?? twin?.id ?? shelf.newId(), twin && isText ? twin.work : work];
  show(id, kept, place, arrival.isOfAddress);
  if (!isText) return;
  const hasMore = opened.games.length > 1 || partsOf(state.pasted.text).length > 1;
  update({
    pasted: hasMore ? { ...state.pasted, games: opened.games } : NOTHING_PASTED,
    dialog: hasMore && !state.pasted.games.length ? "open" : null,
  });
}

/** @param {Answers["open"]} opened @returns {Partial<Work>} */
const textsWork = ({ document, sketch }) => ({
  origin: document.end || document.ending ? "recorded" : "analysed",
  painting: sketch ? { text: sketch, settings: [] } : null,
  isSetUp: true,
});

/** @param {Partial<Work>} parts @param {Answers["open"]} opened @param {About} about */
function workOf(parts, { document, warnings }, { seats, is_puzzle }) {
  const origin = is_puzzle ? "analysed" : (parts.origin ?? "analysed");
  const levels = origin === "played" ? seated(parts.levels ?? [], seats) : [];
  return newWork(document, {
    ...parts,
    origin,
    levels,
    warnings: [...new Set([...(parts.warnings ?? []), ...warnings])],
  });
}

/** @param {Arrival["place"]} wanted @param {Work} work @param {About} about */
function placeOf({ mode, at, ply, flip, twist = 0 }, { document, levels }, about) {
  const modes = modesOf(about);
  const atPly = ply === undefined ? undefined : ply === 0 ? 0 : mainLine(document)[ply - 1]?.id;
  return newPlace({
    mode: mode && modes.includes(mode) ? mode : about.is_puzzle ? "solve" : "analyse",
    at: nodeOf(document, at ?? atPly ?? document.end).id,
    flip: flip ?? flipFor(levels, about.seats),
    twist,
  });
}

/** @param {About} about @returns {Mode[]} */
export const modesOf = ({ is_puzzle }) => (is_puzzle ? ["solve", "edit"] : ["play", "analyse", "edit"]);
