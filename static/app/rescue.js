// Writes the stored library as a workspace file (see docs/keeping.md), for when Python cannot.
const NAME = `shoal:${new URL("./", location).pathname}`;
const say = (text) => (document.querySelector("[role=status]").textContent = text);

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function entries(database, name) {
  const store = database.transaction(name).objectStore(name);
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
  return keys.map((key, place) => [`${name}/${key}`, new Blob([values[place]])]);
}

async function rescue() {
  if (!(await indexedDB.databases()).some(({ name }) => name === NAME)) {
    return say("Shoal has stored nothing at this address.");
  }
  const database = await outcome(indexedDB.open(NAME));
  const stores = ["shards", "spares", "blobs"].map((name) => entries(database, name));
  const parts = (await Promise.all(stores)).flat();
  database.close();
  const list = JSON.stringify(parts.map(([name, blob]) => [name, blob.size]));
  const file = new Blob([`SHOAL WORKSPACE\n${list}\n`, ...parts.map(([, blob]) => blob)]);
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: "shoal-rescue.shoal" }).click();
  say(`Wrote ${file.size.toLocaleString()} bytes.`);
}

document.querySelector("button").onclick = () =>
  rescue().catch((error) => say(`The storage could not be read: ${error.message}`));
