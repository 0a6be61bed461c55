"""HTML and SVG as strings, which is far quicker from Python than a call for each element."""

from html import escape


class Markup(str):
    """A string that is safe to parse. Any other string that goes into `tag` is escaped."""


def tag(name: str, /, *children: str | None, **attributes: object) -> Markup:
    """Attributes are spelt as for `dom.el`: `class_` sets class, `data_hit` data-hit."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>{join(*children)}</{name}>")


def join(*children: str | None) -> Markup:
    return Markup("".join(c if isinstance(c, Markup) else escape(c) for c in children if c))


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is True else escape(str(value))
