"""What tests of every part share."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from twinrun.cli.main import cli

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
NODE_MODULES = ROOT / "tests" / "node" / "node_modules"
COMMAND = [sys.executable, "-m", "twinrun.cli.main"]


def needs(tool, present):
    """Skip by name where a tool is missing. CI installs them all, so there it is a failure."""
    if not present:
        (pytest.fail if os.environ.get("TWINRUN_REQUIRE_TOOLS") else pytest.skip)(f"needs {tool}")


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out.strip(), self.err
        return json.loads(self.out)

    @property
    def findings(self):
        return self.json["findings"]

    @property
    def twins(self):
        return [step["twin"] for step in self.json["steps"]]

    def statuses(self, side):
        """Each step's status, or its reason where it is blocked."""
        return [step["sides"][side]["reason"] or step["sides"][side]["status"] for step in self.json["steps"]]


def twinrun(*arguments):
    """Run a command in this process and folder. A traceback fails the test."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr)


def twinrun_process(*arguments, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
    return Ran(done.returncode, done.stdout, done.stderr)


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serving(handler):
    """Serve a folder, or a handler class, on loopback. Gives the address."""
    if isinstance(handler, Path):
        handler = partial(QuietFiles, directory=handler)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def everything_written(*but):
    """The bytes of each file in this folder, other than these inputs."""
    files = (path for path in Path().rglob("*") if path.is_file() and path.parts[0] not in but)
    return {str(path): path.read_bytes() for path in files}
