import pytest
from playwright.sync_api import expect

from shoal.site.assemble import build
from shoal.site.driver import DESKTOP, Driver, chromium, served

expect.set_options(timeout=30_000)  # a busy machine is no failure
# Each new profile compiles Python again, and optimising all of it costs more than a test gains.
OPTIMISE_LITTLE = "--js-flags=--wasm-tiering-budget=1000000000"
# Chromium's toolbar would start a process in each profile. This list replaces Playwright's own,
# so the last line repeats what matters of that.
NO_TOOLBAR = (
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying"
)
# Filling the offline cache is slow too, and has a test of its own.
PROFILE = {"viewport": DESKTOP, "reduced_motion": "reduce", "service_workers": "block"}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def site(built):
    with served(built) as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, other tests could not start an event loop."""
    with chromium(OPTIMISE_LITTLE, NO_TOOLBAR) as launched:
        yield launched


@pytest.fixture
def launch(browser, site, tmp_path):
    """Opens the page in a new profile, or in a new tab `beside` another. Fails on any traceback."""
    drivers = []

    def opened(beside=None, url=site, before=None, **settings):
        settings = PROFILE | settings
        context = beside.page.context if beside else browser.new_context(**settings)
        drivers.append(driver := Driver(context.new_page(), url, tmp_path))
        driver.page.set_default_timeout(60_000)
        if before:
            driver.page.add_init_script(before)
        driver.open()
        return driver

    yield opened
    for context in {driver.page.context for driver in drivers}:
        context.close()
    assert not [fault for driver in drivers for fault in driver.faults]


@pytest.fixture
def app(launch):
    """The page with an empty library."""
    return launch()
