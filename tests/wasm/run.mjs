// Runs the module that .ci/wasm has built. Its JavaScript is the argument.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

const plywood = createRequire(import.meta.url)(process.argv[2]);

test("a search on a clock finds the mate in 2", () => {
  assert.equal(plywood.best_move("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 0.3), "a1a6");
});

test("a bad position is an error that names the cause", () => {
  assert.throws(() => plywood.best_move("8/8/8/8/8/8/8/8 w - -", 0.1), /king/);
});

test("a cube is solved from tables that are built in memory", () => {
  const scramble = "F2 U' B2 D R2 U L2 D' F2 U2 R B' L U' F R2 D' B L' U2";
  const solution = plywood.solve_cube(scramble);
  assert.ok(solution.split(" ").length <= 20, solution);
  assert.equal(plywood.solve_cube(`${scramble} ${solution}`), "");
});
