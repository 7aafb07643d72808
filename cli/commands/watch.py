from pathlib import Path

import click

from ..options import PATH


@click.command("watch", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[run|compare|golden] [ARGUMENTS]...")
@click.option("--also", type=PATH, multiple=True, help="Another file or folder to watch, such as the app's source.")
@click.pass_context
def command(ctx: click.Context, arguments: tuple[str, ...], also: tuple[Path, ...]) -> None:
    """Check again whenever the inputs change, and say what was fixed and what broke.

    It takes the arguments of the command that it repeats, which is `run` unless another is named. A changed case
    runs alone; any other change runs everything. Stop it with Ctrl-C.
    """
    from ..watching import Watched

    Watched(ctx, arguments, also).watch()
