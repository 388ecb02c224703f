// Moving the pieces of the server's drawing about.

import { pace } from "../lib/dom.js";

/** @import { Scene } from "../server/types.js" */

/**
 * A point's top piece, which is brought in front of all others.
 * @param {Element} board @param {number} point
 */
function lifted(board, point) {
  const group = board.querySelector(`[data-point="${point}"]`);
  const piece = [...(group?.querySelectorAll(".piece") ?? [])].at(-1)?.parentNode;
  if (group?.nextElementSibling) group.parentNode?.append(group);
  return piece instanceof SVGGraphicsElement ? piece : undefined;
}

/** Where a piece stands in the drawing, when nothing moves it. @param {SVGGraphicsElement} piece */
function homeOf(piece) {
  const shifts = [piece, /** @type {SVGGraphicsElement} */ (piece.parentNode)].map(
    (part) => part.transform.baseVal.getItem(0).matrix,
  );
  return [shifts[0].e + shifts[1].e, shifts[0].f + shifts[1].f];
}

/**
 * Holds a point's top piece at a place, or lets it go home.
 * @param {Element} board @param {number} point @param {number[] | null} place
 */
export function dragPiece(board, point, place) {
  const piece = lifted(board, point);
  if (!piece) return;
  const [x, y] = homeOf(piece);
  piece.classList.toggle("dragged", Boolean(place));
  piece.style.translate = place ? `${place[0] - x}px ${place[1] - y}px` : "";
}

/** @param {Element} board */
export function putDown(board) {
  for (const piece of board.querySelectorAll(".dragged")) {
    piece.classList.remove("dragged");
    piece.removeAttribute("style");
  }
}

/**
 * Slides in the pieces that have just arrived.
 * @param {Element} board @param {Scene} scene @param {number[][]} legs
 */
export function slide(board, { points }, legs) {
  /** @type {number[][]} */
  const paths = [];
  for (const [from, to] of legs) {
    if (paths.at(-1)?.at(-1) === from) paths.at(-1)?.push(to);
    else paths.push([from, to]);
  }
  for (const path of paths) {
    const piece = lifted(board, path[path.length - 1]);
    if (!piece) continue;
    const [x, y] = homeOf(piece);
    const stops = path.slice(0, -1).map((point) => points[point].centre);
    const translate = [...stops.map(([atX, atY]) => `${atX - x}px ${atY - y}px`), "0 0"];
    const isPut = path.length === 2 && path[0] === path[1];
    piece.animate(isPut ? { opacity: [0, 1] } : { translate }, {
      duration: pace(40 + 80 * path.length),
      easing: "ease-out",
    });
  }
}
