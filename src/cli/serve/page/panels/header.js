// The bar at the top: the game, the modes, and what concerns the work as a whole.

import { enterMode } from "../actions/changing.js";
import { COMMANDS, button } from "../commands.js";
import { tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { modesOf } from "../model/work.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function header(table) {
  const { about, place } = table;
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Plywood")),
    h(
      "button#game",
      { title: `${COMMANDS.games.name} (G)`, onclick: () => COMMANDS.games.run(table) },
      h("span", {}, about.title),
      icon("more"),
    ),
    place.mode === "practise"
      ? h("div.tabs", {}, button(table, "leave", "named"))
      : tabs(
          "Mode",
          place.mode,
          modesOf(about).map((mode) => [mode, COMMANDS[mode].name]),
          enterMode,
        ),
    h(
      "nav.full",
      {},
      /** @type {const} */ (["new", "open", "save", "shelf"]).map((id) => button(table, id, "named")),
      /** @type {const} */ (["practise", "share", "rules", "keys", "sound", "theme"]).map((id) => button(table, id)),
    ),
    h("nav.narrow", {}, button(table, "menu")),
  );
}
