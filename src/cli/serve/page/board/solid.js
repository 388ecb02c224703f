// A puzzle of blocks in space, which turns as the server says. On the page, y points down.

import { TURN_TIME } from "../actions/solving.js";
import { h, pace } from "../lib/dom.js";

/** @import { Tile, Twist } from "../server/types.js" */

/** @typedef {{element: HTMLElement, home: DOMPoint, pose: DOMMatrix}} Block */

const SIDES = [
  { normal: [0, 0, 1], turn: "" },
  { normal: [0, 0, -1], turn: "rotateY(180deg)" },
  { normal: [1, 0, 0], turn: "rotateY(90deg)" },
  { normal: [-1, 0, 0], turn: "rotateY(-90deg)" },
  { normal: [0, 1, 0], turn: "rotateX(90deg)" },
  { normal: [0, -1, 0], turn: "rotateX(-90deg)" },
];
const USUAL_ANGLES = { down: -26, across: -32 };

let angles = USUAL_ANGLES;
/** What each element shows: its blocks as they were built, and the twists that they have made since. */
const built = /** @type {WeakMap<Element, {tiles: Tile[], blocks: Block[], done: Twist[]}>} */ (new WeakMap());

/** @param {Tile[]} tiles @param {Twist[]} twists Those that have been made. */
export function solid(tiles, twists) {
  const look = (/** @type {Element | null} */ body) => {
    if (body instanceof HTMLElement) body.style.transform = `rotateX(${angles.down}deg) rotateY(${angles.across}deg)`;
  };
  const turnTo = (/** @type {Event} */ event, /** @type {typeof angles} */ next) => {
    angles = next;
    look(/** @type {Element} */ (event.currentTarget).firstElementChild);
  };
  return h(
    "div#solid",
    {
      role: "img",
      "aria-label": "The puzzle. Drag to look around it, and double-click to look from the front again.",
      onpointerdown: (event) => /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId),
      onpointermove(event) {
        const down = Math.max(-90, Math.min(90, angles.down - event.movementY / 2));
        if (event.buttons) turnTo(event, { down, across: angles.across + event.movementX / 2 });
      },
      ondblclick: (event) => turnTo(event, USUAL_ANGLES),
    },
    h("div", { html: "", made: look, shown: (body) => bringTo(body, tiles, twists) }),
  );
}

/**
 * One twist more or less is seen to turn.
 * @param {Element} body @param {Tile[]} tiles @param {Twist[]} twists
 */
function bringTo(body, tiles, twists) {
  let shown = built.get(body);
  if (shown?.tiles !== tiles) {
    shown = { tiles, blocks: blocksOf(tiles), done: [] };
    built.set(body, shown);
    body.replaceChildren(...shown.blocks.map((block) => block.element));
  }
  const { blocks, done } = shown;
  const time = Math.abs(twists.length - done.length) === 1 ? pace(TURN_TIME) : 0;
  const fork = done.findIndex((twist, place) => twist !== twists[place]);
  for (const twist of done.splice(fork < 0 ? done.length : fork).reverse()) turn(blocks, twist, -1, time);
  for (const twist of twists.slice(done.length)) turn(blocks, twist, 1, time);
  shown.done = twists;
}

/** @param {Tile[]} tiles @returns {Block[]} */
function blocksOf(tiles) {
  // With no middle layer the blocks close up, and grow to fill the same room.
  const isClosed = tiles.every((tile) => !tile.block.includes(0));
  return [...Map.groupBy(tiles, (tile) => `${tile.block}`).values()].map((own) => {
    const [x, y, z] = own[0].block;
    const place = [x, -y, z].map((at) => `calc(${isClosed ? at / 2 : at} * var(--block))`);
    const element = document.createElement("div");
    for (const { normal, turn } of SIDES) {
      const side = Object.assign(element.appendChild(document.createElement("div")), { className: "side" });
      side.style.transform = `${isClosed ? "scale3d(1.4, 1.4, 1.4)" : ""} translate3d(${place}) ${turn} translateZ(calc(var(--block) / 2))`;
      side.style.setProperty("--colour", own.find((tile) => `${tile.normal}` === `${normal}`)?.colour ?? null);
    }
    return { element, home: new DOMPoint(x, -y, z), pose: new DOMMatrix() };
  });
}

/** @param {Block[]} blocks @param {Twist} twist @param {1 | -1} sense @param {number} duration */
function turn(blocks, { axis: [x, y, z], degrees, layers: [lowest, highest] }, sense, duration) {
  for (const block of blocks) {
    const at = block.home.matrixTransform(block.pose);
    const layer = Math.round(at.x * x - at.y * y + at.z * z);
    if (layer < lowest || layer > highest) continue;
    const transform = [0, sense * degrees].map((angle) => `rotate3d(${x}, ${-y}, ${z}, ${angle}deg) ${block.pose}`);
    block.pose = new DOMMatrix(transform[1]);
    block.element.style.transform = `${block.pose}`;
    for (const running of block.element.getAnimations()) running.cancel();
    if (duration) block.element.animate({ transform }, { duration, easing: "ease-in-out" });
  }
}
