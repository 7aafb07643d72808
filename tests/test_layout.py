"""The shape of the project."""

import ast

import pytest
from support import ROOT

MAY_IMPORT = {
    "cli": {"cli", "collector", "site", "demo", "store"},
    "demo": {"demo", "store"},
    "collector": {"collector", "store"},
    "site": {"site", "store"},
    "store": {"store"},
}


def imports(path):
    """The project's modules that a file imports, as tuples of names from the root."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not (node.module or "").startswith("twinrun"), f"{path} should import relatively"
            if node.level:
                base = (*package[: len(package) - node.level + 1], *filter(None, (node.module or "").split(".")))
                yield from ((*base, alias.name) for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    used = {(path.name, module[0]) for path in (ROOT / folder).rglob("*.py") for module in imports(path)}
    assert used
    assert {(name, top) for name, top in used if top not in MAY_IMPORT[folder]} == set()


def test_judges_cannot_reach_a_device():
    seen, waiting = set(), list((ROOT / "collector/judges").glob("*.py"))
    while waiting:
        seen.add(path := waiting.pop())
        for module in imports(path):
            files = [ROOT.joinpath(*names).with_suffix(".py") for names in (module, module[:-1])]
            waiting += [file for file in files if file.exists() and file not in seen]
    assert len(seen) > 20
    assert [path for path in seen if path.parent.name in ("devices", "runner")] == []
