"""Times every feature through the page, in a real browser."""
