// Pyodide, as the page and the worker load it.
import * as pyodide from "./pyodide.mjs";

// Pyodide switches stacks (JSPI) wherever it finds this constructor. Shoal never blocks on a
// promise, and Chromium now and then crashes on a switched stack.
delete WebAssembly.Suspending;

export const { version } = pyodide;

export async function loadPyodide(options) {
  // loading.js has said why, and half a page would only hide that.
  if (globalThis.document?.body.hasAttribute("data-too-old")) await new Promise(() => {});
  const interpreter = await pyodide.loadPyodide(options);
  // The line is free now, for the largest file that the worker will ask for.
  globalThis.document?.head.append(document.querySelector("#prefetch")?.content ?? "");
  return interpreter;
}
