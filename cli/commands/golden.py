from pathlib import Path

import click

from ..options import PATH, config_option, invocation, json_option, optional_config, out_option, store_option


@click.command("golden")
@click.argument("fixtures", type=PATH, required=False)
@click.option("--against", metavar="CMD", help="The port. It reads one JSON input a line, and answers each with one.")
@click.option("--record", metavar="CMD", help="The original. Its answers become the expected values in FIXTURES.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Stop a command that neither reads nor answers for this long.  [default: 30]",
)
@config_option
@store_option
@out_option
@json_option
def command(
    fixtures: Path | None,
    against: str | None,
    record: str | None,
    timeout: float | None,
    config_path: Path | None,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Check a port against FIXTURES, which are JSON Lines of {"input": …, "expected": …}.

    FIXTURES and --against default to the config's [golden] table.
    """
    from ...collector.results.recording import Recorder, checkout
    from ...collector.workflows.golden.fixtures import SIDE, TIMEOUT, Golden, never_started
    from ...store.database import Store
    from ...store.errors import InputError
    from ...store.records import Run, Side
    from ..options import print_json
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    if against or not record:
        clear_results(out)
    config, folder = optional_config(config_path), Path()
    if settings := config.golden:
        fixtures, timeout = fixtures or config.folder / settings.fixtures, timeout or settings.timeout
    if fixtures is None:
        raise InputError("Name the fixtures: twinrun golden FIXTURES --against CMD")
    if record:
        golden = Golden.read(fixtures, recording=True)
        count, changed = len(golden.fixtures), golden.record(record, folder, timeout or TIMEOUT)
        said = f"Recorded {count:,} in {fixtures}" + f"; {changed:,} had another value before" * bool(changed)
        click.echo(printable(f"{said}."), err=as_json)
        if not against:
            return print_json({"fixtures": str(fixtures), "recorded": count, "changed": changed}) if as_json else None
    if not against and settings:
        against, folder = settings.against, config.folder
    if not against:
        raise InputError("Name the port's command with --against CMD, or the original's with --record CMD.")
    golden = Golden.read(fixtures)
    case, app = golden.case(config), config.app_name
    run = Run("golden", app, [Side(SIDE)], config.labels, *checkout(folder), command=invocation())
    run.settings = {"config": str(config.path)}
    with Store(store_path, create=True) as store:
        with Recorder(store, run, [case], progress(as_json)) as recorder:
            step = golden.check(against, folder, timeout or TIMEOUT, config)
            recorder.record(case, [step])
        if problem := never_started(step):
            raise InputError(f"{problem} Check the command after --against.")
        raise SystemExit(report(store, [recorder.run_id], config, out, as_json=as_json))
