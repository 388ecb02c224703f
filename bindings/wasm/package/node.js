// Plywood in Node.js.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

import { initSync, start } from "./glue.js";

/** @param {string} name */
const read = (name) => readFileSync(new URL(name, import.meta.url));

initSync({ module: gunzipSync(read("plywood.wasm.packed")) });
start((/** @type {string} */ name) => read(`weights/${name}`));

export * from "./questions.js";
