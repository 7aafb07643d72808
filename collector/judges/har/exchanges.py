"""Reading the HTTP exchanges in a HAR file."""

import base64
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ....store.blobs import Blob
from ..data.exact_json import BadJson, documents, parse
from ..trace.formats import text
from ..trace.naming import without_ids

NOT_RECORDED: Any = object()
_CODE = re.compile(r"javascript|ecmascript|text/css|font|wasm")
_PADDED = re.compile(r"(?:/\*\*/)?\s*(?:typeof [^&]{1,200}&& )?([\w$.]+)\((.*)\);?\s*", re.DOTALL)  # JSONP
_HEARTBEAT = re.compile(r'[23]?|p[io]ng|\{"\w+": ?"(?:p[io]ng|heartbeat)"\}', re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Exchange:
    route: str  # the method, and the path without its ids
    request: dict[str, Any]  # path, query and body
    status: int  # 0 when no answer came
    body: Any
    is_code: bool  # a script, a style sheet or a font
    started: str
    messages: Any = NOT_RECORDED  # of a WebSocket, by their direction
    encoding: str = ""  # the media type of the body that it sent, if the recorder gives one


def is_har(found: list[Any]) -> bool:
    log = found[0].get("log") if len(found) == 1 and type(found[0]) is dict else None
    if type(log) is not dict or type(entries := log.get("entries")) is not list:
        return False
    first = entries[0] if entries and type(entries[0]) is dict else {}
    bare = not entries and len(found[0]) == 1  # beside other members, it is an app's own empty log
    return "creator" in log or bare or (type(first.get("request")) is dict and "url" in first["request"])


def read_exchanges(blob: Blob) -> list[Exchange]:
    if not is_har(found := documents(blob)):
        raise BadJson("it is not a HAR file")
    exchanges = []
    for number, entry in enumerate(found[0]["log"]["entries"], 1):
        try:
            exchanges.append(_exchange(entry))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise BadJson(f"entry {number} is not a whole HTTP exchange") from None
    if not exchanges:
        raise BadJson("it has no requests")
    return sorted(exchanges, key=lambda exchange: exchange.started)


def _exchange(entry: dict[str, Any]) -> Exchange:
    request, response = entry["request"], entry["response"]
    url, method, status = urlsplit(request["url"]), request["method"].upper(), max(0, int(response["status"]))
    origin, path, content = f"{url.scheme}://{url.netloc}", url.path or "/", response.get("content") or {}
    query = _form(url.query)
    query.pop("_", None)  # jQuery's way round the cache
    posted = request.get("postData") or {}
    sent = {"path": path, "query": query, "body": _sent(posted, origin)}
    body: Any
    if response.get("redirectURL") and 300 <= status < 400:
        body = {"redirect": response["redirectURL"].removeprefix(origin)}
    elif content.get("text"):
        body = _body(content, origin)
    elif method in ("HEAD", "OPTIONS") or status in (101, 204, 205, 304):
        body = ""
    else:
        body = "" if status and _was_empty(response, content) else NOT_RECORDED
    if type(body) is str and (padded := _PADDED.fullmatch(body)):
        callbacks = [name for name, value in query.items() if value == padded[1]]
        if callbacks or not path.endswith("js"):
            with suppress(BadJson):
                body, sent["query"] = {"jsonp": parse(padded[2])}, {n: query[n] for n in query if n not in callbacks}
    # Older servers label their JSON as JavaScript.
    is_code = method == "GET" and type(body) not in (dict, list) and bool(_CODE.search(text(content.get("mimeType"))))
    route, started = f"{method} {without_ids(path)}", text(entry.get("startedDateTime"))
    messages = _messages(entry.get("_webSocketMessages"), origin)
    encoding = text(posted.get("mimeType")).partition(";")[0].strip().lower() if sent["body"] != "" else ""
    if not encoding and type(sent["body"]) is dict:
        encoding = "application/json"
    return Exchange(route, sent, status, body, is_code, started, messages, encoding)


def _messages(recorded: list[dict[str, Any]] | None, origin: str) -> Any:
    """How the two directions interleave, and how many heartbeats there are, depends on timing alone."""
    if recorded is None:
        return NOT_RECORDED
    said = [message for message in recorded if not _HEARTBEAT.fullmatch(text(message.get("data")))]
    return {way: [_body({"text": m["data"]}, origin) for m in said if m["type"] == way] for way in ("send", "receive")}


def _was_empty(response: dict[str, Any], content: dict[str, Any]) -> bool:
    """Some recorders give a size of 0 for every body that they did not keep, so a 0 alone proves nothing."""
    headers = response.get("headers") or ()
    lengths = [text(header["value"]).strip() for header in headers if header["name"].lower() == "content-length"]
    if lengths:
        return lengths[0] == "0"
    sizes = [float(content.get("size") or 0), max(0.0, float(response.get("bodySize") or 0))]
    untyped = text(content.get("mimeType")) in ("", "x-unknown")
    return not any(sizes) and (content.get("text") == "" or (untyped and "size" in content))


def _form(encoded: str) -> dict[str, Any]:
    fields = parse_qs(encoded, keep_blank_values=True, errors="backslashreplace")
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def _sent(data: dict[str, Any], origin: str) -> Any:
    kind, written = text(data.get("mimeType")), text(data.get("text"))
    if not written:
        return [
            [field["name"], field.get("value", ""), *filter(None, [field.get("fileName")])]
            for field in data.get("params") or ()
        ] or ""
    if "x-www-form-urlencoded" in kind:
        return _form(written)
    if boundary := re.search(r'boundary="?([^";]+)', kind):  # new on every request
        return written.replace(boundary[1], "boundary")
    return _body(data, origin)


def _body(content: dict[str, Any], origin: str) -> Any:
    written = content["text"]
    if content.get("encoding") == "base64":
        data = base64.b64decode(written)
        try:
            written = data.decode()
        except UnicodeDecodeError:
            return f"{len(data):,} bytes, SHA-256 {hashlib.sha256(data).hexdigest()[:16]}"
    if origin != "://":  # the two sides live at different addresses, and link to themselves
        written = written.replace(origin, "{origin}")
    with suppress(BadJson):
        return parse(written.removeprefix("\ufeff"))
    return written
