"""A travel app made with Ionic: web components in shadow roots, with SVG icons."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("ionic", "@ionic/core@9.1.2", "@fontsource/roboto@5.2.5", "material-icons@1.13.14")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "ionic"}) as address:
        yield {"site": address}


CASES = {
    "Book": [
        'Tap "Lake Bled"',
        'Tap "Reviews"',
        'Tap "Book now"',
        'Type "Sample Guest" into "Full name"',
        'Tap "Add breakfast"',
        'Tap "Continue"',
        'Tap "Pay $412.50"',
        'Tap "Confirm"',
    ],
    "Trips": ['Tap "Trips"', 'Tap "Past"', 'Tap "Wallet"', 'Tap "Top up"', 'Tap "Add $50.00"'],
    "Inbox": ['Tap "Inbox"', 'Tap "Harbour Hotel"', 'Type "See you at 6" into "Message"', 'Tap "Send"'],
    "Account": [
        'Tap "Account"',
        'Tap "Notifications"',
        'Tap "Price drops"',
        'Tap "Weekly"',
        'Tap "Save", then tap "Help"',
        'Tap "Can I cancel a booking?"',
    ],
    "Search": ['Tap "All stays"', 'Type "lake" into "Search stays"', 'Tap "Filters"'],
}
IOS, MD = Build("ios", "{site}/?ionic:mode=ios"), Build("md", "{site}/?ionic:mode=md")
SCREENS = [
    *("Narrow down", "Stays", "Free Wi-Fi", "Guest from Graz", "12 to 16 March", "3 to 6 October", "Balance"),
    *("Messages", "Reception", "Profile", "Notify me", "Questions", "Beach"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("looks", IOS, MD),
        Pair("same", IOS, Build("again", IOS.url), alike=True, defects=45, cases=["Book", "Trips"]),
    ],
    screens=SCREENS,
)
