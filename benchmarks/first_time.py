"""How many steps run as a tester first wrote them, with no model.

`python benchmarks/first_time.py APP CASES_FILE [--totals] [--keep DIR]` runs the file on the first pair of builds of a
proving-ground app. Every case must be true of the app, so a step that fails is a wrong verdict.
"""

import argparse
import shutil
import sqlite3
import subprocess
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from ground import app as apps
from web import COMMAND, write_project

OUTCOMES = ("failed", "blocked by the action", "not reached", "blocked by the expectation", "passed")  # worst first
STEPS = """select id, action, expectation from steps
    where phase = 'step' and run_id = (select max(id) from runs) order by id"""
CHECKS = """select oracle, status, reason, sides, detail from checks
    where step_id = ? and oracle in ('action', 'expectation')"""


def outcome(oracle, status, reason):
    if status != "blocked":
        return "failed" if status == "fail" else "passed"
    return "not reached" if reason == "not_reached" else f"blocked by the {oracle}"


def report(store, *, totals):
    """A step counts as the worst that either side made of it."""
    counts = Counter()
    with closing(sqlite3.connect(store)) as database:
        for step, action, expectation in database.execute(STEPS).fetchall():
            checks = [(outcome(*row[:3]), *row[3:]) for row in database.execute(CHECKS, [step])]
            worst, side, detail = min(checks, key=lambda check: OUTCOMES.index(check[0]), default=(OUTCOMES[2], "", ""))
            counts[worst] += 1
            if not totals and worst not in ("passed", "not reached"):
                print(f"{worst}: {action} | {expectation}\n    {side} {detail}")
    print(f"{counts.total()} steps:", ", ".join(f"{counts[name]} {name}" for name in reversed(OUTCOMES)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", choices=apps.names())
    parser.add_argument("cases", type=Path)
    parser.add_argument("--totals", action="store_true", help="print nothing of the cases")
    parser.add_argument("--keep", type=Path, help="a folder to keep the project and its store in")
    asked = parser.parse_args()
    app = apps.load(asked.app)
    with app.serve() as addresses, tempfile.TemporaryDirectory() as temporary:
        folder = (asked.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        write_project(folder, app, addresses)
        cases = shutil.copy(asked.cases, folder / f"written{asked.cases.suffix}")
        ran = subprocess.run([*COMMAND, "run", cases], cwd=folder, capture_output=True, text=True)
        if ran.returncode > 1 or "Traceback" in ran.stderr:
            raise SystemExit("The run broke off." if asked.totals else ran.stderr)
        report(folder / "twinrun.db", totals=asked.totals)


if __name__ == "__main__":
    main()
