// `cargo test --lib types` writes this file from src/page.

export type Query = Partial<Subject & Details>;

export type Answers = {
  about: About & { warnings: string[] };
  analyze: { page: AnalysisView } & { warnings: string[] };
  attempt: AttemptView & { warnings: string[] };
  board: View & { warnings: string[] };
  cards: Cards & { warnings: string[] };
  catalog: Catalog & { warnings: string[] };
  decode: Decoded & { warnings: string[] };
  guide: Guide & { warnings: string[] };
  move: { page: MoveView } & { warnings: string[] };
  objection: Objection & { warnings: string[] };
  open: Opened & { warnings: string[] };
  puzzle: Puzzle & { warnings: string[] };
  review: (ReviewProgress | { page: ReviewView }) & { warnings: string[] };
  save: WrittenRecord & { warnings: string[] };
  scramble: Scrambled & { warnings: string[] };
  sketch: Sketch & { warnings: string[] };
  solve: { page: SolutionView } & { warnings: string[] };
  typed: Typed & { warnings: string[] };
  deck: Cards;
};

export type About = { title: string, aim: string, seats: Array<SeatView>, variants: Array<string>, switches: Array<Switch>, is_puzzle: boolean, menu: Menu | null, can_flip: boolean, has_threats: boolean, };

export type AnalysisView = {
/**
 * The seat whose view all figures take.
 */
seat: number, score: string | null,
/**
 * The share of the win to expect.
 */
share: number | null,
/**
 * Those of a win, a draw and a loss.
 */
chances: [number, number, number] | null, lines: Array<LineView>, depth: number,
/**
 * Whether the values come from tables.
 */
is_exact: boolean, remarks: Array<string>,
/**
 * For each row of the board, whose each point will be: from 1 for the first seat's to -1.
 */
owners: Array<Array<number>> | null, };

export type Attempt = {
/**
 * Whether the move is as good as the best.
 */
is_good: boolean,
/**
 * What there is to say of it, which does not give the solution away.
 */
remark: string,
/**
 * The solution.
 */
line: Array<string>,
/**
 * The same as people are shown it.
 */
line_text: string, };

export type AttemptView = { attempt: Attempt,
/**
 * The card's, if this is the first answer.
 */
progress: Progress,
/**
 * The solution.
 */
plies: Array<Ply>,
/**
 * Those of its first move.
 */
motions: Array<Motion>, };

export type Brush = {
/**
 * Its letter on a point, or one for each height if pieces stack.
 */
letters: string, name: string, ground: string | null, icon: string | null, };

export type Card = {
/**
 * The game's name.
 */
game: string,
/**
 * The position before the error.
 */
position: string,
/**
 * The error.
 */
played: string,
/**
 * What a review said of it.
 */
verdict: string,
/**
 * The best move and what would follow, if that is known yet.
 */
line: Array<string>,
/**
 * Who erred.
 */
player: string,
/**
 * In which game.
 */
source: string,
/**
 * How it has gone.
 */
progress: Progress, };

export type Cards = {
/**
 * Those.
 */
cards: Array<Card>, };

export type Catalog = { games: Array<Cover>, };

export type Choice = { ply: Ply,
/**
 * What it leaves where the hand stopped, if that tells it from the others, as in a promotion.
 */
icon: string | null, };

export type Cover = { game: string, title: string, aim: string, svg: string, };

export type Decoded = { text: string, };

export type Details = { flip: boolean, seed: number,
/**
 * The legs of a move that is being entered, as places among the points.
 */
entered: Array<[number, number]>, text: string | null,
/**
 * Those of a file.
 */
bytes: Array<number>,
/**
 * Which game of a pasted record, or which solution of a step, from 0.
 */
index: number,
/**
 * A whole record, in place of the position and the moves.
 */
document: Document | null,
/**
 * How the game ended here, if not by its rules.
 */
ending: Ending | null,
/**
 * The points whose pieces count as dead.
 */
dead: Array<string> | null,
/**
 * The values of a sketch's settings.
 */
settings: Array<string>,
/**
 * The puzzle that is being practised.
 */
card: Card | null, threat: boolean, method: string | null, step: string | null, colour: string | null, case: string | null, level: number | null, time: number | null, depth: number | null, nodes: number, lines: number | null, };

export type Document = { game: string, variant: string | null, rules: { [key in string]?: string },
/**
 * The first position, unless it is the usual one.
 */
start: string | null,
/**
 * A name for each seat, which may be empty.
 */
players: Array<string>,
/**
 * All tags but those of the players and the result.
 */
tags: Array<[string, string]>,
/**
 * A flat tree, so that no length of game is too deep for JSON. Siblings rank in this order.
 */
nodes: Array<Node>,
/**
 * The last node of the game itself. All that is not on the way there is a variation.
 */
end: number,
/**
 * The result, if a record or a resignation gave one.
 */
ending: Ending | null,
/**
 * For each seat, from 0 to 100, if the game has been reviewed.
 */
accuracy: Array<number | null>, };

export type Ending = {
/**
 * A share of the win for each seat; none if a record gave a result that is no such thing.
 */
scores: Array<number>,
/**
 * Such as `resignation`, or empty.
 */
reason: string,
/**
 * The tags in which a record said so.
 */
tags: Array<[string, string]>, };

export type Figure = "arrow" | "ring" | "triangle" | "square" | "cross" | { "label": string };

export type Guide = { html: string, };

export type Judgement = {
/**
 * The share of the win that the mover can expect after it.
 */
expectation: number,
/**
 * As an analysis shows it, or empty.
 */
score: string, grade: "inaccuracy" | "mistake" | "blunder" | null,
/**
 * For an error: `Blunder: from +0.31 to -2.50 for White`, and why.
 */
verdict: string | null, };

export type LineView = { score: string,
/**
 * How much less of the win the mover can expect than in the best line.
 */
loss: number, plies: Array<Ply>,
/**
 * Those of the first move.
 */
motions: Array<Motion>, };

export type Listed = { title: string, details: string, is_sound: boolean, };

export type Mark = { figure: Figure,
/**
 * A column and a row.
 */
from: [number, number],
/**
 * The same again, but for an arrow.
 */
to: [number, number],
/**
 * The initial of green, red, blue or yellow.
 */
colour: "G" | "R" | "B" | "Y", };

export type Menu = { methods: Array<[string, string]>, steps: Array<string>, cases: Array<string>, };

export type Motion = { from: number, to: number, is_removal: boolean, };

export type MoveView = { ply: Ply, motions: Array<Motion>, };

export type NextLeg = { from: number, to: number,
/**
 * The move that it makes, if it leaves no more choice.
 */
ply: Ply | null, };

export type Node = { id: number, parent: number | null, ply: Ply,
/**
 * The position in which play goes on, if the rules do not lead there.
 */
leads_to?: string | null,
/**
 * What was said before the move, at the start of a variation.
 */
lead_in?: string, comment?: string,
/**
 * Signs such as `!?`, by their numbers in PGN.
 */
signs?: Array<number>, marks?: Array<Mark>, judged?: Judgement | null,
/**
 * The points whose pieces a person has called dead, at the end of a game.
 */
dead?: Array<string> | null, unread?: Array<Unread>, };

export type Objection = { reason: string, };

export type Opened = { document: Document,
/**
 * The text, if it is a painting that is no position yet.
 */
sketch: string | null,
/**
 * A line for each game of the text, if it has several.
 */
games: Array<Listed>, };

export type Ply = {
/**
 * The spelling that programs exchange.
 */
move: string,
/**
 * As people are shown it.
 */
text?: string,
/**
 * Who makes it, unless chance does.
 */
seat?: number | null,
/**
 * Whose turn a move of chance belongs to.
 */
roller?: number | null,
/**
 * Its number, in a game whose positions count the moves.
 */
number?: number | null,
/**
 * Whether it begins the next game of a match.
 */
begins_game?: boolean, };

export type Progress = {
/**
 * How often it was set.
 */
attempts: number,
/**
 * The right answers since the last wrong one.
 */
streak: number,
/**
 * When it should be set next.
 */
due: number, };

export type Puzzle = { document: Document,
/**
 * The move of the game.
 */
played: Ply,
/**
 * Whether the mover sits at the top of the picture.
 */
flip: boolean, };

export type ReviewProgress = { done: number, };

export type ReviewView = { moves: Array<Reviewed>, accuracy: Array<number | null>,
/**
 * Lines on each seat: its errors by kind and phase, and with a doubling cube its PR and its luck.
 */
remarks: Array<string>,
/**
 * Those that name the opening.
 */
tags: Array<[string, string]>, };

export type Reviewed = {
/**
 * Its place in the game, from 1.
 */
ply: number, judged: Judgement,
/**
 * For an error, what should have been played.
 */
better: Array<Ply>,
/**
 * And the play after it that punishes it.
 */
refutation: Array<Ply>, };

export type Scene = { svg: string,
/**
 * The width and the height, in the units of the drawing.
 */
size: [number, number], points: Array<Spot>, };

export type Scrambled = {
/**
 * The position, in the game's notation.
 */
position: string,
/**
 * For a puzzle, moves that lead there from the solved state.
 */
scramble?: string, };

export type SeatView = { name: string,
/**
 * Partners share a side.
 */
side: number,
/**
 * Whether its pieces begin at the top of the picture.
 */
on_top: boolean, icon: string | null, colour: string | null, };

export type SettingView = { name: string, value: string, choices: Array<string>, };

export type Sketch = { text: string, settings: Array<SettingView>, scene: Scene, brushes: Array<Brush>,
/**
 * Whether it is of pieces, which can be moved and taken off, or else of paint.
 */
has_pieces: boolean, is_resizable: boolean,
/**
 * What it stands for, if it has no fault.
 */
position: string | null, fault: string | null,
/**
 * The points at fault.
 */
faulty: Array<number>, };

export type SolutionView = { twists: Array<Twist>,
/**
 * Together their runs have all the twists.
 */
stages: Array<Stage>,
/**
 * The moves of each solution, and where its goal lies.
 */
choices: Array<[string, string]>, };

export type Spot = {
/**
 * The left, top, width and height.
 */
area: [number, number, number, number],
/**
 * Where its first piece stands.
 */
centre: [number, number],
/**
 * The column and the row.
 */
cell: [number, number], name: string,
/**
 * What stands on it, in words.
 */
holds: string | null,
/**
 * The seat of its piece.
 */
seat: number | null, };

export type Stage = { name: string, goal: string, steps: Array<Step>, };

export type Standing = { status: string,
/**
 * Each seat's share of the win, if the game is over.
 */
scores: Array<number> | null,
/**
 * Where players may agree on dead pieces: each group of pieces, by the names of its points.
 */
groups: Array<Array<string>>,
/**
 * The points whose pieces are counted as dead.
 */
dead: Array<string>, };

export type Step = { hold: string, look: string, why: string,
/**
 * What each run of its twists is, and how many it has.
 */
runs: Array<[string, number]>, };

export type Subject = {
/**
 * The game's name.
 */
game: string,
/**
 * A named rule set.
 */
variant: string | null,
/**
 * Single rule switches.
 */
rules: { [key in string]?: string },
/**
 * The first position, in the game's notation; by default the start.
 */
position: string | null,
/**
 * The moves from there.
 */
moves: Array<string>,
/**
 * How many of the moves have been played; by default all.
 */
ply: number | null,
/**
 * A name for each seat.
 */
players: Array<string>, };

export type Switch = { name: string, help: string, usual: string,
/**
 * All its values, unless it is a number or a text.
 */
choices: Array<string>, is_number: boolean, };

export type Tile = { block: [number, number, number], normal: [number, number, number], colour: string, };

export type Twist = { text: string, words: string, axis: [number, number, number], degrees: number, layers: [number, number], };

export type Typed = { plies: Array<Ply>, };

export type Unread = { "aside": string } | { "sequel": string } | { "property": [string, Array<string>] };

export type View = { position: string, standing: Standing,
/**
 * Who is to move, or will be once the dice have fallen.
 */
seat: number | null,
/**
 * What the dice of this game bring, if they are to be rolled.
 */
roll: Ply | null,
/**
 * Whether that roll begins the next game of a match.
 */
is_between_games: boolean, scene: Scene, notes: Array<string>, last: Array<Motion>, next: Array<NextLeg>,
/**
 * The moves that need no further motion.
 */
choices: Array<Choice>,
/**
 * For a puzzle, its sides in space.
 */
tiles: Array<Tile>, };

export type WrittenRecord = {
/**
 * The record.
 */
text: string,
/**
 * How the name of its file should end, without the dot.
 */
extension: string, };
