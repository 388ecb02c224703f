// A review: its progress, the course of the game as a graph, and each player's errors.

import { wantReview } from "../actions/annotating.js";
import { goTo } from "../actions/changing.js";
import { practiseErrors } from "../actions/practising.js";
import { singly } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, icon } from "../lib/icons.js";
import { GRADES } from "../model/review.js";
import { mainLine } from "../model/tree.js";
import { update } from "../state.js";

/** @import { Node } from "../server/types.js" */
/** @import { Table } from "../table.js" */

const [WIDTH, HEIGHT] = [400, 84];

/** @param {Table} table */
export function reviewPanel(table) {
  const line = mainLine(table.document);
  if (table.isReviewing) {
    const { value } = wantReview(table);
    const progress = h("progress", {
      max: line.length,
      value: value && "done" in value ? value.done : 0,
      "aria-label": "The review",
    });
    return h(
      "section#review.running",
      {},
      progress,
      h("button", { onclick: () => update({ isReviewing: false }) }, "Stop"),
    );
  }
  const isReviewed = line.some((node) => node.judged);
  const opening = table.document.tags.find(([name]) => name === "Opening")?.[1];
  return (
    isReviewed &&
    h(
      "section#review",
      { "aria-label": "The review" },
      graph(table, line),
      opening && h("p#opening", {}, opening),
      table.about.seats.map((_, seat) => summary(table, line, seat)),
    )
  );
}

/**
 * The first seat's share of the win, from the bottom up.
 * @param {Table} table @param {Node[]} line
 */
function graph({ about: { seats }, node: shown }, line) {
  const hasTwoSides = seats.every(({ side }) => side < 2);
  const across = (/** @type {Node} */ node) => (WIDTH * (line.indexOf(node) + 1)) / line.length;
  const points = line.flatMap((node) => {
    const isOwn = seats[node.ply.seat ?? 0].side === seats[0].side;
    if (!node.judged || !(isOwn || hasTwoSides)) return [];
    const { expectation, grade } = node.judged;
    return [{ x: across(node), y: HEIGHT * (isOwn ? 1 - expectation : expectation), grade }];
  });
  const curve = points.map(({ x, y }) => `L${x} ${y}`).join("");
  const pick = (/** @type {PointerEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const place = Math.round((line.length * (event.clientX - left)) / width) - 1;
    if (event.buttons) goTo(line[Math.max(0, Math.min(place, line.length - 1))].id);
  };
  return h(
    "svg.graph",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      style: { "--own": seats[0].colour, "--rival": hasTwoSides ? seats[1].colour : null },
      role: "img",
      "aria-label": `${seats[0].name}'s share of the win, by move`,
      onpointerdown: pick,
      onpointermove: pick,
    },
    h("path.area", { d: `M0 ${HEIGHT}V${HEIGHT / 2}${curve}H${WIDTH}V${HEIGHT}z` }),
    h("path.even", { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    line.includes(shown) && h("path.here", { d: `M${across(shown)} 0V${HEIGHT}` }),
    points.map(({ x, y, grade }) => grade && h("circle", { cx: x, cy: y, r: 3.5, class: grade })),
  );
}

/**
 * Each count leads to the next such error.
 * @param {Table} table @param {Node[]} line @param {number} seat
 */
function summary(table, line, seat) {
  const { about, document, node: shown } = table;
  const counts = GRADES.map(({ name, sign }) => {
    const errors = line.filter(({ ply, judged }) => ply.seat === seat && judged?.grade === name);
    const next = errors.find((node) => line.indexOf(node) > line.indexOf(shown)) ?? errors[0];
    const title = `To ${about.seats[seat].name}'s next ${name}`;
    return h(
      "button.bare",
      { class: name, title, disabled: !next, onclick: () => goTo(next.id) },
      `${errors.length} ${sign}`,
    );
  });
  const title = `Practise ${about.seats[seat].name}'s mistakes`;
  const hasMistakes = line.some(
    ({ ply, judged }) => ply.seat === seat && ["mistake", "blunder"].includes(judged?.grade ?? ""),
  );
  const practise = {
    title,
    "aria-label": title,
    disabled: !hasMistakes,
    onclick: singly(() => practiseErrors(table, seat)),
  };
  const accuracy = document.accuracy[seat];
  return h(
    "div.summary",
    {},
    figure(about.seats[seat].icon),
    h("span", { title: "Accuracy" }, typeof accuracy === "number" ? `${accuracy.toFixed(1)}%` : about.seats[seat].name),
    counts,
    h("button.bare", practise, icon("target")),
  );
}
