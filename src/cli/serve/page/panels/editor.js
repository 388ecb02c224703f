// Setting up a position, a level or a puzzle by hand.

import { branchOff } from "../actions/opening.js";
import { ERASER, dab, paintingOf, repaint, shift } from "../actions/painting.js";
import { board } from "../board/board.js";
import { patch } from "../board/shapes.js";
import { button } from "../commands.js";
import { choice, labelled, singly } from "../lib/controls.js";
import { classes, fieldOf, h } from "../lib/dom.js";
import { figure, icon } from "../lib/icons.js";
import { capitalised } from "../lib/text.js";
import { cleared, resized, sizeOf } from "../model/painting.js";
import { want } from "../server/wants.js";
import { update } from "../state.js";

/** @import { Easel } from "../actions/painting.js" */
/** @import { Hand } from "../board/gestures.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Mode } from "../model/work.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table @param {Easel} easel */
export function editorStage(table, easel) {
  const { sketch, isFresh, refusal } = easel;
  const { scene, has_pieces } = sketch;
  /** @type {Hand} */
  const hand = {
    tap: (point) => dab(easel, point),
    canLift: (point) => has_pieces && isFresh && scene.points[point].seat !== null,
    drop: (from, to) => shift(easel, from, to),
    sweep: has_pieces ? undefined : (point, stroke) => dab(easel, point, stroke),
  };
  const fault = refusal ?? sketch.fault;
  const advice = has_pieces
    ? "Pick a piece and then its points. Drag pieces to move them, or off the board."
    : table.about.is_puzzle
      ? "Pick a colour, and paint. The middle row is left, front, right and back, with the top above the front."
      : "Pick a brush, and paint.";
  const shapes = sketch.faulty.map((point) => patch(scene.points[point], "faulty"));
  return [
    h("div.table", {}, board({ scene, hand, isFresh, shapes })),
    h(
      "div.prompt",
      {},
      h(
        "div.words",
        { "aria-live": "polite" },
        fault
          ? h("p#fault.fault", { title: fault }, capitalised(gistOf(fault)))
          : h("p#advice", {}, capitalised(sketch.warnings[0] ?? advice)),
      ),
    ),
  ];
}

/**
 * The brushes take the place of the buttons that step, so that a phone shows them with the board.
 * @param {Table} table @param {Easel} easel
 */
export function palette({ brush: chosen }, { sketch }) {
  const brushButton = (/** @type {number} */ brush, /** @type {string} */ name, /** @type {Child} */ sample) =>
    h(
      "button",
      {
        title: capitalised(name),
        "aria-label": name,
        "aria-pressed": brush === chosen,
        onclick: () => update({ brush }),
      },
      sample,
      h("small", {}, name),
    );
  return h(
    "div#brushes",
    { role: "group", "aria-label": "Brushes", class: classes({ pieces: sketch.has_pieces }) },
    sketch.brushes.map(({ name, icon, ground }, brush) => brushButton(brush, name, figure(icon, ground))),
    sketch.has_pieces && brushButton(ERASER, "eraser", icon("eraser")),
  );
}

/** @param {Table} table @param {Easel} easel */
export function editorPanel(table, easel) {
  const { sketch, painting, isFresh } = easel;
  const { game, variant, rules } = table.document;
  const usual = want("sketch", { game, variant, rules }).value;
  const settings = sketch.settings.map(({ name, value, choices }, place) => {
    const values = sketch.settings.map((setting, place) => painting.settings[place] ?? setting.value);
    return labelled(
      name,
      choice(values[place] ?? value, choices, (value) => repaint({ ...painting, settings: values.with(place, value) })),
    );
  });
  const use = (/** @type {Mode} */ mode, /** @type {string} */ label) =>
    h(
      "button.strong",
      { disabled: !isFresh || !sketch.position, onclick: singly(() => branchOff(mode, { start: sketch.position })) },
      label,
    );
  return [
    h(
      "div.tools",
      {},
      table.about.is_puzzle
        ? use("solve", "Solve this")
        : [use("play", "Play from here"), use("analyse", "Analyse this")],
    ),
    h(
      "div.form",
      {},
      settings,
      sketch.is_resizable && ["Columns", "Rows"].map((name, axis) => sizeField(easel, name, axis)),
    ),
    h(
      "div.tools",
      {},
      h("button", { disabled: !usual, onclick: () => usual && repaint(paintingOf(usual)) }, "Usual start"),
      h(
        "button",
        {
          disabled: !table.work.painting,
          title: "The position that the other modes show",
          onclick: () => repaint(null),
        },
        "As on the board",
      ),
      !table.about.is_puzzle && h("button", { onclick: () => repaint(cleared(painting)) }, "Clear"),
    ),
    h(
      "div.tools",
      {},
      button(table, "undo", "named"),
      button(table, "redo", "named"),
      table.about.can_flip && button(table, "flip"),
    ),
  ];
}

/** @param {Easel} easel @param {string} name @param {number} axis */
function sizeField({ painting, refusal }, name, axis) {
  const size = sizeOf(painting.text);
  const onchange = (/** @type {Event} */ event) => {
    if (fieldOf(event).reportValidity())
      repaint(resized(painting, /** @type {[number, number]} */ (size.with(axis, fieldOf(event).valueAsNumber))));
  };
  const input = h("input", {
    type: "number",
    min: 2 - axis,
    max: 99,
    required: true,
    value: `${size[axis]}`,
    onchange,
  });
  return labelled(name, input, refusal?.endsWith(name.toLowerCase()) && refusal.split(": ").at(-1));
}

/** The likeliest slip helps more than its symptom, and a phone has no room for both. @param {string} fault */
function gistOf(fault) {
  return fault.replace(/^.*; (?=most likely)/, "");
}
