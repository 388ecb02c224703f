// A puzzle and its solution, which teaches if the method does.

import { chooseMethod, stepTo, turnByHand, twistsOf, wantSolution } from "../actions/solving.js";
import { miniature } from "../board/board.js";
import { solid } from "../board/solid.js";
import { button } from "../commands.js";
import { complaint, tabs } from "../lib/controls.js";
import { classes, h, revealCurrent } from "../lib/dom.js";
import { oncePer, standIn } from "../lib/memo.js";
import { capitalised, counted } from "../lib/text.js";
import { mainLine } from "../model/tree.js";
import { want } from "../server/wants.js";
import { typedMove } from "./typed.js";

/** @import { SolutionView, Stage, Step } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{stage: Stage, step: Step, name: string, first: number, end: number}} Run */

/** @type {ReturnType<typeof standIn<string>>} */
const lastNet = standIn();

/** Each run of twists, with its place among them. @type {(solution: SolutionView) => Run[]} */
const runsOf = oncePer(({ stages }) => {
  let end = 0;
  return stages.flatMap((stage) =>
    stage.steps.flatMap((step) =>
      step.runs.map(([name, length]) => ({ stage, step, name, first: end, end: (end += length) })),
    ),
  );
});

/** @param {Table} table */
export function puzzleStage(table) {
  const { view, place, subject, isFresh } = table;
  const { value, fault } = wantSolution(table);
  const twists = twistsOf(table);
  const [done, next] = [isFresh ? twists.slice(0, place.twist) : [], twists.at(place.twist)];
  const moves = [...(subject.moves ?? []), ...done.map(({ text }) => text)];
  const status = fault ? "There is no solution" : !value ? "Solving…" : next ? `Next: ${next.text}` : "Solved";
  const advice =
    next?.words ?? (value && !twists.length ? "Scramble it, turn it, or set up the stickers of your own." : "");
  return [
    h(
      "div.table",
      {},
      solid(view.tiles, done),
      h("div.net", {}, miniature(lastNet(table.id, want("board", { ...subject, moves }).value?.scene.svg))),
    ),
    h(
      "div.prompt",
      {},
      h("div.words", { "aria-live": "polite" }, h("h2#status", {}, status), h("p#advice", {}, advice)),
      next && h("span.faint", {}, `${place.twist + 1} of ${twists.length}`),
    ),
  ];
}

/** @param {Table} table */
export function puzzlePanel(table) {
  const { work, view, place } = table;
  const { value, fault } = wantSolution(table);
  const runs = value ? runsOf(value.page) : [];
  const turns = view.choices.filter(({ ply }) => !ply.move.endsWith("2"));
  return [
    h(
      "div.tools",
      {},
      button(table, "scramble", "strong"),
      tabs(
        "Method",
        work.method,
        [
          ["fast", "Short"],
          ["beginner", "For beginners"],
        ],
        chooseMethod,
      ),
    ),
    value &&
      lesson(
        value.page,
        runs.find(({ end }) => end > place.twist),
      ),
    h(
      "div#twists",
      { key: work.method, shown: revealCurrent },
      fault && complaint(fault),
      value?.page.stages.map((stage) => stageList(table, stage, runs)),
    ),
    h(
      "div.pad",
      { role: "group", "aria-label": "Turn it yourself" },
      turns.map(({ ply }) =>
        h("button", { disabled: !table.isFresh, onclick: () => turnByHand(table, [ply]) }, ply.text),
      ),
    ),
    typedMove(table, "Type turns"),
  ];
}

/** How the puzzle came to be as it is. @param {Table} table */
export const scrambleOf = ({ document }) =>
  [document.start, ...mainLine(document).map(({ ply }) => ply.move)].filter(Boolean).join(" ");

/** @param {SolutionView} solution @param {Run | undefined} run */
function lesson({ stages }, run) {
  if (!run?.stage.goal) return undefined;
  const { stage, step } = run;
  return h(
    "section#lesson",
    {},
    h("h3", {}, `Stage ${stages.indexOf(stage) + 1} of ${stages.length}: ${stage.name}`),
    h(
      "dl",
      {},
      Object.entries({ Goal: stage.goal, Hold: step.hold, Do: step.look, Why: step.why }).map(([name, text]) => [
        h("dt", {}, name),
        h("dd", {}, text),
      ]),
    ),
  );
}

/** @param {Table} table @param {Stage} stage @param {Run[]} runs */
function stageList(table, stage, runs) {
  const twists = twistsOf(table);
  const own = runs.filter((run) => run.stage === stage);
  const twistButton = (/** @type {number} */ place) =>
    h(
      "button.ply",
      {
        tabindex: -1,
        title: twists[place].words,
        "aria-current": place === table.place.twist,
        onclick: () => stepTo(table, place),
      },
      twists[place].text,
    );
  const runList = (/** @type {Run} */ { name, first, end }) =>
    h(
      "div.run",
      { class: classes({ algorithm: name.startsWith("algorithm") }) },
      h("small", {}, name),
      h(
        "span",
        {},
        twists.slice(first, end).map((_, place) => twistButton(first + place)),
      ),
    );
  const length = own.reduce((sum, { first, end }) => sum + end - first, 0);
  return h(
    "section",
    {},
    h("h3", {}, capitalised(stage.name), h("small", {}, length ? counted(length, "turn") : "nothing to do")),
    own.map(runList),
  );
}
