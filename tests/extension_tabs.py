"""The extension in a real Chromium or Firefox, behind one way of working it."""

import json
from contextlib import contextmanager, suppress

from marionette_driver import By
from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette
from playwright.sync_api import Error

from shoal.site.browsers import FIREFOX_NAMES, find
from shoal.site.driver import UNTIL, Driver, background_of, profile
from shoal.site.extension import build_extension

READY = "document.body?.dataset.state === 'ready'"
PATIENCE = 60_000
HELPERS = """
const api = globalThis.browser ?? chrome, marks = api.bookmarks;
const other = location.protocol === "moz-extension:" ? "unfiled_____" : "2";
const named = async (title) => (await marks.search({title}))[0];
"""
ALLOW = """
while (!PopupNotifications.isPanelOpen) await new Promise((go) => setTimeout(go, 50));
PopupNotifications.panel.firstElementChild.button.click()"""


class Tab:
    """`run` takes the body of an async function, which has HELPERS and `given`."""

    def until(self, condition):
        return self.run(f"return ({UNTIL.replace('CONDITION', condition)})({PATIENCE})")

    def open(self, file="index.html"):
        self.go_to(self.origin + file)
        if file == "index.html":
            self.until(READY)

    def leave(self):
        """To a page of the extension's that has no Python."""
        self.open("rescue.html")

    def act(self, action):
        self.run(f"document.querySelector('[data-action={action}]').click()")
        self.until(READY)

    def search(self, query):
        self.run(
            """const box = Object.assign(document.querySelector("#search"), {value: given});
            box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}))""",
            query,
        )

    def text(self, selector):
        return self.run("return document.querySelector(given)?.textContent ?? ''", selector)

    def wait_for_text(self, selector, text):
        found = f"document.querySelector({json.dumps(selector)})?.textContent"
        self.until(f"{READY} && {found}?.includes({json.dumps(text)})")

    def press(self, label, within="//body"):
        """As a person would, which a question about permissions needs."""
        self.click(f"({within}//button[normalize-space() = '{label}'])[last()]")


class ChromiumTab(Tab):
    def __init__(self, browser, folder, *arguments):
        self._launch = lambda: profile(browser, folder, f"--load-extension={folder}/x", *arguments)
        self._folder, self.faults = folder, []
        build_extension(folder / "x", "chromium")
        self._start()

    def _start(self):
        self.context = self._launch()
        self.background = background_of(self.context)
        self.origin = self.background.url.removesuffix("background.js")
        self.driver = Driver(self.context.pages[0], self.origin + "index.html", self._folder)
        self.driver.faults, self.page = self.faults, self.driver.page
        self.page.on("dialog", lambda dialog: dialog.accept())

    def allowing_sites(self, ask):
        """Nothing can answer Chromium's question without a screen. Its settings can, beforehand."""
        settings = self.context.new_page()
        settings.goto("chrome://extensions")
        for sites in ("http://*/*", "https://*/*"):
            allow = "(given) => chrome.developerPrivate.addHostPermission(...given)"
            settings.evaluate(allow, [self.origin.split("/")[2], sites])
        settings.close()
        ask()

    def allow_sites(self):
        self.allowing_sites(
            lambda: self.run("await api.permissions.request({origins: ['http://*/*']})")
        )

    def save_page(self, tab):
        self.background.evaluate("(tab) => savePage(tab)", tab)

    def restart(self):
        self.close()
        self._start()

    def close(self):
        with suppress(Error):
            self.context.close()

    def go_to(self, url):
        self.page.goto(url)

    def run(self, body, given=None):
        return self.page.evaluate(f"async (given) => {{ {HELPERS} {body} }}", given)

    def click(self, path):
        self.page.click(f"xpath={path}")

    def type(self, selector, text):
        self.page.fill(selector, text)


class FirefoxTab(Tab):
    def __init__(self, firefox, folder):
        self.firefox, self.faults = firefox, []
        build_extension(folder / "shoal.zip", "firefox")
        added = Addons(firefox).install(str(folder / "shoal.zip"))
        self.origin = self.as_browser(f"return WebExtensionPolicy.getByID('{added}').getURL('')")
        self.as_browser("await PlacesUtils.bookmarks.eraseEverything()")
        firefox.timeout.script = PATIENCE / 1000 + 10

    def allowing_sites(self, ask):
        ask()
        self.as_browser(ALLOW)

    def allow_sites(self):
        self.as_browser(
            """const {extension} = WebExtensionPolicy.getByURI(Services.io.newURI(given));
            const module = "resource://gre/modules/ExtensionPermissions.sys.mjs";
            await ChromeUtils.importESModule(module).ExtensionPermissions
              .add(extension.id, {origins: ["http://*/*"], permissions: []}, extension)""",
            self.origin,
        )

    def save_page(self, tab):
        self.run("await (await api.runtime.getBackgroundPage()).savePage(given)", tab)

    def restart(self):
        self.firefox.restart(in_app=True)
        self.firefox.timeout.script = PATIENCE / 1000 + 10

    def go_to(self, url):
        self.firefox.navigate(url)

    def run(self, body, given=None):
        return self._run(HELPERS + body, given)

    def as_browser(self, body, given=None):
        with self.firefox.using_context("chrome"):
            return self._run(body, given)

    def click(self, path):
        self.firefox.find_element(By.XPATH, path).click()

    def type(self, selector, text):
        self.firefox.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def _run(self, body, given):
        script = f"""const [given, done] = arguments;
        (async () => {{ {body} }})()
          .then((value) => done([value]), (e) => done([null, `${{e}}`]))"""
        value, *error = self.firefox.execute_async_script(script, [given], sandbox=None)
        assert error == []
        return value


@contextmanager
def started_firefox(folder, **preferences):
    session = Marionette(
        bin=find(FIREFOX_NAMES),
        port=0,
        headless=True,
        prefs={"network.dns.disabled": True, **preferences},
        app_args=["-remote-allow-system-access"],
        gecko_log=str(folder / "firefox.log"),
    )
    session.start_session()
    try:
        yield session
    finally:
        kept = session.instance.profile
        session.cleanup()
        kept.cleanup()
