"""Sphinx with the Furo theme, on a beekeeper's handbook: two releases of both, and two sizes of phone."""

import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, files, pictures, pip


@contextmanager
def release(version, theme):
    python = pip(f"sphinx-{version}", f"sphinx=={version}", f"furo=={theme}", "sphinx-design==0.6.1")
    with TemporaryDirectory() as site:
        subprocess.run([python, "-m", "sphinx", "-q", "-b", "dirhtml", PAGES / "sphinx", site], check=True)
        with files({"/pictures/": pictures(), "/": site}) as address:
            yield address


@contextmanager
def serve():
    with release("7.4.7", "2024.8.6") as old, release("8.2.3", "2025.9.25") as new:
        yield {"old": old, "new": new}


CASES = {
    "Year": ['Open "/hives/"', 'Open "/seasons/"', 'Tap "Summer"', 'Tap "Winter"'],
    "Pests": ['Open "/pests/"', 'Tap "Varroa mites"', 'Tap "Wasps"', 'Tap "Varroa mites"', 'Tap "Wax moth"'],
    "Honey": ['Open "/honey/"', 'Open "/scales/"', 'Open "/words/"', 'Open "/genindex/"'],
    "Links": ['Tap "Words in use"', 'Open "/hives/?highlight=entrance"', 'Open "/honey/?highlight=members"'],
    "Search": ['Open "/search/?q=frames"', 'Open "/search/?q=queen"', 'Open "/search/?q=badger"'],
}
OLD, NEW = Build("old", "{old}/"), Build("new", "{new}/")
WORDED = dict.fromkeys([("Search", 1), ("Search", 2)], "the count of results is worded otherwise")
COLOURED = {("Honey", 2): "the code has other colours and weights"}
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, alike=True, defects=55, differs=WORDED | COLOURED),
        Pair("sizes", Build("small", NEW.url, (360, 740)), Build("large", NEW.url, (430, 932)), defects=50),
    ],
)
