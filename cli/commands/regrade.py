from pathlib import Path

import click

from ..options import DEFAULT_CONFIG, config_option, invocation, json_option, results_option, store_option


@click.command("regrade")
@click.argument("run", type=int, required=False)
@click.option("--fresh", is_flag=True, help="Ask the model again instead of using remembered answers.")
@config_option
@store_option
@results_option
@json_option
def command(run: int | None, fresh: bool, config_path: Path | None, store_path: Path, out: Path, as_json: bool) -> None:
    """Judge a run's stored evidence again, with today's cases and pack."""
    from dataclasses import asdict

    from ...collector.regrading import config_for, regrade
    from ...store.database import Store
    from ...store.reading import find_run, read_run
    from ..main import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    with Store(store_path) as store:
        old = find_run(store, run)
        config = config_for(read_run(store, old), config_path, DEFAULT_CONFIG)
        new, flips = regrade(store, old, config, invocation(), fresh=fresh, listener=progress(as_json))
        lines = [f"  {flip.case}, step {flip.step}, {flip.side}: {flip.before} → {flip.after}" for flip in flips]
        heading = f"{len(flips) or 'No'} verdict{'s' * (len(flips) > 1)} flipped since run {old}{':' if flips else '.'}"
        click.echo(printable("\n".join([heading, *lines])), err=as_json)
        extra = {"regrade_of": old, "flipped": [asdict(flip) for flip in flips]}
        raise SystemExit(report(store, [new], config, out, as_json=as_json, extra=extra))
