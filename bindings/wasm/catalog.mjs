// `node catalog.mjs FOLDER` prints the page's list of games, so that it needs no module to show them.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const folder = process.argv[2];
const { initSync, route } = await import(`data:text/javascript;base64,${readFileSync(`${folder}/glue.js`, "base64")}`);
initSync({ module: gunzipSync(readFileSync(`${folder}/plywood.wasm.packed`)) });
console.log(route("catalog", JSON.stringify({ game: "" }), () => {}));
