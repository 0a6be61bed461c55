"""Items to files, one module a format."""
