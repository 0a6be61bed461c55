"""Files on the person's disk that the page may write, and that others may write too."""

from pyodide.ffi import JsException

from shoal.browser.ffi import Js
from shoal.model.errors import RefusalError


def stamp_of(file: Js) -> str:
    """It changes whenever the file does."""
    return f"{file.lastModified} {file.size}"


async def replace_file(handle: Js, content: Js, stamp: str | None) -> str | None:
    """Its new stamp. Given a stamp that it no longer has, it is left alone, and None returned."""
    try:
        stream = await handle.createWritable()
        try:
            await stream.write(content)
            file = await handle.getFile()  # as late as can be, since writing takes time
            if file.size and stamp not in (None, stamp_of(file)):  # an empty one loses nothing
                return None
            await stream.close()  # only now does it replace the older file
        finally:
            await stream.abort()  # which does nothing once it is closed
        file = await handle.getFile()
    except JsException as error:
        raise RefusalError(f"{handle.name} could not be written: {error.message}") from error
    return stamp_of(file) if file.size == content.size else ""  # or another has written already
