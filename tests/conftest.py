import shutil

import pytest
from support import CORPUS, NODE_MODULES, needs

from twinrun.collector.devices.browser.chromium import find_browser
from twinrun.demo.faults import QUIRKS
from twinrun.demo.handset import Handset
from twinrun.store.secrecy.texts import SECRETS


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    """Each test works in an empty folder, and the model's SDK can reach nothing but loopback."""
    monkeypatch.chdir(tmp_path)
    SECRETS.clear()
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9")
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.parent.exists():
        pytest.skip("the corpus of public screens, cases and traces is not beside the checkout")
    assert CORPUS.exists(), f"{CORPUS.parent} is there, but holds no corpus"
    return CORPUS


@pytest.fixture(scope="session")
def chromium():
    needs("Chromium", find_browser())
    return find_browser()


@pytest.fixture(scope="session")
def node_modules():
    needs("Node and the packages in tests/node", shutil.which("node") and NODE_MODULES.exists())
    return NODE_MODULES


@pytest.fixture(autouse=True)
def awkward_phones(monkeypatch, request):
    """Where driving phones is what is tested, they have all the quirks of real ones."""
    if request.path.parent.name in ("devices", "runner"):
        monkeypatch.setattr(Handset, "quirks", frozenset(QUIRKS))
