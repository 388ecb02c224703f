/** A board. Positions and moves are text in the game's notation. */
export interface Subject {
  position?: string;
  /** A list, or a text as people type it, such as "1. e4 e5 2. Nf3". */
  moves?: string | string[];
  variant?: string;
  rules?: Record<string, string | number | boolean>;
}

/** A search ends at the first limit that it meets. */
export interface Limits {
  depth?: number;
  nodes?: number;
  /** In seconds. */
  time?: number;
  /** In MiB. */
  hash?: number;
  seed?: number;
  options?: Record<string, string | number | boolean>;
}

/** What every function throws for a question that it cannot answer. */
export interface PlywoodError extends Error {
  /** Such as "IllegalMove". */
  kind: string;
}

/** The JSON of the command line. Some games add fields of their own. */
export interface Answer {
  /** What was assumed or repaired. */
  warnings: string[];
  [field: string]: unknown;
}

export interface Standing extends Answer {
  position: string;
  /** The name of a seat, or "chance". */
  to_move: string;
  /** A share of the win for each seat, and why. */
  result: { scores: number[]; reason: string } | null;
}

export interface Step {
  move: string;
  san?: string;
  after: string;
  /** For a move of chance. */
  probability?: number;
}

/** As the side to move sees it. */
export interface Score {
  cp?: number;
  mate?: number;
  equity?: number;
  win_rate?: number;
  lead?: number;
}

export interface Analysis extends Standing {
  best: string | null;
  depth: number;
  nodes: number;
  seconds: number;
  lines: (Step & { score: Score; pv: string[]; text: string })[];
}

export interface PuzzleWay {
  method?: "fast" | "optimal" | "beginner" | "cfop" | "roux";
  step?: string;
  colour?: string;
  mask?: string;
  move_set?: string;
  metric?: "htm" | "qtm" | "stm";
  max_length?: number;
  lines?: number;
  time?: number;
}

export function games(): {
  game: string;
  title: string;
  variants: string[];
  rules: { name: string; default: string; help: string }[];
}[];

/** The position, the result, and the legal moves with where they lead. */
export function show(game: string, board?: Subject): Standing & { moves: Step[] };

/** The best moves. With no limit it searches for two seconds. */
export function analyze(
  game: string,
  question?: Subject & Limits & { lines?: number; mate?: number; only?: string },
): Analysis;

/** What the engine plays at a level from 1 to 10. */
export function botMove(
  game: string,
  question?: Subject & Limits & { level?: number },
): Answer & { move: string; text: string; score: Score };

/** Each of the moves, judged. */
export function review(game: string, question: Subject & Limits & { rating?: number }): Answer;

/** The number of move sequences of a length. */
export function perft(
  game: string,
  question: Subject & { depth: number; divide?: boolean },
): Answer & { nodes: number; seconds: number; divide?: Record<string, number> };

/** The solution of a puzzle, or the exact value of a position and of each move. */
export function solve(game: "cube", question?: Subject & PuzzleWay): Answer & { solution: string; length: number };
export function solve(game: string, board?: Subject): Answer;

/** A uniformly random state of a puzzle, with moves that lead there. */
export function scramble(
  game: string,
  question: Subject & { seed: number; case?: string },
): Answer & { position: string; scramble?: string };

/** A game from its record, such as PGN. `index` picks one of many. */
export function readRecord(
  game: string,
  question: Subject & { text: string; index?: number },
): Answer & { position: string; moves: string[]; players: string[]; games: number };

/** The game in its usual record, or else in JSON. */
export function writeRecord(game: string, board?: Subject): Answer & { text: string; extension: string };
