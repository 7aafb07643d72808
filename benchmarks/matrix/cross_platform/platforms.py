"""How each platform's driver writes an element, whichever toolkit made it."""

from ..drawn import xml
from .layout import Phone


class IPhone(Phone):
    def element(self, kind, box, *children, label="", value="", name="", enabled=True, selected=False, **more):
        tag = f"XCUIElementType{kind}"
        trait = more.pop("trait", kind if kind in ("Button", "StaticText") else "")
        traits = ["Selected"] * selected + [trait] * bool(trait) + ["NotEnabled"] * (not enabled)
        if kind == "StaticText":
            value = value or label  # as WebDriverAgent does
        if kind == "Button" and selected:
            value = value or "1"
        said = {"type": tag, "value": value or None, "name": name or label or None, "label": label or None}
        said |= {"enabled": enabled, "visible": True, "accessible": bool(label and not children)}
        said |= dict(zip(("x", "y", "width", "height"), box, strict=True))
        return xml(tag, said | more | {"traits": ", ".join(traits)}, children)

    def text_field(self, node, **state):
        """An empty native field gives its placeholder as its value."""
        said = {"value": node.value or node.text, "placeholderValue": node.text}
        return self.element("TextField", node.box, accessible=True, **said, **state)

    def app(self, content, sheet=""):
        if sheet:
            content = content.replace('visible="true"', 'visible="false"') + sheet
        window = self.element("Window", self.whole, self.element("Other", self.whole, content))
        return f"<AppiumAUT>{self.element('Application', self.whole, window, label='Penny')}</AppiumAUT>"


class Android(Phone):
    def element(self, kind, box, *children, text="", desc="", id="", clickable=False, checked=None, **more):
        x, y, width, height = box
        tag = f"android.{'view' if kind in ('View', 'ViewGroup') else 'widget'}.{kind}"
        said = {"package": "com.penny", "class": tag, "text": text}
        said |= {"content_desc": desc or None, "resource_id": id or None}
        said |= {"checkable": checked is not None, "checked": bool(checked), "clickable": clickable, "enabled": True}
        said |= {"focusable": clickable or bool(desc), "focused": False, "long_clickable": False, "password": False}
        said |= {"scrollable": False, "selected": False}
        said["bounds"] = "[{},{}][{},{}]".format(*(round(n * self.scale) for n in (x, y, x + width, y + height)))
        return xml(tag, said | {"displayed": True} | more, children)

    def app(self, content):
        frame = self.element("FrameLayout", self.whole, content, id="android:id/content")
        window = self.element("FrameLayout", self.whole, self.element("LinearLayout", self.whole, frame))
        size = {"width": round(self.width * self.scale), "height": round(self.height * self.scale)}
        return xml("hierarchy", {"rotation": 0} | size, [window])
