"""What crosses between the page and the worker."""
