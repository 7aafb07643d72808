"""For apps that are described once and drawn as each phone's page source, with no device."""

from dataclasses import replace
from xml.sax.saxutils import quoteattr

from trees import judged, seen

from .edits import edited
from .tally import changed, of_defect, of_step


def xml(tag, attributes, children):
    said = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in attributes.items() if v is not None}
    text = " ".join(f"{key.replace('_', '-')}={quoteattr(value)}" for key, value in said.items())
    return f"<{tag} {text}>{''.join(children)}</{tag}>"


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


def trials_of(pairs, steps, changes, left_out=()):
    """Each of an app's `changes`, on each pair of toolkits, and on each side in turn or on both."""
    for pair, phones in pairs.items():
        sound = {name: played(step, phones) for name, step in steps.items()}
        for name, step in steps.items():
            yield of_step("no change", f"{name}, {pair}", sound[name])
            for change, side, settings in changes.PHONES:
                line_up = phones | {side: replace(phones[side], **settings)}
                yield of_step(change, f"{name}, {pair}", played(step, line_up))
        for change, name, side, *edits in changes.HARMLESS:
            yield of_step(change, f"{name}, {pair}, on {side}", played(steps[name], phones, edits={side: edits}))
        for change, name, *edits in changes.DEFECTS:
            places = _places(phones, steps[name], edits)
            for side in (side for side in phones if places[side] and (change, pair, side) not in left_out):
                step = played(steps[name], phones, edits={side: edits})
                yield of_defect(change, f"{name}, {pair}, on {side}", step, sound[name], places)
        for change, name, expect, *edits in changes.SHARED:
            holds = played(steps[name], phones, expect)
            yield of_step("no change", f"{name}, {pair}, {expect}", holds)
            if all(_places(phones, steps[name], edits).values()):
                step = played(steps[name], phones, expect, dict.fromkeys(phones, edits))
                yield of_defect(change, f"{name}, {pair}, on both", step, holds)


def _places(phones, step, edits):
    """Where the edits show on each side. Where they leave the tree as it was, a trial would repeat the sound one."""
    _, _, after = step
    return {side: changed(phone.source(after), phone.source(edited(after, *edits))) for side, phone in phones.items()}
