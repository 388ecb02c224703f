// What is being opened becomes a work, once the server has checked it.

import { isSame } from "../keeping/link.js";
import * as shelf from "../keeping/shelf.js";
import { capitalised } from "../lib/text.js";
import { partsOf } from "../model/long-text.js";
import { mainLine, nodeOf } from "../model/tree.js";
import { flipFor, isBlank, modesOf, newPlace, newWork, seated } from "../model/work.js";
import { want } from "../server/wants.js";
import { NOTHING_PASTED, notify, state, update } from "../state.js";
import { wantAbout, wantView } from "../table.js";
import { asking, beginFirst, refuse, show } from "./opening.js";

/** @import { About, Answers } from "../server/types.js" */
/** @import { Work } from "../model/work.js" */
/** @import { Arrival } from "../state.js" */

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
  const read = workOf(isText ? { ...arrival.work, ...textsWork(opened) } : arrival.work, opened, about);
  // To open the same link or file again is to go back to it.
  const mayBeKnown = (isText || arrival.isOfAddress) && !arrival.id && !isBlank(read);
  const twin = mayBeKnown ? shelf.all().find((shelved) => isSame(shelved.work, read)) : undefined;
  const { id, work } = (twin && shelf.take(twin.id)) ?? { id: arrival.id ?? shelf.newId(), work: read };
  show(id, work, placeOf(opened.sketch ? { mode: "edit" } : arrival.place, work, about), arrival.isOfAddress);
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
  isSetUp: !document.end,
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
