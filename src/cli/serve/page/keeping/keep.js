// Keeps the shelf, the address and the browser's history abreast of the state.

import { untilChanged } from "../lib/memo.js";
import { PRACTICE } from "../model/work.js";
import { state, update } from "../state.js";
import { linkTo } from "./link.js";
import * as shelf from "./shelf.js";
import { recall, remember } from "./storage.js";

/** @import { Mode, Place, Work } from "../model/work.js" */
/** @import { Liking } from "../state.js" */

/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY = 120;
let addressTimer = 0;

/**
 * Gives Back something to return to.
 * @param {string} id @param {Mode} mode @param {boolean} [isInPlace]
 */
export function markInHistory(id, mode, isInPlace) {
  clearTimeout(addressTimer);
  history[isInPlace ? "replaceState" : "pushState"]({ id, mode }, "");
  remember("tab", { id, mode }, "sessionStorage");
}

/** Browsers drop the mark if the address changes while a reload is on its way, so the tab has a copy. */
export function mendHistory() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type === "reload" && !history.state) history.replaceState(recall("tab", "sessionStorage"), "");
}

const keepWork = untilChanged((/** @type {string} */ id, /** @type {Work} */ work, /** @type {Place} */ place) => {
  const keptAs = shelf.put(id, work, place);
  if (keptAs && keptAs !== id) markInHistory(keptAs, place.mode, true);
  if ((keptAs ?? id) !== id || state.isUnkept !== !keptAs) update({ id: keptAs ?? id, isUnkept: !keptAs });
  clearTimeout(addressTimer);
  addressTimer = setTimeout(async () => {
    const link = await linkTo(work, place);
    const isCurrent = state.work === work && state.place === place && history.state?.id === state.id;
    if (isCurrent) history.replaceState(history.state, "", link);
  }, ADDRESS_DELAY);
});

const keepLiking = untilChanged((/** @type {Liking} */ liking) => {
  remember("liking", liking);
  if (liking.theme) document.documentElement.dataset.theme = liking.theme;
});

export function keep() {
  keepLiking(state.liking);
  if (state.id !== PRACTICE) return state.id && keepWork(state.id, state.work, state.place);
  if (location.hash !== `#${PRACTICE}` && history.state?.id === PRACTICE)
    history.replaceState(history.state, "", `#${PRACTICE}`);
}

/** The first release stored the theme alone. @returns {Liking} */
export const recallLiking = () => ({ ...state.liking, theme: recall("theme"), ...recall("liking") });
