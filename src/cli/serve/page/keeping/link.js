// A link holds all that is on the screen. A game of bare moves stays readable in it.

import { oncePer } from "../lib/memo.js";
import { packed, unpacked } from "../lib/text.js";
import { ROOT, bare, blankDocument, mainLine, pathTo, withLine } from "../model/tree.js";
import { isPlain, newSeed } from "../model/work.js";
import { asStored, toStore } from "./rules.js";

/** @import { Document } from "../server/types.js" */
/** @import { Mode, Place, Work } from "../model/work.js" */
/** @import { Arrival } from "../state.js" */

/** The parts of a link that tell one work from another. @type {(work: Work) => [string, string][]} */
const contentOf = oncePer((work) => {
  const [{ origin, levels, painting }, document] = [work, toStore(work.document)];
  const { variant, rules, start } = document;
  const moves = mainLine(document).map(({ ply }) => ply.move);
  /** @type {[string, string | null | undefined][]} */
  const parts =
    isPlain(document) && origin !== "recorded"
      ? [
          ["variant", variant],
          ...listed(
            "rule",
            Object.entries(rules).map((rule) => rule.join("=")),
          ),
          ["position", start],
          ["moves", moves.join("~")],
        ]
      : [["record", JSON.stringify(bare(document))]];
  parts.push(["levels", levels.join("~")], ["sketch", painting?.text], ...listed("setting", painting?.settings ?? []));
  return parts.flatMap(([name, value]) => (value ? [[name, value]] : []));
});

/** @param {string} name @param {string[]} values @returns {[string, string][]} */
const listed = (name, values) => values.map((value) => [name, value]);

/** @param {Work} work */
const traitsOf = ({ document, origin, seed, method }) => [document.game, origin, origin === "played" && seed, method];

/**
 * Whether two works would have the same link.
 * @param {Work} one @param {Work} other
 */
export const isSame = (one, other) =>
  `${traitsOf(one)}` === `${traitsOf(other)}` && `${contentOf(one)}` === `${contentOf(other)}`;

/** @param {Work} work @param {Place} place */
export async function linkTo(work, { mode, at, flip, twist }) {
  const { document, origin, seed, method } = work;
  const parts = new URLSearchParams([["game", document.game], ["mode", mode], ...contentOf(work)]);
  const record = parts.get("record");
  if (record) parts.set("record", await packed(record));
  if (origin === "analysed" && (record || mode === "play")) parts.set("analysis", "1");
  if (at !== document.end) parts.set(record ? "at" : "ply", `${record ? at : pathTo(document, at).length}`);
  if (flip || origin === "played") parts.set("flip", `${Number(flip)}`);
  if (origin === "played") parts.set("seed", `${seed}`);
  if (mode === "solve") parts.set("method", method);
  if (twist) parts.set("twist", `${twist}`);
  return `#${parts}`.replaceAll("%7E", "~").replaceAll("%2F", "/");
}

/** @param {URLSearchParams} parts @returns {Promise<Arrival>} */
export async function readLink(parts) {
  const number = (/** @type {string} */ name) => (parts.has(name) ? Number(parts.get(name)) >>> 0 : undefined);
  const [record, sketch] = [parts.get("record"), parts.get("sketch")];
  const [mode, levels] = [/** @type {Mode} */ (parts.get("mode") ?? "analyse"), list(parts, "levels").map(Number)];
  const document = asStored(record ? await readRecord(record) : readMoves(parts));
  const isRecord = record && !parts.has("analysis");
  const isPlayed = levels.length > 0 || (mode === "play" && !record && !parts.has("analysis"));
  const flip = parts.has("flip") ? parts.get("flip") !== "0" : isPlayed ? undefined : false;
  return {
    query: { game: document.game, document },
    work: {
      origin: isPlayed ? "played" : isRecord ? "recorded" : "analysed",
      levels,
      seed: number("seed") ?? newSeed(),
      painting: sketch ? { text: sketch, settings: parts.getAll("setting") } : null,
      isSetUp: document.start !== null,
      method: parts.get("method") ?? "fast",
    },
    place: { mode, at: number("at"), ply: number("ply"), flip, twist: number("twist") },
    isOfAddress: true,
  };
}

/** @param {URLSearchParams} parts @param {string} name */
const list = (parts, name) => parts.get(name)?.split("~").filter(Boolean) ?? [];

/**
 * The server checks it.
 * @param {string} record @returns {Promise<Document>}
 */
async function readRecord(record) {
  try {
    return blankDocument(JSON.parse(await unpacked(record)));
  } catch {
    throw new Error("it is damaged, or was cut short");
  }
}

/** @param {URLSearchParams} parts */
function readMoves(parts) {
  const blank = blankDocument({
    game: parts.get("game") ?? "chess",
    variant: parts.get("variant"),
    rules: Object.fromEntries(parts.getAll("rule").map((rule) => rule.split(/=(.*)/s))),
    start: parts.get("position"),
  });
  const [document, end] = withLine(
    blank,
    ROOT,
    list(parts, "moves").map((move) => ({ move })),
  );
  return { ...document, end };
}
