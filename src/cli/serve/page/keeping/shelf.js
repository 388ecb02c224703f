// A person's games and levels. Each has a key of its own, so that tabs leave each other's alone.

import { isBlank, newPlace } from "../model/work.js";
import { asStored, toStore } from "./rules.js";
import { keysAfter, recall, remember } from "./storage.js";

/** @import { Place, Work } from "../model/work.js" */

/** @typedef {{id: string, work: Work, place: Place, changed: number, seen: number}} Shelved */

const VERSION = 2;

/** The work that this tab last took or put under each id, and the revision that it had there. */
const known = /** @type {Map<string, {work: Work, revision: string}>} */ (new Map());

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @param {string} id @returns {(Shelved & {revision: string}) | null} */
function read(id) {
  const stored = recall(`work ${id}`);
  if (stored?.version !== VERSION || !Array.isArray(stored.work?.document?.nodes)) return null;
  const { place, seen = stored.changed } = recall(`place ${id}`) ?? {};
  const work = { ...stored.work, document: asStored(stored.work.document) };
  return { ...stored, id, work, place: newPlace(place), seen };
}

/** From the last that was looked at on. @returns {Shelved[]} */
export const all = () =>
  keysAfter("work ")
    .flatMap((id) => read(id) ?? [])
    .sort((one, other) => other.seen - one.seen);

/** A work, for this tab to go on with. @param {string} id */
export function take(id) {
  const shelved = read(id);
  if (shelved) known.set(id, shelved);
  return shelved;
}

/**
 * Stores a work. If another tab has changed it meanwhile, both versions stay: this one gets a new id.
 * @param {string} id @param {Work} work @param {Place} place @returns {string | null} Its id, if there was room.
 */
export function put(id, work, place) {
  if (known.get(id)?.work !== work) {
    const theirs = recall(`work ${id}`)?.revision;
    if (theirs && theirs !== known.get(id)?.revision) return put(newId(), work, place);
    const revision = newId();
    const stored = { ...work, document: toStore(work.document) };
    if (!remember(`work ${id}`, { version: VERSION, revision, changed: Date.now(), work: stored })) return null;
    known.set(id, { work, revision });
  }
  remember(`place ${id}`, { place, seen: Date.now() });
  return id;
}

/** @param {string} id */
export function remove(id) {
  known.delete(id);
  for (const key of [`work ${id}`, `place ${id}`]) remember(key, undefined);
}

/** Of the works that nobody has put anything into, each game's last one is enough. */
export function tidy() {
  const blank = all().filter(({ work }) => isBlank(work));
  for (const [, ...older] of Map.groupBy(blank, ({ work }) => work.document.game).values()) {
    for (const { id } of older) remove(id);
  }
}
