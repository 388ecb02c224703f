// Asking the server. docs/serve.md describes the routes.

/**
 * @typedef {[number, number]} Leg A motion from one point to another, or a touch of one.
 * @typedef {{area: number[], centre: number[], cell: number[], name: string}} Point
 * @typedef {{move: string, text: string, icon: string | null}} Choice
 * @typedef {{move: string, text: string, number: string, seat: number | null}} Ply
 * @typedef {object} View
 * @property {string} position
 * @property {string} status
 * @property {{scores: number[], reason: string} | null} result
 * @property {{status: string} | null} proposal
 * @property {{name: string, side: number, on_top: boolean}[]} seats
 * @property {number | null} seat
 * @property {string | null} roll
 * @property {Ply[]} history
 * @property {string} svg
 * @property {Point[]} points
 * @property {string[]} notes
 * @property {string[]} warnings
 * @property {Leg[]} last
 * @property {Leg[]} next
 * @property {Choice[]} complete
 * @property {boolean} is_puzzle
 * @property {boolean} has_editor
 */

/** @param {string} route @param {object} query @param {AbortSignal} [signal] */
async function post(route, query, signal) {
  const request = { method: "POST", body: JSON.stringify(query), signal };
  const response = await fetch(`api/${route}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer; is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {string} route @param {object} query @param {AbortSignal} [signal] */
export async function ask(route, query, signal) {
  const answer = await (await post(route, query, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** @param {string} route @param {object} query @param {AbortSignal} signal */
export async function* follow(route, query, signal) {
  const { body } = await post(route, query, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (unread + part.value).split("\n");
    unread = lines.pop() ?? "";
    for (const news of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (news.error) throw new Error(news.error);
      yield news;
    }
  }
}

/** Makes a source of signals, each of which ends the work of the one before. */
export function relay() {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest.signal;
  };
}
