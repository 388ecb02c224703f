// Answers that the page needs for what it shows.
//
// While the page is described, it says what it wants. A question is asked when it is first wanted,
// asked again after an outage, and dropped when it is no longer wanted. So no answer can arrive
// for a position that has been left, and a failure leaves nothing stuck.

import { redraw } from "../state.js";
import { Outage, follow } from "./ask.js";

/** @import { Answers, Query } from "./types.js" */

/**
 * @template Value
 * @typedef {object} Wanted
 * @property {Value} [value] The latest answer.
 * @property {string} [fault] Why the question was refused.
 * @property {string} [outage] Why it is being asked again.
 * @property {boolean} [isDone]
 */
/** @typedef {{now: Wanted<unknown>, isWanted: boolean, stop: AbortController, isKept: boolean}} Entry */

const MOST_KEPT = 400;
const PAUSES = [500, 1000, 2000, 4000];

/** From the longest unwanted on. @type {Map<string, Entry>} */
const entries = new Map();

/**
 * @template {keyof Answers} Route
 * @param {Route} route @param {Query} query
 * @param {{after?: number, isKept?: boolean}} [how] A wait in milliseconds, and whether the answer serves again later.
 */
export function want(route, query, { after = 0, isKept = true } = {}) {
  const { now } = entryFor(`${route} ${JSON.stringify(query)}`, isKept, async (tell, signal) => {
    if (after) await sleep(after);
    for (let failures = 0; !signal.aborted; failures += 1) {
      try {
        let value;
        for await (value of follow(route, query, signal)) tell({ value });
        return tell({ value, isDone: true });
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        if (!(error instanceof Outage)) return tell({ fault: message });
        tell({ outage: message });
        await sleep(PAUSES[failures] ?? PAUSES.at(-1));
      }
    }
  });
  return /** @type {Wanted<Answers[Route]>} */ (now);
}

/**
 * Whether so long has passed since this was first asked, without a break.
 * @param {string} key @param {number} milliseconds
 */
export function hasWaited(key, milliseconds) {
  return entryFor(`wait ${key}`, false, (tell) => sleep(milliseconds).then(() => tell({ isDone: true }))).now.isDone;
}

/** Why something that is wanted has not come. */
export const outage = () => [...entries.values()].find(({ isWanted, now }) => isWanted && now.outage)?.now.outage;

/** Ends the work on all that has not been wanted since the last call. */
export function sweep() {
  for (const [key, entry] of entries) {
    if (!entry.isWanted && (!entry.isKept || !entry.now.isDone || entries.size > MOST_KEPT)) {
      entry.stop.abort();
      entries.delete(key);
    }
    entry.isWanted = false;
  }
}

/**
 * @param {string} key @param {boolean} isKept
 * @param {(tell: (now: Wanted<unknown>) => void, signal: AbortSignal) => Promise<void>} start
 */
function entryFor(key, isKept, start) {
  const known = entries.get(key);
  const entry = known ?? { now: {}, isWanted: true, stop: new AbortController(), isKept };
  entries.delete(key);
  entries.set(key, Object.assign(entry, { isWanted: true }));
  const tell = (/** @type {Wanted<unknown>} */ now) => {
    entry.now = now;
    redraw();
  };
  if (!known) start(tell, entry.stop.signal);
  return entry;
}

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
