// Uses the packed package as a stranger would. `.ci/cross npm` checks these types, and runs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import * as plywood from "plywood-games";

function native(...words: string[]) {
  return JSON.parse(execFileSync(process.env.PLYWOOD ?? "plywood", [...words, "--json"], { encoding: "utf8" }));
}

test("the integer engines search the same nodes as on this processor", () => {
  for (const game of ["chess", "mills", "halma", "halatafl", "toroidal", "draughts", "wolf", "tafl"]) {
    const ours = plywood.analyze(game, { nodes: 20_000, hash: 4 });
    const theirs = native("analyze", game, "--nodes=20000", "--hash=4", "--threads=1");
    assert.deepEqual([ours.depth, ours.lines[0].pv], [theirs.depth, theirs.lines[0].pv], game);
  }
});

test("the nets of backgammon and Go give what they give on this processor", () => {
  const [play] = plywood.analyze("backgammon", { moves: ["31"], depth: 1 }).lines;
  const [nativePlay] = native("analyze", "backgammon", "--moves=31", "--depth=1").lines;
  assert.equal(play.move, nativePlay.move);
  assert.ok(Math.abs(Number(play.score.equity) - nativePlay.score.equity) < 1e-4);
  const [stone] = plywood.analyze("go", { nodes: 8 }).lines;
  const [nativeStone] = native("analyze", "go", "--nodes=8", "--threads=1").lines;
  assert.ok(Math.abs(Number(stone.score.lead) - nativeStone.score.lead) < 0.02);
});

test("every game counts the leaves that it counts on this processor", () => {
  assert.equal(plywood.games().length, 12);
  for (const { game } of plywood.games())
    assert.equal(plywood.perft(game, { depth: 2 }).nodes, native("perft", game, "--depth=2").nodes, game);
});

test("a search on a clock finds the mate in 2", () => {
  assert.equal(plywood.analyze("chess", { position: "kbK5/pp6/1P6/8/8/8/8/R7 w - -", time: 0.3 }).best, "a1a6");
});

test("a record is written and read", () => {
  const { text } = plywood.writeRecord("chess", { moves: "1. f3 e5 2. g4 Qh4#" });
  assert.deepEqual(plywood.readRecord("chess", { text }).moves, ["f2f3", "e7e5", "g2g4", "d8h4"]);
});

test("an error names its cause, and the engine goes on", () => {
  assert.throws(() => plywood.show("chess", { moves: ["e5"] }), { kind: "IllegalMove", message: /ply 1/ });
  // @ts-expect-error
  assert.throws(() => plywood.analyze("chess", { dept: 3 }), /dept/);
  assert.equal(plywood.show("chess").moves.length, 20);
});

test("a cube is solved from tables that are built in memory", () => {
  const position = "F2 U' B2 D R2 U L2 D' F2 U2 R B' L U' F R2 D' B L' U2";
  const { solution, length } = plywood.solve("cube", { position });
  assert.ok(length <= 20, solution);
  assert.equal(plywood.show("cube", { position, moves: solution }).result?.reason, "solved");
});
