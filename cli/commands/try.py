from pathlib import Path

import click

from ..options import DEFAULT_CONFIG, PATH, config_option, out_option


@click.command("try")
@click.argument("case", type=PATH, required=False)
@config_option
@out_option
@click.option("--json", "as_json", is_flag=True, help="Read a request from each line, and print JSON lines.")
def command(case: Path | None, config_path: Path | None, out: Path, as_json: bool) -> None:
    """Type steps one at a time against live sides, and save them as a case."""
    from tempfile import TemporaryDirectory

    from ...collector.config.settings import load_config
    from ...collector.workflows.trying import Trial, as_markdown
    from ...store.database import Store
    from ..dialogue import JsonLines, Prompt
    from ..printing import printable

    config = load_config(config_path or DEFAULT_CONFIG)
    with TemporaryDirectory() as folder, Store(Path(folder, "try.db"), create=True) as store:
        trial = Trial(config, case, store, out / "try", JsonLines() if as_json else Prompt())
        try:
            trial.run()
        finally:
            if trial.unsaved:
                click.echo(printable(f"These steps were not saved:\n{as_markdown(trial.unsaved)}"), err=True, nl=False)
