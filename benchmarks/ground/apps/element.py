"""A household's money in Vue, drawn by two kits: Element Plus and Naive UI."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KITS = ["element-plus@2.14.9", "@element-plus/icons-vue@2.3.2", "naive-ui@2.45.3", "@vicons/ionicons5@0.13.0"]
BUNDLE = "esbuild element.js naive.js --bundle --minify --outdir=out --log-level=error"


@contextmanager
def serve():
    modules = npm("element", *KITS, "vue@3.5.49", "esbuild@0.28.2")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("element", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Spend": [
        'Tap "Money in"',
        'Tap "New expense"',
        'Tap "Record it"',
        'Type "18.40" into "Amount"',
        'Type "Garden centre" into "Paid to"',
        'Tap "Household"',
        'Tap "Split with flatmates"',
        'Tap "Record it"',
        'Tap "Yes, record"',
    ],
    "Plan": [
        'Tap "Budget"',
        'Tap "Last month"',
        'Tap "Pots"',
        'Tap "Open" next to "Island holiday"',
        'Tap "Round up my spending"',
        'Tap "Top up"',
        'Tap "£50"',
        'Tap "Move money"',
    ],
    "Bills": [
        'Tap "Bills"',
        'Tap "2"',
        'Tap "Why did water go up?"',
        'Tap "Can I change a date?"',
        'Tap "Settings"',
        'Tap "Hide my balance"',
        'Tap "Weekly summary"',
        'Type "Flat 3 kitty" into "Account name"',
        'Tap "Home"',
    ],
}
ELEMENT, NAIVE = Build("element", "{site}/?kit=element"), Build("naive", "{site}/?kit=naive")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", ELEMENT, NAIVE, defects=80),
        Pair("sizes", Build("small", NAIVE.url, (360, 740)), Build("large", NAIVE.url, (430, 932)), defects=52),
        Pair("same", ELEMENT, Build("again", ELEMENT.url), alike=True, defects=46),
    ],
    ready="New expense",
)
