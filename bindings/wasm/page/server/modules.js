// Each game has a module and weights of its own, which are fetched when it is first opened.

import { compile } from "../engines/web-files.js";

/**
 * @typedef {object} Engines
 * @property {string} name
 * @property {WebAssembly.Module} module
 * @property {() => Promise<unknown>} keepWeights Fetches them now, since later there may be no network.
 */

/** The module of all games together. */
export const ALL = "all";

const isKept = keepOffline();
/** @type {Map<string, Promise<any>>} */
const begun = new Map();

/**
 * What has failed is tried again the next time.
 * @template T @param {string} key @param {() => Promise<T>} work @returns {Promise<T>}
 */
function once(key, work) {
  const promise = begun.get(key) ?? work();
  begun.set(key, promise);
  promise.catch(() => begun.delete(key));
  return promise;
}

/** @param {string} game @returns {Promise<Engines>} */
export async function moduleOf(game) {
  const keeps = await isKept;
  /** @type {string[]} */
  const files = await once("files", async () => (await fetch("engines.json")).json());
  const name = files.includes(`engines/${game}/glue.js`) ? game : ALL;
  const weights = files.filter((file) => keeps && file.includes(`/plywood-${name}/`));
  const fetchWeights = () => Promise.all(weights.map(async (file) => (await fetch(file)).arrayBuffer()));
  // A search fetches what is missing, and tells of any fault.
  const keepWeights = () => once(`weights ${name}`, fetchWeights).catch(() => {});
  return { name, module: await once(`module ${name}`, () => compile(name)), keepWeights };
}

/** Tells whether the browser keeps the page. It waits for that, so that all which comes later is kept too. */
async function keepOffline() {
  try {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller) return true;
    const { installing } = await serviceWorker.register("keeper.js");
    return await new Promise((resolve) => {
      serviceWorker.oncontrollerchange = () => resolve(true);
      if (installing) installing.onstatechange = () => installing.state === "redundant" && resolve(false);
      else resolve(false);
    });
  } catch {
    // Plain HTTP and some private windows have no service workers.
    return false;
  }
}
