from pathlib import Path

import click

from ..options import config_option, json_option, optional_config, print_json, store_option


@click.command("notify")
@click.argument("run", type=click.IntRange(1, 2**62), required=False)
@click.option(
    "--webhook", envvar="TWINRUN_WEBHOOK", show_envvar=True, metavar="URL", help="A Slack-style incoming webhook."
)
@click.option("--owner", default="", metavar="NAME", help="Only the findings that the pack gives to this owner.")
@click.option("--dry-run", is_flag=True, help="Print the message, and post nothing.")
@config_option
@store_option
@json_option
def command(
    run: int | None,
    webhook: str | None,
    owner: str,
    dry_run: bool,
    config_path: Path | None,
    store_path: Path,
    as_json: bool,
) -> None:
    """Post a run's new and returned findings, with their links, to a chat channel."""
    from ...site.exports import notify
    from ...site.wording import plural
    from ...store.database import Store
    from ...store.errors import InputError
    from ...store.queries import RunReport
    from ...store.reading import find_runs
    from ..reporting import catch_up

    config = optional_config(config_path)
    url = config.site.url
    if not webhook and not dry_run:
        raise InputError("There is no webhook to post to. Put its address in TWINRUN_WEBHOOK, or pass --webhook.")
    with Store(store_path) as store:
        catch_up(store, config)
        reports = [RunReport.of(store, id) for id in find_runs(store, run)]
        found = [finding for report in reports for finding in notify.news(report, owner)]
        # Silence would read as good news, so a run that did not finish is told too.
        told = [report for report in reports if notify.news(report, owner) or report.status != "finished"]
        text = "\n\n".join(notify.message(report, url, owner) for report in told)
    if not text:
        whose = owner and f" for {owner}"
        said = "\n".join(f"Run {report.id} has no new finding{whose}, so nothing was posted." for report in reports)
    elif dry_run:
        said = text
    else:
        notify.post((webhook or "").strip(), text)
        said = f"Posted {plural(len(found), 'finding')} of {' and '.join(f'run {report.id}' for report in told)}."
        said += "" if url else " For links, set `url` under [site] in the config."
    click.echo(said, err=as_json)
    if as_json:
        ids = [finding.id for finding in found]
        print_json({"run": reports[-1].id, "findings": ids, "posted": bool(text) and not dry_run, "text": text})
