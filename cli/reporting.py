"""How every command that judges begins and ends: live progress, then the report, all read from the store."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..collector.config.settings import Config
from ..collector.results.triage import apply_decisions, read_decisions
from ..site.build import build_site, mark_outdated
from ..site.exports.junit import junit
from ..site.exports.markdown import run_markdown
from ..site.exports.summary import events, summary
from ..site.theme import Theme
from ..store.database import Store
from ..store.errors import InputError
from ..store.queries import RunReport
from .options import print_json, remove_results
from .printing import printable
from .terminal import Progress, ending

if TYPE_CHECKING:
    from ..collector.results.recording import Listener


def clear_results(out: Path) -> None:
    """Call this first, so that an earlier green result is never taken for that of a run that dies."""
    mark_outdated(out)
    remove_results(out)


def progress(as_json: bool) -> "Listener":
    return Progress(err=as_json)


def look_of(config: Config) -> Theme:
    site = config.site
    return Theme(site.title, config.folder / site.logo if site.logo else None, site.url)


def report(
    store: Store,
    run_ids: Sequence[int],
    config: Config,
    out: Path,
    *,
    as_json: bool,
    fail_on: str = "any",
    extra: dict[str, Any] | None = None,
) -> int:
    """Write the site, JUnit and events for these runs, print the findings, and give the exit code."""
    problem, theme = None, Theme(config.site.title, None, config.site.url)
    try:
        for run_id in run_ids:
            folder = config.folder if len(run_ids) == 1 else _folder(store, run_id, config)
            apply_decisions(store, run_id, read_decisions(folder))
        theme = look_of(config)
    except InputError as error:  # the run itself is still worth reporting
        problem = error
    for run_id in run_ids:
        store.update("runs", run_id, fail_on=fail_on)
    runs = [RunReport.of(store, run_id) for run_id in run_ids]
    click.echo("\n".join(line for run in runs for line in ending(run)), err=as_json)
    out.mkdir(parents=True, exist_ok=True)
    (out / "junit.xml").write_bytes(junit(runs))
    with (out / "events.jsonl").open("w", encoding="utf-8", newline="\n") as log:
        log.writelines(line for run in runs for line in events(run))
    if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(job_summary).open("a", encoding="utf-8") as file:
            file.write(run_markdown(runs, config.site.url) + "\n")
    build_site(store, out, theme)
    click.echo(printable(f"Report: {out / 'index.html'}"), err=as_json)
    if problem:
        raise problem
    if as_json:
        print_json(summary(runs) | {"report": str(out / "index.html")} | (extra or {}))
    return 0 if all(run.passed for run in runs) else 1


def _folder(store: Store, run_id: int, config: Config) -> Path:
    """Where several apps run at once, each has its own config and its own decisions."""
    settings = json.loads(store.value("select settings from runs where id = ?", [run_id]))
    return Path(settings.get("config", config.path)).parent
