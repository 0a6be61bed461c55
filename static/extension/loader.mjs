// Starts Python in the extension's page and in its worker, as PyScript does on the site.
import { loadPyodide } from "./$RUNTIME/interpreter.mjs";

const config = { interpreter: "$RUNTIME", app: "$APP", data: "$DATA" };

async function run(script, packages, helpers) {
  const [python, code, source] = await Promise.all([
    loadPyodide({ packages }),
    fetch("$APP/shoal.zip").then((answer) => answer.arrayBuffer()),
    fetch(`$APP/${script}`).then((answer) => answer.text()),
  ]);
  python.FS.writeFile("/shoal.zip", new Uint8Array(code));
  python.registerJsModule("loader", { config, ...helpers });
  python.runPython(source);
  return python;
}

// The worker's first message says that it has started. Each call has a port for its answer.
function newWorker() {
  const worker = new Worker(import.meta.url, { type: "module" });
  const answer = (port) =>
    new Promise((resolve, reject) => {
      port.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.value));
    });
  const call = (...values) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(values, [port2]);
    return answer(port1).finally(() => port1.close());
  };
  return { exports: answer(worker).then(() => ({ call })), end: () => worker.terminate() };
}

const reply = (port, work) =>
  work().then(
    (value) => port.postMessage({ value }),
    (error) => port.postMessage({ error: String(error) }),
  );

if (globalThis.document) {
  const early = [newWorker()];
  run("page.py", ["msgspec"], { startWorker: () => early.pop() ?? newWorker() });
} else {
  reply(self, async () => {
    const call = (await run("worker.py", ["msgspec", "numpy"])).globals.get("call");
    onmessage = ({ data, ports }) => reply(ports[0], async () => call(...data));
  });
}
