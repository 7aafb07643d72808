"""From the bytes of a page source, in any dialect, to a screen."""

import json
import re
from functools import lru_cache

from lxml import etree

from ....store.blobs import Blob
from ..elements import Screen, Unreadable
from ..layout import arrange
from . import android, ios, maestro, web

MAX_BYTES = 50_000_000
MAX_NODES = 200_000

_DIALECTS = {
    "AppiumAUT": ios.read,
    "XCUIElementTypeApplication": ios.read,
    "hierarchy": android.read,
    "page": web.read,
}
_ROOT = re.compile(f"<({'|'.join(_DIALECTS)})[\\s>/]")
_STATUS_BAR = re.compile(r'<hierarchy[^>]*>\s*<[^>]*package="com\.android\.systemui"')
# Real sources hold characters that XML forbids, both raw and as references.
_FORBIDDEN = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45])|x0*(?:[0-8bcef]|1[0-9a-f]|fff[ef]));",
    re.IGNORECASE,
)
_SURROGATES = re.compile(r"(?:&#(?:5[5-7]\d{3}|x[dD][0-9a-fA-F]{3});)+")


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def is_page_source(text: str) -> bool:
    """Whether it is meant as one, readable or not. JSON that only quotes a page source is not."""
    return maestro.start_of_hierarchy(text) is not None or bool(_ROOT.search(text) and text.lstrip()[0] not in '{["')


def read_screen(data: bytes) -> Screen:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"the page source is over {MAX_BYTES // 1_000_000} MB")
    text = decode(data)
    if (start := maestro.start_of_hierarchy(text)) is not None:
        if text.count('"attributes"') > MAX_NODES:
            raise Unreadable(f"the page source has over {MAX_NODES:,} nodes")
        return arrange(maestro.read(text[start:]))
    root = _ROOT.search(text)
    if root and root[1] == "hierarchy":  # one may come for each window, the status bar's first
        roots = list(_ROOT.finditer(text))
        root = next((r for r in roots if not _STATUS_BAR.match(text, r.start())), root)
    if not root:
        raise Unreadable(
            "it is not a page source from XCUITest, UiAutomator2, `uiautomator dump`, Maestro or a browser"
        )
    if text.count("<") > 2 * MAX_NODES:
        raise Unreadable(f"the page source has over {MAX_NODES:,} nodes")
    # Cutting at the root drops log lines around it, and any entity definitions with them.
    end = text.find(closing := f"</{root[1]}>", root.start())
    xml = text[root.start() : end + len(closing) if end > 0 else None]
    xml = _SURROGATES.sub(_join_surrogates, _FORBIDDEN.sub("", xml))
    try:
        tree = etree.fromstring(xml, etree.XMLParser(remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"the page source is cut off or malformed: {error.msg}") from None
    return arrange(_DIALECTS[root[1]](tree))


def _join_surrogates(match: re.Match[str]) -> str:
    """Android writes an emoji as two references, one for each half."""
    codes = [int(code.replace("x", "0x"), 0) for code in re.findall(r"&#(\w+);", match[0])]
    return "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=256)
def screen_of(tree: Blob) -> Screen:
    return read_screen(tree.data)
