from pathlib import Path

import click

from ..options import PATH, config_option, invocation, json_option, optional_config, results_option, store_option

ORACLES = ("visual", "tree", "data", "golden", "trace")


def _oracles(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    listed = [name for value in values for name in value.lower().replace(",", " ").split()]
    if unknown := [name for name in listed if name not in ORACLES]:
        raise click.BadParameter(f"{unknown[0]} is not an oracle. Choose from {', '.join(ORACLES)}.")
    return list(dict.fromkeys(listed))


def _names(ctx: click.Context, parameter: click.Parameter, value: str) -> tuple[str, str]:
    names = [name.strip() for name in value.split(",")]
    if len(names) != 2 or len(set(filter(None, names))) != 2:
        raise click.BadParameter(f"{value} is not two different names. Write, for example, ios,android.")
    return names[0], names[1]


@click.command("compare")
@click.argument("left", type=PATH)
@click.argument("right", type=PATH)
@click.option(
    "--match",
    type=click.Choice(["pixels", "layout", "content"]),
    help="How screenshots must agree.  [default: pixels at equal size, otherwise layout]",
)
@click.option(
    "--require",
    multiple=True,
    callback=_oracles,
    metavar="ORACLES",
    help=f"Block unless each of these had input: {','.join(ORACLES)}.",
)
@click.option("--names", default="left,right", callback=_names, show_default=True, help="What to call the two sides.")
@config_option
@store_option
@results_option
@json_option
def command(
    left: Path,
    right: Path,
    match: str | None,
    require: list[str],
    names: tuple[str, str],
    config_path: Path | None,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Compare two artifacts, or two folders of them paired by name. LEFT is the truth.

    An artifact is a screenshot, a page source, JSON data, a trace or a HAR file. A folder may be Maestro's output.
    """
    from ...collector.workflows.compare.run import ArtifactRun, CompareRequest
    from ...store.database import Store
    from ..reporting import clear_results, progress, report

    clear_results(out)
    config = optional_config(config_path)
    own = [out, config.path, *(store_path.with_name(store_path.name + end) for end in ("", "-wal", "-shm"))]
    comparing = ArtifactRun(CompareRequest(left, right, names, match, require, invocation(), own), config)
    with Store(store_path, create=True) as store:
        run_id = comparing.run(store, progress(as_json))
        raise SystemExit(report(store, [run_id], config, out, as_json=as_json))
