// The line under the board: whose turn it is, what to do, and the moves that have no place on the board.

import { heldOf } from "../actions/hand.js";
import { play } from "../actions/playing.js";
import { wantAttempt } from "../actions/practising.js";
import { wantHint } from "../actions/thinking.js";
import { button } from "../commands.js";
import { select, singly } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure } from "../lib/icons.js";
import { capitalised } from "../lib/text.js";
import { PERSON } from "../model/work.js";
import { hindrance, mayMove } from "../table.js";

/** @import { Choice } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** More choices than this go into a list. */
const MOST_BUTTONS = 3;

/** @param {Table} table */
export function prompt(table) {
  const { about, view, fault } = table;
  const { scores } = view.standing;
  const attempt = table.document.nodes.length > 1 ? wantAttempt(table)?.value?.attempt : undefined;
  const status = attempt ? (attempt.is_good ? "Right" : "There is a better move") : view.standing.status;
  const seat = scores ? scores.indexOf(1) : view.seat;
  return h(
    "div.prompt",
    {},
    figure(about.seats[seat ?? -1]?.icon),
    h(
      "div.words",
      { "aria-live": "polite" },
      h("h2#status", {}, status),
      h("p#advice", { class: fault && "fault" }, fault ?? advice(table)),
    ),
    h("div#choices", {}, mayMove(table) && offers(table), table.moment.entered.length > 0 && button(table, "letGo")),
  );
}

/** @param {Table} table */
function advice(table) {
  const { view, moment, work, place, document, node } = table;
  const hint = wantHint(table);
  const isBotsTurn = place.mode === "play" && node.id === document.end && work.levels[view.seat ?? 0] > PERSON;
  if (table.isDrawing) return "Pick where an arrow begins and where it ends, or one point twice.";
  if (place.mode === "practise" && !moment.entered.length)
    return hindrance(table) ? "" : `Find a better move than ${table.drill?.played.text}.`;
  if (view.standing.groups.length)
    return `Pick a group to mark it dead or alive${place.mode === "play" ? ", or take back to play on" : ""}.`;
  if (view.standing.scores) return "";
  if (view.is_between_games) return view.notes[0];
  if (isBotsTurn && !view.roll) return "The bot is thinking…";
  if (hindrance(table)) return hindrance(table);
  if (hint) return hint.value ? `Hint: ${hint.value.page.ply.text}` : (hint.fault ?? "Looking for a hint…");
  if (!view.next.length) return moment.entered.length ? "Which move is it?" : "";
  const touches = view.next.filter(({ from, to }) => from === to);
  const held = heldOf(table);
  if (held !== null && touches.some(({ to }) => to === held))
    return `Tap ${view.scene.points[held].name} again to play there.`;
  if (touches.length === view.next.length)
    return moment.entered.length ? "Pick a piece to remove." : "Pick an empty point.";
  if (held !== null)
    return view.next.some(({ from }) => from === held) ? "Pick where it goes." : "This piece cannot move now.";
  return `${moment.entered.length ? "Go on: pick" : "Pick"} an underlined piece${touches.length ? ", or an empty point" : ""}.`;
}

/** @param {Table} table */
function offers({ view: { choices, roll, next, is_between_games }, moment }) {
  if (roll && is_between_games) return [choiceButton({ ply: roll, icon: null }, true, "Next game")];
  if (moment.entered.length) return choices.length === 1 ? [choiceButton(choices[0], true, "End the move")] : [];
  if (!roll && choices.length <= MOST_BUTTONS) return choices.map((choice) => choiceButton(choice, !next.length));
  const name = roll ? "Pick dice" : "Other moves";
  /** @type {[string, string][]} */
  const options = [
    ["", `${name}…`],
    ...choices.map(({ ply }, place) => /** @type {[string, string]} */ ([`${place}`, ply.text ?? ply.move])),
  ];
  const list = select("", options, (place) => play([choices[Number(place)].ply]), { "aria-label": name });
  return [roll && choiceButton({ ply: roll, icon: null }, true, "Roll"), list];
}

/**
 * A double click makes one move, even if the next one has its button in the same place.
 * @param {Choice} choice @param {boolean} [isStrong] @param {string} [label]
 */
export const choiceButton = ({ ply, icon }, isStrong = false, label = ply.text ?? ply.move) =>
  h(
    "button",
    { class: isStrong && "strong", onclick: singly(() => play([ply], null)) },
    icon && figure(icon),
    /^[a-z]+( |$)/.test(label) ? capitalised(label) : label,
  );
