"""How every command that judges begins and ends: live progress, then the report, all read from the store."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..collector.config.settings import Config, load_config
from ..collector.results.triage import NAME, apply_decisions, read_decisions
from ..site.build import build_site, mark_outdated
from ..site.concealing import concealed
from ..site.exports.junit import junit
from ..site.exports.markdown import run_markdown
from ..site.exports.summary import events, summary
from ..site.theme import Theme
from ..store.database import Store
from ..store.errors import InputError
from ..store.lives import app_histories
from ..store.queries import RunReport
from ..store.reading import find_runs
from ..store.writing import close_abandoned_runs
from .options import print_json, remove_results
from .printing import printable
from .terminal import Progress, ending

if TYPE_CHECKING:
    from ..collector.results.recording import Listener

STARTED = re.compile(r'^\{"event": "run_started", "run": (\d+)', re.MULTILINE)


def clear_results(out: Path) -> None:
    """Call this first, so that an earlier green result is never taken for that of a run that dies."""
    mark_outdated(out)
    remove_results(out)


def progress(as_json: bool) -> "Listener":
    return Progress(err=as_json)


def look_of(config: Config) -> Theme:
    site = config.site
    logo = config.folder / site.logo if site.logo else None
    secrets = tuple(name for name, secret in config.all_secrets if os.environ.get(secret.env))
    return Theme(site.title, logo, site.url, site.tickets, secrets=secrets)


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
    for run_id in run_ids:
        store.update("runs", run_id, fail_on=fail_on)
    try:
        catch_up(store, config, run_ids)
        for run_id in run_ids:
            _name_owners(RunReport.of(store, run_id), config, alone=len(run_ids) == 1)
        theme = look_of(config)
    except InputError as error:  # the run itself is still worth reporting
        problem = error
    with concealed(store):
        runs = [RunReport.of(store, run_id) for run_id in run_ids]
        click.echo("\n".join(line for run in runs for line in ending(run)), err=as_json)
        _write_results(runs, out)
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


def catch_up(store: Store, config: Config, judged: Sequence[int] = ()) -> None:
    """Before any report: bring the store in line with what has happened outside it, to runs and to `triage.toml`.

    A decision applies in the runs just `judged`, and wherever its finding was last seen. Others keep what held then.
    """
    close_abandoned_runs(store)
    if not store.writable:
        return
    runs = {id: RunReport.of(store, id) for id in judged}
    telling = defaultdict(set, {id: {row["finding_id"] for row in run.sighting_rows} for id, run in runs.items()})
    for life in (life for app in app_histories(store) for life in app.lives.values()):
        for run, _ in life.open_in:
            runs[run.id] = run
            telling[run.id].add(life.id)
    read = cache(read_decisions)
    for id, run in runs.items():
        if folder := config.folder if [id] == list(judged) else _project_of(run, config):
            apply_decisions(store, id, read(folder), telling[id])


def _project_of(run: RunReport, config: Config) -> Path | None:
    """The folder with the run's decisions. A store that is far from any, as one from CI may be, keeps those it has."""
    settings = json.loads(run.row["settings"])
    own = Path(settings.get("config", config.path)).parent
    in_a_project = config.path.exists() or (config.folder / NAME).exists()
    for_this_app = config.app_name == run.app if config.sides else "batch" not in settings
    return config.folder if in_a_project and for_this_app else own if own.is_dir() else None


def _name_owners(run: RunReport, config: Config, *, alone: bool) -> None:
    """Where several apps run at once, each has its own config and pack."""
    from ..collector.config.packs import find_pack

    own = Path(json.loads(run.row["settings"]).get("config", config.path))
    pack = find_pack(config if alone or not own.is_file() else load_config(own))
    tags = defaultdict[str, list[str]](list)
    for row in run.problems if pack.owners else ():
        tags[row["finding_id"]] += json.loads(row["tags"])
    with run.store.transaction():
        for found in run.findings:
            owner = pack.owner(found.difference["place"], tags[found.id])
            query = "update sightings set owner = ? where run_id = ? and finding_id = ?"
            run.store.rows(query, [owner, run.id, found.id])


def _write_results(runs: Sequence[RunReport], out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    (out / "junit.xml").write_bytes(junit(runs))
    with (out / "events.jsonl").open("w", encoding="utf-8", newline="\n") as log:
        log.writelines(line for run in runs for line in events(run))


def renew_results(store: Store, out: Path) -> None:
    """Keep JUnit and the events in step with the pages. Where a run that died has removed them, none come back."""
    if not (out / "events.jsonl").exists() or not store.value("select 1 from runs"):
        return
    told = [int(id) for id in STARTED.findall((out / "events.jsonl").read_text(errors="replace"))]
    latest = find_runs(store, None)
    _write_results([RunReport.of(store, id) for id in (told if max(told, default=0) == max(latest) else latest)], out)
