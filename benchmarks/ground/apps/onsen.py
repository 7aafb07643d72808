"""A food shop made with Onsen UI: custom elements with no shadow roots, and a different icon font for each look."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("onsen", "onsenui@2.12.9", "@fontsource/roboto@5.2.5", "material-icons@1.13.14")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "onsen"}) as address:
        yield {"site": address}


CASES = {
    "Order": [
        'Tap "Mountain honey"',
        'Tap "Gift wrap"',
        'Tap "Add to basket"',
        'Tap "Go to checkout"',
        'Type "12 Mill Lane" into "Street"',
        'Tap "Express"',
        'Tap "Place order"',
        'Tap "Yes, order"',
    ],
    "Browse": ['Tap "Farms"', 'Tap "Orders"', 'Tap "Order 10482"', 'Tap "More"'],
    "Lists": ['Tap "List"', 'Tap "Oat milk"', 'Tap "New"', 'Tap "Cancel", then tap "Clear ticked"'],
    "Settings": ['Tap "Settings"', 'Tap "Delivery times"', 'Tap "Saturday"'],
    "Menu": ['Tap "Aisles"', 'Tap "Dairy and eggs"'],
}
IOS, ANDROID = Build("ios", "{site}/?platform=ios"), Build("android", "{site}/?platform=android")
SCREENS = [
    *("Vegetables", "Add an item", "Email the receipt", "Larder", "Our growers", "To buy", "History", "Preferences"),
    *("Honey", "Basket", "Checkout", "Your order", "When", "Dairy"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("looks", IOS, ANDROID),
        Pair("same", ANDROID, Build("again", ANDROID.url), alike=True, defects=45, cases=["Order", "Browse"]),
    ],
    screens=SCREENS,
)
