// The review of a whole game.

import { follow, relay } from "./api.js";
import { byId, capitalised, make } from "./dom.js";
import { changed, query, session } from "./session.js";

/**
 * @typedef {{seat: string, name: string | null, accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number}} Player
 * @typedef {{ply: number, grade: "inaccuracy" | "mistake" | "blunder" | null, line_text: string}} Judged
 * @typedef {{plies: number, players: Player[], moves: Judged[], page: {graph: string, verdicts: (string | null)[]}}} Review
 */

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const nextReview = relay();
const progress = make("progress", { ariaLabel: "The review's progress" });

/** @param {number} ply */
export function remarkOn(ply) {
  const index = session.review?.moves.findIndex((judged) => judged.ply === ply) ?? -1;
  const judged = session.review?.moves[index];
  if (!judged?.grade) return { grade: "", sign: "", verdict: "" };
  const verdict = `${session.review?.page.verdicts[index]}. Better: ${judged.line_text}`;
  return { grade: judged.grade, sign: SIGNS[judged.grade], verdict };
}

export function showReport() {
  const { review } = session;
  if (progress.isConnected) return;
  if (!review) return byId("report").replaceChildren();
  const graph = make("div", { innerHTML: review.page.graph });
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const ply = Math.round((review.plies * (clientX - left)) / width);
    Object.assign(session, { moves: session.main ?? session.moves, main: null, ply });
    changed();
  };
  const heads = ["", "Accuracy", ...Object.values(SIGNS)].map((text) => make("th", {}, text));
  const rows = review.players.map(({ seat, name, accuracy, inaccuracies, mistakes, blunders }) => {
    const cells = [
      name ?? capitalised(seat),
      `${accuracy?.toFixed(1) ?? "–"}%`,
      inaccuracies,
      mistakes,
      blunders,
    ];
    return make("tr", {}, ...cells.map((text) => make("td", {}, `${text}`)));
  });
  byId("report").replaceChildren(graph, make("table", {}, make("tr", {}, ...heads), ...rows));
}

byId("review").onclick = async () => {
  const moves = session.main ?? session.moves;
  const signal = nextReview();
  Object.assign(session, { mode: "analyse", review: null });
  byId("report").replaceChildren(Object.assign(progress, { max: moves.length, value: 0 }));
  changed();
  try {
    for await (const news of follow("review", { ...query(), moves, players: session.players }, signal)) {
      if (moves !== (session.main ?? session.moves)) return void nextReview();
      if (news.players) session.review = news;
      else progress.value = news.done;
    }
  } finally {
    if (!signal.aborted || moves !== (session.main ?? session.moves)) progress.remove();
  }
  changed();
};
