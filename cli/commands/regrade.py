import os
from pathlib import Path

import click

from ..options import DEFAULT_CONFIG, config_option, invocation, json_option, results_option, store_option


@click.command("regrade")
@click.argument("run", type=click.IntRange(1, 2**62), required=False)
@click.option("--fresh", is_flag=True, help="Ask the model again instead of using remembered answers.")
@config_option
@store_option
@results_option
@json_option
def command(run: int | None, fresh: bool, config_path: Path | None, store_path: Path, out: Path, as_json: bool) -> None:
    """Judge a run's stored evidence again, with today's cases and pack."""
    from dataclasses import asdict

    from ...collector.workflows.regrade import config_for, regrade
    from ...store.database import Store
    from ...store.reading import find_runs, read_run
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    with Store(store_path) as store:
        runs = {id: read_run(store, id) for id in find_runs(store, run)}
        configs = {id: config_for(old, config_path, DEFAULT_CONFIG) for id, old in runs.items()}
        chosen = [id for id in runs if not config_path or configs[id].app_name == runs[id].app] or [max(runs)]
        new_ids, flipped = [], list[dict[str, object]]()
        for old in chosen:
            if len(chosen) > 1:
                click.echo(printable(f"== {runs[old].app}"), err=as_json)
            new, flips = regrade(
                store,
                old,
                configs[old],
                invocation(),
                fresh=fresh,
                listener=progress(as_json),
                cores=os.cpu_count() or 1,
            )
            lines = [f"  {flip.case}, step {flip.step}, {flip.side}: {flip.before} → {flip.after}" for flip in flips]
            heading = f"{len(flips) or 'No'} verdict{'s' * (len(flips) > 1)} flipped since run {old}"
            click.echo(printable("\n".join([heading + (":" if flips else "."), *lines])), err=as_json)
            store.update("runs", new, flips=[asdict(flip) for flip in flips])
            new_ids.append(new)
            flipped += map(asdict, flips)
        extra = {"regrade_of": chosen[-1], "flipped": flipped}
        raise SystemExit(report(store, new_ids, configs[chosen[0]], out, as_json=as_json, extra=extra))
