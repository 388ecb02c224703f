// A board that a person is making by hand: a line for each row, and a letter for each point.

/**
 * @typedef {object} Painting
 * @property {string} text
 * @property {string[]} settings Such as who is to move.
 * @property {string} [uncut] The text at its largest, so that making it smaller loses nothing.
 */
/** @typedef {[column: number, row: number]} Cell */

export const EMPTY = ".";

/** @param {string} text */
const rowsOf = (text) =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((row) => [...row]);

/** @param {string[][]} rows */
const textOf = (rows) => rows.map((row) => `${row.join("")}\n`).join("");

/**
 * The columns and the rows.
 * @param {string} text @returns {[number, number]}
 */
export function sizeOf(text) {
  const rows = rowsOf(text);
  return [Math.max(...rows.map((row) => row.length)), rows.length];
}

/** @param {Painting} painting @param {Cell} cell */
export const letterAt = ({ text }, [column, row]) => rowsOf(text)[row]?.[column] ?? EMPTY;

/** @param {Painting} painting @param {Cell} cell @param {string} letter @returns {Painting} */
export function painted(painting, [column, row], letter) {
  const rows = rowsOf(painting.text);
  if (rows[row]?.[column] === undefined || rows[row][column] === letter) return painting;
  return { ...painting, text: textOf(rows.with(row, rows[row].with(column, letter))) };
}

/**
 * With one piece more or less on a point. One of another kind makes way.
 * @param {Painting} painting @param {Cell} cell @param {string} letters One for each height. @param {1 | -1} change
 */
export function stacked(painting, cell, letters, change) {
  const height = letters.indexOf(letterAt(painting, cell)) + change;
  return painted(painting, cell, letters[Math.min(height, letters.length - 1)] ?? EMPTY);
}

/** @param {Painting} painting @returns {Painting} */
export const cleared = (painting) => ({ ...painting, text: painting.text.replace(/\S/g, EMPTY) });

/** @param {Painting} painting @param {[number, number]} size @returns {Painting} */
export function resized(painting, size) {
  const [present, earlier] = [painting.text, painting.uncut ?? painting.text].map(rowsOf);
  const grid = (/** @type {number[]} */ [columns, rows]) =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => present[row]?.[column] ?? earlier[row]?.[column] ?? EMPTY),
    );
  const sizes = [painting.text, painting.uncut ?? ""].map(sizeOf);
  const largest = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
  return { ...painting, text: textOf(grid(size)), uncut: textOf(grid(largest)) };
}
