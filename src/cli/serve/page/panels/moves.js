// The list of moves: the game in rows, and between them comments and variations.

import { goTo } from "../actions/changing.js";
import { classes, h, revealCurrent } from "../lib/dom.js";
import { figure } from "../lib/icons.js";
import { untilChanged } from "../lib/memo.js";
import { judgementOf, signsOf } from "../model/review.js";
import { ROOT, childrenOf, lineFrom, mainLine, nodeOf } from "../model/tree.js";
import { numberOf, turnsOf } from "../model/turns.js";
import { update } from "../state.js";

/** @import { Described } from "../lib/dom.js" */
/** @import { Turn } from "../model/turns.js" */
/** @import { About, Document, Node } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{document: Document, at: number, turnOf: (id: number | null) => Turn, isFull: boolean}} Listing */

/** @param {Table} table */
export const moveList = ({ document, about, node, place }) => list(document, about, node.id, place.mode === "analyse");

const list = untilChanged(
  (
    /** @type {Document} */ document,
    /** @type {About} */ about,
    /** @type {number} */ at,
    /** @type {boolean} */ isFull,
  ) => {
    const listing = { document, at, turnOf: turnsOf(document), isFull };
    const root = nodeOf(document, ROOT);
    const sequels = isFull ? childrenOf(document, document.end) : [];
    const isEmpty = document.nodes.length === 1 && !root.comment;
    return h(
      "div#moves",
      { shown: revealCurrent, role: "group", "aria-label": "The moves" },
      isEmpty && h("p.aim", {}, about.aim),
      interlude(isFull ? remarks(root) : []),
      rows(listing, about),
      document.ending?.scores.length
        ? h(
            "p.result",
            {},
            document.ending.scores.map((score) => (score === 0.5 ? "½" : Number(score.toFixed(2)))).join("–"),
          )
        : null,
      interlude(sequels.map((first) => variation(listing, first))),
    );
  },
);

/**
 * A row has a cell for each of two seats, or else one turn. It ends early where notes follow.
 * The lot between two games of a match belongs to no seat, and stands alone.
 * @param {Listing} listing @param {About} about
 */
function rows(listing, { seats }) {
  const { document, turnOf, isFull } = listing;
  /** @type {{turn: Turn, cells: Described[][], notes: Described[]}[]} */
  const rows = [];
  for (const node of mainLine(document)) {
    const [turn, last] = [turnOf(node.id), rows.at(-1)];
    const column = seats.length === 2 && !node.ply.begins_game ? turn.seat : 0;
    const isApart = node.ply.begins_game || last?.turn.seat === Infinity;
    const goesOn = last && !isApart && !last.notes.length && (!turn.isFirst || (column === 1 && !last.cells[1].length));
    const row = goesOn ? last : { turn, cells: [[], []], notes: [] };
    if (!goesOn) rows.push(row);
    row.cells[column].push(plyButton(listing, node));
    const others = childrenOf(document, node.parent).filter((other) => other !== node);
    if (isFull) row.notes = [...remarks(node), ...others.map((first) => variation(listing, first))];
  }
  return rows.flatMap(({ turn, cells, notes }) => [
    turn.seat === Infinity
      ? h("div.interlude", {}, cells[0])
      : h(
          "div.turn",
          { class: seats.length !== 2 && "single" },
          h("span.number", {}, turn.number),
          seats.length === 2
            ? cells.map((cell) => h("span", {}, cell))
            : [figure(seats[turn.seat]?.icon), h("span", {}, cells[0])],
        ),
    interlude(notes),
  ]);
}

/** @param {Described[]} notes */
const interlude = (notes) => notes.length > 0 && h("div.interlude", {}, notes);

/** @param {Listing} listing @param {Node} first @returns {Described} */
function variation(listing, first) {
  let afterBreak = true;
  const parts = lineFrom(listing.document, first.id).flatMap((node) => {
    const move = plyButton(listing, node, numberOf(listing.turnOf(node.id), afterBreak));
    const others = node === first ? [] : childrenOf(listing.document, node.parent).slice(1);
    const notes = [...remarks(node), ...others.map((other) => variation(listing, other))];
    afterBreak = notes.length > 0;
    return [...(node.lead_in ? [h("span.comment", {}, node.lead_in)] : []), move, ...notes];
  });
  return h("div.variation", {}, parts);
}

/** Commands such as `[%clk 0:01:00]` are kept, but are no words to read. @param {Node} node */
function remarks({ comment = "", judged, unread = [] }) {
  const words = comment.replace(/\[%[^\]]*\]/g, "").trim();
  const texts = unread.flatMap((part) => ("aside" in part ? part.aside : "sequel" in part ? part.sequel : []));
  return [
    ...(judged?.verdict ? [h("span.comment", { class: judged.grade }, judged.verdict)] : []),
    ...(words ? [h("span.comment", {}, words)] : []),
    ...texts.map((text) => h("span.comment.faint", { title: "Kept as the file had it" }, text)),
  ];
}

/** @param {Listing} listing @param {Node} node @param {string} [number] Only a variation has them. */
function plyButton({ at, isFull }, node, number) {
  const { id, ply, judged } = node;
  return h(
    "button.ply",
    {
      class: `${classes({ roll: typeof ply.seat !== "number" })} ${(isFull && judgementOf(node)?.name) || ""}`.trim(),
      tabindex: -1,
      "aria-current": id === at,
      onclick: () => goTo(id),
      oncontextmenu(event) {
        if (!isFull) return;
        event.preventDefault();
        goTo(id);
        update({ dialog: "move" });
      },
    },
    number && h("small", {}, number),
    h("span", {}, ply.text ?? ply.move, isFull && signsOf(node)),
    isFull && number === undefined && judged?.score && h("small.value", {}, judged.score),
  );
}
