// Keeps one whole build for use offline. A new build waits until the page says to take over.
const PREFIX = `shoal:${new URL("./", location).pathname}:`;
const CACHE = `${PREFIX}$BUILD_VERSION`;
// The worker puts the data files that it reads here, even before a service worker is in control.
const USED = `${PREFIX}used`;
const FILES = "$BUILD_FILES".split(" ");
// Most people never need the tables of other languages, so those are kept on first use.
const isOptional = (file) => /\/(tables\/|word-classes-)(?!english)/.test(file);

async function keep(cache, file) {
  // A file in a folder is named for its content, so any copy will do. The others change in place.
  const isLasting = file.includes("/");
  const response =
    (isLasting && (await caches.match(file))) ||
    (await fetch(file, { cache: isLasting ? "force-cache" : "reload" }));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // A browser refuses to navigate to a response that was redirected, as index.html often is.
  await cache.put(file, response.redirected ? new Response(response.body, response) : response);
}

const withoutVersion = (address) => address.match(/data-[^/]*\/(?!.*\/data-)(.*)$/)?.[1];
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function install() {
  const used = new Set();
  for (const name of await ownCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) used.add(withoutVersion(url));
  }
  const cache = await caches.open(CACHE);
  const wanted = FILES.filter((file) => !isOptional(file) || used.has(withoutVersion(file)));
  await Promise.all(wanted.map((file) => keep(cache, file)));
}

async function activate() {
  const [cache, used] = await Promise.all([CACHE, USED].map((name) => caches.open(name)));
  for (const { url } of await used.keys()) {
    const isCurrent = FILES.includes(url.slice(registration.scope.length));
    if (!isCurrent || (await cache.match(url))) await used.delete(url);
  }
  const old = (await ownCaches()).filter((name) => name !== CACHE && name !== USED);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function serve(file, request) {
  const cache = await caches.open(CACHE);
  if (isOptional(file) && !(await cache.match(file))) await keep(cache, file).catch(() => {});
  return (await cache.match(file)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.data === "take-over" && skipWaiting());
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const file = address.slice(registration.scope.length) || "index.html";
  if (FILES.includes(file)) event.respondWith(serve(file, event.request));
});
