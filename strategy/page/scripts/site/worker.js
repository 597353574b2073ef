// The site's service worker. It keeps one whole version at hand, and takes up the next only once
// all of that has arrived. `site.py` states the `release` before it.

const worker = /** @type {any} */ (self);
/** @type {Release} */
const { version, fixed, packs } = worker.release;
const HOME = worker.registration.scope;
const PAGE = `./?version=${version}`;

/** The page adds to it too: each large pack, once its game has been picked. */
const store = () => caches.open(`strategy:${HOME}`);

/** @param {string} file */
const addressOf = (file) => new URL(file, HOME).href;

/** @param {string} address of a pack */
const gameOf = (address) => address.replace(/\.\w+\.pack$/, "");

async function fetchVersion() {
  const cache = await store();
  const held = (await cache.keys()).map(({ url }) => url);
  const picked = new Set(held.map(gameOf));
  const wanted = packs
    .filter(({ file, isSmall }) => isSmall || picked.has(gameOf(addressOf(file))))
    .filter(({ file }) => !held.includes(addressOf(file)));
  const page = await fetch("index.html", { cache: "reload" });
  const text = await page.text();
  if (!text.includes(version)) throw new Error("The host still gives another version of the page.");
  await cache.addAll([
    ...fixed.map((file) => new Request(file, { cache: "reload" })),
    ...wanted.map(({ file, integrity }) => new Request(file, { integrity })),
  ]);
  // A new response, because a browser will not show one that the host has redirected.
  await cache.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const cache = await store();
  const kept = [PAGE, ...fixed, ...packs.map(({ file }) => file)].map(addressOf);
  for (const { url } of await cache.keys()) if (!kept.includes(url)) await cache.delete(url);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const isPage = [HOME, addressOf("index.html")].includes(request.url.replace(/[?#].*/, ""));
  return (await (await store()).match(isPage ? PAGE : request)) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchVersion());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherVersions());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
