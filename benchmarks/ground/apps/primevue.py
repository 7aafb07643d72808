"""Train tickets in PrimeVue: its Aura theme against Material, Lara in two sizes of phone, and Nora twice."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KIT = ["primevue@4.3.9", "@primeuix/themes@1.2.3", "primeicons@7.0.0"]
PARTS = ["vue@3.5.49", "@fontsource/roboto@5.2.5", "@fontsource/inter@5.2.5", "esbuild@0.28.2"]
BUNDLE = "esbuild app.js --bundle --minify --outdir=out --log-level=error"


@contextmanager
def serve():
    modules = npm("primevue", *KIT, *PARTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("primevue", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Buy": [
        'Tap "Return"',
        'Tap "Find trains"',
        'Type "Saltby Sands" into "Going to"',
        'Tap "Find trains"',
        'Tap "£23.40"',
        'Tap "On board"',
        'Tap "Continue"',
        'Tap "First class"',
        'Tap "Bicycle space"',
        'Type "seat42@example.com" into "Email"',
        'Tap "Buy ticket"',
        'Tap "Pay now"',
        'Tap "Used"',
    ],
    "Live": ['Tap "Live"', 'Tap "Station"', 'Tap "Arrivals"', 'Tap "Tickets"', 'Tap "Used"'],
    "Help": [
        'Tap "Help"',
        'Tap "Late trains"',
        'Tap "Lost property"',
        'Type "Clean and on time" into "Comments"',
        'Tap "Plan"',
        'Tap "Settings"',
        'Tap "Quiet coach"',
        'Tap "Delay alerts"',
        'Tap "Step-free routes"',
    ],
}
AURA, MATERIAL, LARA, NORA = (Build(look, f"{{site}}/?look={look}") for look in ("aura", "material", "lara", "nora"))
APP = App(
    serve,
    CASES,
    [
        Pair("looks", AURA, MATERIAL, defects=75),
        Pair("sizes", Build("small", LARA.url, (360, 740)), Build("large", LARA.url, (430, 932)), defects=50),
        Pair("same", NORA, Build("again", NORA.url), alike=True, defects=45),
    ],
)
