"""python -m benchmarks.ground record | score | sheets"""

import random
import time
from collections.abc import Sequence
from pathlib import Path

import click

from . import app, native, tables
from .recording import record
from .scoring import score_recording
from .sheets import ACROSS, DOWN, contact_sheet, side_by_side, write_picture
from .trials import Truth, recordings, stored_trials

names_argument = click.argument("names", metavar="[APP | APP.PAIR]...", nargs=-1)
kind_option = click.option(
    "--kind", "kinds", multiple=True, help="Only kinds with this in their name, such as picture or sound. Repeatable."
)


@click.group()
def main() -> None:
    """The proving ground. With no app named, a command takes all that are not sealed."""


@main.command("record")
@names_argument
def record_command(names: Sequence[str]) -> None:
    """Install, walk and mutate apps, replacing their recordings."""
    known = [*app.names(), "native"]
    for wanted in names or [name for name in known if name == "native" or not app.load(name).sealed]:
        name, _, pair = wanted.partition(".")
        if name not in known:
            raise click.BadParameter(f"There is no app {name}. There are: {', '.join(known)}.")
        started = time.monotonic()
        for recording in native.record() if name == "native" else record(name, app.load(name), pair):
            mutated = sum(bool(truth.defects) for truth in recording.truths)
            walked, took = len(recording.truths) - mutated, time.monotonic() - started
            print(f"{recording.name}: {walked} steps and {mutated} trials with defects, in {took:.0f} s", flush=True)
            started = time.monotonic()


@main.command("score")
@names_argument
@kind_option
@click.option("--match", default="", help="Only trials with this in their id.")
@click.option("--limit", type=click.IntRange(1), help="At most this many trials of each pair, always the same ones.")
@click.option("--totals", is_flag=True, help="Print nothing but totals, as a sealed app always does.")
@click.option("--wrong", is_flag=True, help="List the trials that were judged wrongly, with their findings' titles.")
@click.option("--pictures", type=click.Path(path_type=Path), help="Write a picture of each of those to this folder.")
@click.option("--cold", is_flag=True, help="First forget all that was derived from screenshots and trees.")
def score_command(
    names: Sequence[str],
    kinds: Sequence[str],
    match: str,
    limit: int | None,
    totals: bool,
    wrong: bool,
    pictures: Path | None,
    cold: bool,
) -> None:
    """Grade the recordings with today's judge."""
    chosen, results = recordings(names), []
    totals = totals or any(recording.sealed for recording in chosen)
    for recording in chosen:
        truths = [truth for truth in recording.truths if _is_of(truth, kinds) and match in truth.id]
        if limit and limit < len(truths):
            truths = random.Random(0).sample(truths, limit)
        with recording.open() as store:
            if cold:
                with store.transaction():
                    store.rows("delete from derived")
            results.append(scored := score_recording(recording, store, truths))
            for one in (one for one in scored.scores if not one.right and not totals):
                if wrong:
                    tables.print_wrong(recording.name, one)
                if pictures:
                    name = f"{'+'.join(one.verdicts)} {recording.name} {one.truth.id}"
                    write_picture(pictures, name, side_by_side(one.step, one.truth, one.news))
    if not any(scored.scores for scored in results):
        raise click.ClickException("No recorded trial fits.")
    tables.print_scores(results, totals=totals)


@main.command("sheets")
@click.argument("folder", type=click.Path(path_type=Path))
@names_argument
@kind_option
def sheets_command(folder: Path, names: Sequence[str], kinds: Sequence[str]) -> None:
    """Write contact sheets of the trials with their truth, to check that they are fair. Nothing is judged."""
    for recording in recordings(names):
        pictures = [side_by_side(step, truth) for step, truth in stored_trials(recording.name) if _is_of(truth, kinds)]
        for number, start in enumerate(range(0, len(pictures), ACROSS * DOWN), 1):
            write_picture(folder, f"{recording.name} {number:02}", contact_sheet(pictures[start:][: ACROSS * DOWN]))


def _is_of(truth: Truth, kinds: Sequence[str]) -> bool:
    return not kinds or any(kind in truth.kind for kind in kinds)


main()
