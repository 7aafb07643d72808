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


@click.command("verify")
@click.argument("specs", nargs=-1, type=PATH)
@label_option
@fail_on_option
@config_option
@store_option
@results_option
@json_option
def command(
    specs: tuple[Path, ...],
    labels: dict[str, str],
    fail_on: str,
    config_path: Path | None,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Check a live API and its screens against a specification.

    SPECS are YAML files or folders of them; by default the folder `specs` beside the config.
    """
    from ...collector.config.settings import load_config
    from ...collector.specs.files import read_specs
    from ...collector.workflows.verify.run import Verification
    from ...store.database import Store
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    config = load_config(config_path or DEFAULT_CONFIG)
    verification = Verification(config, read_specs(specs or [config.folder / "specs"]), labels, invocation())
    with Store(store_path, create=True) as store:
        run_id = verification.run(store, progress(as_json), lambda text: click.echo(printable(text), err=as_json))
        extra = {"not_exercised": verification.gaps}
        raise SystemExit(report(store, [run_id], config, out, as_json=as_json, fail_on=fail_on, extra=extra))
