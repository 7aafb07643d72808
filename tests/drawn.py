"""A small page in two looks, and steps that end on pictures of it."""

import pytest
from trees import android, judged, seen

from twinrun.collector.config.packs import Pack
from twinrun.collector.judges.context import Context
from twinrun.collector.judges.step import judge
from twinrun.store.records import Evidence, Step

NOTE = "Free delivery on orders over $50"
PRODUCT = f"""
<h1>Trail Backpack</h1>
<img id=photo src=hills.png width=240 height=140 alt="">
<p>Light, with room for a day</p>
<p><span id=note>{NOTE}</span></p>
<p>Returns are accepted for a month</p>
<p><b id=stock style="color: #087a2e">In stock</b></p>
<p><i id=box></i> Gift wrap</p>
<p><i></i> Express</p>
<button>Add to cart</button>"""
PLAIN = "body {font: 16px sans-serif; margin: 16px; color: #111}"
OTHER = """body {font: 17px serif; margin: 24px; color: #223; background: #f4f1ea}
h1 {font-size: 27px} p {margin: 20px 0} img {width: 276px; height: 161px; border-radius: 12px}
button {font: inherit; text-transform: uppercase; border: 0; padding: 10px; color: white; background: #3949ab}"""
looks = pytest.mark.parametrize("look", [PLAIN, OTHER], ids=["one look", "two looks"])


def arrived(expect="", **shots):
    """A tap leads each side to its page."""
    home = seen(android("Another screen"), "before")
    return judged(expect, **{side: [home, shot.observation] for side, shot in shots.items()})


def opened(**shots):
    evidence = {side: Evidence("Open", observations=[shot.observation]) for side, shot in shots.items()}
    judge(step := Step(0, phase="launch", evidence=evidence), Context(Pack(), dict.fromkeys(shots, "web")))
    return step


def is_boxed(step, side, place):
    """Whether over a quarter of some box lies on the place."""
    boxes = [box for d in step.differences for mark in d.marks if mark.side == side for box in mark.boxes]
    return any((box & place).area > box.area / 4 for box in boxes)
