// Playing: the seats, the bots, and the dice.

import { ask, relay } from "./api.js";
import { showArrows } from "./board.js";
import { byId, capitalised, field, make, pace } from "./dom.js";
import { play, showPosition } from "./moves.js";
import { changed, query, session } from "./session.js";

/** @typedef {import("./api.js").View} View */

const USUAL_LEVEL = 4;
/** The least time between two moves that no person makes, so that each can be seen. */
const BEAT = 450;
const nextHint = relay();

/** @param {number | null} seat */
const isPerson = (seat) => seat !== null && session.levels[seat] === 0;

/** @param {View} view @param {AbortSignal} signal */
export async function showPlay(view, signal) {
  if (session.levels.length !== view.seats.length) {
    session.levels = view.seats.map((_, seat) => (seat ? USUAL_LEVEL : 0));
    session.flip = view.seats[0].on_top;
    return changed();
  }
  nextHint();
  const isOpen = !view.result && session.resigned === null;
  const isLatest = session.ply === session.moves.length;
  const mayMove = isOpen && isLatest && isPerson(view.seat);
  showPosition(view, mayMove);
  if (view.proposal) byId("status").textContent = view.proposal.status;
  if (session.resigned !== null) {
    byId("status").textContent = `${capitalised(view.seats[session.resigned].name)} has resigned`;
  }
  showSeats(view);
  showOrders(view, mayMove);
  if (!isOpen || !isLatest || mayMove) return;
  const beat = new Promise((resolve) => setTimeout(resolve, pace(BEAT)));
  const level = session.levels[view.seat ?? 0];
  const move = view.roll ?? (await ask("move", { ...query(), level }, signal)).move;
  await beat;
  signal.throwIfAborted();
  play(move, !view.roll);
}

/** @param {View} view */
function showSeats({ seats }) {
  const shown = JSON.stringify([seats.map((seat) => seat.name), session.levels]);
  if (byId("seats").dataset.shown === shown) return;
  byId("seats").dataset.shown = shown;
  const names = ["Person", ...Array.from({ length: 10 }, (_, level) => `Level ${level + 1}`)];
  const labels = seats.map(({ name }, seat) => {
    const choice = make("select", { id: `seat-${seat}` }, ...names.map((text) => make("option", {}, text)));
    choice.selectedIndex = session.levels[seat];
    choice.onchange = async () => {
      session.levels[seat] = choice.selectedIndex;
      byId("seats").dataset.shown = JSON.stringify([seats.map((seat) => seat.name), session.levels]);
      /** @type {View} */
      const start = await ask("board", { ...query(), moves: [] });
      session.flip = start.seats[session.levels.indexOf(0)]?.on_top ?? session.flip;
      changed();
    };
    return make("label", {}, capitalised(name), choice);
  });
  byId("seats").replaceChildren(...labels);
}

/** @param {View} view @param {boolean} mayMove */
function showOrders({ history, seat }, mayMove) {
  const lastChoice = history.findLastIndex((ply) => isPerson(ply.seat));
  field("undo").disabled = lastChoice < 0 && session.resigned === null;
  field("hint").disabled = field("resign").disabled = !mayMove;
  byId("undo").onclick = () => {
    if (session.resigned === null) session.moves = session.moves.slice(0, lastChoice);
    Object.assign(session, { ply: session.moves.length, resigned: null, review: null, main: null });
    changed();
  };
  byId("resign").onclick = () => {
    session.resigned = seat;
    changed();
  };
}

byId("hint").onclick = async () => {
  const hint = await ask("move", query(), nextHint());
  showArrows(hint.page.arrows);
  byId("status").textContent = `Hint: ${hint.text}`;
};
