// The whole page, as it follows from the table.

import { easelOf } from "./actions/painting.js";
import { button } from "./commands.js";
import { dialog } from "./dialogs/dialog.js";
import { gameList } from "./dialogs/guides.js";
import { classes, h } from "./lib/dom.js";
import { editorPanel, editorStage, palette } from "./panels/editor.js";
import { facts, warnings } from "./panels/facts.js";
import { gamePanel } from "./panels/game.js";
import { header } from "./panels/header.js";
import { notices } from "./panels/notices.js";
import { practicePanel } from "./panels/practice.js";
import { puzzlePanel, puzzleStage } from "./panels/puzzle.js";
import { reviewPanel } from "./panels/review.js";
import { gameStage } from "./panels/stage.js";
import { state } from "./state.js";

/** @import { Child, Leaf } from "./lib/dom.js" */
/** @import { Table } from "./table.js" */

/** What was shown last. It stays, out of reach, until the server has answered for the next game. @type {Child} */
let shown = null;

/** @param {Table | undefined} table */
export function page(table) {
  if (!shown && state.isChoosing && !table)
    return [h("div#welcome", {}, h("h1", {}, "Plywood"), gameList()), notices()];
  if (!table) return [h("div#work", { inert: true, "aria-busy": true }, shown), notices()];
  const { mode } = table.place;
  const isWide = hasRoomBeside(mode === "solve" ? [1, 1] : table.view.scene.size);
  const review = mode === "analyse" && reviewPanel(table);
  const { stage, controls, panel, size, isBusy = !table.isFresh } = partsOf(table, !isWide && review);
  const main = h(
    "main",
    { class: classes({ [mode]: true, wide: isWide }), style: { "--shape": size[0] / size[1] } },
    h("div#stage", {}, stage),
    h("div#controls", {}, controls),
    h("div#panel", {}, warnings(table), panel),
    facts(table, isWide && review),
  );
  shown = [header(table), main];
  return [
    h("div#work", { "aria-busy": isBusy || Boolean(table.arrival) }, shown),
    table.dialog ? dialog(table, table.dialog) : notices(),
  ];
}

/**
 * Whether a third column would leave a board of this size about as large as the window's height allows.
 * @param {number[]} size
 */
function hasRoomBeside([width, height]) {
  const [around, beside] = [190, 650];
  return innerWidth > 1100 && innerWidth - beside > 0.92 * (innerHeight - around) * (width / height);
}

/**
 * @param {Table} table
 * @param {Leaf} review
 * @returns {{stage?: Child, controls?: Child, panel?: Child, size: number[], isBusy?: boolean}}
 */
function partsOf(table, review) {
  const { size } = table.view.scene;
  const steps = (/** @type {"flip" | "run"} */ last) =>
    h(
      "div.steps",
      {},
      /** @type {const} */ (["first", "back", "forward", "last", last]).map((id) => button(table, id)),
    );
  if (table.place.mode === "solve")
    return { stage: puzzleStage(table), controls: steps("run"), panel: puzzlePanel(table), size: [1, 1] };
  if (table.place.mode === "practise") return { stage: gameStage(table), panel: practicePanel(table), size };
  if (table.place.mode !== "edit")
    return { stage: gameStage(table), controls: steps("flip"), panel: gamePanel(table, review), size };
  const easel = easelOf(table);
  return easel
    ? {
        stage: editorStage(table, easel),
        controls: palette(table, easel),
        panel: editorPanel(table, easel),
        size: easel.sketch.scene.size,
        isBusy: !easel.isFresh && !easel.refusal,
      }
    : { size, isBusy: true };
}
