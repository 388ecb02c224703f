// Stored games keep the rules that they were played by, even where a default has changed since.

/** @import { Document } from "../server/types.js" */

/**
 * By game, such a switch. What is stored without it means `first`, so `present` must be stated.
 * It matters only where `needs` is switched on, if there is such a rule.
 * @type {Record<string, {name: string, first: string, present: string, needs?: string} | undefined>}
 */
const CHANGED = {
  sinpin: { name: "ladder-turns", first: "true", present: "false" },
  go: { name: "rules", first: "plain", present: "chinese", needs: "handicap" },
};

/** Until a move is made, the present rules will do. @param {Document} document */
function changeIn({ game, nodes, rules }) {
  const change = nodes.length > 1 ? CHANGED[game] : undefined;
  return change?.needs && !Number(rules?.[change.needs]) ? undefined : change;
}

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
