"""Leaving work half done in the page."""

# The worker's reading of a file then waits for `release()`.
HOLD_FILES = """() => {
  const gate = new Promise((resolve) => (self.release = resolve));
  File.prototype.arrayBuffer = function () {
    return gate.then(() => Blob.prototype.arrayBuffer.call(this));
  };
}"""


def start_note(app, text):
    app.page.get_by_role("button", name="Write a note").click()
    app.page.keyboard.type(text)
