// Lists the games of a report, and replays them. Text from the data is only ever set as text.

/**
 * @typedef {[number, number, number]} Rgb
 * @typedef {{glyph: string, colour: Rgb}} Piece
 * @typedef {{column: number, row: number, ground: Rgb}} Point
 * @typedef {{columns: string[], rows: string[], points: Point[]}} Board
 * @typedef {{index: number, bots: number[], scores: number[], reason: string,
 *   batch: number, place: number}} Row
 * @typedef {{start: string, setup: string, plies: string[], movers: string, first_number: number,
 *   book_plies: number, remark: string, evals?: (number | {mate: number} | null)[],
 *   depths?: (number | null)[], millis?: (number | null)[]}} Game
 * @typedef {{pieces: Record<string, Piece>, games: Game[]}} Batch
 */

const ROWS_A_PAGE = 20;
const FIRST_POINT = 0x30;
const CELL = 40;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} kind */
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)];

/** @type {{bots: string[], seats: string[], board: Board}} */
const setting = JSON.parse(dataOf("setting")[0].textContent ?? "");
const packedBatches = dataOf("replays");

/** @type {Row[]} */
const allRows = dataOf("rows").flatMap((script, batch) => {
  /** @type {[number, number[], number[], string][]} */
  const rows = JSON.parse(script.textContent ?? "");
  return rows.map(([index, bots, scores, reason], place) => (
    { index, bots, scores, reason, batch, place }
  ));
});

const list = { rows: allRows, page: 0 };

/** @type {{row: Row, game: Game, pieces: Batch["pieces"], ply: number} | undefined} */
let replay;

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS(byId("board").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.textContent = text;
  return made;
}

/** @param {Row} row */
const playersOf = (row) => row.bots.map((bot) => setting.bots[bot]).join(" – ");

/** @param {Row} row */
const resultOf = (row) => row.scores.map((s) => (s === 0.5 ? "½" : +s.toFixed(2))).join("–");

function drawList() {
  const first = list.page * ROWS_A_PAGE;
  const shown = list.rows.slice(first, first + ROWS_A_PAGE);
  byId("rows").replaceChildren(...shown.map((row) => {
    const line = element("tr", "");
    const cells = [String(row.index), playersOf(row), resultOf(row), row.reason];
    line.append(...cells.map((text) => element("td", text)));
    line.classList.toggle("chosen", row === replay?.row);
    line.onclick = () => choose(row.index);
    return line;
  }));
  byId("shown").textContent =
    shown.length ? `${first + 1} to ${first + shown.length} of ${list.rows.length}` : "No games";
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + ROWS_A_PAGE >= list.rows.length;
}

/** @param {number} page */
function turnTo(page) {
  list.page = page;
  drawList();
}

function filterList() {
  const [bot, ending] = [byId("bot").value, byId("ending").value];
  list.rows = allRows.filter((row) => (
    (bot === "" || row.bots.includes(Number(bot))) && (ending === "" || row.reason === ending)
  ));
  turnTo(0);
}

/**
 * @param {number} batch
 * @returns {Promise<Batch>}
 */
function unpack(batch) {
  const bytes = Uint8Array.from(atob(packedBatches[batch].textContent ?? ""), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/**
 * The address names the game, so that a link can lead to it.
 * @param {number | string} index
 */
function choose(index) {
  location.hash = `game-${index}`;
}

async function openChosen() {
  const address = location.hash;
  const row = address ? allRows.find(({ index }) => address === `#game-${index}`) : allRows[0];
  if (!row) return;
  const { games, pieces } = await unpack(row.batch);
  if (address !== location.hash) return;
  const game = games[row.place];
  replay = { row, game, pieces, ply: 0 };
  byId("replay").hidden = false;
  byId("players").textContent = `Game ${row.index}: ${playersOf(row)}`;
  byId("remark").textContent = `${resultOf(row)}, ${game.remark}`;
  byId("start").textContent = game.start;
  drawMoves(game);
  goTo(game.plies.length);
  turnTo(Math.floor(Math.max(list.rows.indexOf(row), 0) / ROWS_A_PAGE));
}

/** @param {Game} game */
function drawMoves(game) {
  let number = game.first_number;
  byId("moves").replaceChildren(...game.plies.map((ply, at) => {
    const move = element("span", ply.split("\t")[0]);
    if (game.movers[at] === "0" || at === 0) move.dataset.number = String(number++);
    move.onclick = () => goTo(at + 1);
    return move;
  }));
}

/**
 * The points that a text of changes names, each with the letter of its new piece.
 * @param {string} changes
 * @returns {[number, string][]}
 */
function readChanges(changes) {
  const pairs = [...changes.matchAll(/(.)(.)/gsu)];
  return pairs.map(([, point, letter]) => [point.charCodeAt(0) - FIRST_POINT, letter]);
}

/** @param {number} wanted */
function goTo(wanted) {
  if (!replay) return;
  const { game, pieces } = replay;
  const ply = replay.ply = Math.min(Math.max(wanted, 0), game.plies.length);
  const steps = game.plies.slice(0, ply).map((step) => readChanges(step.split("\t")[1]));
  const letters = new Map([...readChanges(game.setup), ...steps.flat()]);
  drawBoard((point) => pieces[letters.get(point) ?? ""], new Map(steps.at(-1)));
  byId("note").textContent = ply > 0 ? noteOn(game, ply - 1) : "";
  const moves = byId("moves");
  moves.querySelectorAll("span").forEach((move, at) => {
    if (move.classList.toggle("chosen", at === ply - 1)) {
      moves.scrollTop = move.offsetTop - moves.clientHeight / 2;
    }
  });
}

/**
 * What the mover thought of a ply.
 * @param {Game} game
 * @param {number} at
 */
function noteOn(game, at) {
  if (at < game.book_plies) return "book";
  const [score, depth, millis] = [game.evals?.[at], game.depths?.[at], game.millis?.[at]];
  const seat = setting.seats[Number(game.movers[at])];
  return [
    typeof score === "number" && `${score > 0 ? "+" : ""}${(score / 100).toFixed(2)} for ${seat}`,
    score instanceof Object &&
      `${seat} ${score.mate > 0 ? "mates" : "is mated"} in ${Math.abs(score.mate)}`,
    typeof depth === "number" && `depth ${depth}`,
    typeof millis === "number" && `${millis} ms`,
  ].filter(Boolean).join(", ");
}

/**
 * @param {(point: number) => Piece | undefined} pieceAt
 * @param {Map<number, string>} changed
 */
function drawBoard(pieceAt, changed) {
  const { columns, rows, points } = setting.board;
  const [width, height, edge] = [columns.length * CELL, rows.length * CELL, CELL / 2];
  const centre = (/** @type {number} */ at) => (at + 0.5) * CELL;
  const shapes = points.flatMap(({ column, row, ground }, point) => {
    const square = { x: column * CELL, y: row * CELL, width: CELL, height: CELL };
    const drawn = [shape("rect", { ...square, fill: `rgb(${ground})` })];
    if (changed.has(point)) drawn.push(shape("rect", { ...square, class: "changed" }));
    const piece = pieceAt(point);
    if (piece) {
      const look = { x: centre(column), y: centre(row), fill: `rgb(${piece.colour})`, class: "piece" };
      // Without the selector, some systems draw a glyph as an emoji in colours of its own.
      drawn.push(shape("text", look, `${piece.glyph}\uFE0E`));
    }
    return drawn;
  });
  const labels = [
    ...columns.map((text, at) => ({ text, x: centre(at), y: height + edge / 2 })),
    ...rows.map((text, at) => ({ text, x: -edge / 2, y: centre(at) })),
  ].map(({ text, x, y }) => shape("text", { x, y, class: "label" }, text));
  byId("board").setAttribute("viewBox", `${-edge} 0 ${width + edge} ${height + edge}`);
  byId("board").replaceChildren(...shapes, ...labels);
}

/** @type {[button: string, key: string, plies: number][]} */
const STEPS = [
  ["first", "Home", -Infinity],
  ["back", "ArrowLeft", -1],
  ["forward", "ArrowRight", 1],
  ["last", "End", Infinity],
];
for (const [button, key, plies] of STEPS) {
  byId(button).onclick = () => goTo((replay?.ply ?? 0) + plies);
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    byId(button).click();
  });
}
byId("bot").onchange = byId("ending").onchange = filterList;
byId("wanted").oninput = () => choose(byId("wanted").value);
byId("earlier").onclick = () => turnTo(list.page - 1);
byId("later").onclick = () => turnTo(list.page + 1);
addEventListener("hashchange", openChosen);
drawList();
openChosen();
