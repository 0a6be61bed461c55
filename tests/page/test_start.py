from playwright.sync_api import expect


def test_an_old_browser_is_told_which_versions_work(browser, site):
    page = browser.new_page()
    page.add_init_script("delete AbortSignal.any")
    page.goto(site, wait_until="networkidle")
    expect(page.locator("#loading")).to_contain_text("Firefox 125")
    assert not page.workers
    page.close()
