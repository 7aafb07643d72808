"""A print shop made with Konsta UI: React and Tailwind, in its iOS and Material looks."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KIT = ["konsta@5.5.0", "react@19.3.1", "react-dom@19.3.1", "esbuild@0.28.2", "@tailwindcss/cli@4.3.5"]


@contextmanager
def serve():
    modules = npm("konsta", *KIT, "lucide-react@0.460.0", "@fontsource/roboto@5.2.5")
    scripts = "esbuild app.jsx --bundle --minify --jsx=automatic --outfile=bundle.js --log-level=error"
    pages = built("konsta", modules, scripts, "tailwindcss -i style.css -o bundle.css")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": pages}) as address:
        yield {"site": address}


CASES = {
    "Buy": [
        'Tap "Violet Dusk"',
        'Tap "Large"',
        'Tap "Oak frame"',
        'Tap "Add to bag"',
        'Type "SPRING" into "Voucher code"',
        'Tap "Check out"',
        'Tap "Place order"',
        'Type "12 Mill Lane" into "Street and number"',
        'Tap "Express"',
        'Tap "Place order"',
        'Tap "Pay now"',
    ],
    "Orders": ['Type "ll" into "Find a print"', 'Tap "Orders"', 'Tap "Order 5821"', 'Tap "More options"'],
    "Alerts": ['Tap "Profile"', 'Tap "Alerts"', 'Tap "Back in stock"', 'Tap "Text message"'],
    "Cards": ['Tap "Profile", then tap "Cards"'],
    "Support": ['Tap "Profile", then tap "Support"'],
}
IOS, MD = Build("ios", "{site}/?look=ios"), Build("md", "{site}/?look=material")
SCREENS = [
    *("Change the day", "Print shop", "Details", "Your bag", "Recipient", "Your orders", "Tracking", "Your profile"),
    *("Tell me about", "Visa 4242", "Monday 6 March"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("looks", IOS, MD, defects=90),
        Pair("same", MD, Build("again", MD.url), alike=True, defects=40, cases=["Buy"]),
    ],
    screens=SCREENS,
)
