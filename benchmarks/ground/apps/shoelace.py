"""A remote for a home's lights and heating, drawn by two kits of web components: Shoelace and Material Web."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KITS = ["@shoelace-style/shoelace@2.20.1", "@material/web@2.5.0"]
PARTS = ["material-icons@1.13.14", "@fontsource/roboto@5.2.5", "esbuild@0.28.2"]
BUNDLE = "esbuild shoelace.js material.js --bundle --minify --format=esm --outdir=out --log-level=error"


@contextmanager
def serve():
    modules = npm("shoelace", *KITS, *PARTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("shoelace", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Rooms": [
        'Tap "Upstairs"',
        'Tap "Downstairs"',
        'Tap "Kitchen"',
        'Tap "Worktop lamp"',
        'Tap "Heating"',
        'Tap "Warmer"',
        'Tap "Eco"',
        'Tap "Sensors"',
        'Tap "Back"',
        'Tap "Alerts"',
        'Tap "Clear all"',
        'Tap "Yes, clear"',
    ],
    "Routines": [
        'Tap "Routines"',
        'Tap "Holiday"',
        'Tap "New routine"',
        'Tap "Create"',
        'Type "Film night" into "Routine name"',
        'Tap "At sunset"',
        'Tap "Lock the doors"',
        'Tap "Create"',
    ],
    "Energy": [
        'Tap "Energy"',
        'Tap "This month"',
        'Tap "Settings"',
        'Type "Hill Cottage" into "Home name"',
        'Tap "Guest access"',
        'Tap "Devices"',
    ],
}
SHOELACE, MATERIAL = Build("shoelace", "{site}/?kit=shoelace"), Build("material", "{site}/?kit=material")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", SHOELACE, MATERIAL, defects=78),
        Pair("sizes", Build("small", MATERIAL.url, (360, 740)), Build("large", MATERIAL.url, (430, 932)), defects=55),
        Pair("same", SHOELACE, Build("again", SHOELACE.url), alike=True, defects=48),
    ],
    ready="Kitchen",
)
