// What there is to know of the work: its aim, its rules, its tags, and what was assumed about it.

import { button } from "../commands.js";
import { h } from "../lib/dom.js";
import { capitalised } from "../lib/text.js";
import { update } from "../state.js";
import { scrambleOf } from "./puzzle.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Document } from "../server/types.js" */
/** @import { Table } from "../table.js" */

const MOST_TAGS = 4;

/** The variant and the switches that differ from the usual. @param {Document} document */
export function rulesOf({ variant, rules }) {
  const switches = Object.entries(rules).map(([name, value = ""]) =>
    value === "true" ? name : value.length > 12 ? `own ${name}` : `${name} ${value}`,
  );
  return [variant, ...switches].filter(Boolean).join(" · ");
}

/** @param {Table} table @param {Child} review */
export function facts(table, review) {
  const { about, document, place, pasted } = table;
  const tags = document.tags.filter(
    ([name, value]) => /^[A-Z][a-z]/.test(name) && !/^\?|^$/.test(value) && !["FEN", "SetUp"].includes(name),
  );
  return h(
    "aside#facts",
    {},
    h(
      "section.card",
      {},
      h("h2", {}, about.title, h("small", {}, rulesOf(document))),
      h("p#aim", {}, about.aim),
      button(table, "rules", "named"),
    ),
    review,
    place.mode === "solve" &&
      scrambleOf(table) &&
      h("section.card", {}, h("h3", {}, "Scramble"), h("p#scramble", {}, scrambleOf(table))),
    !about.is_puzzle &&
      place.mode !== "practise" &&
      h(
        "section.card",
        {},
        h(
          "dl#tags",
          {},
          tags.slice(0, MOST_TAGS).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
        ),
        button(table, "details", "named"),
        pasted.games.length > 1 &&
          h("button.named", { onclick: () => update({ dialog: "open" }) }, "Other games of the file"),
      ),
  );
}

/** What was assumed in reading the work, and whether it is being kept. @param {Table} table */
export function warnings({ work, isUnkept }) {
  const unkept = "this browser's storage is full or switched off, so the shelf does not have this. Save it as a file.";
  const all = [...(isUnkept ? [unkept] : []), ...work.warnings];
  return (
    all.length > 0 &&
    h(
      "ul#warnings",
      { role: "status" },
      all.map((warning) => h("li", {}, capitalised(warning))),
    )
  );
}
