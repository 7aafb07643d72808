"""A town library in daisyUI: its Cupcake theme against Corporate, Retro in two sizes of phone, and Dim twice."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm, pictures

FONTS = ["@fontsource/nunito@5.2.5", "@fontsource/ibm-plex-sans@5.2.5"]


@contextmanager
def serve():
    modules = npm("daisyui", "daisyui@5.8.3", "remixicon@4.6.0", *FONTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": PAGES / "daisyui"}) as address:
        yield {"site": address}


CASES = {
    "Reserve": [
        'Type "salt" into "Title or subject"',
        'Tap "The Salt Road"',
        'Tap "Copies"',
        'Tap "Reviews"',
        'Tap "Reserve a copy"',
        'Tap "Place hold"',
        'Type "4410 2286" into "Card number"',
        'Select "Harbour Street" in "Collect from"',
        'Tap "Large print"',
        'Tap "Text me when it is in"',
        'Tap "Place hold"',
        'Tap "Confirm"',
    ],
    "Loans": ['Tap "Nature"', 'Tap "Loans"', 'Tap "Renew all"', 'Tap "Fines"', 'Tap "Pay £2.10"', 'Tap "Not now"'],
    "Desk": [
        'Tap "Ask"',
        'Type "Can I bring a dog?" into "Message"',
        'Tap "Send"',
        'Tap "Me"',
        'Tap "Keep my history"',
        'Tap "Due date reminders"',
        'Tap "Opening hours"',
        'Tap "Event invitations"',
        'Tap "Notices"',
    ],
}
SOFT, PLAIN, RETRO, DIM = (Build(look, f"{{site}}/?look={look}") for look in ("cupcake", "corporate", "retro", "dim"))
APP = App(
    serve,
    CASES,
    [
        Pair("looks", SOFT, PLAIN, defects=78),
        Pair("sizes", Build("small", RETRO.url, (360, 740)), Build("large", RETRO.url, (430, 932)), defects=52),
        Pair("same", DIM, Build("again", DIM.url), alike=True, defects=46),
    ],
)
