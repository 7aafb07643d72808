from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..options import PATH, invocation, json_option, print_json

if TYPE_CHECKING:
    from ...collector.config.settings import Config
    from ...demo.example import Build

NOTE = "These two phones are simulated, and the shop's defects were switched on for the demo."
CLEAN_NOTE = "These two phones are simulated."
PASSWORD = "TWINRUN_DEMO_PASSWORD"


@click.command("demo")
@click.argument("folder", metavar="[DIR]", type=PATH, default="twinrun-demo")
@click.option(
    "--defect",
    "defects",
    multiple=True,
    metavar="[SIDE:]NAME",
    help="Switch on this defect instead of the usual five; repeat it for more. SIDE is android, ios or both.",
)
@click.option("--no-defects", is_flag=True, help="Run a build that has none.")
@click.option("--list", "listing", is_flag=True, help="List the defects.")
@click.option("--explore", is_flag=True, help="Walk the shop with no cases, and draw its map.")
@click.option("--serve", is_flag=True, help="Run nothing, and keep the phones up for your own commands.")
@click.option("--devices", is_flag=True, help="Set up a real sample app on a simulator and an emulator instead.")
@json_option
def command(
    folder: Path,
    defects: tuple[str, ...],
    no_defects: bool,
    listing: bool,
    explore: bool,
    serve: bool,
    devices: bool,
    as_json: bool,
) -> None:
    """Write an example project to DIR, and run it on two simulated phones."""
    from ...collector.config.settings import load_config
    from ...demo.example import BUILDS, build_with, holds_the_demo, write_project
    from ...demo.faults import DEFECTS

    if listing:
        if as_json:
            return print_json({"defects": {name: defect._asdict() for name, defect in DEFECTS.items()}})
        return click.echo("\n".join(f"{name:17} {defect.description}" for name, defect in DEFECTS.items()))
    if defects and no_defects:
        raise click.UsageError("Give --defect or --no-defects, and not both.")
    if devices:
        from ...collector.workflows.init.sample import install_sample

        if holds_the_demo(folder):
            raise click.UsageError(f"{folder} holds the simulated demo. Name a new folder: twinrun demo --devices DIR")
        return click.echo(install_sample(folder))
    builds = {"custom": build_with(defects)} if defects or no_defects else BUILDS
    write_project(folder)
    config = load_config(folder / "twinrun.toml")
    if {name: side.platform for name, side in config.sides.items()} != {"ios": "ios", "android": "android"}:
        raise click.UsageError(f"{config.path} no longer has the demo's two sides. Name a new folder.")
    return _serve(config, [*builds.values()][-1]) if serve else _run(config, builds, explore=explore, as_json=as_json)


def _run(config: "Config", builds: "dict[str, Build]", *, explore: bool, as_json: bool) -> None:
    import os
    import secrets

    from ...collector.cases.loader import read_plan
    from ...collector.workflows.explore.charting import mark_reached
    from ...collector.workflows.explore.walk import Budget, Exploration
    from ...collector.workflows.run import Options, Suite
    from ...demo.phones import running
    from ...store.database import Store
    from ..reporting import clear_results, progress, report

    out = config.folder / "twinrun-report"
    clear_results(out)
    cases = read_plan([config.folder / path for path in config.cases], config.fields).tagged(())
    os.environ[PASSWORD] = secrets.token_urlsafe(12)
    with Store(config.folder / "twinrun.db", create=True) as store, running() as phones:
        *earlier, latest = builds
        for version in [latest] if explore or store.value("select count(*) from runs") else builds:
            for name, phone in phones.items():
                phone.install(builds[version][name])
                config.sides[name] = config.sides[name].model_copy(update={"server": phone.url, "build": version})
            if version in earlier:
                click.echo(f"Running the earlier build {version}, for the history…", err=as_json)
            options = Options(command=invocation(), notes=[NOTE if any(builds[version].values()) else CLEAN_NOTE])
            if walk := Exploration(config, store, options, Budget()) if explore else None:
                run_id = walk.explore(progress(as_json))
            else:
                run_id = Suite(config, cases, store, options).run(progress(as_json) if version == latest else None)
                mark_reached(store, config.app_name)
        report(store, [run_id], config, out, as_json=as_json, extra=walk.facts if walk else None)
        if not explore:
            click.echo("To see what a walk finds with no cases: twinrun demo --explore", err=as_json)
        # Finding the defects is the demo's job. Only a fault of its own is a failure.
        faults = "select count(*) from steps join checks on step_id = steps.id where run_id = ? and reason in (?, ?, ?)"
        raise SystemExit(min(1, store.value(faults, [run_id, "device_error", "timeout", "environment"])))


def _serve(config: "Config", build: "Build") -> None:
    import threading
    from contextlib import ExitStack, suppress
    from urllib.parse import urlsplit

    from ...demo.phones import DemoPhone, serving
    from ...store.errors import InputError

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        for name, side in config.sides.items():
            try:
                phone = stack.enter_context(serving(DemoPhone(name), urlsplit(side.server or "").port or 0))
            except (OSError, ValueError) as error:
                raise InputError(f"{config.path}: {side.server} cannot be used ({error}). Change its port.") from None
            phone.install(build[name])
            click.echo(f"{name}: {phone.url}, with the shop's API at {phone.api}")
        click.echo(f"In {config.folder}, try: {PASSWORD}=trail-mix-42 twinrun run\nCtrl-C stops the phones.")
        threading.Event().wait()
