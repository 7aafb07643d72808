"""The remaining commands, whole: on large trees and pages, on the demo's store, and on a store of 1,000 runs."""

import random
import subprocess
import tempfile
from pathlib import Path

from timing import timed

import queries
import web
from regrade import WORDS
from support import COMMAND
from trees import ROW, android, button, ios, switch

ON_A_STORE = ("site", "brief", "share", "notify --dry-run", "truth list", "store check", "store export copy.db")


def measure(name, folder, line, typed=b""):
    ran, command = [], [*COMMAND, *line.split()]
    took = timed(lambda: ran.append(subprocess.run(command, cwd=folder, input=typed, capture_output=True)))
    assert ran[0].returncode in (0, 1) and b"Traceback" not in ran[0].stderr, ran[0].stderr
    print(f"{line}, {name}: {took}", flush=True)


def trees(folder, nodes):
    chance = random.Random(nodes)
    rows = [
        [" ".join(chance.sample(WORDS, 5)), f"${chance.randrange(999)}.00", button("Add"), switch(checked=False)]
        for _ in range(nodes // 5)
    ]
    (folder / "a.xml").write_text(ios(*rows, height=ROW * len(rows)))
    (folder / "b.xml").write_text(android(*rows[:9], *rows[10:], height=ROW * len(rows)))
    for line in ("inspect b.xml", "compare a.xml b.xml", "compare a.xml b.xml --match content"):
        measure(f"{nodes:,} nodes", folder, line)


def live(folder, rows):
    """A list in two fonts, whose rows each open a page."""
    with web.long_pages(rows) as addresses:
        folder.mkdir()
        web.write_project(folder, web.LONG, addresses)
        steps = "".join(f'Tap "Story {row * rows // 5}"\nGo back\n' for row in range(5))
        measure(f"ten steps on a list of {rows:,} rows", folder, "try", steps.encode())
        measure(f"a list of {rows:,} rows", folder, "explore --steps 10")


def main():
    with tempfile.TemporaryDirectory() as name:
        small, large = Path(name, "demo"), Path(name, "large")
        for nodes in (50, 5000, 50_000):
            trees(Path(name), nodes)
        for rows in (150, 1500):
            live(Path(name, str(rows)), rows)
        measure("with its history", name, "demo demo")
        queries.build(large / "twinrun.db")
        for line in (*ON_A_STORE, "store prune --dry-run"):
            measure("the demo's store", small, line)
            measure("1,000 runs of 50 cases", large, line)


if __name__ == "__main__":
    main()
