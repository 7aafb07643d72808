"""Django's admin, for a small library: two releases, and two window sizes."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def release(version):
    python = pip(f"django-{version}", f"django=={version}")
    with (
        TemporaryDirectory() as folder,
        program([python, PAGES / "django" / "serve.py", "{port}", folder, pictures()]) as address,
    ):
        yield address


@contextmanager
def serve():
    with release("5.1.15") as old, release("5.2.20") as new:
        yield {"old": old, "new": new}


SIGN_IN = 'Type "keeper" into "Username", type "open shelves" into "Password", then tap "Log in"'
CASES = {
    "Books": [
        SIGN_IN,
        'Tap "Books"',
        'Tap "Middlemarch"',
        'Clear "Title", then tap "Save"',
        'Open "/library/book/?q=the"',
        'Open "/library/book/?q=zebra"',
        'Open "/library/book/3/delete/"',
        'Open "/library/book/3/history/"',
    ],
    "People": [
        SIGN_IN,
        'Tap "Authors"',
        'Tap "Jane Austen"',
        'Open "/library/author/add/"',
        'Open "/library/loan/"',
        'Open "/library/loan/2/change/"',
        'Open "/library/"',
        'Open "/auth/group/"',
        'Open "/password_change/"',
    ],
}
OLD, NEW = Build("old", "{old}/"), Build("new", "{new}/")
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, alike=True, defects=80, differs={("Books", 7): "the heading was reworded"}),
        Pair("sizes", Build("small", NEW.url, (360, 740)), Build("large", NEW.url, (430, 932)), defects=50),
    ],
)
