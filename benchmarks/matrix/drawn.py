"""For apps that are described once and drawn as each phone's page source, with no device."""

from dataclasses import replace
from xml.sax.saxutils import quoteattr

from trees import judged, seen

from .edits import edited


def xml(tag, attributes, children):
    said = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in attributes.items() if v is not None}
    text = " ".join(f"{key.replace('_', '-')}={quoteattr(value)}" for key, value in said.items())
    return f"<{tag} {text}>{''.join(children)}</{tag}>"


def line_ups(phones, others):
    """The pair as it is, and then with each other phone or theme on its side."""
    yield "no change", phones
    for name, side, settings in others:
        yield name, phones | {side: replace(phones[side], **settings)}


def played(step, phones, expect="", edits=None):
    """The judged step. `edits` says, by side, what happens to the screen after it."""
    do, before, after = step
    sides = {
        side: (phone.source(before), phone.source(edited(after, *(edits or {}).get(side, ()))))
        for side, phone in phones.items()
    }
    unswept = judged(expect, do, **sides)
    if not any(check.wants_sweep for check in unswept.checks):
        return unswept
    # The runner would scroll now. Every screen here fits its phone, so a sweep ends on the frame it began with.
    swept = {side: [seen(start, "before"), seen(end), seen(end, "sweep_end")] for side, (start, end) in sides.items()}
    return judged(expect, do, **swept)
