// The workers: one answers quick questions in turn, and each search has one of its own.

/** @import { Engines } from "./modules.js" */
/** @typedef {{ line: string, isLast?: boolean, isBroken?: boolean }} Message */

/** Beyond this many, a worker that has finished its search is ended. */
const MOST_IDLE = 2;
const STOPPED = JSON.stringify({ error: "the engine has stopped", isOutage: true });

/** Each has its nets and tables already. @type {Record<"quick" | "search", Worker[]>} */
const idle = { quick: [], search: [] };
let lastTurn = Promise.resolve();

/**
 * @param {Engines} engines @param {string} route @param {object} query
 * @param {boolean} isSearch @param {AbortSignal} [signal]
 */
export async function* answer({ name, module }, route, query, isSearch, signal) {
  const job = { name, module, route, query: JSON.stringify(query) };
  if (isSearch) return yield* work(idle.search, job, signal);
  const [before, turn] = [lastTurn, Promise.withResolvers()];
  lastTurn = turn.promise;
  try {
    await before;
    if (!signal?.aborted) yield* work(idle.quick, job);
  } finally {
    turn.resolve(undefined);
  }
}

/**
 * A worker hears nothing while it searches, so the only way to stop it is to end it.
 * @param {Worker[]} pool @param {object} job @param {AbortSignal} [signal]
 */
async function* work(pool, job, signal) {
  if (signal?.aborted) return;
  const worker = pool.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Message[]} */
  const unread = [];
  let [wake, isSound] = [() => {}, false];
  const hear = (/** @type {Message} */ message) => {
    isSound = Boolean(message.isLast && !message.isBroken);
    unread.push(message);
    wake();
  };
  const fail = () => {
    worker.terminate();
    hear({ line: STOPPED, isLast: true, isBroken: true });
  };
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = fail;
  signal?.addEventListener("abort", fail);
  worker.postMessage(job);
  try {
    for (let isLast = false; !isLast; ) {
      if (!unread.length) await new Promise((resolve) => (wake = () => resolve(undefined)));
      const message = /** @type {Message} */ (unread.shift());
      isLast = message.isLast ?? false;
      yield JSON.parse(message.line);
    }
  } finally {
    signal?.removeEventListener("abort", fail);
    if (isSound && pool.length < MOST_IDLE) pool.push(worker);
    else worker.terminate();
  }
}
