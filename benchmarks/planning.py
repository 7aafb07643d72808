"""`twinrun plan` on a small file beside `python -c "import click"`, and on sheets of growing size."""

import csv
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PLAN = [sys.executable, "-m", "twinrun.cli.main", "plan"]


def cpu(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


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


def main(sizes: tuple[int, ...] = (500, 5000, 50_000)) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a.md").write_text('# Cart\n1. Tap "Cart"\n   - Expect: "Total" is shown\n')
        turns = [(cpu([sys.executable, "-c", "import click"], folder), cpu([*PLAN, "a.md"], folder)) for _ in range(9)]
        click, plan = map(min, zip(*turns, strict=True))
        print(f"plan: {plan * 1000:.0f} ms; import click: {click * 1000:.0f} ms; {plan / click:.1f}× (target 8×)")
        for cases in sizes:
            write_sheet(folder / "a.csv", cases)
            seconds = cpu([*PLAN, "a.csv"], folder)
            print(f"plan, a sheet of {cases:,} cases: {seconds:.2f} s, {(seconds - plan) / cases * 1e6:.0f} µs a case")


if __name__ == "__main__":
    main()
