"""UiAutomator2 sources and `uiautomator dump`. Units are pixels, and only what is in view is in the tree."""

import re
from functools import lru_cache

from lxml.etree import _Element

from ....store.records import Box
from ..elements import CONTROLS, INPUTS, NOWHERE, POINTS_ACROSS, TOGGLES, Element, Screen, Unreadable, Zone
from ..layout import could_hold, cover_with_keyboard, mark_canvas, place_by_bounds
from ..text import looks_like_an_id, tidy, without_tab_place
from .windows import cover, stack

# By the end of the class name, first match.
ROLES = (
    (("EditText", "AutoCompleteTextView"), "field"),
    (("CheckBox", "CheckedTextView"), "checkbox"),
    (("Switch", "SwitchCompat", "SwitchMaterial", "ToggleButton"), "switch"),
    (("RadioButton",), "radio"),
    (("Button",), "button"),
    (("Spinner",), "select"),
    (("SeekBar",), "slider"),
    (("ProgressBar",), "progress"),
    (("Toast",), "toast"),
    (("TextView",), "text"),
    (("ImageView", "Image"), "image"),
    (("Tab",), "tab"),
    (("RecyclerView", "ListView", "GridView", "ScrollView"), "list"),
)
BOUNDS = re.compile(r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")
BADGE = re.compile(r", (\d+) \w+(?: \w+)?$")  # Material has it only in the label: "Cart, 2 new notifications"
SYSTEM_IDS = ("android:id/statusBarBackground", "android:id/navigationBarBackground")
DIALOG_IDS = ("parentPanel", "design_bottom_sheet")
SIDEWAYS = ("HorizontalScrollView", "ViewPager")


def read(tree: _Element) -> Screen:
    root = Element("group", "hierarchy")
    for node in tree:
        root.adopt(_element(node, "app"))
    packages = {w: node.get("package", "") for w, node in zip(root.children, tree, strict=True) if w.role != "toast"}
    if not packages:
        raise Unreadable("the page source has no window in it")
    whole = Box(0, 0, *(float(size) if (size := tree.get(n, "")).isdigit() else 0 for n in ("width", "height")))
    for child in root.children:
        if child.bounds.area:
            whole |= child.bounds
    root.bounds = whole
    windows = stack(root, packages)
    front = windows[0]
    if front.bounds.left > 0 and front.bounds.top > 0:
        front.role = "dialog"
    place_by_bounds(root, whole)
    cover(windows)
    for toast in root.children:
        if toast.role == "toast":  # it has no bounds
            toast.place = "shown"
    _read_flutter(front, whole.width / POINTS_ACROSS)
    screen = Screen("android", root, whole, app=packages[front], in_pixels=True)
    cover_with_keyboard(screen)
    mark_canvas(screen)
    return screen


@lru_cache(maxsize=1024)
def _kind(name: str) -> tuple[str, str]:
    """A class's short name, and its role."""
    return name.rpartition(".")[2], next((role for endings, role in ROLES if name.endswith(endings)), "group")


@lru_cache(maxsize=4096)
def _is_bar(name: str) -> bool:
    return re.search("tool_?bar$|action_bar$|bottom_?nav|navigation_?bar", name.lower()) is not None


def _element(node: _Element, zone: Zone) -> Element:
    get = node.get
    kind, role = _kind(get("class") or node.tag)
    full_id = get("resource-id", "")
    id = full_id.rpartition(":id/")[2]
    checkable, clickable = get("checkable") == "true", get("clickable") == "true"
    text, label = tidy(get("text", "")), without_tab_place(tidy(get("content-desc", "")))
    if checkable and role not in TOGGLES:
        role = "switch" if kind == "View" and len(node) == 0 else "checkbox"  # only Compose's switch has no class
    elif id in DIALOG_IDS:
        role = "dialog"
    elif id == "snackbar_text":
        role = "toast"
    elif text and role in ("group", "progress"):  # a bar that says how far it has got is no spinner
        role = "text" if role == "group" else "slider"
    if clickable and (role in ("text", "image") or (role == "group" and label)):
        role = "button"
    if full_id in SYSTEM_IDS or get("package") == "com.android.systemui":
        zone = "system"
    elif zone == "app" and (_is_bar(id) or _is_bar(kind) or label == "Navigate up"):
        zone = "bar"
    bounds = BOUNDS.fullmatch(get("bounds", ""))
    element = Element(
        role,
        kind,
        text,
        "" if label == text else label,
        id=id,
        bounds=Box(*map(int, bounds.groups())) if bounds else NOWHERE,
        place="hidden" if "false" in (get("displayed"), get("visible-to-user")) else "shown",
        zone=zone,
        tappable=clickable or role in CONTROLS or (get("focusable") == "true" and role == "group" and bool(label)),
        inert=get("clickable") == "false",
        enabled=get("enabled") != "false",
        selected=get("selected") == "true",
        checked=get("checked") == "true" if role in TOGGLES else None,
        focused=get("focused") == "true",
        heading=get("heading") == "true",
        secure=get("password") == "true",
    )
    if role in INPUTS:
        element.label, element.hint = label, tidy(get("hint", ""))
        if get("showing-hint") == "true" or (text == element.hint and get("showing-hint") is None):
            element.text, element.hint = "", text
        element.unsure = bool(element.text) and get("hint") is None and get("showing-hint") is None  # as in a dump
    elif role == "switch" and text.casefold() in ("on", "off"):  # its state again, and not drawn
        element.text = ""
    if get("scrollable") == "true" and role != "select":
        sideways = kind.endswith(SIDEWAYS) or element.bounds.height < element.bounds.width / 4
        element.scrolls = "lr" if sideways else "ud"
    for child in node:
        element.adopt(_element(child, zone))
    _read_compose(element, node)
    if role == "select" and not text:  # its choice is in a view inside it
        inside = [inner for inner in element.walk() if inner.text]
        element.text = " ".join(inner.text for inner in inside)
        for inner in inside:
            inner.echo = True
    if error := tidy(get("error", "")):
        element.draws(error)
    if (badge := BADGE.search(label)) and all(e.text != badge[1] for e in element.walk()):
        if "new notification" in badge[0] or any(e.zone == "bar" for e in element.walk()):
            element.draws(badge[1])
    return element


def _read_compose(element: Element, node: _Element) -> None:
    """Compose spreads a control over a plain view, its words, and an empty child of the class that it stands for."""
    if not element.children:
        return
    if element.role == "field" and not element.name:
        element.label = next((inner.text for inner in element.children if inner.role == "text"), "")
    parent = node.getparent()
    if element.selected and parent is not None and parent.get("selected") != "true":
        element.tappable |= any(inner.text for inner in element.walk())  # the chosen tab takes no more taps
    control = element.kind == "View" and (element.tappable or not element.enabled)
    for child, raw in list(zip(element.children, node, strict=True)) if control else ():
        inert = "true" not in (raw.get("clickable"), raw.get("checkable"))
        if inert and child.role in CONTROLS - INPUTS and not (child.name or child.id or child.children):
            element.children.remove(child)
            element.tappable = True
            if (element.role in TOGGLES) == (child.role in TOGGLES):
                element.role = child.role


def _read_flutter(window: Element, pixels_a_point: float) -> None:
    """Flutter has no text views: what it draws is in `content-desc`."""
    elements = list(window.walk())
    if any(element.text and element.role not in INPUTS for element in elements):
        return
    for element in elements:
        if element.label and element.role not in INPUTS:
            plain = element.kind == "View" and element.role == "group"
            drawn = "\n" in element.label or ("Image" not in element.kind and could_hold(element, pixels_a_point))
            if drawn or (plain and not looks_like_an_id(element.label)):
                element.text, element.label, element.unsure = element.label, "", True
                if plain:
                    bar = element.text.endswith("%") and element.bounds.height < 10 * pixels_a_point
                    element.role, element.tappable = "slider" if bar else "text", False
