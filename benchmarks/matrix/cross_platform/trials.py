"""Each change, on each pair of toolkits."""

from ..drawn import trials_of
from . import changes
from .app import STEPS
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


def trials(pairs=tuple(PAIRS)):
    return trials_of({pair: PAIRS[pair] for pair in pairs}, STEPS, changes, changes.IN_NO_TREE)
