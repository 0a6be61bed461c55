"""Steps that the browser tests of search share."""


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def point_at(driver, point):
    driver.page.mouse.move(point.real, point.imag, steps=3)


def click_at(driver, point):
    driver.page.mouse.click(point.real, point.imag)


def press(driver, name, within="body"):
    """A real click on a button that starts a job."""
    button = driver.page.locator(within).get_by_role("button", name=name, exact=True)
    driver.job(button.click)


def listed(driver):
    return driver.page.locator(".snippets h4").all_text_contents()


def status(driver):
    return driver.page.locator(".hit-count").text_content()
