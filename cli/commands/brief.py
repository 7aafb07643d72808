from pathlib import Path

import click

from ..options import DEFAULT_CONFIG, config_option, json_option, out_option, print_json, store_option


@click.command("brief")
@click.argument("run", type=click.IntRange(1, 2**62), required=False)
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="List this many gaps at most.")
@config_option
@store_option
@out_option
@json_option
def command(run: int | None, limit: int, config_path: Path | None, store_path: Path, out: Path, as_json: bool) -> None:
    """Print a run's gaps, ranked, for whoever changes the code next.

    Pictures are written under --out. With a [model] in the config, each gap also gets a suggested fix.
    """
    from ...collector.workflows.regrade import config_for
    from ...site.concealing import concealed
    from ...site.exports.brief import brief, brief_markdown
    from ...store.database import Store
    from ...store.queries import RunReport
    from ...store.reading import find_run, read_run
    from ..reporting import catch_up

    with Store(store_path) as store:
        run_id = find_run(store, run)
        config, suggest = config_for(read_run(store, run_id), config_path, DEFAULT_CONFIG), None
        catch_up(store, config)
        if config.model:
            from ...collector.claude.session import Claude
            from ...collector.config.secrets import Secrets

            suggest = Claude(config.model, store, Secrets.of(config)).suggest_fix
        with concealed(store):
            document = brief(RunReport.of(store, run_id), out / "brief", limit=limit, suggest=suggest)
    asked = [gap for gap in document["findings"] if suggest and gap["kind"] != "blocked"]
    if asked and not any(gap["suggested_fix"] for gap in asked):
        document["notes"].append("The model suggested no fix. `twinrun doctor` may say why.")
    if as_json:
        print_json(document)
    else:
        click.echo(brief_markdown(document))
