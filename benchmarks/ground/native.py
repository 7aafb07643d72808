"""Captures from real phones, in the corpus of public screens. No copy of them is kept outside the cache."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree
from PIL import Image

from twinrun.store.blobs import Blob
from twinrun.store.records import Box, Case, Evidence, Observation, Run, Side, Step

from .changes import image_of
from .painting import KINDS, Thing, paint
from .trials import Defect, Recording, Truth, place_key, save

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
EACH = {"android": 5, "ios": 15}  # defects on each capture, of which only one is from iOS
COMPARE = {"match": None, "require": [], "data": {}}  # the settings of a `compare` with no options
SMALLEST_PICTURE = 200  # pixels a side; a smaller image is an icon

# Two captures of one screen, and what differs besides the status bar. Model-labelled, from the screenshots.
RETAKES = {
    ("screens/pairs/settings_android_top", "sequences/settings-wifi_step02_android"): "storage, and the avatar",
    ("sequences/settings-airplane_step02_android", "sequences/settings-wifi_step02_android"): "",
    ("sequences/settings-airplane_step03_android", "sequences/settings-wifi_step03_android"): "",
    ("screens/pairs/settings_android_airplane_on", "sequences/settings-airplane_step04_android"): "",
    ("screens/pairs/settings_android_airplane_off", "screens/pairs/settings_android_airplane_on"): "airplane mode",
    ("screens/pairs/settings_android_display_zh_off", "screens/pairs/settings_android_display_zh_on"): "a switch",
    ("sequences/settings-wifi_step04_android", "sequences/settings-wifi_step05_android"): "a network is listed",
}
# The real differences that tree_pairs/LABELS.md lists, each with a pattern for the words of a finding on it.
# Those pairs have no screenshots, and so no boxes.
LABELS = {
    "ctmobile_locationdenied": {
        "the dialog's title": "location disabled|location access required",
        "its message": "to use gps check-in|gps is required",
        "its button": r"go to settings|(?<![\w ])enable(?![\w ])",
    },
    "ctmobile_jobs": {"a job": "qa-auto|no jobs|list of jobs", "a count": r"notifications|(?<![\w ])1(?![\w ])"},
    "ctmobile_thememenu": {"a count": r"notifications|(?<![\w ])5(?![\w ])"},
    "mydemo_product": {
        "the product's name": "backpack",
        "the selected colour": "(?=.*(green|black) ?colo).*(?<!un)selected",
        "the colours' order": "(?=.*colo).*(order|before|after)",
    },
    "mydemo_catalog": {
        f"the {colour} product's name": f"backpack.*{colour}" for colour in ("black", "green", "orange", "red")
    },
    "wdiodemo_forms": {"a header": r"\bforms\b", "a seventh tab": "menu"},
}


def record() -> Iterator[Recording]:
    if not CORPUS.exists():
        raise SystemExit(f"The native captures are read from {CORPUS}, which is not there.")
    yield _trees()
    yield _captures("android")
    yield _captures("ios")


def _observation(name: Path) -> Observation:
    screenshot = None
    if (path := name.with_suffix(".png")).exists():
        with Image.open(path) as image:
            screenshot = Blob.of(path.read_bytes(), "image/png", image.size)
    return Observation(Blob.of(name.with_suffix(".xml").read_bytes(), "application/xml"), screenshot)


def _case(key: str, sides: dict[str, list[Observation]], do: str) -> tuple[Case, list[Step]]:
    evidence = {side: Evidence(do, observations=seen) for side, seen in sides.items()}
    return Case(key, key), [Step(1, do, evidence=evidence)]


def _trees() -> Recording:
    """One screen on iOS and on Android, judged as `twinrun compare` judges two trees."""
    folder, platforms = CORPUS / "tree_pairs", ("ios", "android")
    recording, cases = Recording("native.trees", False, []), []
    for name in sorted(path.stem.removesuffix("_ios") for path in folder.glob("*_ios.xml")):
        cases.append(_case(name, {side: [_observation(folder / f"{name}_{side}")] for side in platforms}, ""))
        defects = [Defect("labelled", False, note, {}, words) for note, words in LABELS.get(name, {}).items()]
        recording.truths.append(Truth(name, name, 1, defects=defects))
    run = Run("compare", recording.name, [Side(side) for side in platforms], settings=COMPARE)
    save(recording, run, cases, cases)
    return recording


def _captures(platform: str) -> Recording:
    recording, walked, mutated = Recording(f"native.{platform}", False, []), [], []
    chance, used = random.Random(recording.name), Counter[str]()

    def case(key: str, original: Observation, other: Observation) -> tuple[Case, list[Step]]:
        """Nobody can scroll a capture, so it stands for the whole of its page."""
        sides = {"original": original, "other": other}
        return _case(key, {side: [seen, replace(seen, moment="sweep_end")] for side, seen in sides.items()}, "Wait 1 s")

    for names, differs in RETAKES.items() if platform == "android" else ():
        key = " and ".join(Path(name).name for name in names)
        walked.append(case(key, *(_observation(CORPUS / name) for name in names)))
        recording.truths.append(Truth(key, key, 1, differs=differs))
    for path in sorted([*CORPUS.glob(f"screens/pairs/*_{platform}*.xml"), *CORPUS.glob(f"sequences/*_{platform}.xml")]):
        seen, control, made = _observation(path), f"{path.stem} control", 0
        things = list(_things(seen))
        mutated.append(case(control, seen, seen))
        for kind in sorted(KINDS, key=lambda kind: (used[kind], chance.random())):
            if made < EACH[platform] and (painted := paint(seen, kind, things, chance)):
                (after, thing, box), key = painted, f"{path.stem} {kind}"
                shots = {"original": seen.screenshot, "other": after.screenshot}
                places = {place_key(side, shot.hash): [box] for side, shot in shots.items()}
                defect = Defect(kind, after.tree == seen.tree, thing.text, places)
                mutated.append(case(key, seen, after))
                recording.truths.append(Truth(key, key, 1, "other", [defect], control))
                used[kind], made = used[kind] + 1, made + 1
    save(recording, Run("run", recording.name, [Side("original", platform), Side("other", platform)]), walked, mutated)
    return recording


def _things(seen: Observation) -> Iterator[Thing]:
    """Read here from the raw tree, so that the truth does not depend on the product's readers."""
    root = etree.fromstring(seen.tree.data)
    app = root.find(".//XCUIElementTypeApplication")
    scale = 1 if app is None else image_of(seen.screenshot).width / float(app.get("width"))
    for node in root.iter("*"):
        if len(node) or "false" in (node.get("visible"), node.get("displayed")):
            continue
        if bounds := node.get("bounds"):
            box = Box(*map(int, re.findall(r"-?\d+", bounds)))
        else:
            left, top, width, height = (float(node.get(name, 0)) for name in ("x", "y", "width", "height"))
            box = Box(left, top, left + width, top + height).scaled(scale)
        if text := node.get("text") or (node.tag.endswith("StaticText") and node.get("label")):
            yield Thing("text", text, box)
        elif "Image" in node.get("class", node.tag) and min(box.width, box.height) >= SMALLEST_PICTURE:
            yield Thing("picture", "", box)
