"""A bank made with Vuetify, in its blueprints for Material 2 and Material 3."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures


@contextmanager
def serve():
    modules = npm("vuetify", "vuetify@4.4.0", "vue@3.5.49", "@mdi/font@7.4.47", "@fontsource/roboto@5.2.5")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "vuetify"}) as address:
        yield {"site": address}


CASES = {
    "Payments": ['Tap "In"', 'Tap "Out"', 'Tap "Power Co-op"', 'Tap "Shared"', 'Tap "Dispute"'],
    "Transfer": [
        'Tap "Transfer"',
        'Tap "Review"',
        'Type "Rowing Club" into "Payee"',
        'Type "120" into "Amount"',
        'Tap "Instant, €0.50"',
        'Tap "Repeat every month"',
        'Tap "Review"',
        'Tap "Send"',
    ],
    "Goals": ['Tap "Goals"', 'Tap "€1,240 of €2,000"', 'Tap "Put in €100"', 'Tap "Round-ups"'],
    "Card": ['Tap "Settings"', 'Tap "Use abroad"', 'Tap "Report lost card"'],
}
MD2, MD3 = Build("md2", "{site}/?look=md2"), Build("md3", "{site}/?look=md3")
APP = App(
    serve,
    CASES,
    [
        Pair("looks", MD2, MD3, defects=85),
        Pair("same", MD3, Build("again", MD3.url), alike=True, defects=40, cases=["Payments", "Goals", "Card"]),
    ],
)
