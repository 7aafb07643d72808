from pathlib import Path

import click

from ..options import (
    DEFAULT_CONFIG,
    PATH,
    config_option,
    fail_on_option,
    invocation,
    json_option,
    label_option,
    results_option,
    store_option,
)


@click.command("explore")
@click.option("--steps", type=click.IntRange(1), default=200, show_default=True, help="Stop after this many steps.")
@click.option(
    "--minutes", type=click.FloatRange(0, min_open=True), default=10, show_default=True, help="Or after this long."
)
@click.option("--write", "drafts", type=PATH, metavar="DIR", help="Draft cases there that cover what it saw.")
@click.option("--under", multiple=True, metavar="CONDITION", help='Walk under "dark mode", "largest text" or another.')
@label_option
@fail_on_option
@config_option
@store_option
@results_option
@json_option
def command(
    steps: int,
    minutes: float,
    drafts: Path | None,
    under: tuple[str, ...],
    labels: dict[str, str],
    fail_on: str,
    config_path: Path | None,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Walk every side in lockstep with no cases, and report where they disagree."""
    from ...collector.config.settings import load_config
    from ...collector.results.triage import read_decisions
    from ...collector.workflows.explore.walk import Budget, Exploration
    from ...collector.workflows.run import Options
    from ...store.database import Store
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    config = load_config(config_path or DEFAULT_CONFIG)
    read_decisions(config.folder)  # a mistake in them should not wait for the end of the walk
    if drafts and drafts.exists() and not drafts.is_dir():
        raise click.UsageError(f"{drafts} is a file. --write needs a folder.")
    with Store(store_path, create=True) as store:
        walk = Exploration(config, store, Options(labels=labels, command=invocation()), Budget(steps, minutes), under)
        click.echo(printable(walk.warning), err=as_json)
        run_id = walk.explore(progress(as_json), drafts)
        for line in walk.written:
            click.echo(printable(line), err=as_json)
        raise SystemExit(report(store, [run_id], config, out, as_json=as_json, fail_on=fail_on, extra=walk.facts))
