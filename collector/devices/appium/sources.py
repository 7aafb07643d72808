"""A phone's page source, with what the driver would leave out: deep elements, and the inside of a web view."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lxml import etree

from ...screens.readers.android import BOUNDS
from ..base import DeviceError
from .session import IOS_DEPTH, Session
from .wire import Fault

DEEPER = 100  # levels; the most that WebDriverAgent's source recommends
AT_THE_LIMIT = etree.XPath(f"boolean(/AppiumAUT{'/*' * IOS_DEPTH})")
WEB_VIEWS = ("android.webkit.WebView", "XCUIElementTypeWebView")
HOLDS_WORDS = etree.XPath("boolean(.//*[normalize-space(concat(@text, @content-desc, @label, @value))])")
WEB_VIEW = Path(__file__).with_name("web_view.js").read_text(encoding="utf-8")
KINDS = {"text": ("StaticText", "TextView"), "button": ("Button", "Button"), "field": ("TextField", "EditText")}


class Sources:
    def __init__(self, session: Session, note: Callable[[str], None]):
        self._session, self._note = session, note
        self._may_go_deeper = "snapshotMaxDepth" not in str(session.config.capabilities)
        self._deep_in: str | None = None  # the session whose limit has been raised
        self._may_enter = True

    def read(self) -> str:
        text = self._as_deep_as_it_goes()
        if "WebView" in text and self._may_enter and (tree := _parsed(text)) is not None:
            views = [view for view in tree.iter(*WEB_VIEWS) if view.get("visible") != "false" and not HOLDS_WORDS(view)]
            if views and (parts := self._in_the_web_view()):
                for part in parts:
                    _graft(views[-1], part)
                return etree.tostring(tree, encoding="unicode")
        return text

    def _plain(self) -> str:
        text = self._session.ask(lambda driver: driver.page_source)
        if not isinstance(text, str):
            raise DeviceError("The server gave no page source.", "missing_evidence")
        return text

    def _as_deep_as_it_goes(self) -> str:
        """Many versions of iOS fail on a tree that is deeper than `IOS_DEPTH`, so more is asked for only at need."""
        try:
            text = self._plain()
        except Fault as fault:
            if fault.cause != "refused" or self._deep_in != self._session.id:
                raise
            self._may_go_deeper, self._deep_in = False, None
            self._set_depth(IOS_DEPTH)
            text = self._plain()
        limited = self._session.config.platform == "ios" and self._deep_in != self._session.id
        if limited and (tree := _parsed(text)) is not None and AT_THE_LIMIT(tree):
            if self._may_go_deeper and self._set_depth(DEEPER):
                self._deep_in = self._session.id
                return self._as_deep_as_it_goes()
            self._note(f"On {self._session.name}, some screens are nested deeper than XCUITest can read.")
        return text

    def _set_depth(self, levels: int) -> bool:
        return bool(self._session.aside(lambda driver: driver.update_settings({"snapshotMaxDepth": levels})))

    def _in_the_web_view(self) -> list[dict[str, Any]]:
        """Both systems usually list a page's content. Where they do not, a debug build lets the page be asked."""
        ask, own = self._session.ask, f"WEBVIEW_{self._session.config.app}"
        try:
            names = [name for name in ask(lambda driver: list(driver.contexts)) if name.startswith("WEBVIEW")]
            for name in reversed(names) if self._session.config.platform == "ios" else {own} & {*names}:
                try:
                    ask(lambda driver: driver.switch_to.context(name))  # noqa: B023
                    if isinstance(parts := ask(lambda driver: driver.execute_script(WEB_VIEW)), list):
                        return parts
                finally:
                    ask(lambda driver: driver.switch_to.context("NATIVE_APP"))
        except Fault as fault:
            if fault.lost:
                raise
            self._may_enter = False  # it can take many seconds to fail
            self._note(
                f"On {self._session.name}, a web view could not be entered, so only its pixels were read. {fault}"
            )
        return []


def _parsed(text: str) -> etree._Element | None:
    with suppress(etree.XMLSyntaxError):
        return etree.fromstring(text.encode(errors="replace"), etree.XMLParser(resolve_entities=False, huge_tree=True))
    return None


def _graft(view: etree._Element, part: dict[str, Any]) -> None:
    """Add it as the platform itself would have."""
    text, hint = ("".join(filter(str.isprintable, " ".join(part[key].split()))) for key in ("text", "hint"))
    if bounds := BOUNDS.fullmatch(view.get("bounds", "")):
        left, top, right, _ = map(float, bounds.groups())
        scale = right - left
    else:
        left, top, scale = (float(view.get(name, 0)) for name in ("x", "y", "width"))
    x, y, width, height = (round(share * scale) for share in part["box"])
    x, y = round(left + x), round(top + y)
    ios, android = KINDS[part["role"]]
    if bounds:
        box = f"[{x},{y}][{x + width},{y + height}]"
        etree.SubElement(view, f"android.widget.{android}", {"text": text, "hint": hint, "bounds": box})
    else:
        words = {"value": text, "placeholderValue": hint} if part["role"] == "field" else {"label": text}
        place = {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}
        etree.SubElement(view, f"XCUIElementType{ios}", words | place)
