// A review as part of the document: a judgement on each move, and a variation for each error.

import { ROOT, mainLine, withLine } from "./tree.js";

/** @import { Document, Node, ReviewView } from "../server/types.js" */

/** The signs that judge a move, by their numbers in PGN. */
export const JUDGEMENTS = [
  { number: 3, sign: "!!", name: "brilliant" },
  { number: 1, sign: "!", name: "good" },
  { number: 5, sign: "!?", name: "interesting" },
  { number: 6, sign: "?!", name: "inaccuracy" },
  { number: 2, sign: "?", name: "mistake" },
  { number: 4, sign: "??", name: "blunder" },
];

/** Those of them that a review gives. */
export const GRADES = JUDGEMENTS.slice(3);

/** @type {Record<number, string | undefined>} */
const OTHER_SIGNS = {
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  22: "⨀",
  36: "↑",
  40: "→",
  132: "⇆",
  146: "N",
};

/** A person's judgement of a move, or else the review's. @param {Node} node */
export const judgementOf = ({ signs, judged }) =>
  JUDGEMENTS.find(({ number }) => signs?.includes(number)) ?? JUDGEMENTS.find(({ name }) => name === judged?.grade);

/** All signs after a move. @param {Node} node */
export function signsOf(node) {
  const others = (node.signs ?? []).filter((sign) => !JUDGEMENTS.some(({ number }) => number === sign));
  return [judgementOf(node)?.sign ?? "", ...others.map((sign) => OTHER_SIGNS[sign] ?? `$${sign}`)].join(" ").trimEnd();
}

/** A review's remarks close the opening comment, in place of earlier ones. @param {Node} root @param {string[]} remarks */
function withRemarks(root, remarks) {
  const own = (root.comment?.split("\n") ?? []).filter(
    (line) => !/^Rating of .*, PR |^Errors of .*, by kind: /.test(line),
  );
  const comment = [...own, ...remarks].join("\n");
  return comment === (root.comment ?? "") ? root : { ...root, comment };
}

/** @param {Document} document @param {ReviewView} review @returns {Document} */
export function reviewed(document, { moves, accuracy, remarks, tags }) {
  const line = mainLine(document);
  const judgements = new Map(moves.map(({ ply, judged }) => [line[ply - 1], judged]));
  const nodes = document.nodes.map((node) => {
    if (node.id === ROOT) return withRemarks(node, remarks);
    return judgements.has(node) ? { ...node, judged: judgements.get(node) } : node;
  });
  const newTags = tags.filter(([name]) => !document.tags.some(([own]) => own === name));
  return moves.reduce(
    (sofar, { ply, better, refutation }) => {
      const { id, parent } = line[ply - 1];
      return withLine(withLine(sofar, parent ?? ROOT, better)[0], id, refutation)[0];
    },
    { ...document, nodes, accuracy, tags: [...document.tags, ...newTags] },
  );
}
