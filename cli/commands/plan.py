from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..options import PATH, config_option, json_option, optional_config, print_json


@click.command("plan")
@click.argument("cases", nargs=-1, type=PATH)
@click.option("--tag", "tags", multiple=True, help="Show only cases with this tag; repeat it for any of several.")
@config_option
@json_option
def command(cases: tuple[Path, ...], tags: tuple[str, ...], config_path: Path | None, as_json: bool) -> None:
    """Show how cases were read, what was left out, and which steps need Claude."""
    from ...collector.cases.reading import read_plan
    from ...collector.cases.review import Review
    from ...collector.packs import find_pack
    from ..main import printable

    config = optional_config(config_path)
    plan = read_plan(cases or [config.folder / path for path in config.cases], config.fields)
    review, chosen = Review(config, find_pack(config)), plan.tagged(tags)
    document = {
        "cases": [review.described(case) for case in chosen],
        "left_out": plan.left_out,
        "warnings": plan.doubts + [doubt for case in chosen for doubt in review.doubts(case)],
    }
    if as_json:
        print_json(document)
    else:
        lines = _lines(document, has_model=config.model is not None)
        click.echo(
            "\n".join(click.style(printable(text), **style) if style else printable(text) for text, style in lines)
        )


Styled = tuple[str, dict[str, Any]]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _entry(lead: str, text: str, needs_model: bool = False) -> Styled:
    text = lead + text.replace("\n", "\n" + " " * len(lead))
    return (f"{text}  [Claude]", {"fg": "magenta"}) if needs_model else (text, {})


def _case(case: dict[str, Any]) -> Iterator[Styled]:
    yield case["title"] + (f"  ({case['mark']})" if case["mark"] else ""), {"bold": True}
    yield (
        "  ".join([f"{case['file']}:{case['line']}", f"id {case['id']}", *(f"#{tag}" for tag in case["tags"])]),
        {"dim": True},
    )
    for at, text in enumerate(case["preconditions"]):
        yield _entry("     Given: ", text, at + 1 in case["preconditions_needing_model"])
    for number, step in enumerate(case["steps"], 1):
        lead = (
            f"{number:>3}. "
            + f"(only {', '.join(step['only'])}) " * bool(step["only"])
            + f"(as {step['as']}) " * bool(step["as"])
        )
        for side, words in [("", step), *step["reworded"].items()]:
            for part in (part for part in ("do", "expect") if words.get(part)):
                label = (
                    f"Expect on {side}: "
                    if side and part == "expect"
                    else f"On {side}: "
                    if side
                    else "Expect: " * (part == "expect")
                )
                yield _entry(lead + label, words[part], part in step["needs_model"])
                lead = " " * 5
    yield "", {}


def _lines(document: dict[str, Any], *, has_model: bool) -> Iterator[Styled]:
    cases = document["cases"]
    for case in cases:
        yield from _case(case)
    for title, key in (("Left out", "left_out"), ("Warnings", "warnings")):
        if document[key]:
            yield title, {"bold": True, "fg": "yellow"}
            yield from ((f"  {text}", {}) for text in [*document[key], ""])
    steps = [step for case in cases for step in case["steps"]]
    prose = sum(bool(step["needs_model"]) for step in steps)
    given = sum(len(case["preconditions_needing_model"]) for case in cases)
    summary = f"{_count(len(cases), 'case')}, {_count(len(steps), 'step')}."
    if not prose and not given:
        yield f"{summary} Code understands every step.", {}
        return
    parts = [_count(number, noun) for number, noun in ((prose, "step"), (given, "precondition")) if number]
    yield f"{summary} Claude is needed for {' and '.join(parts)}.", {}
    if not has_model:
        yield "The config has no [model] table, so a run would block them. Add one, or quote what to tap and see:", {}
        yield '  Tap "Cart"   Type "bob" into "User"   Expect: "Total" is shown', {}
