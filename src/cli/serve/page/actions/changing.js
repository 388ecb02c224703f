// Changing the work so that it can be undone, and moving about in it.

import { markInHistory } from "../keeping/keep.js";
import { childrenOf, isOfGame, nodeOf, pathTo } from "../model/tree.js";
import { NEW_MOMENT, state, update } from "../state.js";

/** @import { Document } from "../server/types.js" */
/** @import { Mode, Place, Work } from "../model/work.js" */
/** @import { Moment } from "../state.js" */

const MOST_UNDOS = 200;

/**
 * @typedef {object} How
 * @property {number} [at] Where to be afterwards.
 * @property {string} [cause] Changes in a row with the same cause, such as typed letters, are undone as one.
 * @property {boolean} [isAutomatic] A bot's move is undone with what came before it.
 * @property {Moment["slide"]} [slide]
 */

/** @param {Partial<Work>} changes @param {How} [how] */
export function change(changes, { at = state.place.at, cause = "", isAutomatic, slide = null } = {}) {
  const { work, place, past, moment } = state;
  const isChanged = Object.entries(changes).some(([name, value]) => Reflect.get(work, name) !== value);
  const isNewStep = isChanged && !isAutomatic && !(cause && past.at(-1)?.cause === cause);
  update({
    ...(isChanged && { work: { ...work, ...changes }, future: [] }),
    ...(isNewStep && withoutOfferToUndo()),
    past: isNewStep ? [...past.slice(-MOST_UNDOS), { work, place, cause }] : past,
    ...(at !== place.at && { place: { ...place, at, twist: 0 } }),
    moment: at === place.at ? moment : { ...NEW_MOMENT, slide },
  });
}

/** An offer to undo holds only for the last change of this work. */
export const withoutOfferToUndo = () => ({ notice: state.notice?.undo === undo ? null : state.notice });

/** @param {Document} document @param {How} [how] */
export const changeDocument = (document, how) => change({ document }, how);

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function restore(from, to) {
  const step = state[from].at(-1);
  if (!step) return;
  const { work, place } = state;
  if (step.place.mode !== place.mode) markInHistory(state.id, step.place.mode, true);
  update({ work: step.work, place: { ...step.place, flip: place.flip }, moment: NEW_MOMENT, notice: null });
  update({ [from]: state[from].slice(0, -1), [to]: [...state[to], { work, place, cause: "" }] });
}

export const undo = () => restore("past", "future");
export const redo = () => restore("future", "past");

/** @param {Partial<Place>} changes */
export const changePlace = (changes) => update({ place: { ...state.place, ...changes } });

/** @param {number} at */
export function goTo(at) {
  const { work, place } = state;
  const [from, to] = [place.at, at].map((id) => nodeOf(work.document, id));
  // No piece moves when dice fall.
  const slide =
    to.parent === from.id ? isCarried(to) && "last move" : from.parent === at && isCarried(from) && "taken back";
  update({ place: at === place.at ? place : { ...place, at }, moment: { ...NEW_MOMENT, slide: slide || null } });
}

/** @param {import("../server/types.js").Node} node */
const isCarried = ({ ply }) => typeof ply.seat === "number";

/** The move after the one that is shown. Play keeps to the game itself. */
export function nextNode() {
  const {
    work: { document },
    place: { at, mode },
  } = state;
  return mode === "play" && at === document.end ? undefined : childrenOf(document, at).at(0);
}

/** Where the nearest variation before or after this one begins. @param {1 | -1} way */
export function siblingLine(way) {
  const {
    work: { document },
    place: { at },
  } = state;
  const fork = pathTo(document, at).findLast((node) => childrenOf(document, node.parent).length > 1);
  const siblings = fork ? childrenOf(document, fork.parent) : [];
  return fork && siblings.at((siblings.indexOf(fork) + way) % siblings.length);
}

/**
 * A place in a mode. Play shows no variation, and goes on at the game's end.
 * @param {Work} work @param {Place} place @param {Mode} mode
 */
export function inMode({ document, origin }, place, mode) {
  const isKept = mode !== "play" || (isOfGame(document, place.at) && (origin !== "played" || place.mode === "play"));
  return { ...place, mode, at: isKept ? place.at : document.end };
}

/** @param {Mode} mode */
export function enterMode(mode) {
  if (mode === state.place.mode) return;
  markInHistory(state.id, mode);
  update({ place: inMode(state.work, state.place, mode), moment: NEW_MOMENT, isDrawing: false, isRunning: false });
}
