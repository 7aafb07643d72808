from pathlib import Path

import click

from ..options import DEFAULT_CONFIG, config_option, json_option, print_json, store_option

SIGNS = {"ok": ("ok ", "green"), "note": ("-  ", "yellow"), "gap": ("FIX", "red")}


@click.command("doctor")
@config_option
@store_option
@json_option
def command(config_path: Path | None, store_path: Path, as_json: bool) -> None:
    """Check the tools, devices, app, model and store, and print the fix for each gap."""
    from ...collector.workflows.doctor.checks import diagnose
    from ..printing import printable

    verdicts = []
    for verdict in diagnose(config_path or DEFAULT_CONFIG, store_path, named=config_path is not None):
        verdicts.append(verdict)
        sign, colour = SIGNS[verdict.status]
        text = f"{verdict.name:<19} {verdict.detail}" + f"\n{'':24}→ {verdict.fix}" * bool(verdict.fix)
        click.echo(f"{click.style(sign, fg=colour)} {printable(text)}", err=as_json)
    gaps = sum(verdict.status == "gap" for verdict in verdicts)
    if as_json:
        print_json({"ok": not gaps, "checks": list(map(vars, verdicts))})
    elif gaps:
        click.echo(f"\n{gaps} to fix before a run.")
    else:
        click.echo("\nReady: twinrun run" if verdicts[0].status == "ok" else "\nNext: twinrun init")
    raise SystemExit(2 if gaps else 0)
