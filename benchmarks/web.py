"""A whole twin run in Chromium, from an empty store, against Playwright taking the same steps on both sides.

`python benchmarks/web.py NAME…` runs some of the subjects: `ionic`, `datasette` and `long`.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from timing import ROOT, timed

from ground import app as apps
from ground.hosting import confined_browser, files
from support import COMMAND

ROUNDS = 3
ROWS, PARAGRAPHS = 150, 30  # about eight screens of each
WORDS = ["harbour", "lamp", "river", "stone", "evening", "market", "bridge", "garden", "north", "quiet", "train"]


@contextmanager
def long_pages(count=ROWS):
    """A list whose rows open articles, in two fonts."""
    with tempfile.TemporaryDirectory() as name:
        for font in ("serif", "sans-serif"):
            (folder := Path(name, font)).mkdir()
            head = '<!doctype html><meta name="viewport" content="width=device-width">'
            head += f"<style>body {{ font: 16px {font} }} li {{ padding: 12px 0 }}</style>"
            rows = "".join(f'<li><a href="{row}.html">Story {row}</a>' for row in range(count))
            (folder / "index.html").write_text(f"{head}<h1>Stories</h1><ul>{rows}</ul>")
            for row in range(count):
                chance = random.Random(row)
                text = "".join(f"<p>{' '.join(chance.choices(WORDS, k=50))}." for _ in range(PARAGRAPHS))
                (folder / f"{row}.html").write_text(f"{head}<h1>About story {row}</h1>{text}")
        with files({"/": Path(name)}) as address:
            yield {"site": address}


LONG = apps.App(
    long_pages,
    {
        f"Stories {first}": [f'Tap "Story {first}"', "Go back", f'Tap "Story {second}"']
        for first, second in ((20, 140), (75, 5), (110, 50))
    },
    [apps.Pair("fonts", apps.Build("serif", "{site}/serif/"), apps.Build("sans", "{site}/sans-serif/"))],
)


def write_project(folder, app, addresses):
    """The same plan for both tools, on the app's first pair of builds."""
    browser, pair = str(confined_browser(folder)), app.pairs[0]
    sides = [
        {"name": build.name, "url": build.url.format(**addresses), "viewport": list(build.viewport)}
        for build in (pair.left, pair.right)
    ]
    (folder / "plan.json").write_text(json.dumps({"browser": browser, "sides": sides, "cases": app.cases}))
    cases = [{"title": title, "steps": [{"do": do} for do in steps]} for title, steps in app.cases.items()]
    (folder / "cases.yaml").write_text(json.dumps(cases))
    config = 'app = "timed"\ncases = ["cases.yaml"]\n'
    for side in sides:
        config += f'[sides.{side["name"]}]\nplatform = "web"\nbrowser = "{browser}"\n'
        config += f'url = "{side["url"]}"\nviewport = {side["viewport"]}\n'
    (folder / "twinrun.toml").write_text(config)


def ours(folder, number):
    command = [*COMMAND, "run", "--json", "--store", f"{number}.db", "--out", f"report-{number}"]
    steps = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)["steps"]
    assert all(side["status"] == "pass" for step in steps for side in step["sides"].values()), steps


def theirs(folder):
    subprocess.run(["node", ROOT / "benchmarks/node/twin.js", "plan.json"], cwd=folder, check=True)


def measure(name):
    app = LONG if name == "long" else apps.load(name)
    with app.serve() as addresses, tempfile.TemporaryDirectory() as temporary:
        write_project(folder := Path(temporary), app, addresses)
        rounds = [(timed(lambda n=n: ours(folder, n)), timed(lambda: theirs(folder))) for n in range(ROUNDS)]
    mine, peer = (statistics.median(took.wall for took in tool) for tool in zip(*rounds, strict=True))
    ratios = ", ".join(f"{b.wall / a.wall:.2f}" for a, b in rounds)
    steps = sum(map(len, app.cases.values()))
    print(f"{name}, {steps} steps: {mine:.1f} s against {peer:.1f} s, {peer / mine:.2f}× its speed ({ratios})")


if __name__ == "__main__":
    for subject in sys.argv[1:] or ("ionic", "datasette", "long"):
        measure(subject)
