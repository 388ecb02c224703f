// The work as a file, which the page and the command line both read.

import { download, messageOf } from "../lib/text.js";
import { bare } from "../model/tree.js";
import { playersOf } from "../model/work.js";
import { ask } from "../server/ask.js";
import { notify } from "../state.js";
import { easelOf } from "./painting.js";

/** @import { Table } from "../table.js" */

/** The question for the whole record. @param {Table} table */
export const savingOf = ({ work, document }) => ({
  game: document.game,
  document: { ...bare(document), players: playersOf(work) },
});

/** A painting is saved as it is, a puzzle as its state, and a game whole. @param {Table} table */
async function fileOf(table) {
  const easel = table.place.mode === "edit" ? easelOf(table) : undefined;
  if (easel && !easel.sketch.has_pieces) return { text: easel.painting.text, extension: "txt" };
  if (easel) {
    const { text, settings } = easel.painting;
    const { position, fault } = await ask("sketch", { ...table.subject, text, settings });
    if (!position) throw new Error(fault ?? "");
    return { text: `${position}\n`, extension: "txt" };
  }
  if (table.about.is_puzzle) return { text: `${(await ask("board", table.subject)).position}\n`, extension: "txt" };
  return ask("save", savingOf(table));
}

/** @param {Table} table */
export async function save(table) {
  try {
    const { text, extension } = await fileOf(table);
    download(`${table.document.game}-${new Date().toLocaleDateString("sv")}.${extension}`, text);
  } catch (error) {
    notify(`It has not been saved. ${messageOf(error)}`);
  }
}
