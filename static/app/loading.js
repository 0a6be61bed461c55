// The loading screen: it runs before Python can, and says so if Python never starts.
const SLOW_SECONDS = 20;
const isLoading = () => document.body.dataset.state === "loading";

function explain(text) {
  if (!isLoading()) return;
  const rescue = Object.assign(document.createElement("a"), { href: "rescue.html" });
  rescue.textContent = "download your stored data";
  document.querySelector("#loading p").replaceChildren(`${text} You can still `, rescue, ".");
}

// The newest features that Shoal and PyScript use.
const isNewEnough =
  "any" in AbortSignal && "withResolvers" in Promise && "popover" in HTMLElement.prototype;
const TOO_OLD = "Shoal needs Chrome or Edge 119, Firefox 125 or Safari 17.4, or a later version.";

const fail = () => explain(isNewEnough ? "Shoal could not start. Try reloading." : TOO_OLD);
addEventListener("error", fail, true);
addEventListener("unhandledrejection", fail);
const SLOW = "This is taking long; a first visit fetches about 20 MB.";
if (isNewEnough) setTimeout(explain, SLOW_SECONDS * 1000, SLOW);
else explain(TOO_OLD);
document.body.toggleAttribute("data-too-old", !isNewEnough);
if (!isSecureContext) explain("Shoal needs an https address, or one on this machine.");

const isOnPyScript = isNewEnough && document.querySelector("#worker");
// Safari does not hand a preloaded file to `fetch`, and would download each twice.
if (isOnPyScript && !navigator.vendor.startsWith("Apple")) {
  document.head.append(document.querySelector("#preload").content);
}
// With the files at hand, the worker need not wait for the page's interpreter.
if (isOnPyScript && navigator.serviceWorker?.controller) {
  document.body.append(document.querySelector("#worker").content);
}

// Files that are dropped before Python listens wait in the picker, where it looks on starting.
const isEarly = (event) => isLoading() && !event.defaultPrevented;
addEventListener("dragover", (event) => isEarly(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isEarly(event)) return;
  event.preventDefault();
  document.querySelector("#import").files = event.dataTransfer.files;
});
