from pathlib import Path

import click

from ..options import PATH


@click.command("init")
@click.argument("folder", type=PATH, default=".")
@click.option(
    "--url", "urls", multiple=True, help="A web app's address; give two to compare an original with its port."
)
@click.option("--ios", metavar="BUNDLE_ID", help="The iOS app.  [default: the one on the booted simulator]")
@click.option("--android", metavar="PACKAGE", help="The Android app.  [default: the one on the running emulator]")
def command(folder: Path, urls: tuple[str, ...], ios: str | None, android: str | None) -> None:
    """Write a config, a first case and a pack, for the apps that are found. Nothing is overwritten."""
    from ...collector.workflows.init import project
    from ..printing import printable

    if address := next((part for part in folder.parts[:1] if part in ("http:", "https:")), None):
        raise click.UsageError(f"Give a web address as --url {address}//{'/'.join(folder.parts[1:])}")
    apps = {platform: app for platform, app in (("ios", ios), ("android", android)) if app}
    if len(urls) + len(apps) > 2:
        raise click.UsageError("A project has one or two sides. Give at most two of --url, --ios and --android.")
    wanted = apps if urls else {"ios": "", "android": ""} | apps
    phones = filter(None, (project.phone_side(platform, app) for platform, app in wanted.items()))
    sides = [*project.web_sides(urls), *phones]
    if (config := folder / "twinrun.toml").exists():
        click.echo(printable(f"{config} is already there, so nothing was written."))
        if tables := "\n".join(side.table() for side in sides if side.target):
            click.echo(printable(f"To use what you named or what was found, put this in it:\n\n{tables}"))
        return
    text = project.first_text(sides[0]) if urls else ""
    files = project.project_files(sides, text)
    if any(folder.glob("cases/*")):  # the team's own
        del files["cases/first.md"]
    lines = [*project.write_new(folder, files), *(side.summary() for side in sides)]
    if not sides:
        lines.append(f"No running simulator, emulator or phone was found. Choose your sides in {config}.")
        lines.append("For a web app, remove the # from [sides.web] and give its address.")
    if "cases/first.md" in files and not text:
        lines.append(f"In {folder / 'cases/first.md'}, name some text that the app's first screen shows.")
    lines.append(f"Next{f', in {folder}' * (folder != Path())}: twinrun explore, which needs no cases")
    lines.append("If it cannot start, twinrun doctor says why. For written cases: twinrun run")
    click.echo(printable("\n".join(lines)))
