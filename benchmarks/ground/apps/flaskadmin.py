"""Flask-Admin, for a tool hire shop: one build twice, and two window sizes."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def serve():
    python = pip("flaskadmin", "flask-admin==2.0.0", "flask-sqlalchemy==3.1.1", "sqlalchemy==2.0.44", "wtforms==3.2.1")
    with program([python, PAGES / "flaskadmin" / "serve.py", "{port}", pictures()]) as address:
        yield {"site": address}


CASES = {
    "Tools": [
        'Tap "Rate"',
        'Open "/tool/?page=1"',
        'Open "/tool/?search=drill"',
        'Open "/tool/?search=crane"',
        'Open "/tool/details/?id=3"',
        'Open "/tool/edit/?id=2"',
        'Tap "Ready"',
        'Open "/tool/new/"',
        'Type "27.5" into "Rate"',
        'Type "Needs a new belt." into "Notes"',
    ],
    "Hires": ['Open "/hire/"', 'Tap "With selected"', 'Open "/hire/edit/?id=2"'],
}
PHONE = Build("phone", "{site}/tool/", (430, 932))
APP = App(
    serve,
    CASES,
    [
        Pair("same", PHONE, Build("again", PHONE.url, PHONE.viewport), alike=True, defects=45),
        Pair("sizes", PHONE, Build("tablet", PHONE.url, (600, 960)), defects=40),
    ],
)
