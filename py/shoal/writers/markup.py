"""HTML and SVG as strings, which is far quicker from Python than a call for each element."""

from collections.abc import Iterator, Mapping
from html import escape


class Markup(str):
    """A string that is safe to parse. Any other string that goes into `tag` is escaped."""


def tag(name: str, /, *children: str | None, **attributes: object) -> Markup:
    written = name
    for key, value in spelt(attributes):
        written += f' {key}="{value if value.isalnum() else escape(value)}"'
    return Markup(f"<{written}>{_joined(children) if children else ''}</{name}>")


def join(*children: str | None) -> Markup:
    return Markup(_joined(children))


def spelt(attributes: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """`class_` becomes class and `data_hit` data-hit. None is left out."""
    for key, value in attributes.items():
        name = key.rstrip("_").replace("_", "-") if "_" in key else key
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, bool):
            if name.startswith("aria-"):  # where false differs from absent
                yield name, str(value).lower()
            elif value:
                yield name, ""
        elif value is not None:
            yield name, f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def _joined(children: tuple[str | None, ...]) -> str:
    return "".join([c if isinstance(c, Markup) else escape(c) for c in children if c])
