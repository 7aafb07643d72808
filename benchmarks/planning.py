"""`twinrun plan` on sheets of growing size."""

import csv
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from timing import timed

from support import COMMAND


def write_sheet(path: Path, cases: int) -> None:
    """Five steps a case, and no two cases alike."""
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["ID", "Title", "Priority", "Steps", "Expected result"])
        for n in range(cases):
            steps = [
                f'Tap "Item {n}"',
                f'Type "{n}" into "Count"',
                f"Pay with card {n} somehow",
                "Go back",
                'Tap "Cart"',
            ]
            results = f'1. "Item {n}" is shown\n5. the total is {n} times the price'
            rows.writerow(
                [f"C{n}", f"Case {n}", "High", "\n".join(f"{i}. {s}" for i, s in enumerate(steps, 1)), results]
            )


def main(sizes=(500, 5000, 50_000)):
    with tempfile.TemporaryDirectory() as folder:
        for cases in sizes:
            write_sheet(path := Path(folder, "a.csv"), cases)
            took = timed(partial(subprocess.run, [*COMMAND, "plan", path], stdout=subprocess.DEVNULL, check=True))
            print(f"plan, a sheet of {cases:,} cases: {took}")


if __name__ == "__main__":
    main()
