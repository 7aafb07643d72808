"""The options that commands share."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ..collector.config.settings import Config

PATH = click.Path(path_type=Path)
DEFAULT_CONFIG = Path("twinrun.toml")
DEFAULT_OUT = "twinrun-report"


def remove_results(out: Path) -> None:
    for name in ("junit.xml", "events.jsonl"):
        (out / name).unlink(missing_ok=True)


def _clear(ctx: click.Context, parameter: click.Parameter, out: Path) -> Path:
    """Loading the libraries takes a second, and a run that is killed meanwhile must leave no earlier green result."""
    if (out / "events.jsonl").exists() and not ctx.resilient_parsing:
        remove_results(out)
    return out


def _labels(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{wrong[0]} is not a label. Write NAME=VALUE.")
    return dict(value.split("=", 1) for value in values)


include_option = partial(
    click.option, "--include", multiple=True, help="These may hold private data, and are left out unless named here."
)
label_option = click.option(
    "--label",
    "labels",
    multiple=True,
    callback=_labels,
    metavar="NAME=VALUE",
    help="History compares runs with the same labels.",
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["any", "new"]),
    default="any",
    help="Exit 1 for any finding, or only for new and returned ones.",
)
config_option = click.option("--config", "config_path", type=PATH, help="The config file.  [default: twinrun.toml]")
store_option = click.option(
    "--store", "store_path", type=PATH, default="twinrun.db", show_default=True, help="The store."
)
_out = partial(click.option, "--out", type=PATH, default=DEFAULT_OUT, show_default=True, help="The report's folder.")
out_option = _out()
results_option = _out(callback=_clear)  # for a command that judges
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document; progress goes to standard error."
)


def optional_config(path: Path | None) -> "Config":
    """For commands that need no config file. One that is named must exist."""
    from ..collector.config.settings import Config, load_config

    config = load_config(path or DEFAULT_CONFIG) if path or DEFAULT_CONFIG.exists() else Config()
    config.declare_secrets()
    return config


def print_json(document: Any) -> None:
    import json

    click.echo(json.dumps(document, indent=2))


def invocation() -> str:
    """The command line as typed, which checks the same thing again."""
    import shlex
    import sys

    return shlex.join(["twinrun", *sys.argv[1:]])
