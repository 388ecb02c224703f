// The panel beside a puzzle: the task, what came of the answer, and how far practice has come.

import { wantAttempt, whenDue } from "../actions/practising.js";
import { button } from "../commands.js";
import * as deck from "../keeping/deck.js";
import { complaint } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capitalised, counted } from "../lib/text.js";
import { typedMove } from "./typed.js";

/** @import { Table } from "../table.js" */

/** So many right answers in a row make a puzzle learnt. */
const LEARNT = 3;

/** @param {Table} table */
export function practicePanel(table) {
  const { drill } = table;
  if (!drill) return [];
  const [{ card, played, later }, asked] = [drill, wantAttempt(table)];
  const attempt = asked?.value?.attempt;
  const isSolved = attempt && (attempt.is_good || drill.showsSolution);
  return [
    h(
      "section#puzzle",
      { "aria-live": "polite" },
      h("h2", {}, "Find a better move"),
      h("p", {}, `${capitalised(card.player)} played `, h("b", {}, played.text), " here."),
      h("p.faint", {}, card.source),
      asked && !attempt && (asked.fault ? complaint(asked.fault) : h("p.faint", {}, "Thinking…")),
      attempt && h("p#remark", { class: attempt.is_good ? "right" : "wrong" }, attempt.remark),
      isSolved && h("p#solution", {}, "The solution: ", h("b", {}, attempt.line_text)),
      h("p#standing.faint", {}, standing(later.length, drill.isRecorded)),
    ),
    h(
      "div.tools",
      {},
      isSolved ? button(table, "analysePuzzle", "named") : button(table, attempt ? "tryAgain" : "clue", "named"),
      !isSolved && button(table, "solution", "named"),
      button(table, later.length ? "nextPuzzle" : "leave", isSolved ? "strong" : "named"),
    ),
    typedMove(table, "Type a move"),
  ];
}

/** @param {number} left @param {boolean} isAnswered */
function standing(left, isAnswered) {
  const cards = deck.all();
  const learnt = cards.filter(({ progress }) => progress.streak >= LEARNT).length;
  const isDone = isAnswered && cards.length > 0 && !deck.due(cards).length;
  const next = left ? `${left} more to come.` : isDone ? whenDue(cards) : "This is the last for now.";
  return `${next} ${counted(cards.length, "puzzle")} in all, ${learnt} learnt.`;
}
