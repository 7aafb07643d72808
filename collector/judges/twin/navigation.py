"""What each platform adds to a screen so that people can get around. One look has it where another does not."""

import re

from ...screens.elements import Element
from ...screens.layout import control_of
from ...screens.parts import Part
from ...screens.text import normal

# An icon, by its label or by the name of its glyph.
ICONS = re.compile(
    r"chevron|caret|disclosure|\bback\b|navigate.up|(arrow|angle).(back|forward|left|right|drop|down|up)|expand|detail.icon"
    r"|more.options|overflow|\bclear\b|search|magnif|drag.handle|reorder|^[<>‹›«»←→]$"
)
# Not navigation, but each platform has its own glyph for it.
CONVENTIONS = re.compile(r"\bmore|ellipsis|dots|share|select.icon|\bclose\b")
OVERFLOW = re.compile(r"more options|overflow")  # the menu of what does not fit into a bar
# Words, in a bar or a dialog.
WORDS = re.compile(r"[<‹←]? ?back|cancel|dismiss.*")
ADJOINS = 2  # points
BACK_CORNER = 0.12, 0.16  # shares of the window's width and height, within which a back button starts


def is_navigation(part: Part) -> bool:
    element, structure = part.element, part.structure
    if part.kind == "icon" and ICONS.search(normal(f"{part.name} {element.glyph}").replace("_", " ").strip()):
        return True
    window, arrow = part.frame.screen.window, _arrow_before(part)
    box = part.control.bounds | arrow.bounds if arrow else part.control.bounds
    if part.kind == "text" and WORDS.fullmatch(normal(part.text)):
        return structure.in_bar(element) or _is_in_a_sheet(part) or box.top < BACK_CORNER[1] * window.height
    if part.kind not in ("text", "icon") or not (
        arrow or (part.control.tappable and not (part.text and part.frame.screen.rendered))
    ):
        return False
    if not arrow and part.frame.screen.rendered and any(inner.text for inner in part.control.walk()):
        return False  # a logo beside the app's name
    if arrow and part.frame.screen.rendered and control_of(arrow).tappable and control_of(arrow) is not part.control:
        return False  # a title beside the back button
    # iOS names its back button after the screen before.
    in_the_corner = box.left < BACK_CORNER[0] * window.width and box.top < BACK_CORNER[1] * window.height
    return in_the_corner and structure.in_bar(element) and box.width < window.width / 2


def is_in_the_back_corner(part: Part) -> bool:
    box, window = part.control.bounds, part.frame.screen.window
    return box.left < BACK_CORNER[0] * window.width and box.top < BACK_CORNER[1] * window.height / 2


def is_conventional(icon: Part) -> bool:
    return is_navigation(icon) or bool(CONVENTIONS.search(normal(f"{icon.name} {icon.element.glyph}")))


def _arrow_before(part: Part) -> Element | None:
    """The glyph that it goes with, or on iOS the wordless button that it adjoins."""
    element, screen = part.element, part.frame.screen
    family = (e for holder in element.lineage()[1:3] if holder.last - holder.first <= 2 for e in holder.walk())
    glyph = next((inner for inner in family if ICONS.search(inner.glyph.replace("_", " "))), None)
    if glyph or screen.platform != "ios" or screen.rendered or part.kind != "text":
        return glyph
    buttons = (e for e in part.frame.shown if e.tappable and not e.text and e.bounds.left < element.bounds.left)
    return next((e for e in buttons if (e.bounds.grown(ADJOINS) & element.bounds).area), None)


def _is_in_a_sheet(part: Part) -> bool:
    """A list of choices has a Cancel on iOS, and a tap outside on Android. An alert has its buttons on both."""
    buttons = {e for e in part.frame.shown if part.structure.in_dialog(e) and e.text and control_of(e).tappable}
    return part.structure.in_dialog(part.element) and (
        len(buttons) > 2 or part.box.top > 0.8 * part.frame.screen.window.height
    )
