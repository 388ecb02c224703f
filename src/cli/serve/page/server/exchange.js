// How a question reaches `plywood serve`. The page without a server replaces this file alone.

/** @import { Query } from "./types.js" */

/** Whether it costs a download to open a game. */
export const FETCHES_GAMES = false;

/** Only a search may be silent for longer. */
const PATIENCE = 20_000;

/**
 * Each line of the answer. One that tells of a fault has an `error`, and may be an outage.
 * @param {string} route @param {Query} query @param {boolean} isSearch @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* exchange(route, query, isSearch, signal) {
  const limits = [signal ?? [], isSearch ? [] : AbortSignal.timeout(PATIENCE)].flat();
  const request = { method: "POST", body: JSON.stringify(query), signal: AbortSignal.any(limits) };
  try {
    const { status, body } = await fetch(`api/${route}`, request);
    const isOutage = status >= 500 || status === 408;
    for await (const line of lines(body)) yield line.error ? { ...line, isOutage } : line;
  } catch {
    yield { error: "the server does not answer", isOutage: true };
  }
}

/** @param {Response["body"]} body */
async function* lines(body) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (unread + part.value).split("\n");
    unread = whole.pop() ?? "";
    yield* whole.map((line) => JSON.parse(line));
  }
  if (unread) yield JSON.parse(unread);
}
