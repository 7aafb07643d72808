"""The page source of the tab in front: its own document, with those of its frames put in their places."""

import html
import json
import re
from contextlib import suppress
from pathlib import Path

from .chromium import Message, Refused
from .tabs import Tabs, in_context

SCRIPT = Path(__file__).with_name("page_source.js").read_text(encoding="utf-8")
FRAME = re.compile(r"<\?frame (\S+) (.*?)\?>")  # the uid of a frame's element, and what surrounds it as JSON
LEAVING = "Leave this site? Changes that you made may not be saved."


def page_source(tabs: Tabs) -> tuple[str | None, dict[str, int]]:
    """With each frame's execution context, by the uid of its element. None if the page went away meanwhile."""
    frames: dict[str, int] = {}

    def read(context: int | None, outside: object) -> str:
        source = tabs.evaluate(f"({SCRIPT})({json.dumps(outside)})", context) or ""
        return FRAME.sub(lambda found: inside(found[1], context, json.loads(html.unescape(found[2]))), source)

    def inside(uid: str, parent: int | None, outside: object) -> str:
        with suppress(Refused, KeyError):  # it is between two documents, and stays empty for this look
            script = f"__twinrun.nodes.get({uid.rpartition('.')[2]})"
            element = tabs.call("Runtime.evaluate", expression=script, **in_context(parent))["result"]["objectId"]
            frames[uid] = tabs.front.frames[tabs.call("DOM.describeNode", objectId=element)["node"]["frameId"]]
            return read(frames[uid], outside)
        return ""

    source = read(None, None)
    return (as_busy(source) if ' busy="true"' in source else source) or None, frames


def as_busy(source: str) -> str:
    return source.replace(' busy="false"', ' busy="true"', 1)


def dialog_source(dialog: Message, size: tuple[int, int]) -> bytes:
    """The browser draws its own dialogs, outside the page and its screenshots."""
    message = LEAVING if dialog.get("type") == "beforeunload" else dialog.get("message", "")
    text, bounds = html.escape(message).replace("\n", "&#10;"), 'bounds="0 0 {} {}"'.format(*size)
    alert = f'<e role="dialog" tag="alert" {bounds}><e role="text" text="{text}"/></e>'
    return f"<page {bounds}>{alert}</page>".encode(errors="replace")
