from pathlib import Path

import click

from ..options import PATH, config_option, json_option, optional_config, print_json

MOST_ADVISED = 200  # cases: nobody rewrites a larger suite line by line


@click.command("plan")
@click.argument("cases", nargs=-1, type=PATH)
@click.option("--tag", "tags", multiple=True, help="Show only cases with this tag; repeat it for any of several.")
@config_option
@json_option
def command(cases: tuple[Path, ...], tags: tuple[str, ...], config_path: Path | None, as_json: bool) -> None:
    """Show how cases were read, what was left out, and which steps need Claude."""
    from ...collector.cases.listing import listing
    from ...collector.cases.loader import read_plan
    from ...collector.cases.review import Review
    from ...collector.config.packs import find_pack
    from ..printing import printable

    config = optional_config(config_path)
    plan = read_plan(cases or [config.folder / path for path in config.cases], config.fields)
    chosen = plan.tagged(tags)
    review = Review(config, find_pack(config), advises=config.model is None and len(chosen) <= MOST_ADVISED)
    document = {
        "cases": [review.described(case) for case in chosen],
        "left_out": plan.left_out,
        "warnings": plan.doubts + [doubt for case in chosen for doubt in review.doubts(case)],
    }
    if as_json:
        print_json(document)
        return
    styles = {"title": {"bold": True}, "faint": {"dim": True}, "model": {"fg": "magenta"}, "warning": {"fg": "yellow"}}
    lines = ((printable(text), kind) for text, kind in listing(document, has_model=config.model is not None))
    click.echo("\n".join(click.style(text, **styles[kind]) if kind else text for text, kind in lines))  # type: ignore[arg-type]
