"""Stores with a known history, recorded with no device, for the tests of reports."""

import asyncio
import io
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import trees
from PIL import Image, ImageDraw

from twinrun.cli.reporting import report
from twinrun.collector.config.settings import Config
from twinrun.collector.results.recording import Recorder
from twinrun.collector.screens.pixels.images import picture
from twinrun.store.blobs import Blob
from twinrun.store.browsing.serving import datasette_for
from twinrun.store.database import Store
from twinrun.store.records import Box, Case, Check, Difference, Evidence, Mark, Observation, Run, Side, Step

SIDES = ("ios", "android")
SIZES = {"ios": (400, 860), "android": (400, 800)}
HOSTILE = "</title></pre>\"'><img src=x onerror=hacked=1><script>hacked=1</script> ]]> \x1b[2J\x00\ud800 {{ 7*7 }} ../x"


@cache
def _png(text, size):
    image, out = Image.new("RGB", size, "white"), io.BytesIO()
    ImageDraw.Draw(image).text((12, 12), ascii(text)[1:-1], "black", font_size=22)
    image.save(out, "PNG")
    return out.getvalue()


def shown(text, size):
    tree = trees.android("".join(c for c in text if c.isprintable()), height=size[1])
    return Observation(Blob.of(tree.encode(), "application/xml"), picture(_png(text, size)))


def passing(do="Tap it", texts=("Fine", "Fine"), sizes=SIZES):
    evidence = {side: Evidence(do, observations=[shown(t, sizes[side])]) for side, t in zip(SIDES, texts, strict=True)}
    checks = [Check("action", (side,), "pass") for side in SIDES] + [Check("twin", SIDES, "pass")]
    return Step(0, do, evidence=evidence, checks=checks, seconds=0.2)


def diverging(*subjects, do="Tap it", values=("$29.99", "$24.99"), kind="divergence", sizes=SIZES):
    step = passing(do, values, sizes)
    twin = step.checks[-1]
    twin.status = "fail" if kind == "divergence" else "blocked"
    for subject in subjects:
        marks = [
            Mark(side, value, step.evidence[side].after.screenshot, [Box(10, 10, 110, 40)])
            for side, value in zip(SIDES, values, strict=True)
        ]
        title = f"{subject} is {values[0]} on iOS and {values[1]} on Android"
        twin.differences.append(Difference(kind, "screen", subject, title, marks=marks))
    return step


def failing(subject, side="android", **how):
    """One side fails its expectation, and so the two diverge."""
    step = diverging(subject, **how)
    failure = replace(step.differences[0], kind="failure", expected=f"{subject} is right")
    step.checks.insert(2, Check("expectation", (side,), "fail", differences=[failure]))
    return step


def crashing(side="android", do="Tap it"):
    step = passing(do)
    step.evidence[side].observations = [Observation(None, None, app_state="stopped")]
    crash = Difference("failure", "screen", "crash", f"The app stops on {side}")
    step.checks[SIDES.index(side)] = Check("action", (side,), "fail", differences=[crash])
    step.checks[-1] = Check("twin", SIDES, "fail", differences=[replace(crash, kind="divergence")])
    return step


def only_on_ios(do="Allow tracking"):
    step = passing(do)
    step.evidence["android"].do = ""
    step.checks.pop()
    return step


def opening(step):
    """The step as the start of its case."""
    for evidence in step.evidence.values():
        evidence.do = "Start the app"
    return replace(step, do="Start the app", phase="launch")


def blocked(reason="needs_model", do="Tap it", step=None):
    """Android is blocked, in a step that is otherwise as given."""
    if step is None:
        step = passing(do)
        step.checks.pop()
    step.checks.append(Check("expectation", ("android",), "blocked", reason, "It could not be told."))
    return step


def record(*cases, app="shop", stop=False, more=(), **facts):
    """Each case is a title or a Case, and then the steps of each attempt. Gives the run's id."""
    planned = [
        case
        if isinstance(case, Case)
        else Case(case, case, sum(step.phase == "step" for step in attempts[-1]), position=position)
        for position, (case, *attempts) in enumerate(cases)
    ]
    sides = [Side("ios", "ios", "iPhone 16", "18.2", "41"), Side("android", "android", "Pixel 9", "15", "41")]
    run = Run(**{"kind": "run", "app": app, "sides": sides} | facts)
    store = Store(Path("twinrun.db"), create=True)
    with store, suppress(KeyboardInterrupt), Recorder(store, run, [*planned, *more]) as recorder:
        for case, (_, *attempts) in zip(planned, cases, strict=True):
            for steps in attempts:
                for number, step in enumerate((step for step in steps if step.phase == "step"), 1):
                    step.number = number
                recorder.record(case, steps)
        if stop:
            raise KeyboardInterrupt
    return recorder.run_id


def judged(*cases, fail_on="any", as_json=False, **facts):
    """Record a run and report it, as a command would. Gives the exit code."""
    run = record(*cases, **facts)
    with Store(Path("twinrun.db")) as store:
        return report(store, [run], Config(), Path("twinrun-report"), as_json=as_json, fail_on=fail_on)


def with_every_view(text="Total"):
    step = diverging(text, do=text, sizes=dict.fromkeys(SIDES, (400, 800)), values=(f"{text} 1", f"{text} 2"))
    step.expect, twin = text, step.checks[-1]
    changes = ("", "added", "removed", "changed")
    twin.detail = twin.differences[0].detail = twin.differences[0].fix = twin.differences[0].expected = text
    twin.data = {
        "remarks": [text],
        "table": {"columns": ["Path", text, "right"], "rows": [[text, 1, None], ["$.b", True, "x"]]},
        "tree": [{"depth": depth, "text": text, "change": change} for depth, change in enumerate(changes)],
        "spans": {
            side: [
                {"depth": n, "name": text, "start": n / 5, "length": 0.3, "change": c} for n, c in enumerate(changes)
            ]
            for side in SIDES
        },
        "working": [text, "3 × 9.99 = 29.97"],
        "source": text,
        "confidence": "high",
    }
    step.evidence["android"].attachments = {
        "overlay": picture(_png("lit", (400, 800))),
        "output": Blob.of(text.encode(errors="replace"), "text/plain"),
    }
    return step


_datasette = lru_cache(1)(datasette_for)


def browse(url, path="twinrun.db", **parameters):
    """Datasette's answer."""
    return asyncio.run(_datasette(Path(path).resolve()).client.get(url, params=parameters or None))


def asked(name, columns, **parameters):
    """Some columns of a named query's rows."""
    rows = browse(f"/twinrun/{name}.json", _shape="array", **parameters).json()
    return [tuple(row[column] for column in columns.split()) for row in rows]
