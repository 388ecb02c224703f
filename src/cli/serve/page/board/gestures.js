// Turns a mouse, a finger and the keys into taps, drags and strokes on points.

import { dragPiece } from "./pieces.js";

/** @import { Props } from "../lib/dom.js" */
/** @import { Mark, Scene } from "../server/types.js" */

/**
 * @typedef {object} Hand What a board does with gestures.
 * @property {(point: number, isUnsure: boolean) => void} tap
 * @property {(point: number) => boolean} canLift
 * @property {(point: number) => void} [lift]
 * @property {(from: number, to: number | null) => void} drop `null` is off the board.
 * @property {(point: number, stroke: string) => void} [sweep] For each point that a mouse passes with its button down.
 * @property {(from: number, to: number, colour: Mark["colour"]) => void} [draw] With the other button.
 */

/** A press that moves fewer pixels is a tap. */
const SLACK = 7;
/** A finger cannot be sure of a point of fewer pixels. */
const FINGERTIP = 24;
/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @type {{pointer: number, button: number, from: number, start: DOMPoint, stroke: string, isMoving: boolean, isLifted: boolean} | null}
 */
let press = null;

export const isDragging = () => Boolean(press?.isLifted);

/** @param {Event} event */
const boardOf = (event) => /** @type {HTMLElement} */ (event.currentTarget);

/** @param {Scene} scene @param {Element} board @param {{clientX: number, clientY: number}} pointer */
function locate({ points }, board, { clientX, clientY }) {
  const toScreen = board.querySelector("svg")?.getScreenCTM() ?? new DOMMatrix();
  const place = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  const point = points.findIndex(
    ({ area: [x, y, width, height] }) => x <= place.x && place.x < x + width && y <= place.y && place.y < y + height,
  );
  return { place, point: point < 0 ? null : point, scale: toScreen.a };
}

/**
 * The handlers of a board.
 * @param {Scene} scene @param {Hand} hand @returns {Props}
 */
export function gestures(scene, hand) {
  return {
    onpointerdown(event) {
      const { place, point } = locate(scene, boardOf(event), event);
      if (press?.isLifted) dragPiece(boardOf(event), press.from, null);
      const isNew = point !== null && event.isPrimary && !press?.isLifted;
      const stroke = `stroke ${event.timeStamp}`;
      press = isNew
        ? {
            pointer: event.pointerId,
            button: event.button,
            from: point,
            start: place,
            stroke,
            isMoving: false,
            isLifted: false,
          }
        : null;
      if (press) boardOf(event).setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (press?.pointer !== event.pointerId) return;
      const { place, point, scale } = locate(scene, boardOf(event), event);
      const [x, y] = [place.x - press.start.x, place.y - press.start.y];
      const begins = !press.isMoving && Math.hypot(x, y) * scale > SLACK;
      press.isMoving ||= begins;
      if (press.button !== 0 || !press.isMoving) return;
      if (begins && hand.canLift(press.from)) {
        press.isLifted = true;
        hand.lift?.(press.from);
      }
      if (press.isLifted) return dragPiece(boardOf(event), press.from, [place.x, place.y]);
      if (event.pointerType === "touch") return;
      for (const passed of [begins ? press.from : null, point]) if (passed !== null) hand.sweep?.(passed, press.stroke);
    },
    onpointerup(event) {
      const ended = press?.pointer === event.pointerId ? press : null;
      press = null;
      if (!ended) return;
      const { from, button, isMoving, isLifted } = ended;
      const { point, scale } = locate(scene, boardOf(event), event);
      const isTouch = event.pointerType === "touch";
      if (button === 2 && point !== null) return hand.draw?.(from, point, colourOf(event));
      if (isLifted) {
        dragPiece(boardOf(event), from, point === null || point === from ? null : scene.points[point].centre);
        return hand.drop(from, point);
      }
      // A mouse that slips within a point has still clicked it. A finger that moves is scrolling.
      const isTap = button === 0 && (!isMoving || (point === from && !isTouch && !hand.sweep));
      if (isTap) hand.tap(from, isTouch && scene.points[from].area[2] * scale < FINGERTIP);
    },
    onpointercancel(event) {
      if (press?.isLifted) dragPiece(boardOf(event), press.from, null);
      press = null;
    },
    // A finger on a piece drags it. Anywhere else it scrolls the page.
    ontouchmove(event) {
      if (press && event.cancelable && (press.isLifted || hand.canLift(press.from))) event.preventDefault();
    },
    oncontextmenu: (event) => hand.draw && event.preventDefault(),
  };
}

/** @param {PointerEvent} event @returns {Mark["colour"]} */
function colourOf({ shiftKey, ctrlKey, altKey }) {
  const isRed = shiftKey || ctrlKey;
  return altKey ? (isRed ? "Y" : "B") : isRed ? "R" : "G";
}

/**
 * After Tab the arrows steer a cursor and Enter taps. After a click they step through the game.
 * @param {KeyboardEvent} event @param {Scene} scene @param {Hand} hand @param {number} cursor @returns {number} The cursor now.
 */
export function steer(event, scene, hand, cursor) {
  const direction = DIRECTIONS[event.key];
  const isTap = event.key === "Enter" || event.key === " ";
  const isSteered = event.target === boardOf(event) && boardOf(event).hasAttribute("data-by-keyboard");
  if (!isSteered || event.altKey || !(direction || isTap)) return cursor;
  event.preventDefault();
  if (direction) return neighbour(scene, cursor, direction);
  if (!event.repeat) hand.tap(cursor, false);
  return cursor;
}

/**
 * The nearest point in a direction.
 * @param {Scene} scene @param {number} from @param {number[]} direction
 */
function neighbour({ points }, from, [across, down]) {
  const [x, y] = points[from].centre;
  const costs = points.map(({ centre: [toX, toY] }) => {
    const ahead = (toX - x) * across + (toY - y) * down;
    return ahead > 0 ? ahead + 3 * Math.abs((toX - x) * down + (toY - y) * across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}
