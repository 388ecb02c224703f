// Who sits above and below the board: each seat's piece, its player, its team, and its result.

import { seatAt } from "../actions/playing.js";
import { select } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { figure } from "../lib/icons.js";
import { LEVELS, PERSON, playersOf } from "../model/work.js";

/** @import { SeatView } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/**
 * Where the picture seats nobody, the first seat's side is at the bottom.
 * @param {Table} table @param {number} seat
 */
export function isOnTop({ about: { seats }, place }, seat) {
  const isSeated = seats.some(({ on_top }) => on_top);
  return (isSeated ? seats[seat].on_top : seat % 2 === 1) !== place.flip;
}

/** @param {Table} table @param {"top" | "bottom"} edge */
export function seats(table, edge) {
  // Turns go clockwise.
  const all = table.about.seats.map((_, seat, { length }) => (edge === "top" ? seat : length - 1 - seat));
  return h(
    "div.seats",
    {},
    all.filter((seat) => isOnTop(table, seat) === (edge === "top")).map((seat) => seatCard(table, seat)),
  );
}

/** @param {Table} table @param {number} seat */
function seatCard(table, seat) {
  const { about, work, view, place } = table;
  const { name, icon } = about.seats[seat];
  const score = view.standing.scores?.[seat];
  const chooser = place.mode === "play" && work.origin === "played";
  return h(
    "div.seat",
    { class: classes({ moving: view.seat === seat && score === undefined }), key: seat },
    figure(icon),
    h("b", {}, name),
    team(about.seats, seat),
    chooser
      ? levelChooser(name, work.levels[seat], (level) => seatAt(table, seat, level))
      : h("span.player", {}, playersOf(work)[seat]),
    score !== undefined && h("span.score", {}, score === 0.5 ? "½" : Number(score.toFixed(2))),
  );
}

/** @param {SeatView[]} seats @param {number} seat */
export function team(seats, seat) {
  const partners = seats.filter(({ side }, other) => side === seats[seat].side && other !== seat);
  return partners.length > 0 && h("span.faint", {}, `with ${partners.map(({ name }) => name).join(" and ")}`);
}

/** @param {string} name @param {number} level @param {(level: number) => void} choose */
export function levelChooser(name, level, choose) {
  /** @type {[string, string][]} */
  const options = Array.from({ length: LEVELS + 1 }, (_, level) => [
    `${level}`,
    level === PERSON ? "Person" : `Bot, level ${level}`,
  ]);
  return select(`${level}`, options, (level) => choose(Number(level)), { "aria-label": `Who plays ${name}` });
}
