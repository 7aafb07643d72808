from pathlib import Path

import click

from ..options import config_option, include_option, json_option, print_json, store_option

PUBLIC = "GitHub Pages may be public even when the repository is private: anyone could see the screenshots and cases."


def _folder(ctx: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    parts = [part for part in (value or "").replace("\\", "/").split("/") if part not in ("", ".")]
    if any(part.lower() in ("..", ".git") for part in parts):
        raise click.BadParameter(f"{value} is not a folder inside the branch.")
    return None if value is None else "/".join(parts)


@click.command("publish")
@click.option("--remote", default="origin", show_default=True, help="A git remote's name, address or path.")
@click.option("--branch", default="gh-pages", show_default=True, help="The branch that is served.")
@click.option(
    "--folder",
    callback=_folder,
    help="Where on the branch.  [default: the top, or twinrun/ when another site is there]",
)
@click.option(
    "--budget",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=500,
    show_default=True,
    metavar="MB",
    help="The oldest runs' detail is left out to stay under this size.",
)
@click.option("--start-over", is_flag=True, help="Drop the published runs that this store lacks.")
@click.option("--dry-run", is_flag=True, help="Build and check the site, and push nothing.")
@include_option(type=click.Choice(["logs", "downloads", "video"]))
@config_option
@store_option
@json_option
def command(
    remote: str,
    branch: str,
    folder: str | None,
    budget: float,
    start_over: bool,
    dry_run: bool,
    include: tuple[str, ...],
    config_path: Path | None,
    store_path: Path,
    as_json: bool,
) -> None:
    """Push the site to a branch for GitHub Pages, where it may be public."""
    import os
    from dataclasses import asdict, replace
    from tempfile import TemporaryDirectory

    from ...site.publishing.branch import Branch, History, without_login
    from ...site.publishing.limits import build_within, moved, pages_address, refuse_secrets
    from ...store.database import Store
    from ...store.reading import find_run
    from ..options import optional_config
    from ..printing import printable
    from ..reporting import catch_up, look_of

    def say(text: str) -> None:
        click.echo(printable(text), err=as_json)

    config = optional_config(config_path)
    if unset := {secret.env for _, secret in config.all_secrets if not os.environ.get(secret.env)}:
        say(f"Not set here, so the site cannot be searched for their values: {', '.join(sorted(unset))}.")
    with Store(store_path) as store, TemporaryDirectory(prefix="twinrun-publish-") as scratch:
        find_run(store, None)
        site, target = Path(scratch, "site"), Branch(remote, branch, Path(scratch, "git"))
        catch_up(store, config)
        look, url = replace(look_of(config), include=include), config.site.url
        runs = store.rows("select uid, started from runs union select uid, started from shards")
        history = History(dict(map(tuple, runs)), start_over)
        built = build_within(store, site, look, round(budget * 1e6))
        if url and folder is None:  # another site on the branch moves this one, and its links must follow
            url = moved(url, target.put(site, list(built.files), None, history, dry_run=True).folder)
        if url != look.url:
            built = build_within(store, site, replace(look, url=url), round(budget * 1e6))
        refuse_secrets(store, site, built)
        pushed = target.put(site, list(built.files), folder, history, dry_run=dry_run)
    where = f"{f'{pushed.folder}/ on ' if pushed.folder else ''}{branch} of {without_login(target.url)}"
    verb = "Would publish to" if dry_run else "Published to" if pushed.commit else "Already up to date:"
    counts = f"files changed: {pushed.changed:,}, removed: {pushed.removed:,}"
    say(f"{verb} {where}. It is {built.size / 1e6:,.1f} MB; {counts}.")
    if built.left_out:
        say(f"Old runs whose detail is left out: {len(built.left_out):,}, up to run {max(built.left_out)}.")
    if pushed.dropped_runs:
        say("The runs that this store lacks leave the site. The branch keeps the commit that has them.")
    if pushed.piled_up:
        say("The remote would not let twinrun replace its last commit, so history piles up. Allow force pushes there.")
    if url != config.site.url:
        say(f"Set `url` under [site] to {url}, so that summaries and messages link there too.")
    if url := url or pages_address(target.url, pushed.folder):
        say(f"Once Pages serves that branch, the site is at {url}")
    say(PUBLIC)
    if as_json:
        facts = {"dry_run": dry_run, "branch": branch, "url": url, "bytes": built.size, "left_out": built.left_out}
        print_json(facts | asdict(pushed))
