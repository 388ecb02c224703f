// The one dialog that may be open.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { notices } from "../panels/notices.js";
import { update } from "../state.js";
import { gameList, keyList, menu, rules } from "./guides.js";
import { newGame } from "./new-game.js";
import { moveNotes, namesAndTags } from "./notes.js";
import { shelfList } from "./shelf.js";
import { openDialog, share } from "./text.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Dialog } from "../state.js" */
/** @import { Table } from "../table.js" */

/** @type {Record<Dialog, [title: string, contents: (table: Table) => Child]>} */
const DIALOGS = {
  games: ["Games", gameList],
  new: ["New game", newGame],
  open: ["Open", openDialog],
  shelf: ["Your shelf", shelfList],
  share: ["Share", share],
  rules: ["Rules", rules],
  keys: ["Keys", keyList],
  menu: ["Menu", menu],
  move: ["This move", moveNotes],
  details: ["Names and tags", namesAndTags],
};

/** @param {Table} table @param {Dialog} name */
export function dialog(table, name) {
  const [title, contents] = DIALOGS[name];
  const close = (/** @type {Event} */ event) => /** @type {Element} */ (event.currentTarget).closest("dialog")?.close();
  return h(
    "dialog",
    {
      key: name,
      class: name,
      "aria-label": title,
      made: (element) => /** @type {HTMLDialogElement} */ (element).showModal(),
      onclose: () => update({ dialog: null }),
      onpointerdown: (event) => event.target === event.currentTarget && close(event),
    },
    h(
      "div.sheet",
      {},
      h("div.contents", {}, contents(table)),
      h("div.head", {}, h("h2", {}, title), h("button.bare", { "aria-label": "Close", onclick: close }, icon("close"))),
    ),
    // All else lies behind a dialog, and cannot be reached.
    notices(),
  );
}
