// The module and the weights, in a browser.

/** A module is packed here, since not every host packs what it sends. */
export async function compile(folder = ".") {
  const { ok, body } = await fetch(new URL(`${folder}/plywood.wasm.packed`, import.meta.url));
  if (!ok || !body) throw new Error("the engines could not be fetched");
  const module = body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(module, { headers: { "content-type": "application/wasm" } }));
}

/** It waits for the file, which only a worker may do. @param {string} name */
export function read(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`weights/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    if (request.status === 200) return new Uint8Array(request.response);
  } catch {
    // Its message would not say what the file is for.
  }
  throw new Error(`the engine's weights (${name}) could not be fetched`);
}
