"""Comparing screenshots by their pixels, against `odiff --server` on the same files.

    npm install --prefix benchmarks/node
    python benchmarks/pixels.py [ROUNDS]

Both read two files for each pair, with nothing cached. odiff writes its diff image; twinrun finds the regions and the
system bars, and is timed with and without drawing its overlay. Naming regions by OCR is off, as odiff has none.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import ROOT, timed

from PIL import Image, ImageDraw, ImageFont
from support import CORPUS

from twinrun.collector.config.packs import Pack
from twinrun.collector.judges.artifacts import judge_artifacts
from twinrun.collector.judges.context import Context
from twinrun.collector.screens.pixels import images, measurements, regions
from twinrun.collector.workflows.compare.artifacts import read_pair
from twinrun.store.records import Step

REAL = [
    ("screens/pairs/settings_android_airplane_off", "screens/pairs/settings_android_airplane_on"),
    ("screens/pairs/settings_android_display_zh_off", "screens/pairs/settings_android_display_zh_on"),
    ("twins/swaglabs_swaglist_grid_01_android", "twins/swaglabs_swaglist_grid_02_add_product_android"),
    ("twins/swaglabs_swaglist_grid_01_ios", "twins/swaglabs_swaglist_grid_02_add_product_ios"),
    ("twins/swaglabs_login_01_default_android", "twins/swaglabs_login_02_error_android"),
    ("twins/swaglabs_webview_01_default_ios", "twins/swaglabs_webview_02_error_ios"),
]


def one_digit(path, folder):
    made = []
    for digit in "38":
        image = Image.open(path).convert("RGB")
        ImageDraw.Draw(image).text((300, 600), f"${digit}9.99", "grey", ImageFont.load_default(40))
        made.append(Path(folder, f"{path.stem}-{digit}.png"))
        image.save(made[-1])
    return made


def odiff(pairs, folder):
    [binary] = (ROOT / "benchmarks" / "node" / "node_modules" / "@odiff").glob("*/odiff*")
    with subprocess.Popen([binary, "--server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        server.stdout.readline()
        for number, (left, right) in enumerate(pairs):
            request = {"requestId": number, "base": str(left), "compare": str(right), "output": f"{folder}/diff.png"}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline())["match"] == (left == right)
        server.stdin.close()


def forget():
    for cached in (images.decoded, measurements._notes):
        cached.cache_clear()


def whole_check(pairs):
    context = Context(Pack(), {})
    for left, right in pairs:
        forget()
        evidence = read_pair([("screenshot", left)], [("screenshot", right)])
        step = Step(1, "Compare", evidence=dict(zip(("left", "right"), evidence, strict=True)))
        judge_artifacts(step, {"match": "pixels"}, context)
        assert (step.twin == "same") == (left == right)


def regions_only(pairs):
    for pair in pairs:
        forget()
        left, right = (images.picture(path.read_bytes()) for path in pair)
        assert left == right or regions.changed_regions(regions.changed_pixels(left, right))


def decoding_only(pairs):
    for path in (path for pair in pairs if pair[0] != pair[1] for path in pair):
        forget()
        images.decoded(images.picture(path.read_bytes()))


def main(rounds=5):
    real = [[CORPUS / f"{name}.png" for name in pair] for pair in REAL]
    with tempfile.TemporaryDirectory() as folder:
        batches = {
            "identical": [(left, left) for left, _ in real],
            "one digit": [one_digit(left, folder) for left, _ in real],
            "changed real pairs": real,
        }
        print(f"{'ms of CPU a pair':20}{'odiff':>8}{'regions':>16}{'whole check':>16}{'decoding':>10}")
        for name, batch in batches.items():
            pairs = batch * rounds
            works = (lambda p: odiff(p, folder)), regions_only, whole_check, decoding_only
            peer, *own, floor = (timed(lambda w=work, p=pairs: w(p)).cpu * 1000 / len(pairs) for work in works)
            figures = "".join(f"{ms:8.1f} {peer / max(ms, 0.1):6.1f}×" for ms in own)
            print(f"{name:20}{peer:8.1f}{figures}{floor:10.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
