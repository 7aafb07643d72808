"""The shape of the project."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

MAY_IMPORT = {
    "cli": {"cli", "collector", "site", "demo", "store"},
    "demo": {"demo", "store"},
    "collector": {"collector", "store"},
    "site": {"site", "store"},
    "store": {"store"},
}
# Each folder of `collector` may import only those after it.
LAYERS = [
    "workflows",
    "runner",
    "claude",
    "actions",
    "devices",
    "results",
    "judges",
    "specs",
    "cases",
    "config",
    "screens",
]
MOST_MODULES = 18
PACKAGES = sorted(path.parent for top in MAY_IMPORT for path in (ROOT / top).rglob("__init__.py"))


def imports(path):
    """The project's modules that a file imports, as tuples of names from the root."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not (node.module or "").startswith("twinrun"), f"{path} should import relatively"
            if node.level:
                base = (*package[: len(package) - node.level + 1], *filter(None, (node.module or "").split(".")))
                yield from ((*base, alias.name) for alias in node.names)


def imports_within(package):
    """For each module or folder of a package, the others there that it imports."""
    here = package.relative_to(ROOT).parts
    graph = {}
    for path in package.rglob("*.py"):
        if path != package / "__init__.py":
            name = path.relative_to(package).with_suffix("").parts[0]
            used = {module[len(here)] for module in imports(path) if module[: len(here)] == here}
            graph[name] = graph.get(name, set()) | used - {name}
    return graph


def test_the_top_folders_import_one_way():
    graph = {top: {module[0] for path in (ROOT / top).rglob("*.py") for module in imports(path)} for top in MAY_IMPORT}
    assert [(top, other) for top, used in graph.items() for other in used - MAY_IMPORT[top]] == []
    assert graph["cli"] == MAY_IMPORT["cli"]


def test_the_collectors_folders_import_one_way():
    graph = imports_within(ROOT / "collector")
    assert sorted(graph) == sorted(LAYERS)
    upward = [(name, other) for name in LAYERS for other in graph[name] if LAYERS.index(other) < LAYERS.index(name)]
    assert upward == []


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_folder_is_small_and_has_no_import_cycle(package):
    TopologicalSorter(imports_within(package)).prepare()  # raises on a cycle, and names it
    if package != ROOT / "cli/commands":
        assert len(list(package.glob("*.py"))) <= MOST_MODULES


def test_nothing_is_fetched_with_urllib():
    """On python.org's build for macOS it has no certificates. httpx asks the system for them."""
    files = [file for folder in ("cli", "collector", "site", "store") for file in (ROOT / folder).rglob("*.py")]
    assert [file for file in files if re.search("urlopen|urlretrieve|build_opener", file.read_text("utf-8"))] == []
