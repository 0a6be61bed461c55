"""What may import what."""

import ast
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from shoal.site.paths import PACKAGE

SHARED = {"boards", "tree", "protocol", "writers"}
WORKER = {"readers", "text", "groups", "layouts"}
MAY_IMPORT = {
    "model": set(),
    "language": set(),
    "dialects": set(),
    "protocol": set(),
    "boards": set(),
    "tree": {"boards"},
    "storage": SHARED - {"writers"},
    "live": SHARED | {"dialects"},
    "writers": SHARED | {"dialects"},
    "numerics": set(),
    **{package: {"numerics", "protocol"} for package in WORKER},
    "readers": {"numerics", "protocol", "storage", "dialects"},
    "engine": WORKER | SHARED | {"numerics", "dialects"},
    "editor": SHARED | {"storage", "live", "dialects"},
    "browser": {"protocol", "writers", "live"},
    "ui": SHARED | {"editor", "browser", "storage", "live"},
    "page": {"browser", "ui"},
    "worker": {"engine", "browser"},
    "site": {"bench", "engine", "protocol", "readers", "storage", "writers"},
    "fitting": {"engine", "numerics", "text", "groups", "site"},
    "bench": WORKER | {"engine", "numerics", "protocol", "site", "storage", "writers"},
    "__init__": set(),
}
BROWSER_MODULES = {"js", "loader", "polyscript", "pyscript", "pyodide", "pyodide_js"}
ON_THE_PAGE = SHARED | {
    "model",
    "language",
    "dialects",
    "storage",
    "live",
    "editor",
    "browser",
    "ui",
    "page",
}
ON_THE_HOST = {"site", "fitting", "bench"}


def imports_of(part):
    files = [*PACKAGE.glob(f"{part}/**/*.py"), *PACKAGE.glob(f"{part}.py")]
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


PARTS = sorted({path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")})


@pytest.mark.parametrize("part", [name.removesuffix(".py") for name in PARTS])
def test_a_package_keeps_to_its_layer(part):
    imported = list(imports_of(part))
    assert {name[1] for name in imported if name[0] == "shoal"} <= MAY_IMPORT[part] | {
        "model",
        "language",
        part,
    }
    outside = {name[0] for name in imported}
    assert part in {"browser", "ui", "page", "worker"} or not outside & BROWSER_MODULES
    assert part not in ON_THE_PAGE or "numpy" not in outside
    assert part in ON_THE_HOST or not outside & {"scipy", "sklearn"}


def name_of(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)


@cache
def modules():
    return {name_of(file): ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py")}


def modules_imported_by(tree):
    """Wherever the import stands: in a function or for type checking alone, too."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return names & modules().keys()


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: modules_imported_by(tree) for name, tree in modules().items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_no_two_classes_share_a_name():
    nodes = (node for tree in modules().values() for node in tree.body)
    counts = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_the_map_and_its_card_tools_need_none_of_the_collages_page_code():
    parts = ("ui/map", "ui/board", "ui/cards")
    names = {".".join(name) for part in parts for name in imports_of(part)}
    collage = ("shoal.ui.collage", "shoal.editor.collage_board", "shoal.editor.commands.collages")
    assert "shoal.ui.cards.writing.Writing" in names
    assert not [name for name in names if name.startswith(collage)]
