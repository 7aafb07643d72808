"""Re-grading 10,000 twin steps in code, on 100-node trees of which 30% are distinct."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import timed

from PIL import Image, ImageDraw
from support import COMMAND
from trees import ROW, android, button, ios, seen

from twinrun.collector.results.recording import Recorder
from twinrun.collector.screens.pixels.images import edge_cells, encoded, preview
from twinrun.store.blobs import Blob
from twinrun.store.database import Store
from twinrun.store.records import Action, Case, Evidence, Run, Side, Step

STEPS = 10  # a case
OWN = 3  # of its screens are seen nowhere else; the rest are among the app's common ones
COMMON = 50
WORDS = ["red", "blue", "canvas", "wool", "steel", "cap", "bag", "lamp", "desk", "light", "travel", "mug", "pro"]


def striped():
    """A picture with ink wherever text may be."""
    image = Image.new("RGB", (400, 34 * ROW), "white")
    for x in range(0, 400, 8):
        ImageDraw.Draw(image).line((x, 0, x, image.height), "black")
    picture = encoded(image, lossless=True)
    preview(picture), edge_cells(picture)
    return picture


def screen(number, picture):
    """A title and rows of a name, a price and a button: 100 nodes on either side."""
    chance = random.Random(number)
    rows = [
        [" ".join(chance.sample(WORDS, 3)), f"${chance.randrange(100)}.{chance.randrange(100):02}", button("Add")]
        for _ in range(24)
    ]
    wrappers = '<XCUIElementTypeOther x="0" y="0" width="400" height="10"/>' * 24
    trees = {
        "ios": ios(f"Shelf {number}", *rows, height=picture.size[1], extra=wrappers),
        "android": android(f"Shelf {number}", *rows, height=picture.size[1]),
    }
    found = {}
    for side, tree in trees.items():
        screenshot = Blob.of(picture.data + f"{side}{number}".encode(), picture.media_type, picture.size)
        screenshot.made = {kind: Blob.of(made.data, made.media_type) for kind, made in picture.made.items()}
        found[side] = tree, screenshot
    return found


def fill(folder, cases):
    chance, picture = random.Random(1), striped()
    common = {number: screen(number, picture) for number in range(COMMON)}
    records = [Case(f"case-{n}", f"Case {n}", STEPS, position=n) for n in range(cases)]
    run, text = Run("run", "shop", [Side("ios", "ios"), Side("android", "android")]), ""
    with Store(folder / "twinrun.db", create=True) as store, Recorder(store, run, records) as recorder:
        for case in records:
            own = [COMMON + OWN * case.position + n for n in range(OWN)]
            steps, before = [], common[0]
            text += f"- id: {case.key}\n  title: {case.title}\n  steps:\n"
            for number in chance.sample(range(1, COMMON), STEPS - OWN) + own:
                after = common.get(number) or screen(number, picture)
                step = Step(len(steps) + 1, 'Tap "Next"', f'"Shelf {number}" is shown and "Error" is not shown')
                for side in after:
                    frames = [
                        seen(before[side][0], "before", before[side][1]),
                        seen(after[side][0], "after", after[side][1]),
                    ]
                    step.evidence[side] = Evidence(step.do, step.expect, {}, frames, [Action("tap", '"Next"')])
                text += f"  - {{do: '{step.do}', expect: '{step.expect}'}}\n"
                steps.append(step)
                before = after
            recorder.record(case, steps)
    (folder / "cases").mkdir()
    (folder / "cases" / "suite.yaml").write_text(text)
    (folder / "twinrun.toml").write_text('app = "shop"\n')


def main(cases=1000):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder, cases)
        for run, pixels in enumerate(("measuring the pixels", "with pixel results stored"), 2):
            took = timed(lambda: subprocess.run([*COMMAND, "regrade"], cwd=folder, check=True, capture_output=True))
            with Store(folder / "twinrun.db") as store:
                passed = store.value("select count(*) from steps where run_id = ? and outcome = 'pass'", [run])
                judging = store.value("select seconds from runs where id = ?", [run])
            assert passed == cases * STEPS
            print(f"Re-grading {passed:,} twin steps, {pixels}: {passed / judging:.0f} steps a second")
            print(f"  the whole command, with reading the cases and building the site: {took}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
