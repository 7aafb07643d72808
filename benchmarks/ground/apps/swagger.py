"""Swagger UI, on a bike hire API: two releases, and two window sizes."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import PAGES, files, npm


@contextmanager
def serve():
    modules = npm("swagger", "swagger-old@npm:swagger-ui-dist@5.17.14", "swagger-new@npm:swagger-ui-dist@5.20.1")
    libraries = {f"/{age}/lib/": modules / f"swagger-{age}" for age in ("old", "new")}
    with files(libraries | dict.fromkeys(["/old/", "/new/"], PAGES / "swagger")) as address:
        yield {"site": address}


CASES = {
    "Stations": ['Tap "stations"', 'Tap "List stations"', 'Tap "Try it out"', 'Type "Harbour" into "district"'],
    "Rides": [
        'Type "rides" into "Filter by tag"',
        'Tap "rides"',
        'Tap "Cancel a ride"',
        'Tap "Try it out"',
        'Tap "Execute"',
    ],
    "Key": ['Tap "Authorize"', 'Tap "Close"', 'Tap "Schemas"', 'Tap "Station"'],
}
OLD, NEW = Build("old", "{site}/old/", (600, 960)), Build("new", "{site}/new/", (600, 960))
APP = App(
    serve,
    CASES,
    [
        Pair("versions", OLD, NEW, alike=True, defects=45),
        Pair("sizes", NEW, Build("large", NEW.url, (768, 1024)), defects=35),
    ],
    ready="Where bikes are kept",
)
