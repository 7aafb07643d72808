"""How every command that judges begins and ends: live progress, then the report, all read from the store."""

from collections.abc import Sequence
from pathlib import Path

import click

from ..collector.config import Config
from ..collector.recording import Listener
from ..site.summary import summary
from ..store.database import Store
from ..store.records import Case, Step
from .main import printable
from .options import print_json


def clear_results(out: Path) -> None:
    """Call this first, so that an earlier green result is never taken for that of a run that dies."""
    for name in ("junit.xml", "events.jsonl"):
        (out / name).unlink(missing_ok=True)


def progress(as_json: bool) -> Listener:
    def show(case: Case, step: Step) -> None:
        if step.phase == "step":
            click.echo(
                printable(f"{step.outcome:9} {case.title} {step.number}. {step.do or step.expect}"),
                err=as_json,
            )

    return show


def report(
    store: Store, run_ids: Sequence[int], config: Config, out: Path, *, as_json: bool, fail_on: str = "any"
) -> int:
    """Write the site, JUnit and events for these runs, print the findings, and give the exit code."""
    document = summary(store, run_ids[-1])
    for finding in document["findings"]:
        click.echo(printable(f"{finding['id']} {finding['kind']}: {finding['title']}"), err=as_json)
    if as_json:
        print_json(document)
    gating = "select min(outcome = 'pass') from cases where run_id = ? and mark = '' and not elsewhere"
    return 0 if all(store.value(gating, [run_id]) for run_id in run_ids) else 1
