// How a question reaches the engines where there is no server: they run in workers.

import { ALL, moduleOf } from "./modules.js";
import { answer } from "./workers.js";

/** @import { Query } from "./types.js" */

/** Whether it costs a download to open a game. */
export const FETCHES_GAMES = true;

/**
 * Each line of the answer. One that tells of a fault has an `error`, and may be an outage.
 * @param {string} route @param {Query} query @param {boolean} isSearch @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* exchange(route, query, isSearch, signal) {
  // Only `plywood practice --serve` has a deck.
  if (route === "deck") return yield { cards: [] };
  try {
    if (route === "catalog") return yield await (await fetch("catalog.json")).json();
    const own = () => moduleOf(query.document?.game ?? query.game ?? ALL);
    // A text may be of any game. Without a network, this one's reading will do.
    const engines = await (route === "open" && !query.document ? moduleOf(ALL).catch(own) : own());
    if (route === "about") engines.keepWeights();
    if (isSearch && route !== "scramble") await engines.keepWeights();
    yield* answer(engines, route, query, isSearch, signal);
  } catch {
    yield { error: "the engines could not be fetched", isOutage: true };
  }
}
