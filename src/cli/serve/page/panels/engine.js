// What the engine thinks: its lines, a preview of each, the threat, and the bar beside the board.

import { play } from "../actions/playing.js";
import { wantAnalysis, wantThreat } from "../actions/thinking.js";
import { miniature } from "../board/board.js";
import { button } from "../commands.js";
import { select, singly, toggle } from "../lib/controls.js";
import { classes, h, walkAlong } from "../lib/dom.js";
import { standIn } from "../lib/memo.js";
import { capitalised, counted, percent } from "../lib/text.js";
import { numberOf, turnAfter, turnsOf } from "../model/turns.js";
import { want } from "../server/wants.js";
import { updateLiking, updateMoment } from "../state.js";
import { isOnTop } from "./seats.js";

/** @import { AnalysisView, LineView } from "../server/types.js" */
/** @import { Table } from "../table.js" */

const MOST_LINES = 5;

/** @type {ReturnType<typeof standIn<string>>} */
const lastPreview = standIn();
/** @type {ReturnType<typeof standIn<{seat: number, share: number}>>} */
const lastShare = standIn();

/** @param {Table} table */
export function enginePanel(table) {
  const { liking, view } = table;
  const { value, fault } = wantAnalysis(table) ?? {};
  const page = value?.page;
  const counts = Array.from(
    { length: MOST_LINES },
    (_, less) => /** @type {[string, string]} */ ([`${less + 1}`, counted(less + 1, "line")]),
  );
  return h(
    "section#engine",
    { "aria-label": "The engine" },
    h(
      "div.head",
      {},
      toggle(liking.hasEngine, (hasEngine) => updateLiking({ hasEngine }), {
        "aria-label": "Engine",
        title: "Engine (L)",
      }),
      h("b#score", { class: page?.score?.includes(" ") && "long" }, page?.score ?? (view.standing.scores ? "–" : "")),
      h("p#effort.faint", { class: fault && "fault" }, fault ?? (page ? effort(table, page) : idleness(table))),
      select(`${liking.lines}`, counts, (lines) => updateLiking({ lines: Number(lines) }), {
        "aria-label": "How many lines",
      }),
      button(table, "threat"),
    ),
    liking.hasEngine &&
      h(
        "ol#lines",
        { style: { "--lines": liking.lines }, onpointerleave: () => updateMoment({ preview: null }) },
        page?.lines.map((line) => lineRow(table, line)),
      ),
    page?.remarks.map((remark) => h("p.remark", {}, remark)),
    table.showsThreat && threat(table),
    preview(table),
  );
}

/** @param {Table} table @param {AnalysisView} page */
function effort({ about: { seats } }, { seat, score, chances, depth, is_exact }) {
  if (!score) return "There is no value until the dice have fallen.";
  const [win, draw] = chances ?? [0, 0];
  const odds = chances && [`wins ${percent(win)}`, draw > 0 && `draws ${percent(draw)}`].filter(Boolean).join(", ");
  return [`for ${seats[seat].name} · ${is_exact ? "exact" : `depth ${depth}`}`, odds].filter(Boolean).join("\n");
}

/** @param {Table} table */
function idleness({ liking, isReviewing, view }) {
  if (!liking.hasEngine) return "The engine is off.";
  if (isReviewing) return "The engine is reviewing the game.";
  return view.next.length + view.choices.length ? "Thinking…" : "The game is over.";
}

/**
 * Each move of a line shows its board while it is pointed at, and plays the line up to there.
 * @param {Table} table @param {LineView} line
 */
function lineRow({ document, node }, { score, plies }) {
  let turn = turnsOf(document)(node.id);
  const moves = plies.map((ply, place) => {
    turn = turnAfter(turn, ply);
    const upToHere = plies.slice(0, place + 1);
    const show = () => updateMoment({ preview: upToHere });
    return h(
      "button.ply",
      {
        tabindex: place ? -1 : 0,
        onclick: singly(() => play(upToHere)),
        onpointermove: (event) => event.pointerType === "mouse" && (event.movementX || event.movementY) && show(),
        onfocus: show,
        onblur: () => updateMoment({ preview: null }),
        onkeydown: (event) => walkAlong(event, "ArrowLeft", "ArrowRight"),
      },
      h("small", {}, numberOf(turn, place === 0)),
      ply.text,
    );
  });
  return h("li", {}, h("b", {}, score), h("span", {}, moves));
}

/** @param {Table} table */
function preview({ subject, place: { flip }, node, moment: { preview } }) {
  if (!preview) return undefined;
  const moves = [...(subject.moves ?? []), ...preview.map(({ move }) => move)];
  return h(
    "div#preview",
    {},
    miniature(lastPreview(node, want("board", { ...subject, moves, flip }).value?.scene.svg)),
  );
}

/** @param {Table} table */
function threat(table) {
  const { value, fault } = wantThreat(table) ?? {};
  const line = value?.page.lines[0];
  const moves = line?.plies.slice(0, 4).map(({ text }) => text);
  return h(
    "p#threat.remark",
    {},
    line ? `Threat: ${moves?.join(" ")} (${line.score})` : capitalised(fault ?? "looking for a threat…"),
  );
}

/** A bar that waits for the engine is dim, and one that has no value is empty. @param {Table} table */
export function evaluationBar(table) {
  const { id, about, view, liking, isFresh } = table;
  const { value, fault, isDone } = wantAnalysis(table) ?? {};
  const { seat = 0, share = isFresh ? view.standing.scores?.[0] : undefined } =
    value?.page.share === null ? {} : (value?.page ?? {});
  const known = typeof share === "number" ? { seat, share } : undefined;
  const isComing = liking.hasEngine && !fault && !isDone && !value;
  const shown = known || isComing ? lastShare(id, known) : undefined;
  const own = about.seats[shown?.seat ?? 0];
  const rival = new Set(about.seats.map(({ side }) => side)).size === 2 ? about.seats[1].colour : null;
  return h("div#bar", {
    class: classes({ stale: !known, empty: !shown, hanging: isOnTop(table, shown?.seat ?? 0) }),
    style: { "--share": shown?.share ?? 0.5, "--own": own.colour, "--rival": rival },
    role: "meter",
    "aria-label": `${own.name}'s share of the win`,
    "aria-valuenow": known && Math.round(100 * known.share),
  });
}
