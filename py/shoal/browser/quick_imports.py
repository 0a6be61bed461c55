"""Makes an interpreter's first imports cheaper."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from zipimport import zipimporter


@contextmanager
def quick_imports() -> Iterator[None]:
    """What is made inside lasts as long as the page, so the collector need never look at it."""
    zipimporter.get_filename = _file_name  # type: ignore[method-assign, assignment]
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _file_name(importer: zipimporter, module: str) -> str:
    """zipimport itself unpacks and loads a module to learn its file's name, and then again."""
    stem = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return f"{stem}/__init__.pyc" if importer.is_package(module) else f"{stem}.pyc"
