"""A cycling club's app made with Flet: real Flutter, drawn on a canvas, with Flutter's own accessibility tree."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def serve():
    python = pip("flet", "flet==1.0.5", "flet-web==1.0.5")
    with (
        TemporaryDirectory() as folder,
        program([python, PAGES / "flet" / "serve.py", "{port}", folder, pictures()]) as address,
    ):
        yield {"site": address}


def tap(target, next_text):
    """Its answers come over a web socket, which a page does not report as pending work."""
    return f'Tap "{target}", then wait for "{next_text}"'


CASES = {
    "Club": [
        tap("See the next ride", "Places left"),
        tap("Join", "Sign up"),
        'Tap "I need a bicycle"',
        'Tap "Lunch at the harbour"',
        tap("Send", "Join this ride?"),
        tap("Count me in", "Joined"),
        tap("Shop", "Spare parts"),
        tap("Open the basket", "Discount"),
        tap("Start over", "Empty the basket?"),
        tap("Remove all", "Nothing here yet"),
        tap("Stats", "Your season"),
        tap("Me", "Profile"),
        'Tap "Rain warnings"',
        'Tap "Miles"',
    ],
}
APP = App(
    serve,
    CASES,
    [Pair("looks", Build("ios", "{site}/ios"), Build("android", "{site}/android"), defects=90)],
    ready="This week",
    canvas=True,
)
