"""XCUITest page sources. Units are points, and rows out of view are still in the tree."""

import math
import re

from lxml.etree import _Element

from ....store.records import Box
from ..elements import CONTROLS, INPUTS, NOWHERE, TOGGLES, Element, Screen, Unreadable, Zone
from ..layout import could_hold, cover_with_dialog, cover_with_keyboard, mark_canvas, place_by_bounds
from ..text import tidy, without_tab_place

ROLES = {
    **dict.fromkeys(("Button", "MenuItem", "Icon", "Key"), "button"),
    **dict.fromkeys(("TextField", "SecureTextField", "SearchField", "TextView"), "field"),
    **dict.fromkeys(("Table", "CollectionView", "ScrollView"), "list"),
    **dict.fromkeys(("Alert", "Sheet", "Dialog", "Popover"), "dialog"),
    **dict.fromkeys(("Switch", "Toggle"), "switch"),
    "StaticText": "text",
    "Image": "image",
    "Link": "link",
    "Cell": "row",
    "Tab": "tab",
    "CheckBox": "checkbox",
    "RadioButton": "radio",
    **dict.fromkeys(("Slider", "ProgressIndicator"), "slider"),
    "PickerWheel": "select",
    "ActivityIndicator": "progress",
    "Keyboard": "keyboard",
}
ZONES: dict[str, Zone] = {
    **dict.fromkeys(("StatusBar", "Keyboard", "Key"), "system"),
    **dict.fromkeys(("NavigationBar", "TabBar", "Toolbar"), "bar"),
}
ACCESSORY = re.compile(r"(Vertical|Horizontal) scroll bar.*|chevron\S*|checkmark|Clear text|More Info|Dictate")
UNDRAWN = ("Increment", "Decrement", "Date Picker", "Time Picker")  # names that UIKit gives its own controls
# React Native says in a value what a control is and how it stands.
SPOKEN = re.compile(r"((checkbox|radio button|tab|(un)?checked|selected|expanded|collapsed|busy|\d+ of \d+)(, |$))+")


def read(tree: _Element) -> Screen:
    app = next(tree.iter("XCUIElementTypeApplication"), None)
    if app is None:
        raise Unreadable("the page source has no application in it")
    root = _element(app, "app")
    root.label = root.id = root.text = ""
    window = root.bounds if root.bounds.area else max((e.bounds for e in root.walk()), key=lambda box: box.area)
    root.bounds = window
    place_by_bounds(root, window, bars_overlap=True)
    texts = {element.text for element in root.walk()}
    for element in root.walk():
        if element.role == "list":
            element.scrolls = _overflow(element)
        elif element.role in TOGGLES and element.bounds.width > 3 * element.bounds.height:
            # One as wide as a row draws its label, unless texts of its own do.
            if element.label.split(", ")[0] not in texts and not any(inner.text for inner in element.walk()):
                element.text, element.label, element.unsure = element.label, "", True
    screen = Screen("ios", root, window, app=app.get("bundleId", ""))
    cover_with_keyboard(screen)
    cover_with_dialog(screen)
    mark_canvas(screen)
    return screen


def _element(node: _Element, zone: Zone) -> Element:
    get = node.get
    kind = (get("type") or node.tag).removeprefix("XCUIElementType")
    name, label, value = get("name", ""), without_tab_place(tidy(get("label", ""))), get("value", "")
    bounds = _bounds(node)
    thin_share = kind == "Other" and value.endswith("%") and min(bounds.width, bounds.height) <= 44
    if zone != "system":
        # A scroll bar's name is in the phone's language.
        scroll_bar = thin_share and (bool(label) or bounds.height > bounds.width)
        # A symbol keeps its own name, while its label is "Forward" or "Selected".
        accessory = kind != "StaticText" and any(map(ACCESSORY.fullmatch, (label, name * (kind == "Image"))))
        zone = "system" if scroll_bar or accessory else ZONES.get(kind, zone)
    role, traits = ROLES.get(kind, "group"), get("traits", "")
    if role == "group" and "Button" in traits:
        role = "button"
    elif thin_share and zone != "system":  # a progress bar
        role = "slider"
    element = Element(
        role,
        kind,
        label=label,
        id="" if tidy(name) in (label, tidy(value)) else name,  # without an id, the name is the label
        bounds=bounds,
        place="hidden" if get("visible") == "false" else "shown",
        zone=zone,
        tappable=role in CONTROLS or role == "row",
        enabled=get("enabled") != "false",
        selected="Selected" in traits or (role in ("button", "tab") and value == "1"),
        focused=get("focused") == "true",
        secure=kind == "SecureTextField",
        heading="Header" in traits,
        sealed=", tab, " in get("label", ""),
    )
    for child in node:
        element.adopt(_element(child, zone))
    if role == "text" and _sums_up(label, element):
        element.role, element.label = "group", ""
    elif role == "text":
        element.text, element.label = tidy(value) or label or tidy(name), ""
    elif role in TOGGLES:
        element.checked = value in ("1", "true")
        for inner in element.children:  # SwiftUI's toggle is a switch around a switch
            if inner.role == role:
                inner.role, inner.zone = "group", "system"
    elif role in INPUTS:
        element.hint = tidy(get("placeholderValue", ""))
        element.text = "" if tidy(value) == element.hint else tidy(value)
    elif label:
        _settle_label(element, accessible=get("accessible") != "false" and "Header" not in traits)
    if role in ("button", "row", "group") and zone != "system":
        element.selected |= role != "group" and any(
            "checkmark" in (child.label, child.id) for child in element.children
        )
        element.value = tidy(value)
        _read_value(element, element.value)
    return element


def _sums_up(label: str, element: Element) -> bool:
    """SwiftUI may read several texts as one, and list them beneath it too."""
    return bool(element.children) and label == ", ".join(e.text for e in element.walk() if e.text)


def _read_value(element: Element, value: str) -> None:
    """A tab's value is its badge, and a settings row's is the choice that it shows."""
    if SPOKEN.fullmatch(spoken := value.lower()):
        if "checked" in spoken:
            element.role, element.checked = "radio" if "radio" in spoken else "checkbox", "unchecked" not in spoken
    elif element.zone == "bar":
        if element.role == "button" and (badge := re.match(r"(\d+) \w+$", value)):
            element.draws(badge[1])
    elif value and not (value in ("0", "1") or (value.isdigit() and element.role == "group")):
        named = " ".join(e.text or e.label for e in element.walk())
        wide = element.bounds.width > 2 * element.bounds.height and (element.role != "group" or element.text)
        if wide and value not in named:
            element.draws(value)


def _settle_label(element: Element, *, accessible: bool) -> None:
    """iOS does not say whether a label is drawn, and ancestors repeat their descendants' labels."""
    below = [e.label or e.text for e in element.walk() if e is not element and (e.label or e.text)]
    if below:
        if element.role == "group" and all(name in element.label for name in below):
            element.label = ""
    elif element.role != "image" or "\n" in element.label:  # Flutter gives a card's lines to its picture
        element.tappable |= accessible and not element.children
        writes = element.role in ("button", "link", "tab", "row", "group", "image") and element.label not in UNDRAWN
        if writes and could_hold(element, 1):
            element.text, element.label, element.unsure = element.label, "", True


def _bounds(node: _Element) -> Box:
    try:
        x, y, width, height = [float(node.get(name, "0")) for name in ("x", "y", "width", "height")]
    except ValueError:
        return NOWHERE
    return Box(x, y, x + width, y + height) if math.isfinite(x + y + width + height) else NOWHERE


def _overflow(scroller: Element) -> str:
    """Lazy lists leave out far rows, so content that comes near the bottom may go on. Blank space does not."""
    inside = [
        e.bounds
        for e in scroller.walk()
        if e.zone == "app" and e.bounds.area and (e.role == "row" or (e.role != "group" and not e.children) or e.text)
        if e is not scroller
    ]
    if not inside:
        return ""
    view = scroller.box
    if min(box.left for box in inside) < view.left - 1 or max(box.right for box in inside) > view.right + 1:
        if view.height < view.width / 2:
            return "lr"
    if scroller.kind == "ScrollView" and any(holder.role == "dialog" for holder in scroller.ancestors()):
        view = view._replace(top=view.top - 2, bottom=view.bottom + 1)  # an alert is as tall as what it holds
        return "u" * any(box.top < view.top for box in inside) + "d" * any(box.bottom > view.bottom for box in inside)
    up = min(box.top for box in inside) < view.top + 1 or any(c.place == "hidden" for c in scroller.children[:1])
    down = max(box.bottom for box in inside) > view.bottom - max(view.height / 8, 100)
    return "u" * up + "d" * down
