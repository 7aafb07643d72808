"""What a run of an unchanged app adds to the store, and what stays of it after pruning."""

import contextlib
import sqlite3
import tempfile
from pathlib import Path

import timing  # noqa: F401 - for the tests' builders

import numpy as np
import web
from phones import TOURS, case, run
from support import twinrun

from twinrun.demo.phones import running

RUNS = 3
A_YEAR = 365 * 200 * 10  # steps, in nightly runs of 200 cases


def size():
    """Bytes of records, then of evidence. The free ends of pages are left out, which would swamp so small a store."""
    with contextlib.closing(sqlite3.connect("twinrun.db")) as store:
        query = """select total(pgsize - unused) from dbstat join sqlite_master using (name)
            group by tbl_name in ('blobs', 'derived') or tbl_name like 'screens%'"""
        return np.array(store.execute(query).fetchall()).ravel()


def measure(name, steps, work):
    whole, pruned = [], []
    for _ in range(RUNS):
        assert work().code in (0, 1)
        whole.append(size())
        twinrun("store", "prune", "--keep", 1)
        pruned.append(size())
    (records, evidence), (kept, _) = (whole[-1] - pruned[-2]) / steps, (pruned[-1] - pruned[1]) / (RUNS - 2) / steps
    print(f"{name}: a run adds {records / 1000:.1f} kB of records and {evidence / 1000:.0f} kB of evidence a step")
    print(f"  pruning leaves {kept / 1000:.2f} kB, and so for a year of nightly runs {kept * A_YEAR / 1e6:.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), running(quirks=()) as phones:
        for name, steps in TOURS.items():
            case(*steps, name=name)
        measure("Demo phones", sum(len(steps) + 1 for steps in TOURS.values()), lambda: run(phones))
    app = web.apps.load("ionic")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), app.serve() as addresses:
        web.write_project(Path(folder), app, addresses)
        measure("Ionic", sum(len(steps) + 1 for steps in app.cases.values()), lambda: twinrun("run"))


if __name__ == "__main__":
    main()
