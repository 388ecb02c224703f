// The list of a person's games and levels.

import { beginFirst, openShelved } from "../actions/opening.js";
import { miniature } from "../board/board.js";
import * as shelf from "../keeping/shelf.js";
import { singly } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted } from "../lib/text.js";
import { mainLine, subjectAt } from "../model/tree.js";
import { isBlank, playersOf } from "../model/work.js";
import { rulesOf } from "../panels/facts.js";
import { want } from "../server/wants.js";
import { notify, redraw } from "../state.js";

/** @import { Shelved } from "../keeping/shelf.js" */
/** @import { Table } from "../table.js" */

/** Only so many get a picture, each of which is a question to the server. */
const MOST_PICTURES = 24;
const KINDS = { played: "Played", recorded: "Record", analysed: "Analysis" };

/** @param {Table} table */
export function shelfList(table) {
  const titles = new Map(want("catalog", { game: "" }).value?.games.map(({ game, title }) => [game, title]));
  const works = shelf.all().filter(({ work }) => !isBlank(work));
  if (!works.length) return h("p.faint", {}, "Each game that you play, open or set up is kept here, in this browser.");
  return h(
    "ul.works",
    {},
    works.map((shelved, place) => item(table, shelved, titles.get(shelved.work.document.game), place < MOST_PICTURES)),
  );
}

/** @param {Table} table @param {Shelved} shelved @param {string | undefined} title @param {boolean} hasPicture */
function item(table, shelved, title, hasPicture) {
  const { id, work, place, changed } = shelved;
  const { document, painting, origin } = work;
  const isPainting = painting && (place.mode === "edit" || !document.end);
  const subject = { ...subjectAt(document, document.end), flip: place.flip };
  const sketch =
    hasPicture && isPainting
      ? want("sketch", { ...subject, text: painting.text, settings: painting.settings }).value
      : undefined;
  const view = hasPicture && !isPainting ? want("board", { ...subject, ending: document.ending }).value : undefined;
  const names = playersOf(work).filter(Boolean).join(" – ");
  const what = isPainting
    ? ["Set up by hand"]
    : view?.tiles.length
      ? [document.start?.includes(" ") && document.start]
      : [KINDS[origin], counted(mainLine(document).length, "move"), view?.standing.status];
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    { key: id },
    h(
      "button.work",
      { "aria-current": id === table.id, onclick: () => openShelved(id) },
      miniature((sketch ?? view)?.scene.svg),
      h(
        "span",
        {},
        h("b", {}, [title ?? document.game, rulesOf(document)].filter(Boolean).join(" · ")),
        h("span", {}, names),
        h("small", {}, what.filter(Boolean).join(" · ")),
        h("small", {}, when),
      ),
    ),
    h(
      "button.bare",
      { "aria-label": "Delete", title: "Delete", onclick: singly(() => discard(table, shelved)) },
      icon("delete"),
    ),
  );
}

/** @param {Table} table @param {Shelved} shelved */
function discard(table, { id, work, place }) {
  shelf.remove(id);
  if (id === table.id) beginFirst(work.document.game);
  notify("It is off the shelf.", () => {
    shelf.put(id, work, place);
    redraw();
  });
}
