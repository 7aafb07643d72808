from pathlib import Path

import click

from ..options import config_option, json_option, optional_config, out_option, print_json, store_option


@click.command("site")
@click.option("--watch", is_flag=True, help="Build again whenever the store or triage.toml changes, until stopped.")
@click.option(
    "--detail",
    type=click.IntRange(0),
    default=30,
    show_default=True,
    metavar="N",
    help="Each app's last N runs keep their steps and screenshots; 0 keeps every run's.",
)
@config_option
@store_option
@out_option
@json_option
def command(watch: bool, detail: int, config_path: Path | None, store_path: Path, out: Path, as_json: bool) -> None:
    """Build the site of findings from every run in the store."""
    from ...site.build import build_site
    from ...site.concealing import concealed
    from ...site.wording import plural
    from ...store.database import Store
    from ..printing import printable
    from ..reporting import catch_up, look_of, renew_results

    config = optional_config(config_path)
    look = look_of(config)

    def build(*changed: object) -> None:
        catch_up(store, config)
        with concealed(store):
            built = build_site(store, out, look, detail=detail or None)
            renew_results(store, out)
        if built.written or not changed:
            size = f"{plural(len(built.files), 'file')}, {built.size / 1e6:,.1f} MB; {built.written:,} written"
            click.echo(printable(f"Report: {out / 'index.html'} ({size})"), err=as_json)
        if built.left_out and not changed:
            older = plural(len(built.left_out), "older run")
            click.echo(f"Steps and screenshots are left out for {older}. `--detail 0` keeps them.", err=as_json)
        if as_json and not changed:
            facts = {"files": len(built.files), "bytes": built.size, "written": built.written}
            print_json({"report": str(out / "index.html"), **facts, "left_out": built.left_out})

    with Store(store_path, create=watch) as store:
        build()
        if watch:
            from ...site import watching

            click.echo("Watching the store. Press Ctrl-C to stop.", err=True)
            watching.watch([store_path, config.folder / "triage.toml"], build, at_start=True)
