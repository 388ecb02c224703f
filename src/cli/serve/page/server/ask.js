// The one way to the engines. A page without a server would replace this file alone.

/** @import { Answers, Query } from "./types.js" */

/** A fault that is not the question's, so that asking again may help. */
export class Outage extends Error {}

/** Only a search may be silent for longer. */
const PATIENCE = 20_000;
const SEARCHES = ["analyze", "attempt", "move", "review", "scramble", "solve"];

/**
 * Each line of a route's answer, as it comes.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Query} query @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Answers[Route]>}
 */
export async function* follow(route, query, signal) {
  const limits = [signal ?? [], SEARCHES.includes(route) ? [] : AbortSignal.timeout(PATIENCE)].flat();
  const request = { method: "POST", body: JSON.stringify(query), signal: AbortSignal.any(limits) };
  const response = await fetch(`api/${route}`, request).catch(noAnswer);
  const isOutage = response.status >= 500 || response.status === 408;
  let hasAnswered = false;
  for await (const line of lines(response)) {
    signal?.throwIfAborted();
    if (line.error) throw isOutage ? new Outage(line.error) : new Error(line.error);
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

/** @param {Response} response */
async function* lines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader() ?? noAnswer();
  let unread = "";
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const whole = (unread + part.value).split("\n");
      unread = whole.pop() ?? "";
      yield* whole.map((line) => JSON.parse(line));
    }
    if (unread) yield JSON.parse(unread);
  } catch {
    noAnswer();
  }
}
