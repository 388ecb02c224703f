// Solving a puzzle, and stepping through the solution.

import { ask } from "./api.js";
import { byId, capitalised, field, make, revealCurrent } from "./dom.js";
import { begin, changed, newSeed, query, session, store } from "./session.js";
import { build, turn } from "./solid.js";

const TURN_TIME = 380;

/** @type {import("./solid.js").Twist[]} */
let twists = [];
/** For each twist, the part of the solution that it belongs to. @type {{name: string, text: string}[]} */
let partOf = [];
let shown = 0;
let runner = 0;

/** @param {import("./api.js").View} _view @param {AbortSignal} signal */
export async function showPuzzle(_view, signal) {
  run(false);
  signal.addEventListener("abort", () => run(false));
  field("method").value = session.method;
  byId("part").textContent = "Solving…";
  const { page } = await ask("solve", { ...query(), method: session.method }, signal);
  /** @type {{name: string, text: string, length: number}[]} */
  const parts = page.parts;
  [twists, shown] = [page.solid.twists, 0];
  partOf = parts.flatMap((part) => Array(part.length).fill(part));
  build(page.solid.tiles);
  byId("twists").replaceChildren(
    ...twists.flatMap(({ text }, index) => {
      const button = make("button", { tabIndex: -1, onclick: () => stepTo(index + 1) }, text);
      const { name } = partOf[index];
      return parts.length > 1 && name !== partOf[index - 1]?.name
        ? [make("h3", {}, capitalised(name)), button]
        : [button];
    }),
  );
  goTo(session.twist);
}

/** @param {number} wanted */
function goTo(wanted) {
  session.twist = Math.max(0, Math.min(wanted, twists.length));
  const time = Math.abs(session.twist - shown) === 1 ? TURN_TIME : 0;
  while (shown < session.twist) turn(twists[shown++], 1, time);
  while (shown > session.twist) turn(twists[--shown], -1, time);
  const part = partOf[shown];
  byId("part").textContent = part
    ? `${capitalised(part.name)}: ${twists[shown].text} is next, ${shown + 1} of ${twists.length}`
    : "Solved";
  byId("lesson").textContent =
    part?.text ?? (twists.length ? "" : "Scramble it, paint its stickers, or paste a scramble.");
  byId("twists")
    .querySelectorAll("button")
    .forEach((button, index) => (button.ariaCurrent = `${index + 1 === shown}`));
  revealCurrent(byId("twists"));
  if (!part) run(false);
  store();
}

/** @param {number} wanted */
export function stepTo(wanted) {
  run(false);
  goTo(wanted);
}

/** @param {boolean} shall */
function run(shall) {
  clearInterval(runner);
  runner = shall ? setInterval(() => goTo(shown + 1), TURN_TIME + 150) : 0;
  byId("twist-run").textContent = shall ? "Pause" : "Run";
}

byId("twist-first").onclick = () => stepTo(0);
byId("twist-back").onclick = () => stepTo(shown - 1);
byId("twist-forward").onclick = () => stepTo(shown + 1);
byId("twist-last").onclick = () => stepTo(Infinity);
byId("twist-run").onclick = () => run(!runner);
byId("method").onchange = () => {
  Object.assign(session, { method: field("method").value, twist: 0 });
  changed();
};
byId("scramble").onclick = async () => {
  const { position, scramble } = await ask("scramble", { ...query(), seed: newSeed() });
  field("pasted").value = scramble;
  begin({ position });
  changed();
};
