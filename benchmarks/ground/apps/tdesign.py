"""A parcel tracker, drawn by two kits for phones: TDesign Mobile and NutUI."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KITS = ["tdesign-mobile-vue@1.14.1", "tdesign-icons-vue-next@0.4.1", "@nutui/nutui@4.3.14", "@nutui/icons-vue@0.1.1"]
BUNDLE = "esbuild tdesign.js nutui.js --bundle --minify --outdir=out --log-level=error"


@contextmanager
def serve():
    pages = built("tdesign", npm("tdesign", *KITS, "vue@3.5.49", "esbuild@0.28.2"), BUNDLE)
    with files({"/pictures/": pictures(), "/": pages}) as address:
        yield {"site": address}


CASES = {
    "Track": [
        'Tap "Arrived"',
        'Tap "On the way"',
        'Tap "Walking boots"',
        'Tap "Details"',
        'Tap "Change delivery"',
        'Tap "With a neighbour"',
        'Tap "Ring the bell"',
        'Tap "Save choice"',
        'Tap "Confirm"',
    ],
    "Send": [
        'Tap "Send"',
        'Tap "Get a price"',
        'Type "Harbour Books" into "Who is it for?"',
        'Type "ZZ2 9LP" into "Where is it going?"',
        'Tap "Large box"',
        'Tap "Get a price"',
        'Tap "Insure the contents"',
        'Tap "Book collection"',
        'Tap "Confirm"',
        'Tap "Done"',
    ],
    "Account": [
        'Tap "Lockers"',
        'Tap "Corner shop"',
        'Tap "Make it my usual"',
        'Tap "Me"',
        'Tap "Notifications"',
        'Tap "Me"',
        'Tap "Receipts"',
    ],
}
TDESIGN, NUTUI = Build("tdesign", "{site}/?kit=tdesign"), Build("nutui", "{site}/?kit=nutui")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", TDESIGN, NUTUI, defects=78),
        Pair("sizes", Build("small", TDESIGN.url, (360, 740)), Build("large", TDESIGN.url, (430, 932)), defects=55),
        Pair("same", NUTUI, Build("again", NUTUI.url), alike=True, defects=48),
    ],
    ready="Walking boots",
)
