// A file of thousands of games is opened a part at a time, as a request has a limit of size.

import { untilChanged } from "../lib/memo.js";

const PART_LENGTH = 200_000;
/** Where a game begins in PGN and PDN, in SGF, and in lines of JSON. */
const GAME_STARTS = /(?<=\n)(?=\[Event |\(;(?:GM|FF|CA|SZ|EV)\[|\{")/;

/** Runs of whole games. @type {(text: string) => string[]} */
export const partsOf = untilChanged((text) => {
  const parts = [""];
  for (const game of text.length > PART_LENGTH ? text.split(GAME_STARTS) : [text]) {
    const last = parts[parts.length - 1];
    if (last && last.length + game.length > PART_LENGTH) parts.push(game);
    else parts[parts.length - 1] += game;
  }
  return parts;
});
