"""How React Native reports a screen, with its new renderer, Fabric, or its old one, Paper."""

from dataclasses import dataclass

from .layout import Node
from .platforms import Android, IPhone

# Icons are text in an icon font, so they reach the tree as private-use characters.
ICONS = {"Back": "\uf141", "Notifications": "\uf09a", "Search": "\uf349", "Close": "\uf156"}
TAB_ICON = "\uf2dc"
STAR = {True: "\uf4ce", False: "\uf4d2"}
CHECKBOX = {True: "\uf132", False: "\uf131"}


@dataclass(frozen=True)
class ReactNativeIOS(IPhone):
    """Whatever can be tapped is one leaf, labelled with all the words inside it."""

    fabric: bool = True

    def page(self, bar, body, tabs, sheet):
        root = Node("group", self.whole, children=[*filter(None, (bar, body, tabs))])
        content = self.view(root, self.view(root, self.draw(root)))
        return self.app(content, self.element("Other", self.whole, self.draw(sheet)) if sheet else "")

    def label(self, node):
        match node.role:
            case "text" | "title" | "icon" | "star":
                return node.text
            case "tab":
                return f"{node.text}, tab, {node.position}"  # React Navigation's wording
        parts = [CHECKBOX[node.on]] * (node.role == "check") + [self.label(child) for child in node.children]
        return (", " if self.fabric else " ").join(filter(None, parts))

    def view(self, node, *children):
        """Paper labels even a plain container with all the words inside it."""
        return self.element("Other", node.box, *children, label="" if self.fabric else self.label(node))

    def draw(self, node):
        box, children = node.box, map(self.draw, node.children)
        state = {"enabled": node.enabled, "name": node.test_id}
        labelled = state | {"label": self.label(node)}
        match node.role:
            case "text":
                return self.element("StaticText", box, **labelled)
            case "title":
                return self.element("Other", box, trait="Header", **labelled)
            case "group" | "bubble":
                return self.view(node, *children)
            case "scroll":
                return self.view(node, self.element("ScrollView", box, self.view(node, *children)))
            case "tile":
                return self.element("Other", box, **labelled)
            case "button" | "icon" | "chip" | "star" | "tab":
                return self.element("Button", box, selected=node.on, **labelled)
            case "check" | "radio":
                role = "checkbox" if node.role == "check" else "radio button"
                return self.element("Other", box, value=f"{role}, {'checked' if node.on else 'unchecked'}", **labelled)
            case "switch":
                knob = self.element("Switch", self.knob(node), value=str(int(node.on)), accessible=True, **state)
                return self.view(node, *children, knob)
            case "field":
                return self.text_field(node, **state)
            case "progress":
                return self.element("Other", box, value=node.value, accessible=True)
        raise ValueError(node.role)


@dataclass(frozen=True)
class ReactNativeAndroid(Android):
    """Whatever can be tapped keeps its children, and Fabric repeats their words in its description."""

    fabric: bool = True

    def page(self, bar, body, tabs, sheet):
        shown = [sheet] if sheet else filter(None, (bar, body, tabs))  # a modal is a window of its own
        return self.app(self.element("ViewGroup", self.whole, *map(self.draw, shown)))

    def description(self, *words):
        return ", ".join(filter(None, words)) if self.fabric else ""

    def glyph(self, character, x, y, selected=False):
        return self.element("TextView", (x, y, 24, 24), text=character, selected=selected)

    def tab(self, node):
        x, y, width, _ = node.box
        centre = x + width // 2
        words = self.left(node.value, y + 2, centre + 10) + self.middle(node.text, y + 34, centre)
        parts = self.glyph(TAB_ICON, centre - 12, y + 6, node.on), *(self.draw(word, node.on) for word in words)
        desc = self.description(TAB_ICON, node.value, node.text)
        return self.element("View", node.box, *parts, desc=desc, clickable=True, selected=node.on)

    def draw(self, node, in_selected=False):
        box, (x, y, _, _) = node.box, node.box
        children = [self.draw(child, node.role == "chip" and node.on) for child in node.children]
        state = {"id": node.test_id, "enabled": node.enabled}
        tappable, desc = state | {"clickable": True}, self.description(*node.words)
        match node.role:
            case "text":
                return self.element("TextView", box, text=node.text, selected=in_selected, **state)
            case "title":
                return self.element("View", box, text=node.text)
            case "group" | "bubble":
                return self.element("ViewGroup", box, *children, **state)
            case "scroll":
                return self.element("ScrollView", box, self.element("ViewGroup", box, *children))
            case "tile":
                return self.element("ViewGroup", box, *children, desc=desc, **tappable)
            case "button" | "chip":
                return self.element("Button", box, *children, desc=desc, selected=node.on, **tappable)
            case "icon" | "star":
                picture = self.glyph(STAR[node.on] if node.role == "star" else ICONS[node.text], x + 8, y + 8, node.on)
                return self.element("Button", box, picture, desc=node.text, selected=node.on, **tappable)
            case "tab":
                return self.tab(node)
            case "check":
                mark, desc = self.glyph(CHECKBOX[node.on], 16, y + 11), self.description(CHECKBOX[node.on], *node.words)
                return self.element("CheckBox", box, mark, *children, desc=desc, checked=node.on, **tappable)
            case "radio":
                return self.element("RadioButton", box, *children, desc=desc, checked=node.on, **tappable)
            case "switch":
                text = "" if self.fabric else "ON" if node.on else "OFF"
                knob = self.element("Switch", self.knob(node), text=text, checked=node.on, **tappable)
                return "".join(children) + knob
            case "field":
                return self.element("EditText", box, text=node.value or node.text, hint=node.text, **tappable)
            case "progress":
                return self.element("ProgressBar", box)
        raise ValueError(node.role)
