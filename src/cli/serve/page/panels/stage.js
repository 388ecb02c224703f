// A game's board, with all that is shown on it.

import { canLift, carry, draw, heldOf, sourcesOf, tap } from "../actions/hand.js";
import { wantAnalysis, wantHint, wantSolution, wantThreat } from "../actions/thinking.js";
import { board, bubbleAt } from "../board/board.js";
import { markShape, middleOf, movable, moveShape, newest, ownerShapes, patch, target } from "../board/shapes.js";
import { h, walkAlong } from "../lib/dom.js";
import { capitalised } from "../lib/text.js";
import { judgementOf } from "../model/review.js";
import { hasWaited, want } from "../server/wants.js";
import { updateMoment } from "../state.js";
import { mayMove } from "../table.js";
import { evaluationBar } from "./engine.js";
import { choiceButton, prompt } from "./prompt.js";
import { seats } from "./seats.js";

/** @import { Hand } from "../board/gestures.js" */
/** @import { Motion } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** Where more points may be touched, marking them all would only hide the board. */
const MOST_TARGETS = 30;
/** A line that loses more of the win gets no arrow. */
const MOST_LOSS = 0.2;
const REFUSAL_TIME = 4000;

/** The last move in the scene before this one. @type {{scene: unknown, last: Motion[], before: Motion[]}} */
let trail = { scene: null, last: [], before: [] };

/** @param {Table} table */
export function gameStage(table) {
  const { view, isFresh, place } = table;
  const shapes = [
    h("g", {}, putPieces(table).map(newest)),
    h("g", {}, isFresh && handShapes(table)),
    h("g", {}, isFresh && adviceShapes(table)),
    h("g", {}, isFresh && noteShapes(table)),
  ];
  const parts = {
    scene: view.scene,
    hand: handOf(table),
    isFresh,
    shapes,
    arrivals: arrivals(table),
    bubble: refusal(table) ?? choices(table),
  };
  return [
    seats(table, "top"),
    h("div.table", {}, board(parts), place.mode === "analyse" && evaluationBar(table)),
    seats(table, "bottom"),
    prompt(table),
  ];
}

/** @param {Table} table @returns {Hand} */
function handOf(table) {
  const { isDrawing, place, isFresh } = table;
  return {
    tap: (point, isUnsure) => tap(table, point, isUnsure),
    canLift: (point) => !isDrawing && canLift(table, point),
    lift: (point) => updateMoment({ held: point, refusal: null }),
    drop: (from, to) => (to === null || to === from ? updateMoment({ held: to }) : carry(table, from, to, true)),
    draw: place.mode === "analyse" && isFresh ? (from, to, colour) => draw(table, from, to, colour) : undefined,
  };
}

/** @param {Table} table */
function arrivals({ view: { scene, last }, moment: { slide } }) {
  if (trail.scene !== scene) trail = { scene, last, before: trail.last };
  const carried = (slide === "taken back" ? trail.before : last).filter(({ is_removal }) => !is_removal);
  if (slide === "last move") return carried.map(({ from, to }) => [from, to]);
  if (slide === "taken back") return carried.map(({ from, to }) => [to, from]).reverse();
  return slide ? [slide] : [];
}

/** The pieces that the last move has brought onto the board. @param {Table} table */
function putPieces({ view: { scene, last } }) {
  const spots = last.filter(({ from, to }) => from === to).map(({ to }) => scene.points[to]);
  return spots.filter(({ seat }) => seat !== null);
}

/** What can move, what is held, and where it may go. @param {Table} table */
function handShapes(table) {
  const { points } = table.view.scene;
  const held = table.isDrawing ? table.moment.held : heldOf(table);
  const legs = mayMove(table) && !table.isDrawing ? table.view.next : [];
  const open = legs.filter(({ from, to }) => (held === null ? from === to : from === held));
  const isCrowded = held === null && open.length > MOST_TARGETS;
  return [
    ...(held === null ? [...sourcesOf(table)].map((point) => movable(points[point])) : [patch(points[held], "held")]),
    ...(isCrowded ? [] : open.map(({ to }) => target(points[to]))),
  ];
}

/** @param {Table} table */
function adviceShapes(table) {
  const { scene } = table.view;
  const [analysis, threat, hint] = [wantAnalysis(table), wantThreat(table), wantHint(table)];
  if (table.moment.entered.length) return [];
  const lines = (analysis?.value?.page.lines ?? []).slice(0, table.liking.lines);
  const others = lines.slice(1).filter(({ loss }) => loss < MOST_LOSS);
  const [best, threatened, hinted] = [lines[0], threat?.value?.page.lines[0], hint?.value?.page];
  const [solution, clue] = [wantSolution(table)?.motions, wantSolution(table)?.motions.at(0)];
  const [owners, colours] = [analysis?.value?.page.owners, table.about.seats.map(({ colour }) => colour)];
  return [
    owners && ownerShapes(scene, owners, colours),
    solution &&
      (table.drill?.showsSolution
        ? moveShape(scene, solution, "best")
        : clue && patch(scene.points[clue.from], "clue")),
    ...others.map(({ motions, loss }) => moveShape(scene, motions, "other", 11 - 35 * Math.max(0, loss))),
    best && moveShape(scene, best.motions, "best"),
    hinted && moveShape(scene, hinted.motions, "best"),
    threatened && moveShape(scene, threatened.motions, "threat"),
  ];
}

/** A person's marks, and the sign of the move that has been made. @param {Table} table */
function noteShapes({ node, place, view: { scene, last } }) {
  if (place.mode !== "analyse") return [];
  const [judgement, landing] = [judgementOf(node), last.findLast(({ is_removal }) => !is_removal)];
  const [x, y] = middleOf(scene.points[landing?.to ?? 0]);
  const badge =
    judgement &&
    landing &&
    h(
      "g.badge",
      { class: judgement.name, transform: `translate(${x + 38} ${y - 38})` },
      h("circle", { r: 21 }),
      h("text", { y: 9 }, judgement.sign),
    );
  return [...(node.marks ?? []).map((mark) => markShape(scene, mark)), badge];
}

/** Why a move was not taken, beside the point where it was tried. @param {Table} table */
function refusal({ subject, view: { scene }, moment: { refusal } }) {
  if (!refusal) return undefined;
  const asked = "entered" in refusal ? want("objection", { ...subject, entered: refusal.entered }) : undefined;
  const reason = "reason" in refusal ? refusal.reason : (asked?.value?.reason ?? asked?.fault);
  if (!reason) return undefined;
  if (hasWaited(`refusal ${refusal.point} ${reason}`, REFUSAL_TIME)) updateMoment({ refusal: null });
  return bubbleAt(scene, scene.points[refusal.point], "refusal", h("p", { role: "alert" }, capitalised(reason)));
}

/** The moves that the hand's motions could all stand for, such as promotions. @param {Table} table */
function choices(table) {
  const { view, moment } = table;
  const landing = moment.entered.at(-1)?.[1];
  if (!mayMove(table) || landing === undefined || view.choices.length < 2) return undefined;
  const buttons = view.choices.map((choice) => choiceButton(choice));
  const backToBoard = () => document.getElementById("board")?.focus({ preventScroll: true });
  const made = (/** @type {HTMLElement} */ list) => list.querySelector("button")?.focus({ preventScroll: true });
  return bubbleAt(
    view.scene,
    view.scene.points[landing],
    "choices",
    h(
      "div",
      {
        role: "group",
        "aria-label": "Which move?",
        made,
        onclick: backToBoard,
        onkeydown: (event) => walkAlong(event, "ArrowUp", "ArrowDown"),
      },
      buttons,
    ),
  );
}
