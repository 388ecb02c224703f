// The board: the server's picture, and the hand on it. It knows points and legs, and no game.

import { byId, pace, shape } from "./dom.js";

/**
 * @typedef {import("./api.js").Leg} Leg
 * @typedef {object} Scene
 * @property {string} svg
 * @property {import("./api.js").Point[]} points
 * @property {Leg[]} legs The motions that are allowed.
 * @property {(leg: Leg, wasDragged: boolean) => void} onLeg
 * @property {(point: number) => void} [onOther] A touch that begins or ends no leg.
 * @property {number} [held] The piece that is in the middle of a move.
 * @property {boolean} [paints] Every point that the hand passes is touched.
 */

const board = byId("board");
/** @type {Scene} */
let scene = { svg: "", points: [], legs: [], onLeg() {} };
let held = -1;
let cursor = 0;
/** @type {{from: number, start: DOMPoint, hasMoved: boolean, wasHeld: boolean} | null} */
let drag = null;
let marks = shape("g", {});
let arrows = shape("g", {});

const picture = () => /** @type {SVGSVGElement} */ (board.firstElementChild);
/** @param {number} from @param {number} to */
const isLeg = (from, to) => scene.legs.some((leg) => leg[0] === from && leg[1] === to);
/** @param {number} point */
const canLift = (point) => scene.legs.some(([from, to]) => from === point && to !== point);

/** @param {Scene} next */
export function show(next) {
  scene = next;
  held = next.held !== undefined && canLift(next.held) ? next.held : -1;
  const sources = new Set(scene.legs.map(([from]) => from));
  if (held < 0 && sources.size === 1 && canLift(scene.legs[0][0])) held = scene.legs[0][0];
  if (!next.paints) drag = null;
  cursor = Math.min(cursor, scene.points.length - 1);
  board.innerHTML = scene.svg;
  const { width, height } = picture().viewBox.baseVal;
  board.style.setProperty("--shape", `${width / height}`);
  [marks, arrows] = [shape("g", {}), shape("g", { class: "arrows" })];
  picture().append(arrows, marks);
  mark();
}

/** @param {string} svg Arrows that the server drew. */
export function showArrows(svg) {
  arrows.innerHTML = svg;
}

function mark() {
  const touches = scene.legs.filter(([from, to]) => from === to).length;
  // Where nearly every point may be touched, marking them all would only hide the board.
  const marksTouches = touches < 10 && !scene.paints;
  const drawn = scene.points.flatMap(({ area: [x, y, width, height] }, point) => {
    const isTarget = held < 0 ? marksTouches && isLeg(point, point) : isLeg(held, point);
    const isLive = isTarget || canLift(point) || isLeg(point, point);
    const kind = `spot${isLive ? " live" : ""}${point === held ? " held" : ""}`;
    const box = { x, y, width, height, rx: 10 };
    const parts = [shape("rect", { ...box, class: kind, "data-spot": point })];
    const isRing = height === width && topPiece(point);
    const dot = { cx: x + width / 2, cy: y + height / 2, r: isRing ? 44 : 17 };
    if (isTarget) parts.push(shape("circle", { ...dot, class: isRing ? "target ring" : "target" }));
    if (point === cursor) parts.push(shape("rect", { ...box, class: "cursor" }));
    return parts;
  });
  marks.replaceChildren(...drawn);
}

/** @param {number} point */
function topPiece(point) {
  const pieces = board.querySelectorAll(`[data-point="${point}"] .piece`);
  return /** @type {SVGElement | undefined} */ (pieces[pieces.length - 1]?.parentNode ?? undefined);
}

/** Brings a point's top piece in front of all others. @param {number} point */
function lift(point) {
  const piece = topPiece(point);
  if (piece?.parentNode) picture().insertBefore(piece.parentNode, arrows);
  return piece;
}

/** Slides the pieces that have just arrived along these legs. @param {Leg[]} legs */
export function animate(legs) {
  /** @type {number[][]} */
  const paths = [];
  for (const [from, to] of legs) {
    if (paths.at(-1)?.at(-1) === from) paths.at(-1)?.push(to);
    else paths.push([from, to]);
  }
  for (const path of paths) {
    const end = path[path.length - 1];
    const [x, y] = scene.points[end].centre;
    const places = path.map((point) => scene.points[point].centre);
    const translate = places.map(([atX, atY]) => `${atX - x}px ${atY - y}px`);
    const frames = path.length === 2 && path[0] === end ? { opacity: [0, 1] } : { translate };
    lift(end)?.animate(frames, { duration: pace(130 + 90 * path.length), easing: "ease-out" });
  }
}

/** @param {number} point */
function touch(point) {
  if (held >= 0 && held !== point && isLeg(held, point)) return scene.onLeg([held, point], false);
  if (isLeg(point, point) && (held === point || !canLift(point))) return scene.onLeg([point, point], false);
  const wasHeld = held === point;
  held = canLift(point) && !wasHeld ? point : -1;
  mark();
  if (held < 0) scene.onOther?.(point);
}

/** @param {PointerEvent} event */
function locate({ clientX, clientY }) {
  const place = new DOMPoint(clientX, clientY).matrixTransform(picture().getScreenCTM()?.inverse());
  const point = scene.points.findIndex(
    ({ area: [x, y, width, height] }) =>
      x <= place.x && place.x < x + width && y <= place.y && place.y < y + height,
  );
  return { place, point };
}

board.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !picture()) return;
  const { place, point } = locate(event);
  const isLifted = canLift(point) && !isLeg(held, point);
  drag =
    isLifted || scene.paints ? { from: point, start: place, hasMoved: false, wasHeld: held === point } : null;
  board.setPointerCapture(event.pointerId);
  if (!isLifted) return touch(point);
  held = point;
  mark();
});

board.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const { place, point } = locate(event);
  if (scene.paints) {
    if (point !== drag.from) touch((drag.from = point));
    return;
  }
  const [x, y] = [place.x - drag.start.x, place.y - drag.start.y];
  drag.hasMoved ||= Math.hypot(x, y) > 20;
  if (drag.hasMoved) lift(drag.from)?.style.setProperty("translate", `${x}px ${y}px`);
});

for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  board.addEventListener(ending, (event) => {
    const ended = drag;
    drag = null;
    if (!ended || scene.paints) return;
    const { point } = locate(event);
    const isDropped = ending === "pointerup" && ended.hasMoved && point !== ended.from;
    if (isDropped && isLeg(ended.from, point)) return scene.onLeg([ended.from, point], true);
    topPiece(ended.from)?.style.removeProperty("translate");
    if (ended.wasHeld && !ended.hasMoved) touch(ended.from);
  });
}

/** The nearest point from the cursor in a direction. @param {number[]} direction */
function neighbour([across, down]) {
  const [x, y] = scene.points[cursor].centre;
  const costs = scene.points.map(({ centre: [toX, toY] }) => {
    const ahead = (toX - x) * across + (toY - y) * down;
    return ahead > 0 ? ahead + 3 * Math.abs((toX - x) * down + (toY - y) * across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : cursor;
}

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

board.addEventListener("keydown", (event) => {
  // After a click the arrow keys step through the game; after Tab they belong to the board.
  if (!board.classList.contains("by-keyboard")) return;
  const direction = DIRECTIONS[event.key];
  if (direction) {
    cursor = neighbour(direction);
    byId("spoken").textContent = scene.points[cursor].name;
    mark();
  } else if (event.key === "Enter" || event.key === " ") {
    touch(cursor);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
});
board.addEventListener("focus", () => board.classList.toggle("by-keyboard", board.matches(":focus-visible")));
