"""The Datasette plugin: evidence in place of hashes, and search that takes any text."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any

from datasette import Response, hookimpl
from markupsafe import Markup

HASH = re.compile(r"sha256-[0-9a-f]{32}")
FINDING = re.compile(r"f-[0-9a-f]{10}")
PICTURES = ("image/png", "image/jpeg", "image/webp", "image/gif")
VERDICTS = ("status", "outcome", "twin", "state", "kind", "severity")
RUNS = ("run", "last_run", "found_in", "fixed_in", "bad_run", "good_run")
LOOPBACK = re.compile(rb"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
SMALLEST = "coalesce((select blob from derived where source = :hash and kind = 'preview'), :hash)"
LOOKALIKES = str.maketrans("‘’“”−‐‑–ı", "''\"\"----i")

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
        onsets = datasette.urls.query(database, "first_bad_build")
        link = '<a class="id" href="{0}?finding_id={1}">{1}</a> <a class="id" href="{2}?finding={1}">since when?</a>'
        return Markup(link).format(datasette.urls.table(database, "differences"), value, onsets)
    if column in ("evidence", "before"):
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
        sides = sorted(json.loads(value).items())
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
    conn.create_function("longest_word", 1, _longest_word, deterministic=True)
    conn.create_function("shows", 2, _shows, deterministic=True)
    conn.create_function("lines_with", 2, _lines_with, deterministic=True)


@hookimpl  # type: ignore[untyped-decorator]
def extra_template_vars(datasette: Any) -> Any:
    async def apps() -> dict[str, list[str]]:
        found = await datasette.get_database().execute("select distinct app from runs order by app")
        return {"apps": [row["app"] for row in found.rows]}

    return apps


def _folded(text: str) -> str:
    """As someone would type it: in any case, with straight quotes and plain spaces, and with or without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(LOOKALIKES)
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def _typed_words(typed: str) -> list[str]:
    """Quotes around a word are the reader's, not the screen's."""
    return [word.strip('"“”') or word for word in typed.replace("\0", " ").lower().split()]


@lru_cache(maxsize=16)  # a search asks once for every screen
def _words(typed: str) -> list[str]:
    return _typed_words(_folded(typed))


def _escape_fts(typed: str) -> str:
    """A query for the words that the index can find, which are those of three characters or more."""
    return " ".join('"{}"'.format(word.replace('"', '""')) for word in _typed_words(typed) if len(word) > 2) or '""'


def _longest_word(typed: str) -> str:
    return f"%{max(_words(typed), key=len, default='')[:1000]}%"


def _shows(typed: str, text: str) -> bool:
    """The text has a line for each element, and a word may be drawn in several, as a price often is."""
    words, joined = _words(typed), _folded(text).replace("\n", "")
    return bool(words) and all(map(joined.__contains__, words))


def _lines_with(typed: str, text: str) -> str:
    """The lines that hold any part of a word."""
    lines = text.split("\n")
    folded = [_folded(line) for line in lines]
    hits = [found.span() for word in _words(typed) for found in re.finditer(re.escape(word), "".join(folded))]
    ends = list(accumulate(map(len, folded)))
    spans = zip(lines, [0, *ends], ends, strict=False)
    return "\n".join(line for line, start, end in spans if any(start < stop and first < end for first, stop in hits))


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
