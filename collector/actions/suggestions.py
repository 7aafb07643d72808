"""The phrase that acts on each control of a screen, for someone who is writing a case."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ..cases import phrases
from ..cases.grammar import ORDINALS
from ..screens.elements import INPUTS, TOGGLES, Element
from ..screens.frames import Frame
from ..screens.layout import control_of
from ..screens.names import Target
from ..screens.pages import Spot, alone
from ..screens.targets import find
from .replay import WANTS, identity

MOST_CONTROLS = 400  # finding a name for each takes a search of the whole screen
_FORMS = {"field": 'Type "…" into', "select": 'Select "…" in', "slider": "Set"}


@lru_cache(maxsize=8)
def phrases_for(frame: Frame) -> Mapping[Element, str]:
    """By control, with those that are a scroll away last. Each phrase is checked to find just its control."""
    spots, controls = alone(frame).reachable, list(controls_of(frame).items())[:MOST_CONTROLS]
    return {control: phrase_for(control, spot, spots) for control, spot in controls}


def controls_of(frame: Frame) -> dict[Element, Spot]:
    """Each with the first of its parts, by which it is named."""
    controls: dict[Element, Spot] = {}
    spots = alone(frame).reachable
    for spot in sorted(spots, key=lambda spot: spot.element.place != "shown"):
        links = [Spot(part, frame) for part in spot.element.children if part.echo and part.tappable]
        for own in (spot, *links):
            control = own.element if own.element.role in INPUTS | TOGGLES else control_of(own.element)
            if control.tappable or control.role in INPUTS:
                controls.setdefault(control, own)
    return controls


def phrase_for(control: Element, spot: Spot, spots: list[Spot]) -> str:
    lead = _FORMS.get(control.role) or ("Tap" if control.checked is None else "Uncheck" if control.checked else "Check")
    verb = "type" if control.role in INPUTS else "tap" if control.checked is None else "check"
    want = WANTS.get(verb, "tap")
    for name in _names(spot, verb, spots):
        words = f"{lead} {name}{' to 50%' if control.role == 'slider' else ''}"
        if target := next((command.target for command in phrases.parse(words) or ()), None):
            found = find(target, spots, want=want) or find(target.rough(), spots, want=want)
            if len(found) == 1 and control in (found[0].element, control_of(found[0].element)):
                return words
    return ""


def _names(spot: Spot, verb: str, spots: list[Spot]) -> Iterator[str]:
    """The plainest first."""
    element = spot.element
    name = " ".join(element.name.split())
    yield from [f'"{name}"', f"`{name}`", f'the "{name}" {element.role}'] if name else []
    if target := identity(spot, verb, ""):
        yield str(target)
    yield from (f'the "{word}" icon' for word in element.classes.split())
    role = {"type": "field", "check": "checkbox"}.get(verb, "")
    alike = [found.element for found in find(Target(name, role), spots, want=WANTS.get(verb, "tap"))]
    if element in alike:
        number = alike.index(element) + 1
        ordinal = next((word for word, n in ORDINALS.items() if n == number), f"{number}th")
        yield f'the {ordinal} "{name}"' if name else f"the {ordinal} {role}"
