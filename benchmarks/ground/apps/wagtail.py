"""Wagtail's admin, for a town museum: two releases, and two sizes of phone."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def release(version):
    command = [pip(f"wagtail-{version}", f"wagtail=={version}", "django==5.2.20"), PAGES / "wagtail" / "serve.py"]
    with TemporaryDirectory() as folder, program([*command, "{port}", folder, pictures()]) as address:
        yield address


@contextmanager
def serve():
    with release("7.0.10") as old, release("7.1.3") as new:
        yield {"old": old, "new": new}


def sign_in(password="glass cases"):
    return f'Type "curator" into "Username", type "{password}" into "Password", then tap the "Sign in" button'


CASES = {
    "Refused": [sign_in("wrong")],
    "Pages": [
        sign_in(),
        'Open "/pages/2/"',
        'Open "/pages/search/?q=maps"',
        'Open "/pages/3/copy/"',
        'Open "/pages/4/delete/"',
        'Open "/pages/6/unpublish/"',
        'Open "/pages/add/museum/exhibition/2/"',
    ],
    "Library": [
        sign_in(),
        'Open "/images/"',
        'Open "/images/?q=winter"',
        'Open "/images/2/delete/"',
        'Open "/images/multiple/add/"',
        'Open "/documents/"',
        'Open "/snippets/museum/room/"',
        'Open "/snippets/museum/room/add/"',
        'Type "Bell tower" into "Name"',
        'Tap "Step free"',
        'Open "/snippets/museum/room/delete/3/"',
    ],
    "Settings": [
        sign_in(),
        'Open "/groups/"',
        'Open "/users/new/"',
        'Open "/redirects/"',
        'Open "/redirects/1/"',
        'Open "/sites/"',
        'Open "/collections/add/"',
        'Open "/workflows/list/"',
        'Open "/reports/locked/"',
    ],
}
OLD, NEW = Build("old", "{old}/", (430, 932)), Build("new", "{new}/", (430, 932))
BROKEN = dict.fromkeys([("Pages", 2), ("Pages", 3), ("Settings", 4)], "words are broken in the middle on one side")
ADDED = dict.fromkeys([("Library", 2), ("Library", 3)], "a new button cuts the search field short")
SQUEEZED = dict.fromkeys([("Pages", 3), ("Settings", 8)], "words are broken in the middle on the small side")
CUT = dict.fromkeys([("Library", 2), ("Library", 3)], "text in the header is cut off")
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, defects=65, differs=BROKEN | ADDED),
        Pair("sizes", Build("small", NEW.url), NEW, defects=55, differs=SQUEEZED | CUT),
    ],
)
