"""How UIKit reports a screen: the native app that a Flutter port is compared with."""

from .platforms import IPhone


class UIKit(IPhone):
    def page(self, bar, body, tabs, sheet):
        content = self.element("NavigationBar", bar.box, *map(self.draw, bar.children), name=bar.text) + self.draw(body)
        if tabs:
            content += self.element("TabBar", tabs.box, *map(self.draw, tabs.children), label="Tab Bar")
        return self.app(content, self.draw(sheet) if sheet else "")

    def draw(self, node):
        box, children = node.box, map(self.draw, node.children)
        state = {"enabled": node.enabled, "name": node.test_id}
        match node.role:
            case "text" | "title":
                return self.element("StaticText", box, label=node.text, **state)
            case "group":
                return self.element("Other", box, *children)
            case "scroll":
                return self.element("CollectionView", box, *children)
            case "tile" | "bubble":
                return self.element("Cell", box, self.element("Other", box, *children), **state)
            case "tab":
                badge = node.value and f"{node.value} item{'s' * (node.value != '1')}"
                return self.element("Button", box, label=node.text, selected=node.on, value=badge)
            case "button" | "icon" | "chip" | "star" | "check":
                label = node.text or node.words[0]
                return self.element("Button", box, *children, label=label, selected=node.on, accessible=True, **state)
            case "radio":
                return self.element("Cell", box, *children, selected=node.on, **state)
            case "switch":
                said = {"label": ", ".join(node.words), "value": str(int(node.on))}
                return self.element("Cell", box, *children, self.element("Switch", self.knob(node), **said, **state))
            case "field":
                return self.text_field(node, **state)
            case "progress":
                return self.element("ProgressIndicator", box, label="Progress", value=node.value)
        raise ValueError(node.role)
