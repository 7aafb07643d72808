"""A home's controls made with Quasar: its Material look, and a flat one with another typeface and icon font."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures

FONTS = ["material-icons@1.13.14", "@mdi/font@7.4.47", "@fontsource/roboto@5.2.5", "@fontsource/inter@5.2.5"]


@contextmanager
def serve():
    modules = npm("quasar", "quasar@2.36.0", "vue@3.5.49", *FONTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "quasar"}) as address:
        yield {"site": address}


CASES = {
    "Find": ['Type "room" into "Find a room"', 'Type "cellar" into "Find a room"'],
    "Kitchen": ['Tap "Kitchen"', 'Tap "Warmer"', 'Tap "Worktop strip"', 'Tap "Ceiling light"', 'Tap "Back"'],
    "Energy": ['Tap "Energy"', 'Tap "Week"', 'Tap "Month"', 'Tap "More"', 'Tap "Household"'],
    "Scenes": [
        'Tap "Scenes"',
        'Tap "Wake up"',
        'Tap "Lights out"',
        'Tap "Add a scene"',
        'Tap "Save scene"',
        'Type "Film night" into "Scene name"',
        'Type "20:45" into "Starts at"',
        'Tap "Weekends"',
        'Tap "Skip when nobody is in"',
        'Tap "Save scene"',
        'Tap "Film night"',
    ],
    "Alerts": [
        'Tap "Alerts"',
        'Tap "Upkeep"',
        'Tap "Dismiss all"',
        'Tap "Keep them"',
        'Tap "Dismiss all"',
        'Tap "Go ahead"',
        'Tap "More", then tap "About the hub"',
    ],
}
FLAT, MD = Build("flat", "{site}/?look=flat"), Build("md", "{site}/?look=md")
SCREENS = [
    *("Version 4.2", "About the hub", "Home control", "Cooler", "What you use", "Daily routine", "New scene"),
    *("Needs a look", "Lodger"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("looks", FLAT, MD, defects=90),
        Pair("sizes", Build("small", FLAT.url, (360, 740)), Build("large", FLAT.url, (430, 932)), defects=50),
        Pair("same", MD, Build("again", MD.url), alike=True, defects=50),
    ],
    screens=SCREENS,
)
