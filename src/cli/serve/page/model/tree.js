// The moves of a document. Every change gives a new document.

import { oncePer } from "../lib/memo.js";

/** @import { Document, Node, Ply, Query } from "../server/types.js" */

export const ROOT = 0;

/** @param {Pick<Document, "game"> & Partial<Document>} parts @returns {Document} */
export function blankDocument(parts) {
  const nodes = [{ id: ROOT, parent: null, ply: { move: "" } }];
  const heading = { variant: null, rules: {}, start: null, players: [], tags: [] };
  return { ...heading, nodes, end: ROOT, ending: null, accuracy: [], ...parts };
}

const indexOf = oncePer((/** @type {Document} */ { nodes, end }) => {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const own = new Set();
  for (let node = byId.get(end); node && !own.has(node); node = byId.get(node.parent ?? ROOT)) own.add(node);
  const ranked = nodes.toSorted((one, other) => Number(own.has(other)) - Number(own.has(one)));
  return { byId, own, children: Map.groupBy(ranked, (node) => node.parent) };
});

/**
 * The first position stands in for a node that is gone.
 * @param {Document} document @param {number | null} id
 */
export function nodeOf(document, id) {
  const { byId } = indexOf(document);
  return /** @type {Node} */ (byId.get(id ?? ROOT) ?? byId.get(ROOT));
}

/**
 * The game's own move comes first.
 * @param {Document} document @param {number | null} id
 */
export const childrenOf = (document, id) => indexOf(document).children.get(id) ?? [];

/**
 * Whether a node is of the game itself, and of no variation.
 * @param {Document} document @param {number} id
 */
export const isOfGame = (document, id) => indexOf(document).own.has(nodeOf(document, id));

/**
 * The moves that lead to a node, with its own.
 * @param {Document} document @param {number} id
 */
export function pathTo(document, id) {
  const path = [];
  for (let node = nodeOf(document, id); node.parent !== null; node = nodeOf(document, node.parent)) path.push(node);
  return path.reverse();
}

/** @param {Document} document */
export const mainLine = (document) => pathTo(document, document.end);

/**
 * A node, its first child, and so on.
 * @param {Document} document @param {number} id
 */
export function lineFrom(document, id) {
  const line = [];
  for (let node = nodeOf(document, id); node; node = childrenOf(document, node.id)[0]) line.push(node);
  return line;
}

/**
 * The last node of the game, or of the variation, that a node is in.
 * @param {Document} document @param {number} id
 */
export const endOfLine = (document, id) =>
  isOfGame(document, id) ? document.end : (lineFrom(document, id).at(-1)?.id ?? id);

/**
 * A node and all that follows it, each after its parent.
 * @param {Document} document @param {number} id
 */
export function branchOf(document, id) {
  const branch = [nodeOf(document, id)];
  for (const node of branch) branch.push(...childrenOf(document, node.id));
  return branch;
}

/** Whether anything was said about a node, or drawn on it. @param {Node} node */
export const hasNotes = ({ comment, lead_in, signs, marks, judged, dead, unread }) =>
  Boolean(comment || lead_in || signs?.length || marks?.length || judged || dead || unread?.length);

/**
 * What the server must know of the position at a node.
 * @param {Document} document @param {number} id @returns {Query}
 */
export function subjectAt(document, id) {
  const { game, variant, rules, start } = document;
  const path = pathTo(document, id);
  const jump = path.findLastIndex((node) => node.leads_to);
  const moves = path.slice(jump + 1).map((node) => node.ply.move);
  return { game, variant, rules, position: path[jump]?.leads_to ?? start, moves };
}

/**
 * Adds moves in a row, as far as they are not there yet. The game itself stays as it is.
 * @param {Document} document @param {number} from @param {Ply[]} plies @returns {[Document, last: number]}
 */
export function withLine(document, from, plies) {
  let [nodes, parent] = [document.nodes, from];
  for (const ply of plies) {
    const known = nodes.find((node) => node.parent === parent && node.ply.move === ply.move);
    const id = known?.id ?? 1 + nodes.reduce((most, node) => Math.max(most, node.id), ROOT);
    if (!known) nodes = [...nodes, { id, parent, ply }];
    parent = id;
  }
  return [nodes === document.nodes ? document : { ...document, nodes }, parent];
}

/** @param {Document} document @param {number} id @param {Partial<Node>} changes @returns {Document} */
export const withNotes = (document, id, changes) => ({
  ...document,
  nodes: document.nodes.map((node) => (node.id === id ? { ...node, ...changes } : node)),
});

/**
 * A result and an accuracy hold only for the moves that they were given for.
 * @param {Document} document @param {number} end
 */
export const endingAt = (document, end) =>
  end === document.end ? document : { ...document, end, ending: null, accuracy: [] };

/**
 * Without a move and all that follows it.
 * @param {Document} document @param {number} id
 */
export function without(document, id) {
  const gone = new Set(branchOf(document, id));
  const shortened = isOfGame(document, id) ? endingAt(document, nodeOf(document, id).parent ?? ROOT) : document;
  return { ...shortened, nodes: document.nodes.filter((node) => !gone.has(node)) };
}

/**
 * With a variation as the game itself. The game's own moves stay, as a variation.
 * @param {Document} document @param {number} id
 */
export function asGame(document, id) {
  const former = mainLine(document);
  const nodes = [...former, ...document.nodes.filter((node) => node.id === ROOT || !isOfGame(document, node.id))];
  return endingAt({ ...document, nodes }, endOfLine(document, id));
}

/**
 * With a variation ahead of the others at its fork or, if it is already, as the game.
 * @param {Document} document @param {number} id
 */
export function promoted(document, id) {
  const firstOf = (/** @type {Node} */ node) => childrenOf(document, node.parent)[0];
  const fork = pathTo(document, id).findLast((node) => firstOf(node) !== node);
  const [first, second] = fork ? childrenOf(document, fork.parent) : [];
  if (!fork || (isOfGame(document, first.id) && fork === second)) return asGame(document, id);
  return { ...document, nodes: [fork, ...document.nodes.filter((node) => node !== fork)] };
}

/**
 * Without what the server can work out again.
 * @param {Document} document @returns {Document}
 */
export const bare = (document) => ({
  ...document,
  nodes: document.nodes.map((node) => ({ ...node, ply: { move: node.ply.move } })),
});
