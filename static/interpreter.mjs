// Pyodide, without stack switching (JSPI), which it uses wherever it finds this constructor.
// Shoal never blocks on a promise, and Chromium now and then crashes on a switched stack.
delete WebAssembly.Suspending;

export * from "./pyodide.mjs";
