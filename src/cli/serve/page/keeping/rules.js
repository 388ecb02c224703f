// Stored games keep the rules that they were played by, even where a default has changed since.

/** @import { Document } from "../server/types.js" */

/**
 * By game, such a switch. What is stored without it means `first`, so `present` must be stated.
 * @type {Record<string, {name: string, first: string, present: string} | undefined>}
 */
const CHANGED = { sinpin: { name: "ladder-turns", first: "true", present: "false" } };

/** Until a move is made, the present rules will do. @param {Document} document */
const changeIn = ({ game, nodes }) => (nodes.length > 1 ? CHANGED[game] : undefined);

/** @param {Document} document @returns {Document} */
export function toStore(document) {
  const change = changeIn(document);
  return change ? { ...document, rules: { [change.name]: change.present, ...document.rules } } : document;
}

/** @param {Document} document @returns {Document} */
export function asStored(document) {
  const change = changeIn(document);
  if (!change) return document;
  const { [change.name]: value = change.first, ...others } = document.rules ?? {};
  return { ...document, rules: value === change.present ? others : { ...others, [change.name]: value } };
}
