"""The tutorial's commands are run as they stand, in one shell, and print what it says that they print."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from support import ROOT

END = "exit status "


def commands(text):
    """Each with the lines that the page shows under it."""
    for language, block in re.findall(r"(?ms)^```(sh|console)\n(.*?)^```", text):
        if language == "sh":
            yield block, []
        for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ ", block)[1:]):
            yield command, shown


def test_the_tutorial_leads_from_two_builds_to_a_published_site(chromium):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8").replace("8000", str(port))
    listening = f"python3 -c 'import socket; socket.create_connection((\"127.0.0.1\", {port}))' 2> /dev/null"
    steps = list(commands(text.replace("sleep 1", f"until {listening}; do sleep 0.1; done")))
    script = "".join(f"{command}\necho {END}$?\n" for command, _ in steps)
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(["sh", "-c", script], env=os.environ | env, start_new_session=True, **pipes) as shell:
        try:
            printed = shell.communicate(timeout=600)[0]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)
    parts = re.split(rf"{END}(\d+)\n", printed)
    failed = [command for (command, _), status in zip(steps, parts[1::2], strict=True) if status != "0"]
    assert failed == ["twinrun explore --write cases", "twinrun run"], printed  # the second run is green
    for (command, shown), output in zip(steps, parts[::2], strict=False):
        assert [line for line in shown if line not in output] == [], f"{command}\n{output}"
    assert "Delete my account" in Path("bakery-site/runs/1-map.html").read_text(encoding="utf-8")
