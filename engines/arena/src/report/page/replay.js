// Lists the games of a report, and replays them. Names and moves are only ever set as text;
// the only markup in the data is Plywood's own drawings.

/**
 * @typedef {{svg: string, centres: number[][], areas: number[][]}} Board
 * @typedef {{number: number, bots: number[], scores: number[], reason: string,
 *   batch: number, place: number}} Row
 * @typedef {{start: string, board: number, setup: string, plies: string[], movers: string,
 *   first_number: number, book_plies: number, remark: string,
 *   evals?: (number | {mate: number} | null)[],
 *   depths?: (number | null)[], millis?: (number | null)[]}} Game
 * @typedef {{art: {boards: Board[], contents: string[]}, seats: string[], games: Game[]}} Batch
 */

const ROWS_A_PAGE = 20;
const FIRST_CODE = 0x30;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} kind */
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)];

/** @type {{bots: string[]}} */
const setting = JSON.parse(dataOf("setting")[0].textContent ?? "");
const packedBatches = dataOf("replays");

/** @type {Row[]} */
const allRows = dataOf("rows").flatMap((script, batch) => {
  /** @type {[number, number[], number[], string][]} */
  const rows = JSON.parse(script.textContent ?? "");
  return rows.map(([number, bots, scores, reason], place) => (
    { number, bots, scores, reason, batch, place }
  ));
});

const list = { rows: allRows, page: 0 };

/** @type {{row: Row, game: Game, art: Batch["art"], seats: string[], ply: number} | undefined} */
let replay;

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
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
    const cells = [String(row.number), playersOf(row), resultOf(row), row.reason];
    line.append(...cells.map((text) => element("td", text)));
    line.classList.toggle("chosen", row === replay?.row);
    line.onclick = () => choose(row.number);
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
 * @param {number | string} number
 */
function choose(number) {
  location.hash = `game-${number}`;
}

async function openChosen() {
  const address = location.hash;
  const row = address ? allRows.find(({ number }) => address === `#game-${number}`) : allRows[0];
  byId("absent").textContent = row || !address ? "" : "That game is not in this page.";
  if (!row) return;
  const { games, art, seats } = await unpack(row.batch);
  if (address !== location.hash) return;
  const game = games[row.place];
  replay = { row, game, art, seats, ply: 0 };
  byId("replay").hidden = false;
  byId("players").textContent = `Game ${row.number}: ${playersOf(row)}`;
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
 * The points that a text of changes names, each with the number of its new contents.
 * @param {string} changes
 * @returns {[number, number][]}
 */
function readChanges(changes) {
  const decode = (/** @type {string} */ letter) => letter.charCodeAt(0) - FIRST_CODE;
  const pairs = [...changes.matchAll(/(.)(.)/gsu)];
  return pairs.map(([, point, contents]) => [decode(point), decode(contents)]);
}

/** @param {number} wanted */
function goTo(wanted) {
  if (!replay) return;
  const { game, art } = replay;
  const ply = replay.ply = Math.min(Math.max(wanted, 0), game.plies.length);
  const steps = game.plies.slice(0, ply).map((step) => readChanges(step.split("\t")[1]));
  const contents = new Map([...readChanges(game.setup), ...steps.flat()]);
  const changed = (steps.at(-1) ?? []).map(([point]) => point);
  drawBoard(art.boards[game.board], (point) => art.contents[contents.get(point) ?? 0], changed);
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
  const seat = replay?.seats[Number(game.movers[at])];
  return [
    typeof score === "number" && `${score > 0 ? "+" : ""}${(score / 100).toFixed(2)} for ${seat}`,
    score instanceof Object &&
      `${seat} ${score.mate > 0 ? "mates" : "is mated"} in ${Math.abs(score.mate)}`,
    typeof depth === "number" && `depth ${depth}`,
    typeof millis === "number" && `${millis} ms`,
  ].filter(Boolean).join(", ");
}

/**
 * @param {Board} board
 * @param {(point: number) => string} contentsOf
 * @param {number[]} changed
 */
function drawBoard({ svg, centres, areas }, contentsOf, changed) {
  const tints = changed.map((point) => areas[point]).map(([x, y, width, height]) => (
    `<rect class="changed" x="${x}" y="${y}" width="${width}" height="${height}"/>`
  ));
  const points = centres.map(([x, y], point) => (
    `<g transform="translate(${x} ${y})">${contentsOf(point)}</g>`
  ));
  byId("board").innerHTML = svg;
  byId("board").firstElementChild?.insertAdjacentHTML("beforeend", [...tints, ...points].join(""));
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
