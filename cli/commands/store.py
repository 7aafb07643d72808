from pathlib import Path

import click

from ..options import PATH, config_option, fail_on_option, json_option, print_json, results_option, store_option

SHOWN = 20  # problems; --json has them all


@click.group("store")
def command() -> None:
    """Look after the database: check, merge, prune and export it."""


@command.command()
@store_option
@json_option
def check(store_path: Path, as_json: bool) -> None:
    """Verify the file, its links and every hash, and mark runs that were killed."""
    from dataclasses import asdict

    from ...store.database import Store
    from ...store.upkeep import integrity
    from ..printing import printable

    with Store(store_path) as store:
        health = integrity.check(store)
    lines = [f"Run {id} was killed, and is now marked as interrupted." for id in health.interrupted]
    lines += [f"Run {id} is still running, or was killed on another machine." for id in health.running]
    lines += health.problems[:SHOWN]
    if health.problems:
        lines.append(f"{store_path} is damaged. Problems: {len(health.problems):,}. Put back an exported copy.")
    else:
        lines.append(f"{store_path} is sound. Runs: {health.runs:,}. Pieces of evidence: {health.blobs:,}.")
    click.echo(printable("\n".join(lines)), err=as_json)
    if as_json:
        print_json({"ok": not health.problems, **asdict(health)})
    raise SystemExit(1 if health.problems else 0)


@command.command()
@click.argument("to", metavar="FILE", type=PATH)
@click.option("--replace", is_flag=True, help="Write over a file that is already there.")
@store_option
@json_option
def export(to: Path, replace: bool, store_path: Path, as_json: bool) -> None:
    """Copy the store to one consistent FILE, even while a run is writing."""
    from ...store.database import Store
    from ...store.upkeep import integrity

    with Store(store_path) as store:
        integrity.export(store, to, replace=replace)
    click.echo(f"Wrote {to} ({to.stat().st_size / 1e6:,.1f} MB).", err=as_json)
    if as_json:
        print_json({"path": str(to), "bytes": to.stat().st_size})


@command.command()
@click.option(
    "--keep", type=click.IntRange(0), default=20, show_default=True, help="Latest runs of each app that stay whole."
)
@click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")
@store_option
@json_option
def prune(keep: int, dry_run: bool, store_path: Path, as_json: bool) -> None:
    """Drop old screenshots and trees. Verdicts, truths and open findings' evidence stay."""
    from dataclasses import asdict

    from ...store.database import Store
    from ...store.upkeep import pruning

    with Store(store_path) as store:
        pruned = pruning.prune(store, keep, dry_run=dry_run)
    size = store_path.stat().st_size
    click.echo(
        f"{'Would prune' if dry_run else 'Pruned'} {pruned.bytes / 1e6:,.1f} MB of evidence. "
        f"Attempts: {pruned.attempts:,}. Runs: {pruned.runs:,}. {store_path} is {size / 1e6:,.1f} MB.",
        err=as_json,
    )
    if as_json:
        print_json({"dry_run": dry_run, **asdict(pruned), "store_bytes": size})


@command.command()
@click.argument("shards", nargs=-1, type=PATH)
@fail_on_option
@config_option
@store_option
@results_option
@json_option
def merge(
    shards: tuple[Path, ...], fail_on: str, config_path: Path | None, store_path: Path, out: Path, as_json: bool
) -> None:
    """Join the shards of a suite into one run, and report it.

    SHARDS are the stores that `run --shard` wrote, or folders of them. Without any, the shards that
    were run into --store are joined. A shard that is missing shows as blocked cases.
    """
    from contextlib import ExitStack

    from ...store.database import Store
    from ...store.errors import InputError
    from ...store.upkeep import merging
    from ..options import optional_config
    from ..reporting import clear_results, report

    clear_results(out)
    config = optional_config(config_path)
    paths = [file for path in shards for file in (sorted(path.rglob("*.db")) if path.is_dir() else [path])]
    if missing := [path for path in paths if not path.exists()] or ([] if paths else list(shards)):
        raise InputError(f"{missing[0]}: there is no store here. Leave out a missing shard: its cases show as blocked.")
    with ExitStack() as stack:
        others = [path for path in paths if path.resolve() != store_path.resolve()]
        sources = [stack.enter_context(Store(path)) for path in others]
        store = stack.enter_context(Store(store_path, create=bool(others)))
        run_ids = merging.merge(store, [*sources, store] if len(others) < len(paths) or not paths else sources)
        for run_id in run_ids:
            taken = store.rows("select distinct shard from shards where run_id = ? order by shard + 0", [run_id])
            names = ", ".join(name for [name] in taken)
            click.echo(f"Run {run_id} holds {f'shards {names}' if names else 'a whole run'}.", err=as_json)
        raise SystemExit(report(store, run_ids, config, out, as_json=as_json, fail_on=fail_on))
