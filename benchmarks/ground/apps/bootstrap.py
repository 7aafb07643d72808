"""A cinema's site made with Bootstrap: its own look against Bootswatch's Materia, and two sizes of phone."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures

KIT = ["bootstrap@5.3.9", "bootswatch@5.3.8", "bootstrap-icons@1.13.2", "@fontsource/roboto@5.2.5"]
LOOKS = {"plain": "bootstrap/dist/css", "materia": "bootswatch/dist/materia"}


@contextmanager
def serve():
    modules = npm("bootstrap", *KIT)
    styles = {f"/{look}/look/": modules / folder for look, folder in LOOKS.items()}
    pages = {f"/{look}/": PAGES / "bootstrap" for look in LOOKS}
    with files({"/lib/": modules, "/pictures/": pictures()} | styles | pages) as address:
        yield {"site": address}


CASES = {
    "Book": [
        'Tap "The Salt Road"',
        'Tap "Times"',
        'Tap "Ratings"',
        'Tap "Get tickets"',
        'Select "Two adults" in "People"',
        'Tap "Balcony"',
        'Tap "Wheelchair space"',
        'Tap "Reserve"',
        'Type "row.f@example.com" into "Email"',
        'Tap "Reserve"',
        'Tap "Not yet"',
        'Tap "Reserve"',
        'Tap "Hold them"',
        'Tap "Add snacks", then tap "Choc ice"',
        'Tap "Salted popcorn"',
    ],
    "Snacks": [
        'Tap "Menu"',
        'Tap "Snack bar"',
        'Tap "Ginger beer"',
        'Tap "Olives"',
        'Tap "Collect"',
        'Tap "At the interval"',
    ],
    "Club": [
        'Tap "Menu", then tap "Film club"',
        'Tap "History"',
        'Tap "Contact"',
        'Type "ZZ9 4PL" into "Postcode"',
        'Tap "Preview invitations"',
        'Tap "Weekly listings"',
    ],
    "Visit": ['Tap "Menu", then tap "Your visit"', 'Tap "Getting here"', 'Tap "Access"', 'Tap "Refunds"'],
}
PLAIN, MATERIA = Build("plain", "{site}/plain/"), Build("materia", "{site}/materia/")
SCREENS = [
    *("Snack bar", "Showing this week", "Starts", "Critics: 86%", "Get tickets", "Order ahead"),
    *("Free tickets", "Points", "Postcode", "Good to know"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("looks", PLAIN, MATERIA, defects=90),
        Pair("sizes", Build("small", PLAIN.url, (360, 740)), Build("large", PLAIN.url, (430, 932)), defects=50),
        Pair("same", MATERIA, Build("again", MATERIA.url), alike=True, defects=45),
    ],
    screens=SCREENS,
)
