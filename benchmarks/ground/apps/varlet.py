"""A campsite finder made with Varlet: Material 2 against Material 3, two sizes of phone, and the dark look twice."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("varlet", "@varlet/ui@3.20.6", "vue@3.5.49", "@fontsource/roboto@5.2.5")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "varlet"}) as address:
        yield {"site": address}


CASES = {
    "Find": ['Tap "Cabins"', 'Type "otter" into "Site name"', 'Tap "Notices"'],
    "Book": [
        'Tap "Heron Meadow"',
        'Tap "Facilities"',
        'Tap "Reviews"',
        'Tap "Choose dates"',
        'Tap "3 to 5 July"',
        'Tap "Electric hook-up"',
        'Tap "Reserve pitch"',
        'Type "ZZ19 KPD" into "Number plate"',
        'Tap "Reserve pitch"',
        'Tap "Pay now"',
    ],
    "Trips": ['Tap "Trips"', 'Tap "Earlier"', 'Tap "Upcoming"', 'Tap "Manage"'],
    "Gear": ['Tap "Gear"', 'Tap "Gas stove"', 'Tap "Head torch"'],
    "Account": [
        'Tap "Account"',
        'Tap "Late deals"',
        'Tap "Weather warnings"',
        'Tap "Cancelling"',
        'Tap "Quiet hours"',
        'Tap "Explore"',
    ],
}
MD2, MD3, DARK = (Build(look, f"{{site}}/?look={look}") for look in ("md2", "md3", "dark"))
APP = App(
    serve,
    CASES,
    [
        Pair("looks", MD2, MD3, defects=75),
        Pair("sizes", Build("small", MD2.url, (360, 740)), Build("large", MD2.url, (430, 932)), defects=50),
        Pair("same", DARK, Build("again", DARK.url), alike=True, defects=45),
    ],
)
