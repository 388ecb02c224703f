// The dialogs that show a person around: the games, the rules, the keys and the menu.

import { resume } from "../actions/opening.js";
import { miniature } from "../board/board.js";
import { COMMANDS, button, isOffered } from "../commands.js";
import { complaint } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { want } from "../server/wants.js";
import { update } from "../state.js";

/** @import { Command } from "../commands.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} [table] */
export function gameList(table) {
  const covers = want("catalog", { game: "" }).value?.games ?? [];
  const cards = covers.map(({ game, title, aim, svg }) =>
    h(
      "button.cover",
      { "aria-current": game === table?.document.game, onclick: () => resume(game, !table) },
      miniature(svg),
      h("b", {}, title),
      h("small", {}, aim),
    ),
  );
  return h("div.covers", {}, cards);
}

/** @param {Table} table */
export function rules({ document: { game } }) {
  const { value, fault } = want("guide", { game });
  return fault ? complaint(fault) : h("article", { html: value?.html ?? "", tabindex: -1, autofocus: true });
}

/** @param {Table} table */
export function keyList(table) {
  /** @type {Command[]} */
  const commands = Object.values(COMMANDS);
  const rows = commands
    .filter((command) => command.keys.length && isOffered(command, table))
    .map(({ name, keys }) =>
      h(
        "li",
        {},
        h("span", {}, name),
        keys.map((key) => h("kbd", {}, key)),
      ),
    );
  return [
    h("ul.key-list", { tabindex: -1, autofocus: true }, rows),
    h(
      "p.faint",
      {},
      "On the board, the arrows move the cursor and Enter picks. Paste or drop a record anywhere to open it.",
    ),
    h(
      "p.faint",
      {},
      "Drag with the right button to draw an arrow; Shift and Alt change its colour. Right-click a move for its notes.",
    ),
  ];
}

/** @param {Table} table */
export function menu(table) {
  const ids = /** @type {const} */ ([
    "new",
    "open",
    "save",
    "shelf",
    "practise",
    "share",
    "details",
    "rules",
    "undo",
    "redo",
    "sound",
    "theme",
  ]);
  return h(
    "div.menu",
    {},
    ids.map((id) => button(table, id, "named", () => update({ dialog: null }))),
  );
}
