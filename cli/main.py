"""The `twinrun` command. Command modules import only click at the top, so that help is instant."""

import gc
import importlib
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..store.errors import InputError
from . import commands
from .printing import guard_terminal, printable

PULSE = 10  # seconds
CLEARING_UP = 15  # seconds
QUIET_WORKERS = ("brief", "compare", "golden", "plan", "publish", "share", "store")  # few or no steps to tell of


class Commands(click.Group):
    """Each module in `commands` holds the command that it is named after."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])  # noqa: PTH208 - pathlib is slow to import
        return sorted(name[:-3] for name in files if name.endswith(".py") and not name.startswith("_"))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        guard_terminal()
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            problem = f"{error.filename or 'twinrun'}: {error.strerror or error}"
            click.echo(f"Error: {printable(problem)}. Check the path, its permissions and the free space.", err=True)
            ctx.exit(2)
        except UnicodeEncodeError as error:  # the text is not repeated, since it may be a secret
            click.echo(f"Error: an argument or a setting is not valid {error.encoding} text. Type it again.", err=True)
            ctx.exit(2)
        except MemoryError:
            click.echo("Error: twinrun ran out of memory. Split the input, or allow it more.", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@contextmanager
def pulse() -> Iterator[None]:
    """Say now and then that long work is still going on."""
    done, started = threading.Event(), time.monotonic()

    def speak() -> None:
        while not done.wait(PULSE):
            click.echo(f"… still working, after {time.monotonic() - started:.0f} s", err=True)

    threading.Thread(target=speak, daemon=True).start()
    try:
        yield
    finally:
        done.set()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="twinrun")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Run a written test case on two builds of an app at once, and box where they disagree."""
    if ctx.invoked_subcommand in QUIET_WORKERS:
        ctx.with_resource(pulse())


def _stop_on_signals() -> None:
    """Being told to stop is an interruption like Ctrl-C: sessions close and the run is marked."""
    deaf_until = 0.0

    def interrupt(number: int, frame: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:  # a second signal would leave the servers running
            deaf_until = time.monotonic() + CLEARING_UP
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), interrupt)


def main() -> None:
    _stop_on_signals()
    # Screens are many small objects that live long, and collecting often costs a third of the time spent on them.
    gc.set_threshold(50_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an app's emoji may be more than a pipe's encoding can hold
            stream.reconfigure(errors="replace")
    sys.exit(cli(prog_name="twinrun"))


if __name__ == "__main__":
    main()
