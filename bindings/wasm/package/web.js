// Plywood in a browser's worker.

import { initSync, start } from "./glue.js";
import { compile, read } from "./web-files.js";

initSync({ module: await compile() });
start(read);

export * from "./questions.js";
