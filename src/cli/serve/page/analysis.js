// Analysing: the best lines as they come, or exact values where tables have them.

import { follow } from "./api.js";
import { showArrows } from "./board.js";
import { byId, make } from "./dom.js";
import { play, showPosition } from "./moves.js";
import { showReport } from "./review.js";
import { changed, pliesOfGame, query, session } from "./session.js";

/** @typedef {import("./api.js").View} View */

const SEARCH = { lines: 3, time: 30 };

/** @param {View} view @param {AbortSignal} signal */
export async function showAnalysis(view, signal) {
  showPosition(view, !view.result);
  showReport();
  byId("return").hidden = !session.main;
  byId("bar").classList.toggle("flipped", session.flip !== view.seats[0].on_top);
  showLines([], "");
  if (view.result) showShare(view.result.scores[0]);
  if (view.result || view.seat === null) return;
  const isFirstSide = view.seats[view.seat].side === view.seats[0].side;
  for await (const { lines, depth, nodes, page } of follow("analyze", { ...query(), ...SEARCH }, signal)) {
    const rows = lines.map((/** @type {Row} */ line, /** @type {number} */ rank) => ({
      ...line,
      value: page.scores[rank],
    }));
    const chances = lines[0]?.chances;
    const odds = chances
      ? Object.entries(chances).map(([name, share]) => `${name} ${Math.round(100 * Number(share))}%`)
      : [];
    const effort = `for ${view.seats[view.seat].name} · depth ${depth} · ${nodes.toLocaleString("en")} nodes`;
    showLines(
      rows,
      page.is_exact ? "Exact values, from the tables" : [odds.join(", "), effort].join(" ").trim(),
    );
    showArrows(page.arrows);
    showShare(isFirstSide ? page.expectation : 1 - page.expectation);
  }
}

/** @typedef {{move: string, value: string, text: string}} Row */

/** @param {Row[]} rows @param {string} effort */
function showLines(rows, effort) {
  const list = byId("lines");
  while (list.children.length > rows.length) list.lastChild?.remove();
  // The buttons stay while their lines change, so that neither a click nor the focus is lost.
  rows.forEach(({ move, value, text }, rank) => {
    const item = list.children[rank] ?? list.appendChild(make("li", {}, make("button")));
    const button = /** @type {HTMLElement} */ (item.firstChild);
    Object.assign(button, { title: text, onclick: () => play(move, true) });
    button.replaceChildren(make("b", {}, value), text);
  });
  byId("effort").textContent = effort;
}

/** @param {number} share That of the first seat. */
function showShare(share) {
  /** @type {HTMLElement} */ (byId("bar").firstElementChild).style.height = `${100 * share}%`;
}

byId("return").onclick = () => {
  Object.assign(session, { ply: Math.min(session.ply, pliesOfGame()), moves: session.main, main: null });
  changed();
};
