// The service worker: it keeps one whole build, and answers from that.
const BUILD = "{{build}}", FILES = {{files}};
const FAMILY = `rajas-automa ${registration.scope} `; // other sites may share this host's caches
const CACHE = FAMILY + BUILD;

// If a file is missing, as during an upload, this fails and the old build stays.
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  if (!(await (await cache.match("./")).text()).includes(BUILD)) throw Error("index.html is of another build");
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return await caches.match(url, { cacheName: CACHE, ignoreVary: true }) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
