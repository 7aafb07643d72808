"""The demo's defects and variations, on each phone in turn, through the real Appium client.

The cases expect nothing, so whatever they report comes from comparing the two sides.
"""

import contextlib
import tempfile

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
    return of_document(name, True, side, document, needs_model=DEFECTS[name].seen_in == "pixels")


def with_variation(name, side, tours=tuple(TOURS)):
    sides = SIDES if name in BOTH_SIDES else [side]
    with empty_folder(), running(variations=dict.fromkeys(sides, {name})) as phones:  # noqa: RUF024 - never changed
        for tour in tours:
            case(*TOURS[tour], name=tour)
        document = run(phones, timing=PATIENT if name in SLOW else QUICK).json
    return of_document(name, False, side, document)


def trials():
    yield from (with_defect(name, side) for name in DEFECTS for side in SIDES)
    yield from (with_variation(name, side) for name in VARIATIONS for side in SIDES)
