// All that the page must not forget. The address holds the game, and the browser's storage holds
// each game's last state, with what is too long for an address.

/** @param {string} game */
function blank(game) {
  return {
    game,
    mode: "play",
    /** @type {string | undefined} */ variant: undefined,
    /** @type {Record<string, string>} */ rules: {},
    /** @type {string | undefined} */ position: undefined,
    /** @type {string[]} */ moves: [],
    ply: 0,
    /** The game itself, while other moves are tried. @type {string[] | null} */ main: null,
    flip: false,
    seed: newSeed(),
    /** For each seat, a bot's level, or 0 for a person. @type {number[]} */ levels: [],
    /** @type {number | null} */ resigned: null,
    /** @type {string[]} */ players: [],
    /** What was said at the start, and after each ply. @type {string[]} */ comments: [],
    /** What was assumed in reading a pasted text. @type {string[]} */ warnings: [],
    /** @type {import("./review.js").Review | null} */ review: null,
    /** @type {string | undefined} */ sketch: undefined,
    method: "fast",
    twist: 0,
  };
}

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);

export const session = blank("chess");

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`plywood ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`plywood ${key}`, JSON.stringify(value));
  } catch {
    // With storage full or forbidden, the address still holds the game.
  }
}

/** @param {typeof session} state */
function address({ game, mode, variant, rules, position, moves, ply, flip, seed, levels }) {
  const parts = new URLSearchParams({ game, mode });
  if (variant) parts.set("variant", variant);
  for (const rule of Object.entries(rules)) parts.append("rule", rule.join("="));
  if (position) parts.set("position", position);
  if (moves.length) parts.set("moves", moves.join("~"));
  if (ply < moves.length) parts.set("ply", `${ply}`);
  if (flip) parts.set("flip", "1");
  if (mode === "play") parts.set("levels", levels.join("~"));
  if (mode === "play") parts.set("seed", `${seed}`);
  return `#${parts}`.replaceAll("%7E", "~").replaceAll("%2F", "/");
}

export function store() {
  if (location.hash !== address(session)) history.replaceState(null, "", address(session));
  remember(session.game, session);
  remember("last game", session.game);
}

/** Takes up a game where it was left. @param {string} game */
export function resume(game) {
  Object.assign(session, blank(game), recall(game));
}

export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  resume(parts.get("game") ?? recall("last game") ?? "chess");
  if (parts.size <= 1 || location.hash === address(session)) return;
  const list = (/** @type {string} */ name) => parts.get(name)?.split("~").filter(Boolean) ?? [];
  Object.assign(session, blank(session.game), {
    mode: parts.get("mode") ?? "analyse",
    variant: parts.get("variant") ?? undefined,
    rules: Object.fromEntries(parts.getAll("rule").map((rule) => rule.split(/=(.*)/s))),
    position: parts.get("position") ?? undefined,
    moves: list("moves"),
    ply: Number(parts.get("ply") ?? list("moves").length) >>> 0,
    flip: parts.has("flip"),
    seed: Number(parts.get("seed") ?? newSeed()) >>> 0,
    levels: list("levels").map(Number),
  });
}

/** Starts over under the same rules and with the same seats. @param {Partial<typeof session>} start */
export function begin(start) {
  const { game, mode, variant, rules, flip, levels, method } = session;
  Object.assign(session, blank(game), { mode, variant, rules, flip, levels, method }, start);
}

/** What every request says of the game. */
export function query() {
  const { game, variant, rules, position, moves, ply, flip, seed } = session;
  return { game, variant, rules, position, moves, ply, flip, seed };
}

/** Plays a legal move from the shown position. @param {string} move */
export function advance(move) {
  if (session.moves[session.ply] !== move) {
    const isGame = session.mode === "play" || (!session.review && session.ply === session.moves.length);
    if (!isGame) session.main ??= session.moves;
    if (session.mode === "play") Object.assign(session, { main: null, review: null, resigned: null });
    session.moves = [...session.moves.slice(0, session.ply), move];
  }
  session.ply += 1;
}

/** How many of the moves are those of the game itself. */
export function pliesOfGame() {
  const fork = session.moves.findIndex((move, ply) => session.main && session.main[ply] !== move);
  return fork < 0 ? session.moves.length : fork;
}

/** Asks for the page to be drawn again. @param {{animate?: boolean}} [how] */
export function changed(how = {}) {
  dispatchEvent(new CustomEvent("changed", { detail: how }));
}
