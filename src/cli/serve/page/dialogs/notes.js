// What a person writes into a record: the notes on a move, and the names and tags of the game.

import { comment, judge } from "../actions/annotating.js";
import { changeDocument } from "../actions/changing.js";
import { button } from "../commands.js";
import { labelled } from "../lib/controls.js";
import { fieldOf, h } from "../lib/dom.js";
import { figure } from "../lib/icons.js";
import { JUDGEMENTS } from "../model/review.js";
import { ROOT } from "../model/tree.js";
import { update } from "../state.js";

/** @import { Table } from "../table.js" */

/** Tags that every format has, and that are offered even while they are empty. */
const USUAL_TAGS = ["Event", "Date"];
/** Tags that state the rules or the start, which the moves depend on. */
const FIXED_TAGS = ["FEN", "SetUp", "Variant", "GameType", "SZ", "KM", "HA", "Jacoby", "point match", "score before"];

/** @param {Table} table */
export function moveNotes(table) {
  const { node } = table;
  const signs = JUDGEMENTS.map(({ number, sign, name }) =>
    h(
      "button",
      {
        class: name,
        title: name,
        "aria-pressed": node.signs?.includes(number) ?? false,
        onclick: () => judge(table, number),
      },
      sign,
    ),
  );
  const name = node.id === ROOT ? "A comment before the first move" : `A comment on ${node.ply.text}`;
  const close = () => update({ dialog: null });
  return h(
    "div.form",
    {},
    h("textarea", {
      rows: 4,
      autofocus: true,
      placeholder: name,
      "aria-label": name,
      value: node.comment ?? "",
      oninput: (event) => comment(table, fieldOf(event).value),
    }),
    node.id !== ROOT && h("div.signs", {}, signs),
    h(
      "div.menu",
      {},
      /** @type {const} */ (["promote", "makeGame", "delete"]).map((id) => button(table, id, "named", close)),
    ),
  );
}

/** @param {Table} table */
export function namesAndTags({ document, about: { seats } }) {
  const field = (/** @type {string} */ value, /** @type {(value: string) => void} */ set, disabled = false) =>
    h("input", { value, disabled, oninput: (event) => set(fieldOf(event).value) });
  const players = seats.map((_, seat) => document.players[seat] ?? "");
  const names = seats.map(({ name, icon }, seat) =>
    labelled(
      [figure(icon), name],
      field(players[seat], (value) =>
        changeDocument({ ...document, players: players.with(seat, value) }, { cause: `player ${seat}` }),
      ),
    ),
  );
  const usual = USUAL_TAGS.map(
    (name) => document.tags.find((tag) => tag[0] === name) ?? /** @type {[string, string]} */ ([name, ""]),
  );
  const all = [...usual, ...document.tags.filter((tag) => !usual.includes(tag))];
  const tags = all.map(([name, value], place) => {
    const set = (/** @type {string} */ value) => {
      const tags = all.with(place, [name, value]).filter(([name, value]) => value || !USUAL_TAGS.includes(name));
      changeDocument({ ...document, tags }, { cause: `tag ${place}` });
    };
    return labelled(name, field(value, set, FIXED_TAGS.includes(name)));
  });
  return h("div.form", {}, names, tags);
}
