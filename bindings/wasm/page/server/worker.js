// Answers the page's routes, one at a time.

import { read } from "../engines/web-files.js";

const started = new Set();

addEventListener("message", async ({ data: { name, module, route, query } }) => {
  try {
    /** @type {typeof import("../engines/glue.js")} */
    const engines = await import(`../engines/${name}/glue.js`);
    if (!started.has(name)) {
      engines.initSync({ module });
      engines.start(read);
      started.add(name);
    }
    postMessage({ line: engines.route(route, query, (line) => postMessage({ line })), isLast: true });
  } catch (thrown) {
    // Any other exception than Plywood's has left the engine's memory half changed.
    const { message, kind } = /** @type {Error & { kind?: string }} */ (thrown);
    postMessage({ line: JSON.stringify({ error: message, isOutage: !kind }), isLast: true, isBroken: !kind });
  }
});
