// The position, the list of moves, and entering a move: what playing and analysing share.

import { ask, relay } from "./api.js";
import * as board from "./board.js";
import { byId, complain, field, icon, make, revealCurrent } from "./dom.js";
import { remarkOn } from "./review.js";
import { advance, changed, pliesOfGame, query, session } from "./session.js";

/** @typedef {import("./api.js").View} View @typedef {import("./api.js").Leg} Leg */

const nextEntry = relay();
let acceptsMoves = false;

/** @param {View} view @param {boolean} mayMove */
export function showPosition(view, mayMove) {
  byId("status").textContent = view.status;
  byId("notes").textContent = view.notes.join("\n");
  byId("names").textContent = session.players.join(" – ");
  acceptsMoves = mayMove;
  showList(view);
  nextEntry();
  const rolls = view.roll && mayMove ? [{ move: view.roll, text: "Roll", icon: null }] : [];
  offer(
    mayMove ? { ...view, complete: [...view.complete, ...rolls] } : { ...view, next: [], complete: [] },
    [],
  );
}

/** @param {string} move @param {boolean} animate */
export function play(move, animate) {
  advance(move);
  changed({ animate });
}

/** @param {View} view @param {Leg[]} entered */
function offer(view, entered) {
  const { svg, points, next, complete } = view;
  const held = entered.at(-1)?.[1];
  /** @param {number} point */
  const onOther = (point) => {
    if (point === held && complete.length === 1) play(complete[0].move, false);
    else if (entered.length && point < 0) changed();
  };
  board.show({
    svg,
    points,
    legs: next,
    held,
    onOther,
    onLeg: (leg, wasDragged) => enter([...entered, leg], wasDragged),
  });
  const differ = new Set(complete.map((choice) => choice.icon)).size > 1;
  const buttons = complete.map(({ move, text, icon: svg }) =>
    make("button", { onclick: () => play(move, !entered.length) }, differ ? icon(svg) : "", text),
  );
  const cancel = make("button", { onclick: () => changed() }, "Cancel");
  byId("choices").replaceChildren(...buttons, ...(entered.length ? [cancel] : []));
}

/** @param {Leg[]} entered @param {boolean} wasDragged */
async function enter(entered, wasDragged) {
  /** @type {View} */
  const view = await ask("board", { ...query(), entered }, nextEntry());
  if (view.complete.length === 1 && !view.next.length) {
    return play(view.complete[0].move, entered.length === 1 && !wasDragged);
  }
  offer(view, entered);
  if (!wasDragged) board.animate(entered.slice(-1));
}

/** @param {View} view */
function showList({ history }) {
  const ofGame = pliesOfGame();
  const turns = history.map(({ text, number, seat }, index) => {
    const { grade, sign } = remarkOn(index < ofGame ? index + 1 : -1);
    const className = [grade, seat === null && "chance", index >= ofGame && "aside"]
      .filter(Boolean)
      .join(" ");
    const ariaCurrent = `${index + 1 === session.ply}`;
    const move = make(
      "button",
      { className, ariaCurrent, tabIndex: -1, onclick: () => goTo(index + 1) },
      text + sign,
    );
    const isShown = number && (index === 0 || !number.endsWith("..."));
    return make("span", { className: "turn" }, isShown ? make("small", {}, number) : "", move);
  });
  byId("moves").replaceChildren(...turns);
  revealCurrent(byId("moves"));
  const said = session.ply <= ofGame ? [session.comments[session.ply], remarkOn(session.ply).verdict] : [];
  byId("comment").textContent = said.filter(Boolean).join("\n");
  for (const id of ["first", "back"]) field(id).disabled = session.ply === 0;
  for (const id of ["forward", "last"]) field(id).disabled = session.ply === history.length;
}

/** @param {number} ply */
export function goTo(ply) {
  const before = session.ply;
  session.ply = Math.max(0, Math.min(ply, session.moves.length));
  if (session.ply !== before) changed({ animate: session.ply === before + 1 });
}

byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(session.ply - 1);
byId("forward").onclick = () => goTo(session.ply + 1);
byId("last").onclick = () => goTo(Infinity);
byId("flip").onclick = () => {
  session.flip = !session.flip;
  changed();
};

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  if (!acceptsMoves) return;
  const moves = [...session.moves.slice(0, session.ply), field("typed-move").value];
  try {
    /** @type {View} */
    const { history } = await ask("board", { ...query(), moves });
    field("typed-move").value = "";
    play(history[moves.length - 1].move, true);
  } catch (error) {
    complain(/** @type {Error} */ (error).message.replace(/^ply \d+: /, ""));
  }
};
