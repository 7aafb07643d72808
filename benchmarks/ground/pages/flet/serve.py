"""serve.py PORT FOLDER PICTURES: a cycling club's app. It has Cupertino's widgets if it opens at `#/ios`."""

import shutil
import sys
from pathlib import Path

import flet as ft
import flet_web
import uvicorn

PORT, ASSETS, PICTURES = int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
# Flutter builds its accessibility tree only when asked, as a screen reader or a test driver does.
ASK_FOR_THE_TREE = """<script>
addEventListener("flutter-first-frame", () => document.querySelector("flt-semantics-placeholder").click());
</script></body>"""
TABS = {
    "rides": ("Rides", ft.Icons.DIRECTIONS_BIKE),
    "shop": ("Shop", ft.Icons.STORE),
    "stats": ("Stats", ft.Icons.BAR_CHART),
    "profile": ("Me", ft.Icons.PERSON),
}
ROUTES = (*TABS, "ride", "form", "confirm", "joined", "basket", "empty", "emptied", "warned", "abroad")
RIDES = [("Coast road", 42, "2 h 10"), ("Forest loop", 18, "1 h 05"), ("Col climb", 67, "4 h 30")]
PARTS = [("Inner tube", "$7.50"), ("Chain oil", "$11.25"), ("Rear light", "$24.00"), ("Club jersey", "$58.90")]


def picture(number, width, height):
    return ft.Image(src=f"/{number}.jpg", width=width, height=height, fit=ft.BoxFit.COVER, semantics_label="Photo")


def line(label, value):
    return ft.Row([ft.Text(label, size=16), ft.Text(value, size=16)], alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


class Club:
    def __init__(self, page):
        self.page = page
        page.platform = ft.PagePlatform.IOS if "ios" in page.route else ft.PagePlatform.ANDROID
        page.adaptive, page.padding, page.spacing = True, 16, 14
        page.navigation_bar = ft.NavigationBar(
            destinations=[ft.NavigationBarDestination(icon=icon, label=label) for label, icon in TABS.values()],
            on_change=lambda event: self.go(list(TABS)[event.control.selected_index]),
        )
        page.on_route_change = lambda event: self.go(event.route.strip("/"))
        self.rides()

    def go(self, route):
        self.page.pop_dialog()
        if route in TABS:
            self.page.navigation_bar.selected_index = list(TABS).index(route)
        getattr(self, route if route in ROUTES else "rides")()

    def button(self, label, route, kind=ft.FilledButton):
        return kind(label, on_click=lambda: self.go(route))

    def show(self, title, *controls):
        self.page.appbar = ft.AppBar(title=ft.Text(title))
        self.page.controls = list(controls)
        self.page.update()

    def ask(self, title, text, yes, route):
        actions = [
            ft.TextButton("Not now", on_click=lambda: self.page.pop_dialog()),
            self.button(yes, route, ft.TextButton),
        ]
        self.page.show_dialog(ft.AlertDialog(title=ft.Text(title), content=ft.Text(text), actions=actions))

    def confirm(self):
        self.ask("Join this ride?", "The fee of $12.00 is paid at the start.", "Count me in", "joined")

    def empty(self):
        self.ask("Empty the basket?", "Its 3 items go back.", "Remove all", "emptied")

    def rides(self):
        rows = [
            ft.Row([picture(n, 120, 84), ft.Column([ft.Text(name, size=18), ft.Text(f"{km} km in {time}")])])
            for n, (name, km, time) in enumerate(RIDES)
        ]
        self.show("This week", *rows, self.button("See the next ride", "ride"))

    def ride(self):
        facts = [line("Distance", "42.5 km"), line("Climb", "610 m"), line("Places left", "7"), line("Fee", "$12.00")]
        self.show("Coast road", picture(0, 358, 200), *facts, self.button("Join", "form"))

    def form(self):
        self.show(
            "Sign up",
            ft.Text("Who should we call if you are late?"),
            ft.TextField(value="0117 496 0123"),
            ft.Checkbox(label="I have a helmet", value=True),
            ft.Checkbox(label="I need a bicycle"),
            ft.Switch(label="Lunch at the harbour"),
            self.button("Send", "confirm"),
        )

    def joined(self):
        tick = ft.Icon(ft.Icons.CHECK_CIRCLE, size=72, color=ft.Colors.GREEN)
        self.show("Joined", tick, ft.Text("You are rider 14 of 20", size=22), picture(5, 358, 160))

    def shop(self):
        rows = [
            ft.Row([picture(n + 8, 72, 56), ft.Text(name, size=16, expand=True), ft.Text(price, size=16)])
            for n, (name, price) in enumerate(PARTS)
        ]
        self.show("Spare parts", *rows, self.button("Open the basket", "basket"))

    def basket(self):
        sums = [line("2 inner tubes", "$15.00"), line("1 rear light", "$24.00"), line("Discount", "-$3.90")]
        self.show("Basket", *sums, ft.Divider(), line("Total", "$35.10"), self.button("Start over", "empty"))

    def emptied(self):
        self.show("Basket", ft.Icon(ft.Icons.SHOPPING_BASKET, size=64), ft.Text("Nothing here yet", size=20))

    def stats(self):
        bars = [ft.Container(width=44, height=km, bgcolor=ft.Colors.TEAL) for km in (60, 110, 85, 150, 120, 40)]
        self.show(
            "Your season",
            ft.Text("1,284 km", size=34),
            ft.Row(bars, vertical_alignment=ft.CrossAxisAlignment.END),
            line("Longest ride", "112 km"),
            line("Average speed", "23.4 km/h"),
            line("Goal reached", "64%"),
            ft.ProgressBar(value=0.64),
        )

    def warned(self):
        self.profile(rain=True)

    def abroad(self):
        self.profile(rain=True, unit="mi")

    def profile(self, rain=False, unit="km"):
        units = ft.Column([ft.Radio(value="km", label="Kilometres"), ft.Radio(value="mi", label="Miles")])
        self.show(
            "Profile",
            ft.Row([picture(20, 80, 80), ft.Text("Member 0382", size=20)]),
            ft.Switch(label="Share my rides", value=True),
            ft.Switch(label="Rain warnings", value=rain),
            ft.RadioGroup(units, value=unit),
            ft.Slider(value=0.4),
        )


shutil.copytree(PICTURES, ASSETS, dirs_exist_ok=True)
index = Path(flet_web.__file__).with_name("web") / "index.html"
(ASSETS / "index.html").write_text(index.read_text().replace("</body>", ASK_FOR_THE_TREE))
app = ft.run(
    lambda page: Club(page),
    assets_dir=str(ASSETS),
    no_cdn=True,
    route_url_strategy=ft.RouteUrlStrategy.HASH,
    export_asgi_app=True,
)
uvicorn.run(app, host="127.0.0.1", port=PORT, log_level="warning")
