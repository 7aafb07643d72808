"""A page's requests: which of them a step is still waiting for, and which of them failed."""

import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from ....store.records import LogLine
from .chromium import Message

WORK = ("Document", "XHR", "Fetch", "Script", "Stylesheet")  # what a page cannot go on without
STREAM = re.compile(r"event-stream|nd-?json|json-?(seq|l)|stream\+json|x-mixed-replace|grpc|^(audio|video)/")
LONG_POLL = re.compile(r"transport=polling|long[-_]?poll|/cometd|/Listen/channel", re.IGNORECASE)
HELD = 1.0  # seconds for which a server keeps a long poll waiting, at least


@dataclass
class Request:
    method: str
    url: str
    type: str
    frame: str
    loader: str  # the document that made it, or that it will load
    shape: str  # without the cursors and times that change from one poll to the next
    began: float
    ended: float | None = None
    status: int = 0
    awaited: bool = True
    may_stream: bool = False

    def __str__(self) -> str:
        """Without its query, which holds values and tokens."""
        return f"{self.method} {re.split('[?#]', self.url)[0]}"


class Traffic:
    def __init__(self, home: str, logs: list[LogLine]):
        self._home, self._logs = urlsplit(home), logs
        self._open: dict[str, Request] = {}
        self._latest: dict[str, Request] = {}  # by shape
        self._standing: set[str] = set()  # the shapes that the app keeps open from its start
        self._backends = {self._home.netloc}
        self._step_began = self._touched = 0.0
        self._new_step = False

    def restart(self) -> None:
        self._open, self._latest = {}, {}
        self._step_began, self._new_step = 0.0, False

    def begin_step(self) -> None:
        """Until it acts, a step is still waiting for what the step before it began, but not for the app's start."""
        self._new_step = True
        if not self._step_began:
            self._standing |= {r.shape for r in tuple(self._open.values()) if time.monotonic() - r.began > HELD}
            self._step_began = time.monotonic()

    def acted(self) -> None:
        self.touched()
        if self._new_step:
            self._step_began, self._new_step = self._touched, False

    def touched(self) -> None:
        """Even a scroll may be why a request is made again."""
        self._touched = time.monotonic()

    @property
    def awaited(self) -> list[Request]:
        return [r for r in tuple(self._open.values()) if r.awaited and r.began >= self._step_began]

    def hear(self, method: str, event: Message) -> None:
        request = self._open.get(event.get("requestId", ""))
        if method == "Network.requestWillBeSent" and event["loaderId"]:  # a worker's end is never told here
            self._begin(event)
        elif method == "Page.frameNavigated":
            self.forget(event["frame"]["id"], but=event["frame"]["loaderId"])
        elif method == "Page.frameDetached":
            self.forget(event["frameId"])
        elif request and method == "Network.responseReceived":
            self._answered(request, event["response"])
        elif request and method == "Network.dataReceived" and request.may_stream:
            request.awaited = False
        elif request and method in ("Network.loadingFinished", "Network.loadingFailed"):
            self._open.pop(event["requestId"], None)
            request.ended = time.monotonic()
            if "errorText" in event:
                self._latest.pop(request.shape, None)  # to try again is not to poll
                if not event.get("canceled") and request.status < 400:
                    self._failed(request, f"failed ({event['errorText']})")

    def forget(self, frame: str, but: str = "") -> None:
        """The requests of a document that has gone are not always said to have ended."""
        self._open = {id: r for id, r in self._open.items() if r.frame != frame or r.loader == but}

    def _begin(self, event: Message) -> None:
        sent, kind = event["request"], event.get("type", "")
        if not sent["url"].startswith("http"):
            return
        path, _, query = sent["url"].partition("?")
        shape = f"{sent['method']} {path} " + re.sub(r"[\w.-]*\d[\w.-]*", "0", query + sent.get("postData", "")[:500])
        request = Request(
            sent["method"], sent["url"], kind, event.get("frameId", ""), event["loaderId"], shape, time.monotonic()
        )
        request.awaited = kind in WORK and not (kind in ("XHR", "Fetch") and self._polls(request))
        self._open[event["requestId"]] = self._latest[shape] = request

    def _polls(self, request: Request) -> bool:
        """A long poll says what it is, or is open from the start, or is made again unasked after being held."""
        if LONG_POLL.search(request.url) or request.shape in self._standing:
            return True
        if (last := self._latest.get(request.shape)) is None:
            return False
        held = (last.ended or request.began) - last.began >= HELD
        return held and self._touched < (last.ended or last.began)

    def _answered(self, request: Request, response: Message) -> None:
        request.status, media_type = response["status"], response["mimeType"]
        headers = {name.lower(): value for name, value in response["headers"].items()}
        address = urlsplit(request.url)
        if "json" in media_type and address.hostname == self._home.hostname:  # an API on another port
            self._backends.add(address.netloc)
        request.may_stream = "content-length" not in headers and media_type == "text/plain"
        # If the page never reads such a body, it never ends. While the page does read it, the page says so itself.
        unbuffered = request.type == "Fetch" and "no-store" in headers.get("cache-control", "")
        request.awaited &= not (unbuffered or STREAM.search(media_type))
        if request.status >= 400:
            self._latest.pop(request.shape, None)
            self._failed(request, f"answered {request.status}")

    def _failed(self, request: Request, how: str) -> None:
        if not urlsplit(request.url).path.endswith("/favicon.ico"):  # the browser asks for that itself
            judged = request.type in WORK and self._is_own(request.url) and "INTERNET_DISCONNECTED" not in how
            self._logs.append(LogLine("request" if judged else "error", f"{request} {how}"))

    def _is_own(self, url: str) -> bool:
        """The page's own host, and those beside or under it: api.shop.example for www.shop.example."""
        address, home = urlsplit(url), self._home.hostname or ""
        parent = home.partition(".")[2]
        # Not the parent of shop.co.uk, nor of an IP address.
        shared = re.fullmatch(r"[^.]*|(com?|org|net|gov|edu|ac)\.\w\w|[\d.]+", parent)
        host, site = address.hostname or "", home if shared else parent
        return address.netloc in self._backends or (host != home and f".{host}".endswith(f".{site}"))
