// Draws the page anew whenever the session has changed.

import { showAnalysis } from "./analysis.js";
import { ask, relay } from "./api.js";
import { animate } from "./board.js";
import { byId, capitalised, complain } from "./dom.js";
import { showEditor } from "./editor.js";
import { goTo } from "./moves.js";
import { showPlay } from "./play.js";
import { showPuzzle, stepTo } from "./puzzle.js";
import { begin, changed, query, readAddress, recall, remember, resume, session, store } from "./session.js";
import { games, showSetup } from "./setup.js";

/** @type {Record<string, (view: import("./api.js").View, signal: AbortSignal) => Promise<void>>} */
const MODES = { play: showPlay, analyse: showAnalysis, solve: showPuzzle, edit: showEditor };
const nextDrawing = relay();

/** @param {{animate?: boolean}} how */
async function draw(how) {
  const signal = nextDrawing();
  complain("");
  session.ply = Math.min(session.ply, session.moves.length);
  store();
  /** @type {import("./api.js").View} */
  const view = await ask("board", query(), signal);
  const modes = [...(view.is_puzzle ? ["solve"] : ["play", "analyse"]), ...(view.has_editor ? ["edit"] : [])];
  if (!modes.includes(session.mode)) session.mode = modes[0];
  showMode(modes);
  byId("position").textContent = view.position;
  byId("warnings").textContent = [...session.warnings, ...view.warnings].map(capitalised).join("\n");
  showSetup();
  store();
  const shown = MODES[session.mode](view, signal);
  if (how.animate) animate(view.last);
  await shown;
}

/** @param {string[]} modes */
function showMode(modes) {
  for (const mode of Object.keys(MODES)) {
    Object.assign(byId(`mode-${mode}`), {
      hidden: !modes.includes(mode),
      ariaPressed: `${mode === session.mode}`,
    });
  }
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(session.mode));
  }
}

/** An address that makes no sense gives way to the usual start, with the reason. */
async function open() {
  readAddress();
  try {
    await ask("board", query());
    changed();
  } catch (error) {
    const isKnown = games.some(({ game }) => game === session.game);
    resume(isKnown ? session.game : games[0].game);
    await ask("board", query()).catch(() => begin({ variant: undefined, rules: {} }));
    changed();
    throw error;
  }
}

for (const mode of Object.keys(MODES)) {
  byId(`mode-${mode}`).onclick = () => {
    session.mode = mode;
    if (mode === "play")
      Object.assign(session, { moves: session.main ?? session.moves, main: null, ply: Infinity });
    changed();
  };
}

/** @param {string | null} theme */
function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}

byId("theme").onclick = () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((document.documentElement.dataset.theme ?? usual) === "dark" ? "light" : "dark");
};

addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  if (
    altKey ||
    ctrlKey ||
    metaKey ||
    (target instanceof Element && target.matches("input, textarea, select"))
  )
    return;
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  if (step && session.mode === "solve") stepTo(session.twist + step);
  else if (step && session.mode !== "edit") goTo(session.ply + step);
  else if (key === "f") byId("flip").click();
});

addEventListener("changed", (event) => draw(/** @type {CustomEvent} */ (event).detail));
addEventListener("hashchange", open);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") complain(`${event.reason?.message ?? event.reason}`);
});
setTheme(recall("theme"));
open();
