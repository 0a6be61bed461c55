// The toolbar button and Save this page. Neither waits for Python.
const api = globalThis.browser ?? chrome;
const SAVE = "save-page";

async function openShoal() {
  const tabs = await api.runtime.getContexts({ contextTypes: ["TAB"] });
  const open = tabs.find(({ documentUrl }) => new URL(documentUrl).pathname === "/index.html");
  if (!open) return api.tabs.create({ url: api.runtime.getURL("index.html") });
  await api.tabs.update(open.tabId, { active: true });
  await api.windows.update(open.windowId, { focused: true });
}

// The text waits in storage until Shoal takes it. The browser's own pages and PDFs give none.
async function savePage({ id: tabId, url, title }) {
  const marks = await api.bookmarks.search({ url });
  const removed = await api.bookmarks.search({ title: "$REMOVED" });
  const isKept = async ({ parentId }) =>
    !parentId ||
    (!removed.some(({ id }) => id === parentId) && isKept((await api.bookmarks.get(parentId))[0]));
  if (!(await Promise.all(marks.map(isKept))).includes(true)) await api.bookmarks.create({ url, title });
  const script = { target: { tabId }, files: ["$APP/page-text.js"] };
  const [read] = await api.scripting.executeScript(script).catch(() => []);
  if (/^https?:/.test(url) && read?.result?.text)
    await api.storage.local.set({ [crypto.randomUUID()]: { ...read.result, url } });
}

// In turn, so that a double press makes one bookmark.
async function saveAndShow(tab) {
  const text = await navigator.locks.request(SAVE, () => savePage(tab)).then(() => "✓", () => "!");
  await api.action.setBadgeText({ tabId: tab.id, text });
}

api.runtime.onInstalled.addListener(async () => {
  await api.contextMenus.removeAll();
  api.contextMenus.create({ id: SAVE, title: "Save this page to Shoal", contexts: ["page", "action"] });
});
api.action.onClicked.addListener(openShoal);
api.contextMenus.onClicked.addListener((_, tab) => saveAndShow(tab));
api.commands.onCommand.addListener((_, tab) => saveAndShow(tab));
