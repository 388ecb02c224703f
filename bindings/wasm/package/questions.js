// Each question takes a game, and one object with its board and its own fields.

import * as engines from "./glue.js";

/** @import { Subject } from "./index.js" */

/** @param {string} question */
const asking =
  (question) =>
  (/** @type {string} */ game, /** @type {Subject} */ { position, moves = [], variant, rules, ...fields } = {}) => {
    const [typed, listed] = typeof moves === "string" ? [moves, []] : ["", moves];
    const subject = JSON.stringify({ game, position, moves: listed, variant, rules });
    return JSON.parse(engines.ask(subject, typed, question, JSON.stringify(fields)));
  };

export const games = () => JSON.parse(engines.games());
export const show = asking("show");
export const analyze = asking("analyze");
export const botMove = asking("move");
export const review = asking("review");
export const perft = asking("perft");
export const solve = asking("solve");
export const scramble = asking("scramble");
export const readRecord = asking("read");
export const writeRecord = asking("record");
