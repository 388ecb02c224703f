// Painting a board. A sketch is text, with a letter for each point.

import { ask } from "./api.js";
import * as board from "./board.js";
import { byId, capitalised, download, field, icon, make } from "./dom.js";
import { begin, changed, query, session } from "./session.js";

/**
 * @typedef {{letter: string, name: string, ground: string, icon: string | null}} Brush
 * @typedef {{text: string, svg: string, points: import("./api.js").Point[], brushes: Brush[], is_resizable: boolean, position: string | null, fault: string | null}} Sketch
 */

let chosen = 0;

const letters = () =>
  (session.sketch ?? "")
    .trimEnd()
    .split("\n")
    .map((row) => [...row]);

/** @param {string[][]} rows */
function redraw(rows) {
  session.sketch = rows.map((row) => `${row.join("")}\n`).join("");
  changed();
}

/** @param {import("./api.js").View} view @param {AbortSignal} signal */
export async function showEditor(view, signal) {
  /** @type {Sketch} */
  const sketch = await ask("sketch", { ...query(), ply: 0, text: session.sketch }, signal);
  const { svg, points, brushes, position, fault } = sketch;
  session.sketch = sketch.text;
  /** @param {import("./api.js").Leg} leg */
  const onLeg = ([point]) => {
    const [[column, row], rows] = [points[point].cell, letters()];
    rows[row][column] = brushes[chosen].letter;
    redraw(rows);
  };
  board.show({ svg, points, paints: true, legs: points.map((_, point) => [point, point]), onLeg });
  showBrushes(brushes);
  showSize(sketch);
  Object.assign(byId("fault"), {
    className: fault ? "bad" : "",
    textContent: capitalised(fault ?? "this board is sound."),
  });
  field("use").disabled = !position;
  byId("use").onclick = () => {
    begin({ position: position ?? undefined, mode: view.is_puzzle ? "solve" : "play" });
    changed();
  };
}

/** @param {Brush[]} brushes */
function showBrushes(brushes) {
  const list = byId("brushes");
  if (list.dataset.game !== session.game) {
    [list.dataset.game, chosen] = [session.game, 0];
    list.replaceChildren(
      ...brushes.map(({ name, ground, icon: svg }, index) => {
        const sample = icon(svg);
        sample.style.background = ground;
        const onclick = () => {
          chosen = index;
          showBrushes(brushes);
        };
        return make("button", { onclick }, sample, name);
      }),
    );
  }
  [...list.children].forEach((button, index) => (button.ariaPressed = `${index === chosen}`));
}

/** @param {Sketch} sketch */
function showSize({ is_resizable, brushes }) {
  byId("size").hidden = !is_resizable;
  field("rows").valueAsNumber = letters().length;
  field("columns").valueAsNumber = letters()[0].length;
  byId("size").onchange = async () => {
    const [old, height, width] = [letters(), field("rows").valueAsNumber, field("columns").valueAsNumber];
    if (!field("rows").reportValidity() || !field("columns").reportValidity() || !(height && width)) return;
    const rows = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => old[row]?.[column] ?? brushes[chosen].letter),
    );
    await ask("sketch", { ...query(), text: rows.map((row) => `${row.join("")}\n`).join("") });
    redraw(rows);
  };
}

byId("keep-sketch").onclick = () => download(`${session.game}.txt`, session.sketch ?? "");
