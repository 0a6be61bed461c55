import pytest

from search_library import bookmarks
from shoal.site.driver import Driver


@pytest.fixture(scope="module")
def _filled(browser, site, tmp_path_factory):
    context = browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    driver = Driver(context.new_page(), site, tmp_path_factory.mktemp("downloads"))
    driver.page.set_default_timeout(30_000)
    driver.open()
    driver.add(bookmarks())
    driver.page.get_by_role("button", name="Dismiss").click()
    yield driver
    context.close()


@pytest.fixture
def python(_filled):
    """One page for a whole module, with a new search for "python"."""
    _filled.page.keyboard.press("Escape")
    _filled.page.mouse.move(0, 0)
    _filled.job(lambda: _filled.page.fill("#search", "bread"))
    _filled.job(lambda: _filled.page.get_by_role("button", name="Clear", exact=True).click())
    _filled.search("python")
    yield _filled
    assert not _filled.faults
