"""The demo's defects and variations, on each phone in turn, through the real Appium client.

The cases expect nothing, so whatever they report comes from comparing the two sides.
"""

import contextlib
import re
import tempfile
from itertools import cycle

from messages_server import following, looking_for, messages
from phones import PATIENT, QUICK, TOUR_OF, TOURS, case, run

from twinrun.demo.faults import DEFECTS, VARIATIONS
from twinrun.demo.phones import running

from .tally import of_document

SIDES = ("ios", "android")
SLOW = ("slow_animation", "spinner", "late_pixels")
BOTH_SIDES = ("running_clock", "order_numbers", "timestamps")


@contextlib.contextmanager
def empty_folder():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield


def with_defect(name, side):
    with empty_folder(), running(defects={side: {name}}) as phones:
        document = run(phones, *TOURS[TOUR_OF[name]]).json
    return of_document(name, True, side, document)


def with_variation(name, side, tours=tuple(TOURS)):
    sides = SIDES if name in BOTH_SIDES else [side]
    with empty_folder(), running(variations=dict.fromkeys(sides, {name})) as phones:  # noqa: RUF024 - never changed
        for tour in tours:
            case(*TOURS[tour], name=tour)
        document = run(phones, timing=PATIENT if name in SLOW else QUICK).json
    return of_document(name, False, side, document)


def remembered(name, side):
    """The taps are written as prose and learned on the sound app. Then the change is made, and they are replayed.

    The stand-in model does what it is told and sees no difference anywhere, so it catches nothing itself.
    """
    tour = TOURS[TOUR_OF.get(name, "add")]
    steps = [re.sub(r'^Tap "([^"]+)"$', r"Head for \1", step) for step in tour]
    script = {step: [("tap", f'"{step.removeprefix("Head for ")}[",]')] for step in steps}
    content = {"reasoner": following(script), "verifier": looking_for({"all is well": "."})}
    with empty_folder(), running() as phones, messages(**content) as model:
        learned = run(phones, *steps[:-1], f"{steps[-1]} => all is well", config=model.config())
        assert learned.code == 0, learned.findings
        for changed in SIDES if name in BOTH_SIDES else [side]:
            phones[changed].install({name} & set(DEFECTS), {name} & set(VARIATIONS))
        document = run(phones, *steps, config=model.config(), timing=PATIENT if name in SLOW else QUICK).json
    return of_document(name, name in DEFECTS, f"{side}, remembered", document)


def trials():
    yield from (with_defect(name, side) for name in DEFECTS for side in SIDES)
    yield from (with_variation(name, side) for name in VARIATIONS for side in SIDES)


def remembered_trials():
    yield from (remembered(name, side) for name, side in zip([*DEFECTS, *VARIATIONS], cycle(SIDES), strict=False))
