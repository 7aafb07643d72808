"""Each change, on each pair of toolkits."""

from ..drawn import line_ups, played
from ..edits import edited
from ..tally import of_steps
from .app import STEPS
from .changes import DEFECTS, HARMLESS, PHONES, PIXELS_ONLY, SHARED
from .flutter import FlutterAndroid, FlutterIOS
from .react_native import ReactNativeAndroid, ReactNativeIOS
from .uikit import UIKit

IPHONE = {"width": 393, "height": 852, "top": 59, "bottom": 34, "centred_title": True}
ANDROID = {"width": 411, "height": 914, "top": 24, "bottom": 24, "scale": 2.625}
PAIRS = {
    "Fabric": {"ios": ReactNativeIOS(**IPHONE), "android": ReactNativeAndroid(**ANDROID)},
    "Paper": {"ios": ReactNativeIOS(**IPHONE, fabric=False), "android": ReactNativeAndroid(**ANDROID, fabric=False)},
    "Flutter": {"ios": FlutterIOS(**IPHONE), "android": FlutterAndroid(**ANDROID)},
    "UIKit/Flutter": {"ios": UIKit(**IPHONE), "android": FlutterAndroid(**ANDROID)},
}


def trial(name, phones, step, where, *, defect=False, expect="", edits=None, needs_model=False):
    steps = [played(STEPS[step], phones, expect, edits)]
    return of_steps(name, defect, f"{step}, {where}", steps, needs_model=needs_model)


def shows(phone, step, edits):
    """Edits that leave the tree as it was would only repeat the sound trial."""
    _, _, after = STEPS[step]
    return phone.source(edited(after, *edits)) != phone.source(after)


def on_one_side(changes, pair, *, defect):
    phones = PAIRS[pair]
    for name, step, *edits in changes:
        for side, phone in phones.items():
            if shows(phone, step, edits):
                where, unseen = f"{pair}, on {side}", (pair, side) in PIXELS_ONLY.get(name, ())
                yield trial(name, phones, step, where, defect=defect, edits={side: edits}, needs_model=unseen)


def trials():
    for pair, phones in PAIRS.items():
        for step in STEPS:
            yield from (trial(name, line_up, step, pair) for name, line_up in line_ups(phones, PHONES))
        yield from on_one_side(HARMLESS, pair, defect=False)
        yield from on_one_side(DEFECTS, pair, defect=True)
        for name, step, expect, *edits in SHARED:
            yield trial("no change", phones, step, f"{pair}, {expect}", expect=expect)
            if all(shows(phone, step, edits) for phone in phones.values()):
                both = dict.fromkeys(phones, edits)
                yield trial(name, phones, step, f"{pair}, on both", defect=True, expect=expect, edits=both)
