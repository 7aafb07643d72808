from pathlib import Path

import click

from ..options import PATH, config_option, json_option, optional_config, out_option, print_json


@click.command("inspect")
@click.argument("tree", type=PATH, required=False)
@click.argument("screenshot", type=PATH, required=False)
@click.option("--side", help="Look at this side's live screen instead of files.")
@config_option
@out_option
@json_option
def command(
    tree: Path | None,
    screenshot: Path | None,
    side: str | None,
    config_path: Path | None,
    out: Path,
    as_json: bool,
) -> None:
    """Show the elements read from a screen, with a phrase for each control, and draw the numbered picture."""
    from ...collector.workflows.inspect import as_line, describe, live_frame, numbered_picture, out_of_view, saved_frame
    from ..printing import printable

    if bool(side) == bool(tree):
        raise click.UsageError("Give a saved page source, or --side NAME for a live screen.")
    config = optional_config(config_path)
    frame = saved_frame(tree, screenshot, config) if tree else live_frame(config, side or "")
    elements, picture = describe(frame), None
    if frame.screenshot:
        out.mkdir(parents=True, exist_ok=True)
        picture = out / f"{tree.stem if tree else 'live'}-numbered.png"
        numbered_picture(frame).save(picture, compress_level=3)
    if as_json:
        return print_json(
            {"elements": elements, "out_of_view": out_of_view(frame), "picture": picture and str(picture)}
        )
    for element in elements:
        click.echo(printable(as_line(element)))
    if further := out_of_view(frame):
        click.echo(printable("\n  ".join(["Out of view:", *further])))
    if picture is None:
        return click.echo("Add a screenshot to get the numbered picture.")
    return click.echo(f"Numbered picture: {picture}")
