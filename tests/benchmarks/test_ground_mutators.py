"""The proving ground's mutators, in a real Chromium."""

import pytest
from ground.changes import changed_pixels
from ground.stage import Stage
from support import write

from twinrun.collector.config.settings import Config, SideConfig
from twinrun.store.records import Box

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><h1>Basket</h1>
<div><template shadowrootmode="open">
<p style="position: absolute; top: 300px; margin: 0">Total: $29.99</p></template></div>
"""


@pytest.fixture
def stage(chromium, tmp_path):
    side = SideConfig(platform="web", url=write(tmp_path / "index.html", PAGE).as_uri())
    stage = Stage("page", Config(sides={"page": side}))
    try:
        stage.begin("case", ready="Basket")
        stage.load_scripts()
        stage.call("share", stage.call("inView"))
        yield stage
    finally:
        stage.side.close()


def test_a_defect_in_a_shadow_root_is_drawn_where_it_says_and_is_undone(stage):
    sound = stage.look().after
    assert stage.call("plant", ["picture blank"], 1234567) is None

    [planted] = stage.call("plant", ["point moved"], 1234567)
    box, wrong = Box(*planted["were"][0]), stage.look().after
    assert b"$299.9" in wrong.tree.data
    assert box.top == pytest.approx(600, abs=4)  # a phone's screenshot has two pixels to a point
    assert changed_pixels(sound.screenshot, wrong.screenshot, box.grown(2)) == changed_pixels(
        sound.screenshot, wrong.screenshot
    )
    assert wrong.screenshot != sound.screenshot

    stage.call("undo")
    assert stage.look().after.screenshot == sound.screenshot
