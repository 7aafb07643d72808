"""How Flutter reports a screen. It paints everything itself, so the tree holds only its merged semantics."""

from .platforms import Android, IPhone


def label(node):
    if node.role == "tab":
        return "\n".join(filter(None, (node.value, node.text, f"Tab {node.position}")))
    return node.text or "\n".join(node.words)


class FlutterIOS(IPhone):
    def page(self, bar, body, tabs, sheet):
        if sheet:  # what it covers leaves the tree
            parts = self.element("StaticText", (0, 0, self.width, sheet.box[1]), label="Scrim"), self.draw(sheet)
        else:
            parts = map(self.draw, filter(None, (bar, body, tabs)))
        return self.app(self.element("Other", self.whole, self.element("Other", self.whole, *parts)))

    def draw(self, node):
        box, state = node.box, {"label": label(node), "enabled": node.enabled, "name": node.test_id}
        match node.role:
            case "text" | "tile" | "bubble":
                return self.element("StaticText", box, **state)
            case "title":
                return self.element("Other", box, trait="Header", **state)
            case "group":
                return self.element("Other", box, *map(self.draw, node.children))
            case "scroll":
                return self.element("ScrollView", box, *map(self.draw, node.children))
            case "button" | "icon" | "chip" | "star" | "radio" | "tab":
                return self.element("Button", box, selected=node.on, **state)
            case "check" | "switch":
                return self.element("Switch", box, value=str(int(node.on)), trait="Button", **state)
            case "field":
                return self.element("TextField", box, value=node.value, **state)
            case "progress":
                return self.element("Other", box, value=node.value, accessible=True)
        raise ValueError(node.role)


class FlutterAndroid(Android):
    """Words are in descriptions. Only a field has text."""

    CHECKABLE = {"check": "CheckBox", "switch": "Switch", "radio": "RadioButton"}

    def page(self, bar, body, tabs, sheet):
        if sheet:  # what it covers leaves the tree
            scrim = self.element("View", (0, 0, self.width, sheet.box[1]), desc="Scrim", clickable=True)
            content = scrim + self.element("View", sheet.box, self.draw(sheet))
        else:
            content = "".join(map(self.draw, filter(None, (bar, body, tabs))))
        for _ in range(3):
            content = self.element("View", self.whole, content)
        return self.app(content)

    def draw(self, node):
        box, state = node.box, {"enabled": node.enabled, "id": node.test_id}
        labelled = state | {"desc": label(node)}
        match node.role:
            case "text" | "title" | "bubble" | "tile":
                return self.element("View", box, clickable=node.role == "tile", **labelled)
            case "group" | "scroll":
                return self.element("View", box, *map(self.draw, node.children))
            case "button" | "icon" | "chip" | "star" | "tab":
                return self.element("Button", box, selected=node.on, clickable=node.enabled, **labelled)
            case "check" | "switch" | "radio":
                return self.element(self.CHECKABLE[node.role], box, checked=node.on, clickable=node.enabled, **labelled)
            case "field":
                return self.element("EditText", box, text=node.value, hint=node.text, clickable=True, **state)
            case "progress":
                return self.element("View", box, desc=node.value)
        raise ValueError(node.role)
