"""SQLAdmin, for a plant nursery: two releases, two window sizes, and one build twice."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program

PARTS = ["starlette==0.47.3", "sqlalchemy==2.0.44", "wtforms==3.1.2", "uvicorn==0.35.0"]


@contextmanager
def release(version):
    command = [pip(f"sqladmin-{version}", f"sqladmin=={version}", *PARTS), PAGES / "sqladmin" / "serve.py"]
    with TemporaryDirectory() as folder, program([*command, "{port}", folder, pictures()]) as address:
        yield address


@contextmanager
def serve():
    with release("0.20.1") as old, release("0.22.0") as new:
        yield {"old": old, "new": new}


CASES = {
    "Plants": [
        'Tap "Price"',
        'Open "/admin/plant/list?page=2"',
        'Tap "Export"',
        'Open "/admin/plant/list?search=fern"',
        'Tap the checkbox next to "Tree fern"',
        'Tap "Actions"',
        'Open "/admin/plant/list?search=cactus"',
        'Open "/admin/plant/details/3"',
        'Tap "Delete"',
        'Open "/admin/plant/edit/2"',
        'Type "Full sun, dry soil." into "Care"',
        'Tap "Hardy"',
        'Open "/admin/plant/create"',
        'Type "Bluebell" into "Name"',
        'Type "3.8" into "Price"',
    ],
    "Beds": [
        'Tap "Toggle navigation"',
        'Tap "Beds"',
        'Tap the checkbox next to "Pond edge"',
        'Open "/admin/bed/details/1"',
        'Tap "Edit"',
        'Type "48" into "Pots"',
        'Open "/admin/bed/create"',
        'Open "/admin/order/list"',
        'Tap the checkbox next to "Hospice"',
        'Open "/admin/order/details/2"',
    ],
}
OLD, NEW = (Build(age, f"{{{age}}}/admin/plant/list", (540, 854)) for age in ("old", "new"))
STARRED = dict.fromkeys([("Beds", 5), ("Beds", 6), ("Beds", 7)], "a star marks the required field on one side")
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, defects=65, differs=STARRED),
        Pair("sizes", Build("small", NEW.url, (536, 760)), Build("large", NEW.url, (574, 960)), defects=50),
        Pair("same", Build("old", OLD.url, (480, 854)), Build("again", OLD.url, (480, 854)), alike=True, defects=45),
    ],
)
