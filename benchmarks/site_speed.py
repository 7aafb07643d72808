"""The site against Allure 3's report of the same results, and a year of nightly runs.

    npm install --prefix benchmarks/node
    python benchmarks/site_speed.py [CASES [FOLDER]]

Screens are the corpus's real ones. A copy is made distinct by bytes added at its end, and so is its preview: sizes and
counts are true, and neither tool decodes a picture. With 1,000 cases it needs 10 GB of disk.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from typing import NamedTuple

from timing import ROOT, timed

from support import COMMAND, CORPUS, serving

from twinrun.collector.devices.browser.chromium import Chromium, find_browser
from twinrun.collector.results.recording import Recorder
from twinrun.collector.screens.pixels.images import edge_cells, picture, preview
from twinrun.store.blobs import Blob
from twinrun.store.database import Store
from twinrun.store.records import Action, Box, Case, Check, Difference, Evidence, Mark, Observation, Run, Side, Step

ALLURE = ROOT / "benchmarks" / "node" / "node_modules" / "allure" / "cli.js"
SIDES, STEPS, DISTINCT = ("ios", "android"), 10, 0.3
FAILING, PROBLEMS = 20, 12  # one case in twenty shows one of twelve problems


class Cost(NamedTuple):
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:.2f} s of CPU, {self.megabytes:.0f} MB of memory"


def measured(*command, folder):
    # A child starts with its parent's peak memory, so a small process of its own starts it and takes the figures.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    cpu, memory = subprocess.check_output([sys.executable, "-c", script, *map(str, command)], cwd=folder).split()
    return Cost(float(cpu), int(memory) / (2**20 if sys.platform == "darwin" else 2**10))


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


class Screens:
    def __init__(self):
        pairs = [path for path in sorted(CORPUS.glob("screens/pairs/*.png")) if path.with_suffix(".xml").exists()]
        self.real = [(picture(path.read_bytes()), path.with_suffix(".xml").read_bytes()) for path in pairs]
        self.preview_cost = timed(lambda: [preview(shot) for shot, _ in self.real]).cpu / len(self.real)
        for shot, _ in self.real:
            edge_cells(shot)

    def __getitem__(self, number):
        shot, tree = self.real[number % len(self.real)]
        copy, small = Blob.of(shot.data + b"%d" % number, shot.media_type, shot.size), shot.made["preview"]
        copy.made["ink"] = Blob.of(shot.made["ink"].data, shot.made["ink"].media_type)
        copy.made["preview"] = Blob.of(small.data + b"%d" % number, small.media_type, small.size)
        return Observation(Blob.of(tree, "application/xml"), copy)


def step_of(number, seen, problem):
    evidence = {
        side: Evidence('Tap "Next"', '"Total" is shown', observations=[one], actions=[Action("tap", '"Next"')])
        for side, one in zip(SIDES, seen, strict=True)
    }
    checks = [Check("action", (side,), "pass") for side in SIDES]
    checks += [Check("expectation", (side,), "pass", detail="“Total” is shown.") for side in SIDES]
    twin = Check("twin", SIDES, "pass" if problem is None else "fail")
    if problem is not None:
        marks = [Mark(side, "$9.99", e.after.screenshot, [Box(80, 400, 400, 480)]) for side, e in evidence.items()]
        twin.differences = [
            Difference("divergence", "screen", f"price {problem}", f"Price {problem} differs", marks=marks)
        ]
    return Step(number, 'Tap "Next"', '"Total" is shown', evidence, [*checks, twin], seconds=1.2)


def record(folder, screens, cases, first, *, allure=True):
    """A run for each tool. Its screens are numbered from `first`."""
    chance, distinct = random.Random(first), round(cases * STEPS * 2 * DISTINCT)
    numbers = [first + n % distinct for n in range(cases * STEPS * 2)]
    chance.shuffle(numbers)
    planned = [Case(f"case-{n}", f"Case {n}", STEPS, position=n) for n in range(cases)]
    run = Run("run", "shop", [Side(side, side) for side in SIDES])
    with Store(folder / "twinrun.db", create=True) as store, Recorder(store, run, planned) as recorder:
        for case in planned:
            problem = None if case.position % FAILING else case.position // FAILING % PROBLEMS
            steps = [
                step_of(n, [screens[numbers.pop()] for _ in SIDES], problem if n == STEPS else None)
                for n in range(1, STEPS + 1)
            ]
            recorder.record(case, steps)
            if allure:
                allure_result(folder / "allure-results", case, steps)


def allure_result(results, case, steps):
    def attached(side, shot):
        # Allure's adapters give each attachment its own name. Links spare the disk, and read as files do.
        original, source = results.with_name("screens") / shot.hash, f"{uuid.uuid4()}-attachment.png"
        if not original.exists():
            original.write_bytes(shot.data)
        os.link(original, results / source)
        return {"name": side, "source": source, "type": "image/png"}

    def told(name, passed):
        return {"name": name, "status": "passed" if passed else "failed", "stage": "finished", "start": 1, "stop": 1200}

    for made in (results, results.with_name("screens")):
        made.mkdir(exist_ok=True)
    id = str(uuid.uuid4())
    result = told(case.title, steps[-1].outcome == "pass") | {"uuid": id, "historyId": id, "fullName": case.key}
    result["steps"] = [
        told(step.do, step.outcome == "pass")
        | {"attachments": [attached(side, e.after.screenshot) for side, e in step.evidence.items()]}
        for step in steps
    ]
    (results / f"{id}-result.json").write_text(json.dumps(result))


def landing(folder):
    """Kilobytes that a desktop browser takes from the report to show its first page. No other host resolves."""
    sizes = []
    with serving(folder) as url, tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "browser")
        rules = "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --no-proxy-server --window-size=1440,900"
        program.write_text(f'#!/bin/sh\nexec "{find_browser()}" {rules} "$@"\n')
        program.chmod(0o700)
        browser = Chromium(
            str(program),
            120,
            lambda event: sizes.append(
                event["params"].get("encodedDataLength", 0) * (event["method"] == "Network.loadingFinished")
            ),
        )
        try:
            browser.connect()
            target = browser.call("Target.createTarget", url="about:blank")["targetId"]
            session = browser.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
            browser.call("Network.enable", session)
            browser.call("Page.navigate", session, url=f"{url}/index.html")
            wait = "new Promise(done => setTimeout(done, 8000))"
            browser.call("Runtime.evaluate", session, expression=wait, awaitPromise=True)
        finally:
            browser.close()
    return sum(sizes) / 1000


def against_allure(folder, screens, cases):
    def allure():
        shutil.rmtree(folder / "allure-report", ignore_errors=True)
        return measured("node", ALLURE, "generate", "allure-results", "-o", "allure-report", folder=folder)

    record(folder, screens, cases, 0)
    theirs, ours = allure(), measured(*COMMAND, "site", folder=folder)
    reports = folder / "allure-report", folder / "twinrun-report"
    sizes, pages = [megabytes(report) for report in reports], [landing(report) for report in reports]
    print(f"{cases:,} cases\n  Allure:  {theirs}, {sizes[0]:,.0f} MB\n  twinrun: {ours}, {sizes[1]:,.0f} MB")
    print(f"  {theirs.cpu / ours.cpu:.1f}× less CPU, {sizes[0] / sizes[1]:.0f}× smaller")
    previews = screens.preview_cost * cases * STEPS * 2 * DISTINCT
    print(f"  previews, made during the run: {screens.preview_cost * 1000:.0f} ms each, {previews:.0f} s of CPU in all")
    print(
        f"Landing page\n  Allure {pages[0]:,.0f} kB, twinrun {pages[1]:,.0f} kB: {pages[0] / pages[1]:.1f}× fewer bytes"
    )
    record(folder, screens, 10, 10**6)
    theirs, ours = allure(), measured(*COMMAND, "site", folder=folder)
    print(f"Ten more cases\n  Allure:  {theirs}\n  twinrun: {ours}\n  {theirs.cpu / ours.cpu:.0f}× less CPU")
    shutil.rmtree(reports[0])


def a_year(folder, screens, cases):
    for night in range(365):
        record(folder, screens, cases, night // 30 * 1000, allure=False)
    clean, size = measured(*COMMAND, "site", folder=folder), megabytes(folder / "twinrun-report")
    record(folder, screens, cases, 10**6, allure=False)
    print(f"365 nightly runs of {cases} cases\n  afresh: {clean}, {size:,.0f} MB")
    print(f"  one more night: {measured(*COMMAND, 'site', folder=folder)}")


def main(cases=1000, keep=None):
    if not (ALLURE.exists() and CORPUS.exists()):
        return print("The site's benchmark needs the corpus, and `npm install --prefix benchmarks/node`.")
    screens = Screens()
    with tempfile.TemporaryDirectory() as scratch:
        for work, size in ((against_allure, int(cases)), (a_year, max(1, int(cases) // 20))):
            folder = Path(keep or scratch, work.__name__)
            folder.mkdir(parents=True)
            work(folder, screens, size)
    return None


if __name__ == "__main__":
    main(*sys.argv[1:])
