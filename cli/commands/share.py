from pathlib import Path

import click

from ..options import PATH, config_option, include_option, json_option, optional_config, print_json, store_option


@click.command("share")
@click.argument("what", metavar="[RUN|FINDING]", required=False)
@click.option("--markdown", is_flag=True, help="Give Markdown, for a pull request or a ticket, on standard output.")
@click.option("--out", "-o", type=PATH, help="The file to write, or its folder.  [default: twinrun-run-N.html]")
@include_option(type=click.Choice(["logs", "downloads"]))
@config_option
@store_option
@json_option
def command(
    what: str | None,
    markdown: bool,
    out: Path | None,
    include: tuple[str, ...],
    config_path: Path | None,
    store_path: Path,
    as_json: bool,
) -> None:
    """Write a run, the latest by default, or one finding as a single HTML file that can be mailed."""
    from dataclasses import replace

    from ...site.concealing import concealed
    from ...site.exports import share
    from ...site.exports.markdown import run_markdown
    from ...site.findings import Finding
    from ...site.folder import SIGNATURE
    from ...site.theme import finding_markdown
    from ...store.database import Store
    from ...store.errors import InputError
    from ...store.queries import RunReport
    from ...store.reading import find_run
    from ..printing import printable
    from ..reporting import catch_up, look_of

    config = optional_config(config_path)
    look = replace(look_of(config), include=include)
    markdown = markdown or bool(out and out.suffix.lower() == ".md")
    with Store(store_path) as store:
        catch_up(store, config)
        with concealed(store):
            if what is None or (what.isascii() and what.isdigit() and len(what) < 19):
                run = RunReport.of(store, find_run(store, int(what) if what else None))
                name = f"twinrun-run-{run.id}"
                data = run_markdown([run], look.url).encode() if markdown else share.run_file(run, look)
            else:
                life = share.find_life(store, what.strip().lower())
                name, finding = f"twinrun-{life.id}", Finding.of(life)
                ticket = f"{finding_markdown(finding, look.url)}\n"
                data = ticket.encode() if markdown else share.finding_file(life, look)
    if markdown and out is None:
        return print_json({"markdown": data.decode()}) if as_json else click.echo(data.decode(), nl=False)
    name += ".md" if markdown else ".html"
    path = Path(name) if out is None else out / name if out.is_dir() or not out.suffix else out
    if path.exists() and not (markdown and path.suffix.lower() == ".md") and path.stat().st_size:
        if path.suffix.lower() not in (".html", ".htm") or SIGNATURE not in path.read_bytes():
            raise InputError(f"{path}: this is not a report, so it will not be replaced. Name another file with --out.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    if as_json:
        return print_json({"file": str(path), "bytes": len(data)})
    return click.echo(printable(f"Wrote {path} ({max(1, round(len(data) / 1000)):,} kB)"))
