// The loading screen: it runs before Python can, and says so if Python never starts.
const SLOW_SECONDS = 20;
const isLoading = () => document.body.dataset.state === "loading";

function explain(text) {
  if (!isLoading()) return;
  const rescue = Object.assign(document.createElement("a"), { href: "rescue.html" });
  rescue.textContent = "download your stored data";
  document.querySelector("#loading p").replaceChildren(`${text} You can still `, rescue, ".");
}

const fail = () => explain("Shoal could not start. Try reloading, or a newer browser.");
addEventListener("error", fail, true);
addEventListener("unhandledrejection", fail);
setTimeout(explain, SLOW_SECONDS * 1000, "This is taking long; a first visit fetches about 15 MB.");
if (!isSecureContext) explain("Shoal needs an https address, or one on this machine.");

// Files that are dropped before Python listens wait in the picker, where it looks on starting.
const isEarly = (event) => isLoading() && !event.defaultPrevented;
addEventListener("dragover", (event) => isEarly(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isEarly(event)) return;
  event.preventDefault();
  document.querySelector("#import").files = event.dataTransfer.files;
});
