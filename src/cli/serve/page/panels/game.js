// The panel beside a game's board, in Play and in Analyse.

import { playOn } from "../actions/playing.js";
import { button } from "../commands.js";
import { singly } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { enginePanel } from "./engine.js";
import { moveList } from "./moves.js";

import { typedMove } from "./typed.js";

/** @import { Leaf } from "../lib/dom.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table @param {Leaf} review */
export function gamePanel(table, review) {
  const isAnalysing = table.place.mode === "analyse";
  return [
    isAnalysing && enginePanel(table),
    table.view.notes.length > 0 &&
      h(
        "ul#notes",
        {},
        table.view.notes.map((note) => h("li", {}, note)),
      ),
    moveList(table),
    review,
    isAnalysing ? analysisTools(table) : playTools(table),
    typedMove(table, "Type a move"),
  ];
}

/** @param {Table} table */
const analysisTools = (table) =>
  h(
    "div.tools",
    {},
    button(table, "review", "named"),
    /** @type {const} */ (["comment", "draw", "promote", "delete", "undo", "redo"]).map((id) => button(table, id)),
  );

/** @param {Table} table */
function playTools(table) {
  const { work, view } = table;
  if (work.origin !== "played") {
    const props = {
      disabled: !table.isFresh || !(view.next.length + view.choices.length),
      onclick: singly(() => playOn(table)),
    };
    return h(
      "div.tools",
      {},
      h("button.strong", props, "Play on from here, as a new game"),
      button(table, "new", "named"),
    );
  }
  /** @type {("takeBack" | "review" | "new" | "hint" | "resign")[]} */
  const ids = view.standing.scores ? ["takeBack", "review", "new"] : ["takeBack", "hint", "resign"];
  return h(
    "div.tools",
    {},
    ids.map((id) => button(table, id, "named")),
  );
}
