"""Passing values between Python and JavaScript."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeAlias

import js
from pyodide.ffi import create_once_callable, to_js

Js: TypeAlias = Any  # any JavaScript object. Its null arrives as a falsy object, not as None.


def as_js(value: object) -> Js:
    """Dicts become objects, lists arrays, and bytes a Uint8Array."""
    return to_js(value, dict_converter=js.Object.fromEntries)


def options(**values: object) -> Js:
    return as_js(values)


def once(callback: Callable[..., object]) -> Js:
    return create_once_callable(callback)


async def breathe() -> None:
    """Let the browser handle input and paint."""
    await asyncio.sleep(0.001)


def as_blob(*parts: bytes | Js, media_type: str = "") -> Js:
    return js.Blob.new(as_js(list(parts)), options(type=media_type))


def is_blob(source: Js) -> bool:
    return hasattr(source, "arrayBuffer")


def is_bytes(source: Js) -> bool:
    return bool(js.ArrayBuffer.isView(source))


async def bytes_of(source: Js) -> bytes:
    """The content of a Blob, a File, a Response or a Uint8Array."""
    content: bytes = (await source.arrayBuffer() if is_blob(source) else source).to_bytes()
    return content
