// Keeps one whole release of the client, so that the page opens at once, and opens offline. It
// never answers for the API. The build fills in the names between at signs.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RELEASE = "@RELEASE@";
const CACHES = `parlor ${worker.registration.scope} `;
const FILES = ["style.css", "icons/icon.svg", ..."@MODULES@".split(";")].map((name) => `release/${RELEASE}/${name}`);
/** Of a browser's six connections, so that the rest stay free for the game. */
const DOWNLOADS_AT_ONCE = 2;

/** If this fails the last release stays, and the browser tries again later. */
async function install() {
  const page = await fetch(".", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page came from a node with another release.");
  const cache = await caches.open(CACHES + RELEASE);
  const lacking = [...FILES];
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, async () => {
    for (let name; (name = lacking.pop());) await cache.add(name);
  }));
  await cache.put(".", page);
  await cache.put("release.txt", new Response(RELEASE));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHES) && name !== CACHES + RELEASE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  // Chat programs add a query of their own to a link.
  return (await caches.match(request, { cacheName: CACHES + RELEASE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [name] = event.request.url.slice(worker.registration.scope.length).split(/[?#]/);
  if (["", "release.txt", ...FILES].includes(name)) event.respondWith(answer(event.request));
});
