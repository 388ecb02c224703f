// All that a person can order. Buttons, keys, the menu and the list of keys are all made from this.

import { deleteFromHere, makeGame, promote, startReview } from "./actions/annotating.js";
import { changePlace, enterMode, goTo, nextNode, redo, siblingLine, undo } from "./actions/changing.js";
import { letGo } from "./actions/hand.js";
import { resume } from "./actions/opening.js";
import { lastChoice, play, resign, takeBack } from "./actions/playing.js";
import { analysePuzzle, nextPuzzle, practiseDue, showSolution, tryAgain } from "./actions/practising.js";
import { save } from "./actions/saving.js";
import { scramble, stepTo, twistsOf } from "./actions/solving.js";
import { wantAnalysis } from "./actions/thinking.js";
import { singly } from "./lib/controls.js";
import { h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { ROOT, endOfLine, isOfGame } from "./model/tree.js";
import { PERSON, modesOf } from "./model/work.js";
import { NEW_MOMENT, update, updateLiking, updateMoment } from "./state.js";
import { hindrance, mayMove } from "./table.js";

/** @import { Icon } from "./lib/icons.js" */
/** @import { Mode } from "./model/work.js" */
/** @import { About } from "./server/types.js" */
/** @import { Dialog } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string[]} keys As {@link keyOf} spells them.
 * @property {Icon} [icon]
 * @property {Mode[]} [modes] Where it is offered; by default everywhere.
 * @property {(about: About) => boolean} [suits] In which games it is offered; by default in all.
 * @property {(table: Table) => unknown} [can]
 * @property {(table: Table) => boolean} [isOn]
 * @property {(table: Table) => unknown} run
 * @property {boolean} [repeats] Whether a double click, or a key that is held, means it twice.
 */

/** @type {Mode[][]} */
const [IN_GAMES, IN_ANALYSIS, IN_PLAY, IN_PRACTICE] = [["play", "analyse"], ["analyse"], ["play"], ["practise"]];

/** @param {string} name @param {Icon} icon @param {string} key @param {Dialog} dialog @returns {Command} */
const opening = (name, icon, key, dialog) => ({
  name,
  icon,
  keys: key ? [key] : [],
  run: () => update({ dialog, plan: null }),
});

/** @param {string} name @param {string} key @param {Mode} mode @returns {Command} */
const entering = (name, key, mode) => ({
  name,
  keys: [key],
  modes: [...IN_GAMES, "solve", "edit"],
  suits: (about) => modesOf(about).includes(mode),
  run: () => enterMode(mode),
});

/**
 * A step through a game, or through a puzzle's solution.
 * @param {string} name @param {Icon} icon @param {string[]} keys @param {number} twists
 * @param {(table: Table) => number | null | undefined} target @returns {Command}
 */
function stepping(name, icon, keys, twists, target) {
  const isSolving = (/** @type {Table} */ table) => table.place.mode === "solve";
  const hasTwist = (/** @type {Table} */ table) =>
    twists < 0 ? table.place.twist > 0 : table.place.twist < twistsOf(table).length;
  return {
    name,
    icon,
    keys,
    modes: [...IN_GAMES, "solve"],
    repeats: true,
    can: (table) => (isSolving(table) ? hasTwist(table) : (target(table) ?? table.node.id) !== table.node.id),
    run: (table) => (isSolving(table) ? stepTo(table, table.place.twist + twists) : goTo(target(table) ?? ROOT)),
  };
}

/** @param {string} name @param {string} key @param {1 | -1} way @returns {Command} */
const crossing = (name, key, way) => ({
  name,
  keys: [key],
  modes: IN_ANALYSIS,
  can: () => siblingLine(way),
  run: () => goTo(siblingLine(way)?.id ?? ROOT),
});

/** @param {Table} table */
const isPlayed = ({ work }) => work.origin === "played" && work.levels.includes(PERSON);
/** @param {Table} table */
const isVariation = ({ document, node }) => !isOfGame(document, node.id);
/** @param {Table} table */
const bestPly = (table) => table.view.roll ?? wantAnalysis(table)?.value?.page.lines[0]?.plies[0];
const isDark = () => getComputedStyle(document.documentElement).getPropertyValue("--is-dark").trim() === "1";

/** @satisfies {Record<string, Command>} */
export const COMMANDS = {
  first: stepping("To the start", "first", ["Home", "↑"], -Infinity, () => ROOT),
  back: stepping("One move back", "back", ["←"], -1, ({ node }) => node.parent),
  forward: stepping("One move on", "forward", ["→"], 1, () => nextNode()?.id),
  last: stepping("To the end", "last", ["End", "↓"], Infinity, ({ document, node }) => endOfLine(document, node.id)),
  earlierLine: crossing("The variation before", "Shift+↑", -1),
  laterLine: crossing("The next variation", "Shift+↓", 1),
  flip: {
    name: "Flip the board",
    icon: "flip",
    keys: ["F"],
    can: ({ about }) => about.can_flip,
    run: ({ place }) => changePlace({ flip: !place.flip }),
  },
  toBoard: {
    name: "Steer a cursor on the board",
    keys: ["K"],
    modes: [...IN_GAMES, ...IN_PRACTICE, "edit"],
    run: () => document.getElementById("board")?.focus(),
  },
  type: {
    name: "Type a move",
    keys: ["M"],
    modes: [...IN_GAMES, ...IN_PRACTICE, "solve"],
    run: () => document.getElementById("typed")?.focus(),
  },
  letGo: {
    name: "Begin the move again",
    icon: "undo",
    keys: ["Escape"],
    modes: [...IN_GAMES, ...IN_PRACTICE],
    run: letGo,
  },

  takeBack: {
    name: "Take back",
    icon: "undo",
    keys: ["U"],
    modes: IN_PLAY,
    can: (table) => isPlayed(table) && (table.document.ending || lastChoice(table)),
    run: takeBack,
  },
  hint: {
    name: "Hint",
    icon: "hint",
    keys: ["H"],
    modes: IN_PLAY,
    can: (table) => !hindrance(table),
    run: () => updateMoment({ wantsHint: true }),
  },
  resign: {
    name: "Resign",
    icon: "resign",
    keys: ["Shift+R"],
    modes: IN_PLAY,
    can: (table) => isPlayed(table) && table.node.id === table.document.end && !table.view.standing.scores,
    run: resign,
  },

  engine: {
    name: "Engine on or off",
    keys: ["L"],
    modes: IN_ANALYSIS,
    run: ({ liking }) => updateLiking({ hasEngine: !liking.hasEngine }),
  },
  best: {
    name: "Play the best move, or roll",
    keys: ["Space"],
    modes: IN_ANALYSIS,
    can: (table) => mayMove(table) && bestPly(table),
    run: (table) => play([bestPly(table) ?? []].flat()),
  },
  threat: {
    name: "Show the threat",
    icon: "threat",
    keys: ["X"],
    modes: IN_ANALYSIS,
    suits: (about) => about.has_threats,
    isOn: ({ showsThreat }) => showsThreat,
    run: ({ showsThreat }) => update({ showsThreat: !showsThreat }),
  },
  comment: { ...opening("Comment", "comment", "C", "move"), modes: IN_ANALYSIS },
  draw: {
    name: "Draw arrows",
    icon: "draw",
    keys: ["D"],
    modes: IN_ANALYSIS,
    isOn: ({ isDrawing }) => isDrawing,
    run: ({ isDrawing }) => update({ isDrawing: !isDrawing, moment: NEW_MOMENT }),
  },
  promote: {
    name: "Promote the variation",
    icon: "promote",
    keys: ["V"],
    modes: IN_ANALYSIS,
    can: isVariation,
    run: promote,
  },
  makeGame: {
    name: "Make this line the game",
    icon: "promote",
    keys: ["Shift+V"],
    modes: IN_ANALYSIS,
    can: isVariation,
    run: makeGame,
  },
  delete: {
    name: "Delete from here",
    icon: "delete",
    keys: ["Delete"],
    modes: IN_ANALYSIS,
    can: ({ node }) => node.id !== ROOT,
    run: deleteFromHere,
  },
  review: {
    name: "Review",
    icon: "review",
    keys: ["R"],
    modes: IN_GAMES,
    can: ({ document, isReviewing }) => document.end !== ROOT && !isReviewing,
    run: startReview,
  },

  practise: { name: "Practise", icon: "target", keys: ["Shift+P"], run: () => practiseDue() },
  clue: {
    name: "Hint",
    icon: "hint",
    keys: ["H"],
    modes: IN_PRACTICE,
    can: (table) => !hindrance(table),
    run: () => updateMoment({ wantsHint: true }),
  },
  tryAgain: { name: "Try again", icon: "undo", keys: ["U"], modes: IN_PRACTICE, can: hindrance, run: tryAgain },
  solution: { name: "Solution", icon: "draw", keys: ["V"], modes: IN_PRACTICE, run: showSolution },
  nextPuzzle: {
    name: "Next",
    icon: "forward",
    keys: ["Space"],
    modes: IN_PRACTICE,
    can: ({ drill }) => drill?.later.length,
    run: nextPuzzle,
  },
  analysePuzzle: {
    name: "Analyse",
    icon: "review",
    keys: ["A"],
    modes: IN_PRACTICE,
    can: ({ drill }) => drill?.isRecorded,
    run: analysePuzzle,
  },
  leave: { name: "Done", icon: "close", keys: ["Q"], modes: IN_PRACTICE, run: () => resume(undefined) },

  scramble: { name: "Scramble", icon: "dice", keys: ["R"], modes: ["solve"], run: scramble },
  run: {
    name: "Run or pause",
    icon: "run",
    keys: ["Space"],
    modes: ["solve"],
    can: (table) => table.place.twist < twistsOf(table).length,
    isOn: ({ isRunning }) => isRunning,
    run: ({ isRunning }) => update({ isRunning: !isRunning }),
  },

  undo: { name: "Undo", icon: "undo", keys: ["Ctrl+Z"], can: ({ past }) => past.length, run: undo, repeats: true },
  redo: {
    name: "Redo",
    icon: "redo",
    keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
    can: ({ future }) => future.length,
    run: redo,
    repeats: true,
  },
  play: entering("Play", "P", "play"),
  analyse: entering("Analyse", "A", "analyse"),
  solve: entering("Solve", "A", "solve"),
  edit: entering("Set up", "E", "edit"),

  games: opening("Choose a game", "more", "G", "games"),
  new: opening("New", "new", "N", "new"),
  open: opening("Open", "open", "O", "open"),
  save: { name: "Save", icon: "save", keys: ["S", "Ctrl+S"], run: save },
  share: opening("Share", "share", "Shift+S", "share"),
  shelf: opening("Shelf", "shelf", "B", "shelf"),
  details: { ...opening("Names and tags", "edit", "T", "details"), suits: (about) => !about.is_puzzle },
  rules: opening("Rules", "rules", "I", "rules"),
  keys: opening("Keys", "keys", "?", "keys"),
  theme: {
    name: "Light or dark",
    icon: "theme",
    keys: ["Shift+L"],
    run: () => updateLiking({ theme: isDark() ? "light" : "dark" }),
  },
  sound: {
    name: "Sound",
    icon: "sound",
    keys: ["Shift+M"],
    isOn: ({ liking }) => liking.hasSound,
    run: ({ liking }) => updateLiking({ hasSound: !liking.hasSound }),
  },
  menu: opening("Menu", "menu", "", "menu"),
};

/** @param {Command} command @param {Table} table */
export const isOffered = ({ modes, suits }, { place, about }) =>
  (modes?.includes(place.mode) ?? true) && (suits?.(about) ?? true);

/** @param {Command} command @param {Table} table */
export const isPossible = (command, table) =>
  isOffered(command, table) && (!command.can || Boolean(command.can(table)));

/**
 * A command's button, where it is offered.
 * @param {Table} table @param {keyof typeof COMMANDS} id @param {"icon" | "named" | "strong"} [look] @param {() => void} [before]
 */
export function button(table, id, look = "icon", before) {
  /** @type {Command} */
  const command = COMMANDS[id];
  const run = () => {
    before?.();
    command.run(table);
  };
  const props = {
    type: "button",
    class: look === "icon" ? "bare" : look,
    key: id,
    title: command.keys.length ? `${command.name} (${command.keys[0]})` : command.name,
    "aria-label": command.name,
    "aria-pressed": command.isOn?.(table),
    disabled: !isPossible(command, table),
    onclick: command.repeats ? run : singly(run),
  };
  return (
    isOffered(command, table) &&
    h("button", props, command.icon && icon(command.icon), look !== "icon" && h("span", {}, command.name))
  );
}
