"""Where each widget goes, as nodes that belong to no toolkit. Boxes are (x, y, width, height) in points or dp."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Node:
    role: str
    box: tuple[int, int, int, int]
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    on: bool = False
    enabled: bool = True
    value: str = ""  # what a field holds, a tab's badge, or a progress bar's percentage
    position: str = ""  # of a tab: "1 of 4"
    test_id: str = ""

    @property
    def words(self):
        return [child.text for child in self.children if child.role == "text"]


@dataclass(frozen=True)
class Phone:
    """A toolkit adds `page`, which makes a page source of the bar, the body, and any tabs or sheet."""

    width: int
    height: int
    top: int  # the status bar
    bottom: int  # the home indicator or the navigation bar
    scale: float = 1
    letter_width: float = 7.5
    gap: int = 0  # between widgets
    capitals: bool = False  # on buttons and headings
    ids: bool = False  # test ids
    centred_title: bool = False

    @property
    def whole(self):
        return 0, 0, self.width, self.height

    def source(self, screen):
        widgets = [(key, widget) for key, widget in screen.items() if key not in ("bar", "tabs")]
        cut = next((i for i, (key, _) in enumerate(widgets) if key == "sheet"), len(widgets))
        ceiling, floor = self.top + 48, self.height - self.bottom - 56 * ("tabs" in screen)
        nodes, end = self.column(widgets[:cut], ceiling)
        assert end <= floor, "the screen must fit"
        body = Node("scroll", (0, ceiling, self.width, floor - ceiling), children=nodes)
        tabs = self.tabs(screen["tabs"], floor) if "tabs" in screen else None
        sheet = self.sheet(widgets[cut + 1 :]) if "sheet" in screen else None
        return self.page(self.bar(screen["bar"]), body, tabs, sheet)

    def column(self, widgets, y):
        """The nodes of the widgets from `y` down, and where they end."""
        column = []
        for key, widget in widgets:
            height, nodes = getattr(self, widget.kind)(widget, y)
            column += [replace(node, test_id=f"{key}-{i}") for i, node in enumerate(nodes)] if self.ids else nodes
            y += height + self.gap
        return column, y

    def bar(self, widget):
        (title, back, action), y = widget.texts, self.top
        x = 64 if back else 16
        words = self.middle(title, y + 14) if self.centred_title else self.left(title, y + 14, x)
        nodes = self.icon(back, 4, y + 4) + [replace(node, role="title") for node in words]
        return Node("group", (0, y, self.width, 48), title, nodes + self.icon(action, self.width - 48, y + 4))

    def tabs(self, widget, y):
        count, tabs = len(widget.texts), []
        width = self.width // count
        for i, name in enumerate(widget.texts):
            state = {"on": name in widget.selected, "value": widget.badge if i == count - 1 else ""}
            tabs.append(Node("tab", (i * width, y, width, 56), name, position=f"{i + 1} of {count}", **state))
        return Node("group", (0, y, self.width, 56), children=tabs)

    def sheet(self, widgets):
        _, height = self.column(widgets, 0)
        y = self.height - self.bottom - height - 24
        nodes, _ = self.column(widgets, y + 20)
        return Node("group", (0, y, self.width, self.height - y), children=nodes)

    # The parts of a widget. Each is a list, so that a part with no words can be empty.

    def measure(self, words, limit=None):
        return min(int(len(words) * self.letter_width) + 2, limit or self.width - 32)

    def left(self, words, y, x=16, limit=None):
        return [Node("text", (x, y, self.measure(words, limit), 18), words)] if words else []

    def right(self, words, y, x=None):
        return self.left(words, y, (x or self.width - 16) - self.measure(words))

    def middle(self, words, y, x=None, limit=None):
        return self.left(words, y, (x or self.width // 2) - self.measure(words, limit) // 2, limit)

    def icon(self, name, x, y):
        return [Node("icon", (x, y, 40, 40), name)] if name else []

    def button(self, label, box, role="button", **state):
        x, y, width, height = box
        label = self.case(label) if role == "button" else label
        return [Node(role, box, children=self.middle(label, y + height // 2 - 9, x + width // 2, width), **state)]

    def case(self, words):
        return words.upper() if self.capitals else words

    # The kinds of widget. Each gives its height and its nodes.

    def prose(self, widget, y):
        return 28, self.left(widget.texts[0], y + 4)

    def headline(self, widget, y):
        return 40, self.middle(widget.texts[0], y + 10)

    def heading(self, widget, y):
        return 30, self.left(self.case(widget.texts[0]), y + 8)

    def pair(self, widget, y):
        label, value = widget.texts
        return 34, self.left(label, y + 8) + self.right(value, y + 8)

    def banner(self, widget, y):
        message, action = widget.texts
        nodes = self.left(message, y + 16, limit=self.width - 140)
        nodes += self.button(action, (self.width - 128, y + 6, 64, 40)) + self.icon("Close", self.width - 56, y + 6)
        return 56, [Node("group", (0, y, self.width, 52), children=nodes)]

    def item(self, widget, y):
        title, note, value, status = widget.texts
        words = (
            self.left(title, y + 8) + self.left(note, y + 30) + self.right(value, y + 8) + self.right(status, y + 30)
        )
        return 58, [Node("tile", (0, y, self.width, 58), children=words)]

    def grid(self, widget, y):
        width, tiles = (self.width - 44) // 2, []
        for i, lines in enumerate(widget.texts):
            x = 16 + i * (width + 12)
            words = [node for j, line in enumerate(lines) for node in self.left(line, y + 10 + 26 * j, x + 12)]
            tiles.append(Node("tile", (x, y, width, 92), children=words))
        return 104, tiles

    def buttons(self, widget, y):
        width, nodes = (self.width - 32) // len(widget.texts), []
        for i, label in enumerate(widget.texts):
            nodes += self.button(label, (16 + i * width, y + 4, width - 4, 48), enabled=widget.enabled)
        return 56, nodes

    def chips(self, widget, y):
        nodes, x, wrapped = [], 12, 0
        for label in widget.texts:
            width = int(len(label) * self.letter_width) + 24
            if x + width > self.width:
                x, wrapped = 12, wrapped + 44
            nodes += self.button(label, (x, y + 6 + wrapped, width, 34), "chip", on=label in widget.selected)
            x += width + 6
        return 46 + wrapped, nodes

    def incoming(self, widget, y):
        message, time, receipt = widget.texts
        width = max(int(len(message) * self.letter_width) + 26, 130)
        x = self.width - 16 - width if widget.kind == "outgoing" else 16
        words = self.left(message, y + 6, x + 12) + self.left(time, y + 30, x + 12)
        words += self.right(receipt, y + 30, x + width - 12)
        return 60, [Node("bubble", (x, y, width, 54), children=words)]

    outgoing = incoming

    def dots(self, widget, y):
        x = self.width // 2 - 45
        return 40, [node for i, dot in enumerate(widget.texts) for node in self.middle(dot, y + 10, x + 30 * i)]

    def field(self, widget, y):
        hint, value, error = widget.texts
        entry = Node("field", (16, y + 4, self.width - 32, 48), hint, value=value, enabled=widget.enabled)
        return 56 + 20 * bool(error), [entry, *self.left(error, y + 54, 28)]

    def radio(self, widget, y):
        label, price = widget.texts
        words = self.left(label, y + 14, 56) + self.right(price, y + 14)
        return 46, [Node(widget.kind, (0, y, self.width, 46), children=words, on=widget.on, enabled=widget.enabled)]

    check = radio

    def switch(self, widget, y):
        label, note = widget.texts
        words = self.left(label, y + (8 if note else 20)) + self.left(note, y + 30)
        return 58, [Node("switch", (0, y, self.width, 58), children=words, on=widget.on, enabled=widget.enabled)]

    def knob(self, switch):
        """The box of the switch itself, for toolkits that report it apart from its row."""
        return self.width - 67, switch.box[1] + 14, 51, 31

    def progress(self, widget, y):
        _, words = self.pair(widget, y)
        return 54, [*words, Node("progress", (16, y + 36, self.width - 32, 6), value=f"{widget.level}%")]

    def stepper(self, widget, y):
        label, value = widget.texts
        less = self.button("−", (self.width - 146, y + 6, 40, 40))
        more = self.button("+", (self.width - 56, y + 6, 40, 40))
        return 52, self.left(label, y + 16) + less + self.middle(value, y + 16, self.width - 81) + more

    def stars(self, widget, y):
        x, names = self.width // 2 - 120, ("1 star", "2 stars", "3 stars", "4 stars", "5 stars")
        return 56, [
            Node("star", (x + 48 * i, y + 4, 48, 48), name, on=i < widget.level) for i, name in enumerate(names)
        ]
