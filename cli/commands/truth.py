from pathlib import Path

import click

from ..options import json_option, print_json, store_option


@click.group("truth")
def command() -> None:
    """Pin one side of a run, so that a port can run against the recording."""


@command.command()
@click.argument("name")
@click.option(
    "--run", "run_id", type=click.IntRange(1, 2**62), metavar="RUN", help="The run to pin.  [default: the latest]"
)
@click.option("--side", help="The side to pin, when the run has two.")
@click.option("--replace", is_flag=True, help="Move a name that is already taken.")
@store_option
def save(name: str, run_id: int | None, side: str | None, replace: bool, store_path: Path) -> None:
    """Save a side of a run under NAME."""
    from ...collector.runner.recorded import flaw_in
    from ...store.database import Store
    from ...store.reading import find_run
    from ...store.truths import save_truth
    from ..printing import printable

    with Store(store_path) as store:
        truth = save_truth(store, name, find_run(store, run_id), side, replace=replace, flaw=flaw_in)
    click.echo(printable(f'Saved {truth.side.name} of run {truth.run_id}. Use it as a side with: truth = "{name}"'))


@command.command("list")
@store_option
@json_option
def list_(store_path: Path, as_json: bool) -> None:
    """List the saved truths."""
    from ...site.wording import moment, plural
    from ...store.database import Store
    from ...store.truths import list_truths
    from ..printing import printable

    with Store(store_path) as store:
        truths = [dict(row) for row in list_truths(store)]
    if as_json:
        return print_json({"truths": truths})
    for truth in truths:
        facts = "{name}: {side} of run {run} of {app}".format(**truth), plural(truth["cases"], "case")
        commit = truth["commit"] and f", at commit {truth['commit'][:10]}"
        click.echo(printable(f"{', '.join(facts)}, saved {moment(truth['saved'])}{commit}"))
    return None if truths else click.echo("No truth has been saved.")
