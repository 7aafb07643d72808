"""The Datasette plugin: evidence in place of hashes, and search that takes any text."""

import json
import re
import sqlite3
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any

from datasette import Response, hookimpl
from markupsafe import Markup

HASH = re.compile(r"sha256-[0-9a-f]{32}")
FINDING = re.compile(r"f-[0-9a-f]{10}")
PICTURES = ("image/png", "image/jpeg", "image/webp", "image/gif")
VERDICTS = ("status", "outcome", "twin", "state", "kind")
RUNS = ("run", "last_run", "found_in", "fixed_in", "bad_run", "good_run")
LOOPBACK = re.compile(rb"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
SMALLEST = "coalesce((select blob from derived where source = :hash and kind = 'preview'), :hash)"

Asgi = Callable[[Any, Any, Any], Awaitable[None]]


@hookimpl  # type: ignore[untyped-decorator]
def render_cell(row: Any, value: Any, column: str, table: str | None, database: str, datasette: Any) -> Any:
    """Hashes are known by their form and not by their column, so that they show in any SQL result."""
    if isinstance(value, dict):  # a foreign key, with its label
        value = value["value"]
        if not HASH.fullmatch(str(value)):
            return None
    if table == "blobs" and column == "data":
        value = row["hash"]
    if column in RUNS and isinstance(value, int):
        return Markup('<a href="{}/{}">{}</a>').format(datasette.urls.table(database, "runs"), value, value)
    if not isinstance(value, str):
        return None
    if HASH.fullmatch(value):
        return _evidence(datasette, value, wide=column == "crop")
    if FINDING.fullmatch(value):
        differences = datasette.urls.table(database, "differences")
        return Markup('<a class="id" href="{}?finding_id={}">{}</a>').format(differences, value, value)
    if column == "evidence":
        return _side_by_side(datasette, value)
    if column in VERDICTS and value.isidentifier():
        return Markup('<span class="verdict is-{0}">{0}</span>').format(value)
    return None


async def _evidence(datasette: Any, hash: str, *, wide: bool = False) -> Markup | None:
    found = await datasette.get_database().execute("select media_type, length(data) from blobs where hash = ?", [hash])
    if not found.rows:
        return None
    [(media_type, size)] = found.rows
    address = datasette.urls.path(f"/-/evidence/{hash}")
    if media_type in PICTURES:
        picture = '<a href="{0}"><img class="{1}" src="{0}?preview=1" alt="Screenshot" loading="lazy"></a>'
        return Markup(picture).format(address, "crop" if wide else "screenshot")
    return Markup('<a class="id" href="{}">{}, {:,} bytes</a>').format(address, media_type.partition("/")[2], size)


async def _side_by_side(datasette: Any, value: str) -> Markup | None:
    """A JSON object of captions and hashes."""
    try:
        sides = json.loads(value).items()
    except (ValueError, AttributeError):
        return None
    figure = Markup("<figure>{}<figcaption>{}</figcaption></figure>")
    figures = [figure.format(await _evidence(datasette, str(hash)) or "No picture", side) for side, hash in sides]
    return Markup('<div class="sides">{}</div>').format(Markup().join(figures))


async def _serve_evidence(request: Any, datasette: Any) -> Any:
    which = SMALLEST if request.args.get("preview") else ":hash"
    found = await datasette.get_database().execute(
        f"select media_type, data from blobs where hash = {which}", {"hash": request.url_vars["hash"]}
    )
    if not found.rows:
        return Response.text("This evidence is not in the store. It may have been pruned.", status=404)
    [(media_type, data)] = found.rows
    # A page source or an API's reply is the app's own text, and a browser must not run it.
    media_type = media_type if media_type in PICTURES else "text/plain; charset=utf-8"
    headers = {"x-content-type-options": "nosniff", "cache-control": "private, max-age=86400"}
    return Response(data, content_type=media_type, headers=headers)


@hookimpl  # type: ignore[untyped-decorator]
def register_routes() -> list[tuple[str, Any]]:
    return [(rf"^/-/evidence/(?P<hash>{HASH.pattern})$", _serve_evidence)]


@hookimpl(trylast=True)  # type: ignore[untyped-decorator]
def prepare_connection(conn: sqlite3.Connection) -> None:
    # This replaces Datasette's own, which its search box uses, and which lets some text through as a syntax error.
    conn.create_function("escape_fts", 1, _escape_fts, deterministic=True)
    conn.create_function("lines_with", 2, _lines_with, deterministic=True)


@lru_cache(maxsize=16)  # a search that the index cannot help with asks once for every screen
def _words(typed: str) -> list[str]:
    """Quotes around a word are the reader's, not the screen's."""
    return [word.strip('"“”') or word for word in typed.replace("\0", " ").lower().split()]


def _escape_fts(typed: str) -> str:
    """A query for the words that the index can find, which are those of three characters or more."""
    return " ".join('"{}"'.format(word.replace('"', '""')) for word in _words(typed) if len(word) > 2) or '""'


def _lines_with(typed: str, text: str) -> str | None:
    """The lines that hold any of the words, provided that the text holds them all."""
    words, lowered = _words(typed), text.lower()
    if not words or not all(map(lowered.__contains__, words)):
        return None
    return "\n".join(line for line in text.splitlines() if any(word in line.lower() for word in words))


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper() -> Callable[[Asgi], Asgi]:
    """Listening on loopback is not enough: a web page can point a name of its own at 127.0.0.1, and read it all."""

    def wrap(app: Asgi) -> Asgi:
        async def local_only(scope: Any, receive: Any, send: Any) -> None:
            if scope["type"] == "http" and not LOOPBACK.fullmatch(dict(scope["headers"]).get(b"host", b"")):
                await Response.text("Open this store at 127.0.0.1 or localhost.", status=403).asgi_send(send)
            else:
                await app(scope, receive, send)

        return local_only

    return wrap
