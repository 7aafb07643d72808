"""How each toolkit reports a screen. Boxes are (x, y, width, height) in points or dp."""

from dataclasses import dataclass, replace

from ..drawn import xml


@dataclass(frozen=True)
class Phone:
    width: int
    height: int
    top: int  # the status bar
    scale: float = 1
    pitch: int = 56  # the height of a row
    capitals: bool = False  # on buttons and headings
    ids: bool = False  # test ids
    radios: bool = False  # on Android, a choice is radio buttons instead of tabs

    def body(self, rows, y):
        for key, row in rows.items():
            if key not in ("bar", "tabs", "alert"):
                height = self.pitch + 20 * bool(row.note)
                yield self.row(key, row, (0, y, self.width, height))
                y += height
        assert y <= self.height - 49 * ("tabs" in rows), "the screen must fit"

    def left(self, words, y, x=16):
        return self.text(words, (x, y, min(8 * len(words), self.width - x - 16), 20))

    def right(self, words, y, margin=16):
        return self.text(words, (self.width - margin - 8 * len(words), y, 8 * len(words), 20))

    def middle(self, words, box, **more):
        x, y, w, h = box
        width = min(w, 7 * len(words))
        return self.text(words, (x + (w - width) // 2, y + h // 2 - 10, width, 20), **more)

    def lines(self, row, y, x=16):
        return self.left(row.label, y + 14, x) + self.left(row.note, y + 38, x)

    def shares(self, row, y, height, margin=0):
        width = (self.width - 2 * margin) // len(row.options)
        return [(o, o == row.value, (margin + i * width, y, width, height)) for i, o in enumerate(row.options)]

    def case(self, words):
        return words.upper() if self.capitals else words

    def prose(self, row, y):
        return self.lines(row, y)

    def heading(self, row, y):
        return self.left(self.case(row.label), y + 24)

    def pair(self, row, y):
        return self.lines(row, y) + self.right(row.value, y + 14)

    def item(self, row, y):
        return self.lines(row, y) + self.right(row.value, y + 14) + self.right(row.badge, y + 38)


class UIKit(Phone):
    def node(self, kind, box, *children, label=None, name=None, value=None, enabled=True, selected=False, **more):
        traits = ["Selected"] * selected + [kind] * (kind in ("Button", "StaticText", "Image"))
        if kind == "Button" and selected:
            value = value or "1"
        tag = f"XCUIElementType{kind}"
        said = {"type": tag, "value": value or None, "name": name or label or None, "label": label, "enabled": enabled}
        said |= dict(visible=True, **dict(zip(("x", "y", "width", "height"), box, strict=True)))
        return xml(tag, said | more | {"traits": ", ".join(traits + ["NotEnabled"] * (not enabled))}, children)

    def text(self, words, box):
        return self.node("StaticText", box, label=words, value=words) if words else ""

    def source(self, rows):
        whole, bar = (0, 0, self.width, self.height), (0, self.top, self.width, 44)
        title, back = rows["bar"].label, rows["bar"].value
        back = back and self.node("Button", (0, self.top, 100, 44), label=back)
        page = self.node("NavigationBar", bar, back, self.middle(title, bar), name=title)
        page += self.node(self.LIST, whole, *self.body(rows, self.top + 44))
        if "tabs" in rows:
            page += self.tabs(rows["tabs"])
        if "alert" in rows:
            page = page.replace('visible="true"', 'visible="false"') + self.alert(rows["alert"])
        app = self.node("Application", whole, self.node("Window", whole, self.node("Other", whole, page)), label="Nosh")
        return f"<AppiumAUT>{app}</AppiumAUT>"

    LIST = "Table"

    def row(self, key, row, box):
        inside, name = getattr(self, row.kind)(row, box[1]), f"row_{key}" if self.ids else None
        ticked = row.kind in ("option", "check") and row.on and self.LIST == "Table"
        return self.node("Cell", box, inside, name=name, selected=ticked)

    def tabs(self, row):
        y = self.height - (83 if self.top > 20 else 49)
        badge = row.badge and f"{row.badge} item{'s' * (row.badge != '1')}"
        tabs = [
            self.node("Button", box, label=name, selected=on, value=badge if name == "Basket" else None)
            for name, on, box in self.shares(row, y + 1, 48)
        ]
        return self.node("TabBar", (0, y, self.width, self.height - y), *tabs, label="Tab Bar")

    def alert(self, row):
        x, y, width = (self.width - 270) // 2, self.height // 2 - 70, 270 // len(row.options)
        words = self.text(row.label, (x + 16, y + 20, 238, 21)) + self.text(row.note, (x + 16, y + 44, 238, 32))
        buttons = [self.node("Button", (x + i * width, y + 96, width, 44), label=o) for i, o in enumerate(row.options)]
        parts = self.node("ScrollView", (x, y, 270, 96), words), self.node("ScrollView", (x, y + 96, 270, 44), *buttons)
        return self.node("Alert", (x, y, 270, 140), *parts, label=row.label)

    def link(self, row, y):
        chevron = self.node("Button", (self.width - 28, y + 17, 11, 14), label="chevron", enabled=False, visible=False)
        return self.lines(row, y) + self.right(row.value, y + 14, 36) + chevron

    def switch(self, row, y):
        state = {"label": row.label, "value": str(int(row.on)), "enabled": row.enabled}
        return self.lines(row, y) + self.node("Switch", (self.width - 67, y + 9, 51, 31), **state)

    def option(self, row, y):
        tick = self.node("Button", (self.width - 36, y + 15, 19, 18), label="checkmark")
        return self.lines(row, y) + self.right(row.value, y + 14, 48) + tick * row.on

    def check(self, row, y):
        return self.option(row, y)

    def choice(self, row, y):
        parts = [self.node("Button", box, label=o, selected=on) for o, on, box in self.shares(row, y + 8, 32, 16)]
        return self.node("SegmentedControl", (16, y + 8, self.width - 32, 32), *parts)

    def stepper(self, row, y):
        x = self.width - 110
        less = self.node("Button", (x, y + 8, 47, 32), label="Decrement", enabled=row.enabled)
        more = self.node("Button", (x + 47, y + 8, 47, 32), label="Increment")
        stepper = self.node("Stepper", (x, y + 8, 94, 32), less, more)
        return self.lines(row, y) + self.right(row.value, y + 14, 122) + stepper

    def date(self, row, y):
        box, name = (self.width - 136, y + 7, 120, 34), "Time Picker" if ":" in row.value else "Date Picker"
        return self.lines(row, y) + self.node("DatePicker", box, self.node("Button", box, label=name, value=row.value))

    def field(self, row, y, kind="TextField"):
        state = {"label": "", "value": row.value or row.label, "placeholderValue": row.label, "enabled": row.enabled}
        return self.node(kind, (16, y + 8, self.width - 32, 34), **state) + self.left(row.note, y + 50)

    def secret(self, row, y):
        if row.on:  # in the clear
            return self.field(row, y)
        return self.field(replace(row, value="•" * len(row.value)), y, "SecureTextField")

    def search(self, row, y):
        glass = self.node("Image", (22, y + 16, 20, 19), name="magnifyingglass", label="Search")
        clear = row.value and self.node("Button", (self.width - 42, y + 16, 20, 20), label="Clear text")
        state = {"label": row.label, "value": row.value or row.label, "placeholderValue": row.label}
        return self.node("SearchField", (16, y + 8, self.width - 32, 36), glass, clear, **state)

    def slider(self, row, y):
        return self.lines(row, y) + self.node("Slider", (170, y + 9, self.width - 186, 31), value=f"{row.value}%")

    def button(self, row, y):
        box = (16, y + 4, self.width - 32, 44)
        return self.node("Button", box, self.middle(row.label, box), label=row.label, enabled=row.enabled)


class SwiftUI(UIKit):
    LIST = "CollectionView"

    def joined(self, kind, row, y, *children, **more):
        label = ", ".join(filter(None, (row.label, row.note, row.value, row.badge)))
        more = {"value": label} if kind == "StaticText" else more
        return self.node(kind, (0, y, self.width, self.pitch + 20 * bool(row.note)), *children, label=label, **more)

    def pair(self, row, y):
        return self.joined("StaticText", row, y, super().pair(row, y))

    def item(self, row, y):
        return self.joined("Button", row, y, super().item(row, y), enabled=row.enabled)

    def link(self, row, y):
        chevron = self.node("Image", (self.width - 28, y + 18, 7, 12), name="chevron.forward")
        return self.joined("Button", row, y, self.lines(row, y), self.right(row.value, y + 14, 36), chevron)

    def switch(self, row, y):
        state = {"value": str(int(row.on)), "enabled": row.enabled}
        knob = self.node("Switch", (self.width - 67, y + 9, 51, 31), **state)
        return self.joined("Switch", row, y, self.lines(row, y), knob, **state)

    def option(self, row, y):
        tick = self.node("Image", (self.width - 36, y + 15, 19, 18), name="checkmark", label="Selected")
        words = self.lines(row, y) + self.right(row.value, y + 14, 48)
        return self.joined("Button", row, y, words, tick * row.on, selected=row.on, enabled=row.enabled)

    def date(self, row, y):
        box = (self.width - 136, y + 7, 120, 34)
        return self.lines(row, y) + self.node("DatePicker", box, self.node("Button", box, label=row.value))

    def button(self, row, y):
        return self.node("Button", (16, y + 4, self.width - 32, 44), label=row.label, enabled=row.enabled)


class Views(Phone):
    def node(self, kind, box, *children, text="", desc=None, id=None, checked=None, **more):
        x, y, w, h = box
        tag = f"android.{'view' if kind in ('View', 'ViewGroup') else 'widget'}.{kind}" if "." not in kind else kind
        said = {"package": "com.nosh", "class": tag, "text": text, "content_desc": desc, "resource_id": id}
        said |= {"checkable": checked is not None, "checked": bool(checked), "clickable": False, "enabled": True}
        said |= {"focused": False, "password": False, "scrollable": False, "selected": False, "displayed": True}
        said["bounds"] = "[{},{}][{},{}]".format(*(round(n * self.scale) for n in (x, y, x + w, y + h)))
        return xml(tag, said | more, children)

    def text(self, words, box, **more):
        return self.node("TextView", box, text=words, **more) if words else ""

    def icon(self, name, box, **more):
        return self.node("ImageButton", box, desc=name, clickable=True, **more)

    def source(self, rows):
        if "alert" in rows:
            window = self.alert(rows["alert"])
        else:
            bar, y = rows["bar"], self.top + 56
            back = bar.value and self.icon("Navigate up", (4, self.top + 4, 48, 48))
            title = self.left(bar.label, self.top + 18, 72 if back else 16)
            page = self.node("ViewGroup", (0, self.top, self.width, 56), back, title)
            height = self.height - y - 24 - 80 * ("tabs" in rows)
            page += self.node(self.LIST, (0, y, self.width, height), *self.body(rows, y))
            page += self.tabs(rows["tabs"]) if "tabs" in rows else ""
            window = self.node("FrameLayout", (0, 0, self.width, self.height), page)
        size = {"width": round(self.width * self.scale), "height": round(self.height * self.scale)}
        return xml("hierarchy", {"class": "hierarchy", "rotation": 0} | size, [window])

    LIST, GROUP = "androidx.recyclerview.widget.RecyclerView", "LinearLayout"

    def row(self, key, row, box):
        taps, name = row.kind in ("link", "item", "date", "switch"), f"com.nosh:id/{key}" if self.ids else None
        return self.node(self.GROUP, box, getattr(self, row.kind)(row, box[1]), clickable=taps, id=name)

    def tabs(self, row):
        y, tabs = self.height - 104, []
        for name, on, (x, _, w, h) in self.shares(row, y, 80):
            badge = row.badge if name == "Basket" else ""
            tabs.append(self.tab(name, on, badge, (x, y, w, h), self.middle(name, (x, y + 44, w, 24), selected=on)))
        return self.node("ViewGroup", (0, y, self.width, 80), *tabs)

    def tab(self, name, on, badge, box, label):
        """Material paints the badge, and tells of it only in the description."""
        desc = f"{name}, {badge} new notification{'s' * (badge != '1')}" if badge else name
        picture = self.node("ImageView", (box[0] + box[2] // 2 - 12, box[1] + 16, 24, 24), selected=on)
        return self.node("FrameLayout", box, picture, label, desc=desc, selected=on, clickable=not on)

    def alert(self, row):
        y, width = self.height // 2 - 90, self.width - 56
        words = self.text(row.label, (52, y + 20, width - 48, 28)) + self.text(row.note, (52, y + 60, width - 48, 40))
        buttons = [
            self.push(o, (width - 80 - 100 * i, y + 120, 96, 48), id=f"android:id/button{i + 1}")
            for i, o in enumerate(reversed(row.options))
        ]
        return self.node("FrameLayout", (28, y, width, 180), words, *reversed(buttons))

    def push(self, label, box, **more):
        return self.node("Button", box, text=self.case(label), clickable=True, **more)

    def button(self, row, y):
        return self.push(row.label, (16, y + 4, self.width - 32, 48), enabled=row.enabled)

    def link(self, row, y):
        """A preference has its value as a summary under its title."""
        return self.left(row.label, y + 6) + self.left(row.value, y + 28)

    def date(self, row, y):
        return self.link(row, y)

    def switch(self, row, y):
        state = {"checked": row.on, "enabled": row.enabled, "id": "com.nosh:id/switchWidget"}
        return self.lines(row, y) + self.node("Switch", (self.width - 68, y + 4, 52, 48), **state)

    def mark(self, kind, label, box, on, enabled=True):
        return self.node(kind, box, text=label, checked=on, clickable=True, enabled=enabled)

    def option(self, row, y, kind="RadioButton"):
        mark = self.mark(kind, row.label, (16, y, self.width - 110, 48), row.on, row.enabled)
        return mark + self.right(row.value, y + 14)

    def check(self, row, y):
        return self.option(row, y, "CheckBox")

    def choice(self, row, y):
        parts = [
            self.mark("RadioButton", o, box, on) if self.radios else self.segment(o, on, box)
            for o, on, box in self.shares(row, y, 48)
        ]
        return self.node("RadioGroup" if self.radios else "HorizontalScrollView", (0, y, self.width, 48), *parts)

    def segment(self, name, on, box):
        label = self.middle(self.case(name), box, selected=on)
        return self.node("LinearLayout", box, label, desc=name, selected=on, clickable=not on)

    def stepper(self, row, y):
        less = self.icon("Decrease", (self.width - 144, y, 48, 48), enabled=row.enabled)
        more = self.icon("Increase", (self.width - 64, y, 48, 48))
        return self.lines(row, y) + less + self.right(row.value, y + 14, 76) + more

    def entry(self, row, box, **more):
        state = {
            "text": row.value or row.label,
            "hint": row.label,
            "showing_hint": not row.value,
            "enabled": row.enabled,
        }
        return self.node("EditText", box, clickable=True, **state, **more)

    def field(self, row, y, **more):
        return self.entry(row, (16, y + 2, self.width - 32, 48), **more) + self.left(row.note, y + 54, 32)

    def secret(self, row, y):
        return self.field(row if row.on else replace(row, value="•" * len(row.value)), y, password=not row.on)

    def search(self, row, y):
        clear = row.value and self.icon("Clear query", (self.width - 64, y + 2, 48, 48))
        return self.entry(row, (16, y + 2, self.width - 80, 48)) + clear

    def slider(self, row, y):
        return self.lines(row, y) + self.node("SeekBar", (170, y, self.width - 186, 48), text=f"{row.value}.0")


class Compose(Views):
    """A control is a plain View that holds its words, and an empty node of the class that its role stands for."""

    LIST = GROUP = "View"

    def icon(self, name, box, **more):
        picture = self.node("View", (box[0] + 12, box[1] + 12, 24, 24), desc=name)
        return self.node("View", box, picture, self.node("Button", box), clickable=True, **more)

    def push(self, label, box, id=None, **more):
        inside = self.middle(self.case(label), box), self.node("Button", box)
        return self.node("View", box, *inside, clickable=True, **more)

    def tab(self, name, on, badge, box, label):
        count = self.text(badge, (box[0] + box[2] // 2 + 6, box[1] + 10, 8, 16))
        label = label.replace('selected="true"', 'selected="false"')  # only the tab itself says so
        return self.node("View", box, count, label, selected=on, clickable=not on)

    def segment(self, name, on, box):
        return self.node("View", box, self.middle(name, box), selected=on, clickable=not on)

    def switch(self, row, y):
        state = {"checked": row.on, "enabled": row.enabled, "clickable": True}
        return self.lines(row, y) + self.node("View", (self.width - 68, y + 4, 52, 48), **state)

    def mark(self, kind, label, box, on, enabled=True):
        inside = self.left(label, box[1] + 14, box[0] + 36), self.node(kind, box)
        return self.node("View", box, *inside, checked=on, clickable=True, enabled=enabled)

    def entry(self, row, box, **more):
        label = self.left(row.label, box[1] + (0 if row.value else 14), 32)
        return self.node("EditText", box, label, text=row.value, clickable=True, enabled=row.enabled, **more)


PAIRS = {
    "UIKit/Views": {"ios": UIKit(390, 844, 47), "android": Views(360, 800, 24, 3)},
    "SwiftUI/Compose": {"ios": SwiftUI(375, 812, 50), "android": Compose(412, 915, 40, 2.625)},
}
