// A puzzle and its solution, which teaches if the method does.

import {
  caseOf,
  chooseMethod,
  practise,
  stepTo,
  turnByHand,
  twistsOf,
  wantSolution,
  wayOf,
} from "../actions/solving.js";
import { miniature } from "../board/board.js";
import { solid } from "../board/solid.js";
import { button } from "../commands.js";
import { complaint, select, tabs } from "../lib/controls.js";
import { classes, h, revealCurrent } from "../lib/dom.js";
import { oncePer, standIn } from "../lib/memo.js";
import { capitalised, counted } from "../lib/text.js";
import { mainLine } from "../model/tree.js";
import { want } from "../server/wants.js";
import { typedMove } from "./typed.js";

/** @import { SolutionView, Stage, Step } from "../server/types.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{stage: Stage, step: Step, name: string, first: number, end: number}} Run */

const COLOURS = ["all", "white", "yellow", "green", "blue", "red", "orange"];
/** The steps and methods that build on a colour. */
const COLOURED = ["cross", "xcross", "pair", "oll", "pll", "first-block", "cmll", "eoline", "cfop", "roux"];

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
  const { isStep } = wayOf(table);
  const end = isStep ? "The step is done" : "Solved";
  const standing = fault ? "There is no solution" : !value ? "Solving…" : next ? `Next: ${next.text}` : end;
  const status = table.scrambles ? "Scrambling…" : standing;
  const advice =
    next?.words ??
    (value && !twists.length && !isStep ? "Scramble it, turn it, or set up the stickers of your own." : "");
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
    ...tools(table),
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
      value && wayOf(table).isStep && choices(table, value.page),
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

/** What to scramble, and how to solve it. @param {Table} table */
function tools(table) {
  const { methods = [], steps = [], cases = [] } = table.about.menu ?? {};
  const { name, isStep, colour } = wayOf(table);
  /** @type {(none: string, names: string[]) => [string, string][]} */
  const options = (none, names) => [["", none], ...names.map((name) => /** @type {[string, string]} */ ([name, name]))];
  const list = (/** @type {string} */ label) => ({ "aria-label": label, title: label });
  return [
    h(
      "div.tools",
      {},
      button(table, "scramble", "strong"),
      cases.length > 0 &&
        select(caseOf(table), options("any cube", cases), (name) => practise(table, name), list("Case")),
    ),
    methods.length > 1 && h("div.tools", {}, tabs("Method", name, methods, chooseMethod)),
    steps.length > 0 &&
      h(
        "div.tools",
        {},
        select(
          isStep ? name : "",
          options("the whole cube", steps),
          (step) => chooseMethod(step || "fast"),
          list("Step"),
        ),
        COLOURED.includes(name) &&
          select(
            colour,
            options("on the bottom", COLOURS),
            (colour) => chooseMethod(`${name}:${colour}`),
            list("Colour"),
          ),
      ),
  ];
}

/** The solutions of a step, and a way on from the one that is shown. @param {Table} table @param {SolutionView} solution */
function choices(table, { choices, twists }) {
  const { name, colour, index } = wayOf(table);
  const choice = (/** @type {[string, string]} */ [moves, place], /** @type {number} */ own) =>
    h(
      "button.bare",
      { "aria-pressed": own === index, onclick: () => chooseMethod(`${name}:${colour}:${own}`) },
      h("span", {}, moves || "nothing to do"),
      h("small", {}, place),
    );
  const goOn = () => turnByHand({ ...table, place: { ...table.place, twist: twists.length } }, []);
  return h(
    "section.choices",
    {},
    choices.map(choice),
    h("button", { disabled: !table.isFresh || !twists.length, onclick: goOn }, "Go on from there"),
  );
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
    { class: classes({ brief: !step.look }) },
    h("h3", {}, `Stage ${stages.indexOf(stage) + 1} of ${stages.length}: ${stage.name}`),
    h(
      "dl",
      {},
      Object.entries({ Goal: stage.goal, Hold: step.hold, Do: step.look, Why: step.why }).map(
        ([name, text]) => text && [h("dt", {}, name), h("dd", {}, text)],
      ),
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
