"""Items to files, one module a format. Each gives its text in pieces, to bound the memory."""
