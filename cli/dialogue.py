"""The two ways to talk to `twinrun try`: a prompt with completion, and JSON lines."""

import json
import sys
from contextlib import suppress

import click

from ..collector.workflows.trying import COMMANDS, Event, request_in
from ..store.errors import InputError
from .terminal import COLOURS, line

HELP = """Type a step, such as:  Tap "Cart" => "Total" is shown
Tab completes from the screen. /screen lists what can be done, /undo takes a step back, /save FILE writes the case, \
/quit ends."""


class JsonLines:
    def ask(self) -> Event:
        for text in iter(sys.stdin.readline, ""):
            if text.lstrip().startswith("{"):
                try:
                    return dict(json.loads(text))
                except ValueError as error:
                    raise InputError(f"This line is not JSON: {error}.") from None
            if text.strip():
                return request_in(text.strip())
        return {"command": "quit"}

    def tell(self, event: Event) -> None:
        click.echo(json.dumps(event))


class Prompt:
    def __init__(self) -> None:
        self._sides: dict[str, Event] = {}
        with suppress(ImportError):  # Windows has none
            import readline

            readline.set_completer_delims("")
            readline.set_completer(lambda typed, index: [*self.completions(typed), None][index])
            readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
        click.echo(HELP)

    def completions(self, typed: str) -> list[str]:
        """Whole lines that begin with what has been typed."""
        action, arrow, _ = typed.rpartition("=> ")
        texts = (text for side in self._sides.values() for text in side["texts"])
        checks = [f'"{text}" is shown' for text in texts if line(text, 80) == text and '"' not in text]
        actions = [line(phrase, 300) for side in self._sides.values() for phrase in side["phrases"]]
        options = [*actions, *(f"expect: {check}" for check in checks), *(f"/{name}" for name in COMMANDS)]
        options = [f"{action}{arrow}{check}" for check in checks] if arrow else options
        return [option for option in dict.fromkeys(options) if option.lower().startswith(typed.lower())]

    def ask(self) -> Event:
        with suppress(EOFError):
            while not (text := input("> ").strip()):
                pass
            return request_in(text)
        return {"command": "quit"}

    def tell(self, event: Event) -> None:
        self._sides = event.get("sides") or self._sides
        match event["event"]:
            case "step" | "replayed":
                self._verdict(event)
            case "screen":
                for side, screen in self._sides.items():
                    click.echo("\n  ".join([click.style(line(side), bold=True), *map(line, screen["phrases"])]))
            case "saved":
                click.echo(line(f"Saved {event['steps']} steps in {event['file']}."))
            case "error":
                click.echo(line(event["message"], 600))
        if event["event"] in ("step", "ready") and (pictures := [s["picture"] for s in self._sides.values()]):
            click.secho(line(f"  Pictures: {'  '.join(filter(None, pictures))}", 600), dim=True)

    def _verdict(self, event: Event) -> None:
        status = click.style(f"{event['outcome']:8}", COLOURS[event["outcome"]])
        place = f"{event['step']}." if event.get("kept", True) else "(not kept)"
        click.echo(f"{status} {place} {line(event['do'] or event['expect'], 120)}")
        details = {side: result["detail"] for side, result in event["sides"].items() if result["status"] != "pass"}
        for detail in dict.fromkeys(details.values()):
            sides = ", ".join(side for side in details if details[side] == detail)
            click.echo(f"  {line(sides)}: {line(detail, 600)}")
        for finding in event["findings"]:
            click.echo(f"  {finding['kind']}: {line(finding['title'])}")
