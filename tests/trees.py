"""Small page sources, written as rows of cells, and steps judged on them with no device."""

from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from twinrun.collector.config.packs import Pack
from twinrun.collector.judges.context import Context
from twinrun.collector.judges.step import judge
from twinrun.collector.results.findings import group
from twinrun.collector.screens.frames import frame_of
from twinrun.store.blobs import Blob
from twinrun.store.records import Action, Evidence, Halt, Observation, Step

ROW = 50
ANDROID = {"text": "TextView", "button": "Button", "field": "EditText", "switch": "Switch", "icon": "ImageButton"}
IOS = {"text": "StaticText", "button": "Button", "field": "TextField", "switch": "Switch", "icon": "Button"}


@dataclass
class Cell:
    text: str
    role: str = "text"
    state: dict = field(default_factory=dict)


def cell(role):
    return lambda text="", **state: Cell(text, role, state)


text, button, entry, switch, icon = map(cell, ANDROID)


def _cells(row, top):
    cells = [c if isinstance(c, Cell) else Cell(c) for c in (row if isinstance(row, list) else [row])]
    width = 400 // len(cells)
    return [(c, i * width, top + 5, 40 if c.role == "icon" else width, ROW - 10) for i, c in enumerate(cells)]


def _attributes(**values):
    return " ".join(
        f"{name.replace('_', '-')}={quoteattr(str(value).lower() if isinstance(value, bool) else str(value))}"
        for name, value in values.items()
    )


def android(*rows, height=800, scroll=None):
    """`scroll` makes it a list, scrolled down by that much. Rows out of view are left out."""
    body = ""
    for number, row in enumerate(rows):
        top = number * ROW - (scroll or 0)
        if 0 <= top <= height - ROW:
            body += f'<node class="android.widget.LinearLayout" bounds="[0,{top}][400,{top + ROW}]">'
            for c, x, y, w, h in _cells(row, top):
                state = {"content_desc" if c.role == "icon" else "text": c.text, **c.state}
                bounds = f"[{x},{y}][{x + w},{y + h}]"
                body += f"<node {_attributes(**{'class': ANDROID[c.role]}, bounds=bounds, **state)}/>"
            body += "</node>"
    window = _attributes(package="app", bounds=f"[0,0][400,{height}]", scrollable=scroll is not None)
    return f'<hierarchy><node class="android.widget.ScrollView" {window}>{body}</node></hierarchy>'


def ios(*rows, height=800, scroll=None, extra=""):
    """Flat, with no node for a row, as SwiftUI often is."""
    body = ""
    for number, row in enumerate(rows):
        for c, x, y, w, h in _cells(row, number * ROW - (scroll or 0)):
            state = dict(c.state)
            if "checked" in state or state.pop("selected", False):
                state["value"] = int(state.pop("checked", True))
            if c.role == "field":
                hint = state.pop("hint", "")
                state |= {"value": c.text or hint, "placeholderValue": hint}
            else:
                state["label"] = c.text
            body += f"<XCUIElementType{IOS[c.role]} {_attributes(x=x, y=y, width=w, height=h, **state)}/>"
    size, kind = f'x="0" y="0" width="400" height="{height}"', "Other" if scroll is None else "ScrollView"
    content = f"<XCUIElementType{kind} {size}>{body}</XCUIElementType{kind}>{extra}"
    return f"<AppiumAUT><XCUIElementTypeApplication {size}>{content}</XCUIElementTypeApplication></AppiumAUT>"


def seen(tree, moment="after", screenshot=None, **more):
    return Observation(Blob.of(tree.encode(), "application/xml"), screenshot, moment, **more)


def arrived_at(tree):
    """A tap that leads here, on a screen whose lists turn out to hold no more."""
    return [seen(android("Another screen"), "before"), seen(tree), seen(tree, "sweep_end")]


def judged(expect="", do='Tap "Go"', pack=None, history=(), ocr=None, oracles=(), **sides):
    """Each side is a source (a new screen), a pair of them (before and after), or its own evidence."""
    step = Step(1, do, expect)
    for name, given in sides.items():
        if isinstance(given, str):
            given = (android("Another screen"), given)
        if isinstance(given, tuple):
            given = [seen(given[0], "before"), seen(given[1])]
        if isinstance(given, list):
            given = Evidence(observations=given)
        given.do, given.expect = do, expect
        if do and not given.actions and not given.halt:
            given.actions = [Action("tap", '"Go"')]
        step.evidence[name] = given
    judge(step, Context(Pack.model_validate(pack or {}), dict.fromkeys(sides, ""), history, oracles=oracles, ocr=ocr))
    group("app", step)
    return step


def findings(*steps):
    return {d.finding for step in steps for d in step.differences if d.finding}


def titles(step):
    return [d.title for d in step.differences if d.kind == "divergence"]


def set_aside(step):
    return [tuple(row.values()) for check in step.checks for row in check.data.get("set_aside", ())]


def boxed(step, side):
    """The texts and labels under the boxes on one side's screen."""
    frame = frame_of(step.evidence[side].after)
    boxes = [box for d in step.differences for mark in d.marks if mark.side == side for box in mark.boxes]
    return [e.name for e in frame.shown if any((frame.pixels(e.box) & box).area > box.area / 2 for box in boxes)]


def case(*steps):
    """Each step is an action, an expectation and what both sides show after it; None is a target that is not there."""
    history, screen = [], android("Shop")
    for do, expect, after in steps:
        halt = None if after else Halt("element_not_found", target=do.removeprefix("Tap "))
        sides = {
            side: Evidence(observations=[seen(screen, "before"), seen(after or screen)], halt=halt) for side in "ab"
        }
        history.append(judged(expect, do, history=list(history), **sides))
        screen = after
    return history


DEAD_TAP = 'Tap "Add" next to "Cap"', '"Added" is shown', android("Shop")
