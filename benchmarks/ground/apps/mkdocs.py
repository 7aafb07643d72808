"""Material for MkDocs, on a pottery's handbook: two releases, and two sizes of phone."""

import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, files, pictures, pip


@contextmanager
def release(version):
    python = pip(f"mkdocs-{version}", "mkdocs==1.6.1", f"mkdocs-material=={version}")
    with TemporaryDirectory() as site:
        subprocess.run([python, "-m", "mkdocs", "build", "-q", "-d", site], cwd=PAGES / "mkdocs", check=True)
        with files({"/pictures/": pictures(), "/": site}) as address:
            yield address


@contextmanager
def serve():
    with release("9.5.50") as old, release("9.6.23") as new:
        yield {"old": old, "new": new}


CASES = {
    "Clay": ['Tap "Choose a clay"', 'Open "/safety/"', 'Open "/controller/"'],
    "Fire": ['Tap "Plan a firing"', 'Tap "Gloss"', 'Tap "Raku"', 'Tap "staying safe"', "Go back"],
    "Glaze": ['Tap "Mix a glaze"', 'Tap "Celadon"', 'Tap "Oatmeal"', 'Tap "Copper red"', 'Tap "Celadon"'],
    "Pay": ['Tap "See the prices"', 'Tap "Is there a student rate?"', 'Tap "Visitors"', 'Tap "Visit the gallery"'],
    "Search": [
        'Open "/?q=silica"',
        'Type "bucket" into "Search"',
        'Type "marble" into "Search"',
        'Open "/clays/?h=buff"',
    ],
}
OLD, NEW = Build("old", "{old}/"), Build("new", "{new}/")
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, alike=True, defects=65),
        Pair("sizes", NEW, Build("large", NEW.url, (430, 932)), defects=55),
    ],
)
