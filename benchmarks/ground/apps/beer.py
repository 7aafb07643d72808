"""A leisure centre, drawn by two kits: Beer CSS and Fomantic UI."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("beer", "beercss@5.0.3", "fomantic-ui-css@2.9.4", "@fontsource/roboto@5.2.5")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "beer"}) as address:
        yield {"site": address}


CASES = {
    "Book": [
        'Tap "Tuesday"',
        'Tap "Lake swim"',
        'Tap "What to bring"',
        'Tap "Take a place"',
        'Tap "One more"',
        'Tap "Hire a wetsuit"',
        'Tap "Strong swimmer"',
        'Tap "Book now"',
        'Type "555 0177" into "Emergency phone"',
        'Tap "Book now"',
        'Tap "Agree"',
        'Tap "Attended"',
    ],
    "Diary": ['Tap "Diary"', 'Tap "Drop out"', 'Tap "Give it up"', 'Tap "Progress"', 'Tap "Awards"'],
    "Pass": [
        'Tap "Inbox"',
        'Tap "Mark all as read"',
        'Tap "Pass"',
        'Tap "Renew by itself"',
        'Tap "Waiting list alerts"',
        'Tap "Compare plans"',
        'Tap "Anytime"',
        'Type "SPRING" into "Voucher"',
        'Tap "Apply"',
    ],
}
BEER, FOMANTIC = Build("beer", "{site}/?kit=beer"), Build("fomantic", "{site}/?kit=fomantic")
DARK = Build("dark", "{site}/?kit=beer&dark")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", BEER, FOMANTIC, defects=78),
        Pair("sizes", Build("small", FOMANTIC.url, (360, 740)), Build("large", FOMANTIC.url, (430, 932)), defects=52),
        Pair("same", DARK, Build("again", DARK.url), alike=True, defects=46),
    ],
    ready="Sunrise yoga",
)
