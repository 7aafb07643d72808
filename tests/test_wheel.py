"""The repository's root is the package, so only a test can say that the wheel holds all of it and no more."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from support import ROOT

SHIPPED = ("__init__.py", "py.typed", "cli", "collector", "demo", "evals", "packs", "site", "store", "templates")
LEFT_BEHIND = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "build", "dist", "*.egg-info", "twinrun-*")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """From a copy, because a build leaves folders behind. Gives the copy's files and the wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    source = shutil.copytree(ROOT, folder / "source", ignore=LEFT_BEHIND)
    files = {path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return files, next(folder.glob("*.whl"))


def test_it_holds_every_source_template_and_pack_file_and_nothing_else(built):
    files, wheel = built
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {f"twinrun/{path.as_posix()}" for path in files if path.parts[0] in SHIPPED}


def test_the_demo_runs_from_it_outside_the_checkout(built):
    with zipfile.ZipFile(built[1]) as archive:
        archive.extractall("installed")
    # -S leaves out the editable install's hook, so nothing can come from the checkout.
    paths = [str(Path("installed").resolve()), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    command = [sys.executable, "-S", "-m", "twinrun.cli.main", "demo", "--json", "--defect", "ios:wrong_total"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    [finding] = json.loads(done.stdout)["findings"]
    assert finding["title"] == "Total is $79.00 on iOS and $158.00 on Android"
    assert "Total is $79.00" in Path("twinrun-demo/twinrun-report/index.html").read_text()
