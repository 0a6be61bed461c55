"""What a note says about itself above its text."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from shoal.readers.front_matter import FRONT_MATTER

Properties = dict[str, list[str]]  # by lower-case name

# Notion lists a page's properties under its title, and Logseq at the top with two colons.
NOTION_PROPERTIES = re.compile(r"(\s*# .*\n\n)((?:[^:\n]{1,40}: .*(?:\n|\Z))++)(?=\n|\Z)")
LOGSEQ_PROPERTIES = re.compile(r"(\s*)((?:[\w-]+:: .*(?:\n|\Z))++)")
TOML = re.compile(r"\s*\+\+\+\n(.*?)\n\+\+\+$", re.DOTALL | re.MULTILINE)  # as Hugo has it
LINE = re.compile(r"^(\w[^:\n]*)::? +(.*)", re.MULTILINE)
LONGEST = 10_000  # characters; the parser is slow, and recurses at each level
NOT_YAML = "Its front matter is not valid YAML, so only its lines of one name and value were read."


def split_properties(text: str, is_notions: bool, warnings: list[str]) -> tuple[Properties, str]:
    """The properties, and the text without them."""
    if front := FRONT_MATTER.match(text):
        return _from_yaml(front[1], warnings), text[front.end() :]
    if front := TOML.match(text):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            return _as_texts(tomllib.loads(front[1][:LONGEST])), text[front.end() :]
    if listed := (NOTION_PROPERTIES if is_notions else LOGSEQ_PROPERTIES).match(text):
        return _from_lines(listed[2]), listed[1] + text[listed.end() :]
    return {}, text


def _from_yaml(source: str, warnings: list[str]) -> Properties:
    try:
        # The base loader keeps every value as text: a title of 1.10 or No stays as it is written.
        fields = YAML(typ="base", pure=True).load(source[:LONGEST])
        return _as_texts(fields)
    except (YAMLError, AttributeError, RecursionError):  # most often a title with a colon in it
        warnings.append(NOT_YAML)
        return _from_lines(source)


def _from_lines(source: str) -> Properties:
    return {name.lower(): [value.strip(" \"'")] for name, value in LINE.findall(source)}


def _as_texts(fields: dict[str, object]) -> Properties:
    return {str(name).lower(): list(_texts(value)) for name, value in fields.items()}


def _texts(value: object) -> Iterator[str]:
    for member in value if isinstance(value, list) else [value]:
        match member:
            case str(text) | [str(text)] | {"name": str(text)} if text not in ("", "null", "~"):
                yield text
            case date():
                yield member.isoformat()
