"""A tree of views as each driver reports it: all of it in points on iOS, what shows in pixels on Android."""

from lxml import etree

from ..store.records import Box
from .catalog import APP_ID, APP_NAME
from .painting import SCALE
from .views import Look, View

# A view's kind, as an XCUIElementType and as an Android class.
CLASSES = {
    "launcher": ("Other", "android.widget.FrameLayout"),
    "app": ("Icon", "android.widget.TextView"),
    "window": ("Other", "android.widget.LinearLayout"),
    "group": ("Other", "android.view.ViewGroup"),
    "top_bar": ("NavigationBar", "android.view.ViewGroup"),
    "tab_bar": ("TabBar", "android.widget.FrameLayout"),
    "tab": ("Button", "android.widget.FrameLayout"),
    "badge": ("StaticText", "android.widget.TextView"),
    "list": ("Table", "androidx.recyclerview.widget.RecyclerView"),
    "scroll": ("ScrollView", "android.widget.ScrollView"),
    "row": ("Cell", "android.view.ViewGroup"),
    "text": ("StaticText", "android.widget.TextView"),
    "image": ("Image", "android.widget.ImageView"),
    "button": ("Button", "android.widget.Button"),
    "icon": ("Button", "android.widget.ImageButton"),
    "field": ("TextField", "android.widget.EditText"),
    "secure": ("SecureTextField", "android.widget.EditText"),
    "switch": ("Switch", "android.widget.Switch"),
    "choice": ("SegmentedControl", "android.widget.RadioGroup"),
    "option": ("Button", "android.widget.RadioButton"),
    "slider": ("Slider", "android.widget.SeekBar"),
    "wheel": ("PickerWheel", "android.widget.NumberPicker"),
    "canvas": ("Map", "android.view.TextureView"),
    "spinner": ("ActivityIndicator", "android.widget.ProgressBar"),
    "toast": ("StaticText", "android.widget.Toast"),
    "alert": ("Alert", "android.widget.FrameLayout"),
    "menu": ("Sheet", "android.widget.FrameLayout"),
    "keyboard": ("Keyboard", "android.view.ViewGroup"),
    "key": ("Key", "android.widget.FrameLayout"),
}
ANDROID_IDS = {"top_bar": "toolbar", "tab_bar": "bottom_navigation", "alert": "parentPanel", "menu": "parentPanel"}
FIELDS = ("field", "secure")
SCROLLERS = ("list", "scroll")
NESTING = 58  # containers around a deep list
KEYBOARD = "com.google.android.inputmethod.latin"


def _children(view: View, look: Look) -> list[View]:
    children = [child for child in view.children if child.kind != "drawing"]
    if look.has("extra_wrappers") and view.kind in ("row", "group", "scroll") and view.id != "wrapper":
        for _ in range(2):
            children = [View("group", child.box, id="wrapper", children=[child]) for child in children]
    return children


def _id(view: View, look: Look) -> str:
    return "" if view.id in ("", "wrapper") else f"v2_{view.id}_view" if look.has("other_ids") else view.id


def _node(parent: etree._Element, tag: str, attributes: dict[str, object]) -> etree._Element:
    def written(value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else "".join(c for c in str(value) if c >= " ")

    return etree.SubElement(parent, tag, {name: written(v) for name, v in attributes.items() if v is not None})


def _xml(root: etree._Element) -> str:
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def xcuitest(window: View, look: Look, app: str, pid: int = 1, depth: int | None = None) -> str:
    """With a `depth`, lists lie under many containers, as React Native's do, and the tree is cut there."""

    def add(parent: etree._Element, kind: str, box: Box, **more: object) -> etree._Element:
        tag = f"XCUIElementType{kind}"
        place = {"x": round(box.left), "y": round(box.top), "width": round(box.width), "height": round(box.height)}
        return _node(
            parent, tag, {"type": tag, "enabled": True, "visible": True, **more, **place, "index": len(parent)}
        )

    def describe(parent: etree._Element, view: View, within: Box) -> None:
        label, value, children = view.text or view.label, None, _children(view, look)
        if view.kind in FIELDS:
            label, value = "", view.text or view.label
        elif view.kind in ("slider", "wheel"):
            label, value = view.label, view.text
        elif view.kind in ("text", "toast"):
            value = view.text
        elif view.kind == "switch" or (view.on and view.tap):
            value = str(int(view.on))
        if view.kind == "tab":  # one element, whose value is its badge
            value, children = next((f"{c.text} items" for c in children if c.kind == "badge"), value), []
        for _ in range(NESTING if depth and view.kind in SCROLLERS else 0):
            parent = add(parent, "Other", view.box)
        node = add(
            parent,
            CLASSES[view.kind][0],
            view.box,
            value=value,
            name=_id(view, look) or label or None,
            label=None if view.kind == "top_bar" else label or None,
            enabled=view.enabled,
            visible=bool((view.box & within).area),
            accessible=bool(label or value) and not children,
            traits="Selected, Button" if view.on and CLASSES[view.kind][0] == "Button" else None,
            placeholderValue=view.label if view.kind in FIELDS else None,
        )
        for child in children:
            describe(node, child, within & view.box if view.kind in SCROLLERS else within)

    root, name = etree.Element("AppiumAUT"), APP_NAME if app == APP_ID else " "
    application = add(root, "Application", look.whole, name=name, label=name, processId=pid, bundleId=app)
    describe(add(application, "Window", look.whole), window, look.whole)
    for node in root.findall("/".join("*" * depth)) if depth else ():
        del node[:]
    return _xml(root)


def uiautomator2(window: View, look: Look, app: str, *, every_window: bool = False) -> str:
    def describe(parent: etree._Element, view: View, within: Box, app: str = app) -> None:
        kind, box = view.kind, view.box & within
        if not box.area or kind == "toast" or (kind == "keyboard" and app != KEYBOARD):
            return
        id, toggle = ANDROID_IDS.get(kind) or _id(view, look), kind in ("switch", "option")
        attributes = {
            "index": len(parent),
            "package": app,
            "class": CLASSES[kind][1],
            "text": view.text or (view.label if kind in FIELDS else ""),
            "content-desc": view.label if kind in ("icon", "tab", "switch", "slider") else None,
            "resource-id": f"{app}:id/{id}" if id else None,
            "checkable": toggle,
            "checked": toggle and view.on,
            "clickable": bool(view.tap) or kind in FIELDS,
            "enabled": view.enabled,
            "focused": kind in FIELDS and view.on,
            "password": kind == "secure",
            "scrollable": kind in SCROLLERS and view.on,
            "selected": kind in ("icon", "tab") and view.on,
            "bounds": "[{},{}][{},{}]".format(*box.scaled(SCALE)),
            "displayed": True,
            **({"hint": view.label, "showing-hint": not view.text} if kind in FIELDS else {}),
        }
        node = _node(parent, CLASSES[kind][1], attributes)
        for child in _children(view, look):
            describe(node, child, box if kind in SCROLLERS else within, app)

    size = {"width": str(look.width * SCALE), "height": str(look.height * SCALE)}
    root = etree.Element("hierarchy", {"class": "hierarchy", "rotation": str(int(look.width > look.height)), **size})
    if every_window:  # topmost first. A keyboard's window is as large as the screen, wherever its keys are
        status = look.whole._replace(bottom=24)
        clock = View("text", status._replace(right=60), "9:41")
        describe(root, View("window", status, children=[clock]), status, "com.android.systemui")
        for keys in (view for view in window.children if view.kind == "keyboard"):
            describe(root, View("window", look.whole._replace(top=24), children=[keys]), look.whole, KEYBOARD)
    # What a dialog covers is left out, and a toast comes last, with no bounds.
    describe(root, next((view for view in window.children if view.kind in ("alert", "menu")), window), look.whole)
    for toast in (view for view in window.children if view.kind == "toast"):
        _node(root, CLASSES["toast"][1], {"class": CLASSES["toast"][1], "text": toast.text, "displayed": True})
    return _xml(root)
