"""Each change, on each pair of toolkits."""

from ..drawn import line_ups, played
from ..tally import of_steps
from .app import STEPS
from .changes import DEFECTS, HARMLESS, PHONES, PIXELS_ONLY, SHARED
from .toolkits import PAIRS


def trial(name, phones, step, where, *, defect=False, expect="", edits=None):
    steps = [played(STEPS[step], phones, expect, edits)]
    return of_steps(name, defect, f"{step}, {where}", steps, needs_model=name in PIXELS_ONLY)


def trials():
    for pair, phones in PAIRS.items():
        for step in STEPS:
            yield from (trial(name, line_up, step, pair) for name, line_up in line_ups(phones, PHONES))
        for name, step, side, *edits in HARMLESS:
            yield trial(name, phones, step, f"{pair}, on {side}", edits={side: edits})
        for name, step, *edits in DEFECTS:
            for side in phones:
                yield trial(name, phones, step, f"{pair}, on {side}", defect=True, edits={side: edits})
        for name, step, expect, *edits in SHARED:
            yield trial("no change", phones, step, f"{pair}, {expect}", expect=expect)
            both = dict.fromkeys(phones, edits)
            yield trial(name, phones, step, f"{pair}, on both", defect=True, expect=expect, edits=both)
