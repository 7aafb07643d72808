"""Datasette, on a garden's records: the same build twice, and two window sizes."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pip, program


@contextmanager
def serve():
    python, pages = pip("datasette", "datasette==0.65.7"), PAGES / "datasette"
    with TemporaryDirectory() as folder:
        database = Path(folder, "garden.db")
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript((pages / "garden.sql").read_text())
        options = ["--metadata", pages / "metadata.json", "--template-dir", pages / "templates", "--port", "{port}"]
        with program([python, "-m", "datasette", database, *options]) as address:
            yield {"site": address}


CASES = {
    "Tables": [
        'Tap "plants"',
        'Tap "Orchard"',
        'Open "/garden/plants?_facet=bed"',
        'Open "/garden/plants?price__gt=5&_sort_desc=price"',
        'Open "/garden/plants?name=Cactus"',
        'Open "/garden/plants/2"',
        'Open "/garden/frosts"',
        'Open "/garden/cheap_plants"',
    ],
    "Queries": [
        'Tap "garden"',
        'Open "/garden?sql=select+name,+area+from+beds"',
        'Open "/garden?sql=select+height+from+beds"',
        'Open "/garden/dearer_than"',
        'Type "5" into "price", then tap "Run SQL"',
        'Open "/garden/weeds"',
    ],
}
PHONE = Build("phone", "{site}/")
APP = App(
    serve,
    CASES,
    [
        Pair("same", PHONE, Build("again", PHONE.url), alike=True, defects=60),
        Pair("sizes", PHONE, Build("tablet", PHONE.url, (540, 960)), defects=45),
    ],
)
