// A puzzle of blocks in space, which turns as the server says. On the page, y points down.

import { byId, make, pace } from "./dom.js";

/**
 * @typedef {{block: number[], normal: number[], colour: number[]}} Tile
 * @typedef {{text: string, axis: number[], degrees: number, layers: number[]}} Twist
 */

const SIDES = [
  { normal: [0, 0, 1], turn: "" },
  { normal: [0, 0, -1], turn: "rotateY(180deg)" },
  { normal: [1, 0, 0], turn: "rotateY(90deg)" },
  { normal: [-1, 0, 0], turn: "rotateY(-90deg)" },
  { normal: [0, 1, 0], turn: "rotateX(90deg)" },
  { normal: [0, -1, 0], turn: "rotateX(-90deg)" },
];

const scene = byId("solid");
const body = scene.appendChild(make("div"));
/** @type {{element: HTMLElement, home: DOMPoint, pose: DOMMatrix}[]} */
let blocks = [];
const angles = { down: -26, across: -36 };

/** @param {Tile[]} tiles */
export function build(tiles) {
  blocks = [...Map.groupBy(tiles, (tile) => `${tile.block}`).values()].map((own) => {
    const [x, y, z] = own[0].block;
    const place = [x, -y, z].map((at) => `calc(${at} * var(--block))`);
    const sides = SIDES.map(({ normal, turn }) => {
      const side = make("div", { className: "side" });
      const tile = own.find((tile) => `${tile.normal}` === `${normal}`);
      side.style.transform = `translate3d(${place}) ${turn} translateZ(calc(var(--block) / 2))`;
      if (tile) side.style.setProperty("--colour", `rgb(${tile.colour})`);
      return side;
    });
    return { element: make("div", {}, ...sides), home: new DOMPoint(x, -y, z), pose: new DOMMatrix() };
  });
  body.replaceChildren(...blocks.map((block) => block.element));
}

/** @param {Twist} twist @param {1 | -1} sense @param {number} milliseconds */
export function turn({ axis: [x, y, z], degrees, layers: [lowest, highest] }, sense, milliseconds) {
  for (const block of blocks) {
    const at = block.home.matrixTransform(block.pose);
    const layer = Math.round(at.x * x - at.y * y + at.z * z);
    if (layer < lowest || layer > highest) continue;
    const transform = [0, sense * degrees].map(
      (angle) => `rotate3d(${x}, ${-y}, ${z}, ${angle}deg) ${block.pose}`,
    );
    block.pose = new DOMMatrix(transform[1]);
    block.element.style.transform = `${block.pose}`;
    for (const running of block.element.getAnimations()) running.cancel();
    if (milliseconds)
      block.element.animate({ transform }, { duration: pace(milliseconds), easing: "ease-in-out" });
  }
}

function look() {
  body.style.transform = `rotateX(${angles.down}deg) rotateY(${angles.across}deg)`;
}

scene.addEventListener("pointerdown", (event) => scene.setPointerCapture(event.pointerId));
scene.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
  if (!buttons) return;
  angles.across += movementX / 2;
  angles.down = Math.max(-90, Math.min(90, angles.down - movementY / 2));
  look();
});
look();
