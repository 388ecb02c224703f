// A person's puzzles: those of this browser's reviews, and those of `plywood practice --serve`.

import { ask } from "../server/ask.js";
import { keysAfter, recall, remember } from "./storage.js";

/** @import { Card, Progress } from "../server/types.js" */

const VERSION = 1;

/** The server's, by their keys. Their progress is kept there. @type {Map<string, Card>} */
let served = new Map();

/** @param {Card} card */
export const keyOf = ({ game, player, position }) => `${game} ${player} ${position}`;

export async function fetchServed() {
  const { cards } = await ask("deck", { game: "" });
  served = new Map(cards.map((card) => [keyOf(card), card]));
}

/** @param {string} key @returns {Card[]} */
function read(key) {
  const stored = recall(`card ${key}`);
  return stored?.version === VERSION && stored.card?.progress ? [stored.card] : [];
}

/** A server that has a deck was started to practise on that alone. */
export const all = () => (served.size ? [...served.values()] : keysAfter("card ").flatMap(read));

/** The longest due first. @param {Card[]} cards */
export const due = (cards) =>
  cards.filter(({ progress }) => progress.due <= Date.now() / 1000).sort((a, b) => a.progress.due - b.progress.due);

/** Tells whether it was stored. @param {Card} card */
const store = (card) => remember(`card ${keyOf(card)}`, { version: VERSION, card });

/** Gives the cards with any progress that they have had. @param {Card[]} cards */
export function add(cards) {
  const known = cards.map((card) => served.get(keyOf(card)) ?? read(keyOf(card))[0] ?? card);
  for (const card of known) if (!served.has(keyOf(card))) store(card);
  return known;
}

/** It fails if the progress cannot be kept. @param {Card} card @param {Progress} progress */
export async function record(card, progress) {
  const next = { ...card, progress };
  if (served.has(keyOf(card))) {
    served.set(keyOf(card), next);
    await ask("deck", { game: card.game, card: next });
  } else if (!store(next)) {
    throw new Error("this browser's storage is full or switched off");
  }
}
