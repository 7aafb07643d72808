"""Jazzmin, an admin for Django, at a bakery: two releases, two window sizes, and one build twice."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def release(version):
    python = pip(f"jazzmin-{version}", f"django-jazzmin=={version}", "django==5.2.7")
    command = [python, PAGES / "jazzmin" / "serve.py"]
    with TemporaryDirectory() as folder, program([*command, "{port}", folder, pictures()]) as address:
        yield address


@contextmanager
def serve():
    with release("3.0.1") as old, release("3.0.5") as new:
        yield {"old": old, "new": new}


CASES = {
    "Loaves": [
        'Open "/bakery/loaf/"',
        'Tap "Dark rye"',
        'Type "4.60" into "Price"',
        'Tap "Vegan"',
        'Tap "Recipe"',
        'Type "Prove overnight, then bake hot." into "Method"',
        'Open "/bakery/loaf/?p=2"',
        'Open "/bakery/loaf/?q=seed"',
        'Open "/bakery/loaf/add/"',
        'Type "Barley bun" into "Name"',
        'Tap "Save"',
        'Open "/bakery/loaf/5/change/"',
    ],
    "Orders": [
        'Open "/bakery/order/"',
        'Tap "Ferry kiosk"',
        'Type "36" into "Quantity"',
        'Tap "Paid"',
        'Open "/bakery/order/?q=school"',
        'Open "/bakery/order/2/history/"',
        'Open "/bakery/order/3/delete/"',
    ],
    "Mills": [
        'Open "/bakery/"',
        'Open "/bakery/mill/"',
        'Tap "Weir Mill"',
        'Clear "Town"',
        'Tap "Save"',
        'Open "/bakery/mill/add/"',
        'Type "Five Sails" into "Name"',
    ],
}
OLD, NEW = Build("old", "{old}/"), Build("new", "{new}/")
CHANGED = {
    **dict.fromkeys([("Loaves", 1), ("Loaves", 7)], "one side offers to select all, with nothing selected"),
    **dict.fromkeys([("Loaves", 8), ("Orders", 5)], "one side counts the results beside the search"),
    **dict.fromkeys([("Orders", 2), ("Orders", 3), ("Orders", 4)], "Delete has another place among the buttons"),
}
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, defects=70, differs=CHANGED),
        Pair("sizes", Build("small", NEW.url, (375, 740)), Build("large", NEW.url, (430, 932)), defects=55),
        Pair("same", OLD, Build("again", OLD.url), alike=True, defects=48),
    ],
)
