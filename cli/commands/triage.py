from datetime import date, datetime
from pathlib import Path

import click

from ..options import PATH, config_option, json_option, optional_config, print_json, store_option


@click.command("triage")
@click.argument("findings", metavar="FINDING...", nargs=-1)
@click.argument(
    "decision", type=click.Choice(["confirmed", "expected", "false-alarm"], case_sensitive=False), required=False
)
@click.option("--from", "file", type=PATH, help="Take the decisions from a file that the site's review queue gave.")
@click.option("--note", default="", help="Why, for whoever reads it next.")
@click.option("--ticket", default="", metavar="URL", help="Where it is tracked.")
@click.option(
    "--until", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="The last day on which it is accepted."
)
@click.option("--values", default="", help="What to accept, as the finding's page gives it. Then no store is needed.")
@config_option
@store_option
@json_option
def command(
    findings: tuple[str, ...],
    decision: str | None,
    file: Path | None,
    note: str,
    ticket: str,
    until: datetime | None,
    values: str,
    config_path: Path | None,
    store_path: Path,
    as_json: bool,
) -> None:
    """Record a decision on findings in triage.toml, beside the config.

    `expected` and `false-alarm` stop a finding failing later runs, until its values change.
    """
    from contextlib import nullcontext

    from ...collector.results.triage import decide, read_file, typed
    from ...store.database import Store
    from ...store.errors import InputError
    from ..printing import printable

    if until and until.date() < date.today():
        raise InputError(f"--until {until.date()} has already passed. Give a later day.")
    if bool(file) == bool(decision) or bool(findings) != bool(decision):
        raise InputError("Name the findings and then the decision, as in `twinrun triage ID expected`, or give --from.")
    if values and len(findings) != 1:
        raise InputError("--values is for one finding. For several, put each one's after its id and a colon.")
    said = {"decision": decision, "note": note, "ticket": ticket, "until": until and until.date()}
    asked = read_file(file) if file else [typed(f"{word}:{values}" if values else word, said) for word in findings]
    if not asked:
        raise InputError(f"{file}: there is no decision in it. Download it again from the site's review page.")
    storeless = not store_path.exists() and all(one.values or one.decision == "confirmed" for one in asked)
    with nullcontext() if storeless else Store(store_path) as store:
        path, made = decide(store, optional_config(config_path).folder, asked)
    for one in made:
        click.echo(printable(f"{one.finding} is {one.decision}{one.title and f': {one.title}'}"), err=as_json)
    click.echo(printable(f"Saved in {path}. Commit it, so that CI sees it too."), err=as_json)
    if as_json:
        print_json({"file": str(path), "decisions": [one.model_dump(mode="json") for one in made]})
