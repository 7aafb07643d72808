import re
from pathlib import Path

import click

from ..options import (
    DEFAULT_CONFIG,
    PATH,
    fail_on_option,
    invocation,
    json_option,
    label_option,
    results_option,
    store_option,
)


def _shard(ctx: click.Context, parameter: click.Parameter, value: str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    match = re.fullmatch(r"(\d+)/(\d+)", value)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{value} is not a shard. Write 2/3 for the second of three.")
    return int(match[1]), int(match[2])


@click.command("run")
@click.argument("cases", nargs=-1, type=PATH)
@click.option(
    "--config",
    "configs",
    type=PATH,
    multiple=True,
    help="The config file; repeat it to run several apps.  [default: twinrun.toml]",
)
@click.option("--tag", "tags", multiple=True, help="Run only cases with this tag; repeat it for any of several.")
@click.option("--shard", callback=_shard, metavar="I/N", help="Run the I-th of N parts of the suite.")
@click.option("--retries", type=click.IntRange(0), default=0, help="Try a case that did not pass this many more times.")
@click.option("--workers", type=click.IntRange(1), default=1, help="Device pairs that run cases at once.")
@label_option
@click.option("--smoke", is_flag=True, help="Block any expected text that OCR cannot confirm in the pixels.")
@click.option("--fresh", is_flag=True, help="Ignore remembered actions and answers.")
@click.option("--video", is_flag=True, help="Keep a recording of each case that does not pass. Secrets show in it.")
@click.option(
    "--write-learned", is_flag=True, help="Write what Claude did for prose steps beside the cases, as phrases."
)
@fail_on_option
@store_option
@results_option
@json_option
def command(
    cases: tuple[Path, ...],
    configs: tuple[Path, ...],
    tags: tuple[str, ...],
    shard: tuple[int, int] | None,
    retries: int,
    workers: int,
    labels: dict[str, str],
    smoke: bool,
    fresh: bool,
    video: bool,
    write_learned: bool,
    fail_on: str,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Run written cases on every side in lockstep, and judge each step."""
    from dataclasses import replace
    from uuid import uuid4

    from ...collector.cases import learned
    from ...collector.cases.loader import read_plan
    from ...collector.config.settings import load_config
    from ...collector.results.triage import read_decisions
    from ...collector.workflows.explore.charting import mark_reached
    from ...collector.workflows.run import Options, Suite
    from ...store.database import Store
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    projects = [load_config(path) for path in configs or [DEFAULT_CONFIG]]
    for project in projects:
        read_decisions(project.folder)  # a mistake in them should not wait for the end of the run
    plans = [read_plan(cases or [c.folder / path for path in c.cases], c.fields) for c in projects]
    options = Options(
        shard, retries, workers, fresh, smoke, labels, invocation(), [*map(str, cases)], keep_going=len(projects) > 1
    )
    options.video = video
    options.batch = uuid4().hex if len(projects) > 1 else ""
    chosen = [plan.tagged(tags) for plan in plans]
    with Store(store_path, create=True) as store:
        suites = [
            Suite(config, suite, store, replace(options, notes=plan.notes))
            for config, plan, suite in zip(projects, plans, chosen, strict=True)
        ]
        run_ids = []
        for suite in suites:
            if len(suites) > 1:
                click.echo(printable(f"== {suite.config.app_name}"), err=as_json)
            run_ids.append(suite.run(progress(as_json)))
            mark_reached(store, suite.config.app_name)
            for path in (
                learned.write_learned(suite.cases, suite.claude.learned) if write_learned and suite.claude else ()
            ):
                click.echo(printable(f"Wrote {path}"), err=as_json)
        raise SystemExit(report(store, run_ids, projects[0], out, as_json=as_json, fail_on=fail_on))
