// The first release stored one list of moves for each game, without a version. Each goes onto the
// shelf once, and the old keys stay as they are.

import { reviewed } from "../model/review.js";
import { ROOT, blankDocument, mainLine, pathTo, withLine, withNotes } from "../model/tree.js";
import { newPlace, newWork } from "../model/work.js";
import { asStored } from "./rules.js";
import * as shelf from "./shelf.js";
import { keysAfter, recall, remember } from "./storage.js";

/** @import { Document, Judgement } from "../server/types.js" */
/** @import { Mode } from "../model/work.js" */

/**
 * @typedef {object} Review
 * @property {{accuracy: number | null}[]} players
 * @property {{ply: number, expectation: number, grade: Judgement["grade"], line: string[]}[]} moves
 * @property {{verdicts: (string | null)[]}} page
 */
/**
 * @typedef {object} Session
 * @property {string} game
 * @property {Mode} mode
 * @property {string} [variant]
 * @property {Record<string, string>} rules
 * @property {string} [position]
 * @property {string[]} moves
 * @property {number} ply
 * @property {string[] | null} main The game itself, while other moves were tried.
 * @property {boolean} flip
 * @property {number} seed
 * @property {number[]} levels
 * @property {number | null} resigned
 * @property {string[]} players
 * @property {string[]} comments
 * @property {string[]} [warnings]
 * @property {Review | null} review
 * @property {string} [sketch]
 * @property {string} method
 * @property {number} twist
 */

export function migrate() {
  const done = new Set(recall("migrated") ?? []);
  const last = recall("last game");
  const games = keysAfter("").filter((key) => !done.has(key) && recall(key)?.game === key);
  for (const game of games) {
    const id = `first-${game}`;
    try {
      const { work, place } = convert(recall(game));
      if (!shelf.put(id, work, place)) continue;
      remember(`place ${id}`, { place, seen: Date.now() - Number(game !== last) * 1000 });
      remember("migrated", [...done.add(game)]);
    } catch {
      // What the first release could not have opened either stays where it is.
    }
  }
}

/** @param {string[]} moves */
const plies = (moves) => moves.map((move) => ({ move }));

/** @param {Session} session */
function convert(session) {
  const { game, mode, variant = null, rules, position = null, players, levels, flip, twist, sketch } = session;
  const blank = blankDocument({ game, variant, rules, start: position, players });
  const [played, end] = withLine(blank, ROOT, plies(session.main ?? session.moves));
  const [document, tried] = withLine(annotated({ ...played, end }, session), ROOT, plies(session.moves));
  const isRecord = players.length > 0 || session.comments.length > 1;
  const origin = mode === "play" || (levels.length && !isRecord) ? "played" : isRecord ? "recorded" : "analysed";
  const work = newWork(asStored(document), {
    origin,
    levels: origin === "played" ? levels : [],
    seed: session.seed,
    warnings: session.warnings ?? [],
    painting: sketch ? { text: sketch, settings: [] } : null,
    isSetUp: position !== null,
    method: session.method,
  });
  return { work, place: newPlace({ mode, flip, twist, at: pathTo(document, tried)[session.ply - 1]?.id ?? ROOT }) };
}

/** @param {Document} document @param {Session} session */
function annotated(document, { comments, review, resigned, levels, game }) {
  const ids = [ROOT, ...mainLine(document).map((node) => node.id)];
  document = ids.reduce(
    (sofar, id, ply) => (comments[ply] ? withNotes(sofar, id, { comment: comments[ply] }) : sofar),
    document,
  );
  if (resigned !== null) {
    // Only halma has partners, who sit in every other seat.
    const sides = game === "halma" ? 2 : levels.length;
    const scores = levels.map((_, seat) => (seat % sides === resigned % sides ? 0 : 1 / (sides - 1)));
    document = { ...document, ending: { scores, reason: "resignation", tags: [] } };
  }
  if (!review) return document;
  const moves = review.moves.map(({ ply, expectation, grade, line }, place) => ({
    ply,
    judged: { expectation, score: "", grade, verdict: review.page.verdicts[place] },
    better: grade ? plies(line) : [],
    refutation: [],
  }));
  return reviewed(document, { moves, accuracy: review.players.map(({ accuracy }) => accuracy), remarks: [], tags: [] });
}
