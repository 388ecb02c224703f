// The one way to the engines.

import { exchange } from "./exchange.js";

/** @import { Answers, Query } from "./types.js" */

/** A fault that is not the question's, so that asking again may help. */
export class Outage extends Error {}

const SEARCHES = ["analyze", "attempt", "move", "review", "scramble", "solve"];

/**
 * Each line of a route's answer, as it comes.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Query} query @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Answers[Route]>}
 */
export async function* follow(route, query, signal) {
  let hasAnswered = false;
  for await (const line of exchange(route, query, SEARCHES.includes(route), signal)) {
    signal?.throwIfAborted();
    if (line.error) throw line.isOutage ? new Outage(line.error) : new Error(line.error);
    hasAnswered = true;
    yield line;
  }
  if (!hasAnswered) noAnswer();
}

/**
 * A route's last answer.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Query} query @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, query, signal) {
  /** @type {Answers[Route] | undefined} */
  let last;
  for await (const answer of follow(route, query, signal)) last = answer;
  return last ?? noAnswer();
}

/** @returns {never} */
function noAnswer() {
  throw new Outage("the server does not answer");
}
