// The text of a file, in whatever encoding it has.

import { ask } from "./ask.js";

/** So many bytes fit into a request. */
const PIECE = 200_000;
const LINE_FEED = 10;

/** By its byte order mark, as UTF-8, in the charset that SGF names, or as the server guesses. @param {Blob} file */
export async function decode(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, 4096));
  const marked = { ÿþ: "utf-16le", þÿ: "utf-16be" }[start.slice(0, 2)];
  for (const label of [marked ?? "utf-8", /\bCA\[([\w-]+)\]/.exec(start)?.[1]]) {
    try {
      return { text: new TextDecoder(label, { fatal: true }).decode(bytes), warnings: [] };
    } catch {
      // It is not of this encoding.
    }
  }
  return guess(bytes);
}

/** @param {Uint8Array} bytes */
async function guess(bytes) {
  const answers = [];
  for (let rest = bytes; rest.length; ) {
    const length = rest.length > PIECE ? rest.lastIndexOf(LINE_FEED, PIECE) + 1 || PIECE : rest.length;
    answers.push(await ask("decode", { game: "", bytes: [...rest.subarray(0, length)] }));
    rest = rest.subarray(length);
  }
  return { text: answers.map(({ text }) => text).join(""), warnings: answers.flatMap(({ warnings }) => warnings) };
}
