"""The parts of a screenshot that are not the app's, or that a pack says to leave out."""

from ...store.blobs import Blob
from ...store.records import Box
from ..config.packs import Pack
from ..screens.frames import Frame
from ..screens.pixels.bars import navigation_bar, status_bar


def system_areas(screenshot: Blob, frame: Frame | None) -> list[Box]:
    """The status bar, navigation bar and keyboard, in pixels. A browser draws none."""
    if frame and frame.screen.rendered:
        return []
    whole = Box(0, 0, *screenshot.size)
    found = [status_bar(screenshot) or (frame.status_bar if frame else None), navigation_bar(screenshot)]
    if frame:
        system = (e for e in frame.screen.elements if e.zone == "system" and e.place == "shown")
        outermost = (e for e in system if not e.parent or e.parent.zone != "system")
        found += [box for e in outermost if (box := frame.pixels(e.box)).area < whole.area / 2]
        found += [whole._replace(top=frame.keyboard_top * frame.scale)] if frame.keyboard_top else []
    return [box for box in found if box and box.area]


def ignored_areas(screenshot: Blob, frame: Frame | None, pack: Pack) -> list[Box]:
    found = [box for rule in pack.ignore if (box := rule.within(*screenshot.size))]
    if frame and pack.ignore:
        shown = (e for e in frame.screen.elements if e.place == "shown")
        found += [frame.pixels(e.box) for e in shown if any(rule.names(e.name, e) for rule in pack.ignore)]
    return found


def left_out(frame: Frame, pack: Pack) -> list[Box]:
    assert frame.screenshot
    return system_areas(frame.screenshot, frame) + ignored_areas(frame.screenshot, frame, pack)
