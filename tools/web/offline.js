// The service worker: it keeps one whole build, and answers from that.
// FILES has each file's hash. The page has none, since some hosts add to it.
const BUILD = "{{build}}", FILES = {{files}};
const FAMILY = `rajas-automa ${registration.scope} `; // other sites may share this host's caches
const CACHE = FAMILY + BUILD;

async function whole(name, cache) {
  const response = await fetch(name, { cache, integrity: FILES[name] }), body = await response.blob();
  const page = FILES[name] ? null : await body.text();
  if (page !== null && !(page.includes(BUILD) && page.includes("</html>"))) throw Error(`${name} is not whole`);
  return new Response(body); // a new one, since a browser shows no stored answer to a redirect
}

// If a file is missing or cut short, as during an upload, this fails and the old build stays.
// The second try passes the browser's own cache by, since that may hold the half.
async function fill() {
  const names = Object.keys(FILES);
  const stored = await Promise.all(names.map((name) => caches.match(name, { cacheName: CACHE })));
  if (stored.every(Boolean)) return;
  const files = await Promise.all(names.map((name) => whole(name, "no-cache").catch(() => whole(name, "reload"))));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, at) => cache.put(name, files[at])));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return await caches.match(url, { cacheName: CACHE }) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(fill().catch(() => {})); // it may have been dropped
});
