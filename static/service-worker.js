// Keeps one whole build for use offline. A new build waits until the page says to take over.
const PREFIX = `shoal:${new URL("./", location).pathname}:`;
const CACHE = `${PREFIX}$BUILD_VERSION`;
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
  await cache.put(file, new Response(response.body, response));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.filter((file) => !isOptional(file)).map((file) => keep(cache, file)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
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
