"""A shop for framed prints, drawn by two kits: UIkit and Bulma."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("uikit", "uikit@3.25.29", "bulma@1.0.4", "@fortawesome/fontawesome-free@6.7.2")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "uikit"}) as address:
        yield {"site": address}


CASES = {
    "Buy": [
        'Tap "Hills"',
        'Tap "Morning Ridge"',
        'Tap "Sizes"',
        'Tap "Delivery"',
        'Tap "Choose options"',
        'Select "A3" in "Paper size"',
        'Tap "Oak frame"',
        'Tap "Add to basket"',
        'Tap "Gift wrap"',
        'Tap "Checkout"',
        'Type "14 Kiln Lane" into "Street"',
        'Tap "Place order"',
        'Type "ZZ4 7QT" into "Postcode", then tap "Next day"',
        'Tap "Place order"',
        'Tap "Pay"',
        'Tap "Keep browsing"',
    ],
    "Account": [
        'Tap "Evening"',
        'Tap "Basket"',
        'Tap "Account"',
        'Tap "Saved"',
        'Tap "Profile"',
        'Type "Hill walker" into "Nickname"',
        'Tap "Sale reminders"',
        'Tap "New prints by email"',
        'Tap "Home"',
    ],
}
UIKIT, BULMA = Build("uikit", "{site}/?kit=uikit"), Build("bulma", "{site}/?kit=bulma")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", UIKIT, BULMA, defects=75),
        Pair("sizes", Build("small", BULMA.url, (360, 740)), Build("large", BULMA.url, (430, 932)), defects=50),
        Pair("same", UIKIT, Build("again", UIKIT.url), alike=True, defects=45),
    ],
    ready="Morning Ridge",
)
