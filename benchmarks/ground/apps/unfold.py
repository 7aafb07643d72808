"""Unfold, an admin for Django, at a campsite: two releases, two window sizes, and one build twice."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

from ..app import App, Build, Pair
from ..hosting import PAGES, pictures, pip, program


@contextmanager
def release(version):
    command = [pip(f"unfold-{version}", f"django-unfold=={version}", "django==5.2.7"), PAGES / "unfold" / "serve.py"]
    with TemporaryDirectory() as folder, program([*command, "{port}", folder, pictures()]) as address:
        yield address


@contextmanager
def serve():
    with release("0.67.0") as old, release("0.72.0") as new:
        yield {"old": old, "new": new}


CASES = {
    "Pitches": [
        'Tap "Pitches"',
        'Tap "Brook End"',
        'Type "31" into "Price"',
        'Tap "Hookup"',
        'Tap "Access"',
        'Type "Soft ground after rain." into "Directions"',
        'Open "/camp/pitch/?p=2"',
        'Open "/camp/pitch/?q=oak"',
        'Open "/camp/pitch/add/"',
        'Type "Fox Hollow" into "Name"',
        'Tap "Save"',
        'Open "/camp/pitch/4/delete/"',
    ],
    "Stays": [
        'Tap "Stays"',
        'Open "/camp/stay/?state__exact=due"',
        'Tap "Rowing club"',
        'Select "Arrived" in "State"',
        'Type "6" into "Nights"',
        'Open "/camp/stay/add/"',
        'Type "Star gazers" into "Party"',
        'Open "/camp/stay/3/delete/"',
    ],
    "Extras": [
        'Tap "Extras"',
        'Tap "Firewood"',
        'Clear "Name"',
        'Tap "Save"',
        'Open "/camp/extra/?q=canoe"',
        'Open "/camp/"',
    ],
}
OLD, NEW = Build("old", "{old}/"), Build("new", "{new}/")
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, defects=75),
        Pair("sizes", Build("small", NEW.url, (520, 760)), Build("large", NEW.url, (580, 960)), defects=55),
        Pair("same", OLD, Build("again", OLD.url), alike=True, defects=48),
    ],
)
