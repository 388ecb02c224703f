// The service worker: it keeps one release of the page whole, for use without a network.

// The release script puts a line before this one, which sets both.
/* global RELEASE, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `plywood ${worker.registration.scope} `;
const cacheName = prefix + RELEASE;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const takeOver = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(takeOver());
});

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(cacheName);
  const known = await cache.match(request, { ignoreSearch: true });
  if (known) return known;
  if (!request.url.startsWith(`${worker.registration.scope}engines/`)) return fetch(request);
  const response = await fetch(request, { cache: "no-cache" });
  // With the storage full, the game still works online.
  if (response.ok) await cache.put(request, response.clone()).catch(() => {});
  return response;
}
