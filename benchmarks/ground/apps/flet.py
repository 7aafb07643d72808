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


def visit(*routes):
    """By route, so that the walk does not depend on how well the tree of a canvas is read."""
    return [f'Open "#/{route}"' for route in routes]


CASES = {
    "Club": [
        *visit("ride", "form"),
        'Tap "I need a bicycle"',
        *visit("confirm", "joined", "shop", "basket", "empty", "emptied", "stats", "profile", "warned", "abroad"),
    ],
}
APP = App(
    serve,
    CASES,
    [Pair("looks", Build("ios", "{site}/#/ios"), Build("android", "{site}/#/android"), defects=90)],
    ready="This week",
    canvas=True,
)
