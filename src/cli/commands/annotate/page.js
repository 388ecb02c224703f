// Unpacks a game when it is first opened. What is packed is Plywood's own markup.
addEventListener("toggle", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.packed) return;
  const bytes = Uint8Array.from(atob(target.dataset.packed), (letter) => letter.charCodeAt(0));
  delete target.dataset.packed;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  target.insertAdjacentHTML("beforeend", await new Response(stream).text());
}, true);
