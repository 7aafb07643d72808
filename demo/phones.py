"""The two simulated phones, each a WebDriver server on loopback."""

import json
import socket
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import urlsplit

from . import api
from .webdriver import Body, Driver, Refusal

PLATFORMS = ("ios", "android")

BySide = Mapping[str, Iterable[str]]


class DemoPhone(Driver):
    """Commands are named by the end of their path ("source", "actions", "session") or as "mobile: clearApp"."""

    def __init__(self, platform: str, latency: float = 0):
        super().__init__(platform)
        self.url = ""
        self.latency = latency  # seconds added to every command
        self.counts: Counter[str] = Counter()
        self.lacks: set[str] = set()  # commands to answer as a server without them would
        self.off = threading.Event()
        self._turn = threading.Lock()
        self._traps: dict[tuple[str, int, bool], Callable[[], object]] = {}

    @property
    def api(self) -> str:
        return f"{self.url}/api"

    def on(self, command: str, action: Callable[[], object], *, skip: int = 0, after: bool = False) -> None:
        """Call `action` once, before the next such command or `after` carrying it out. It may raise a `Refusal`."""
        self._traps[command, self.counts[command] + skip + 1, after] = action

    def hang(self, seconds: float = 3600) -> None:
        self.off.wait(seconds)

    def drop_session(self) -> None:
        """As when the automation server on the device restarts. The app is untouched."""
        self.session = ""

    def cut_the_line(self) -> None:
        """For `on`: the session ends and the command gets no answer."""
        self.drop_session()
        raise ConnectionAbortedError

    def receive(self, method: str, path: list[str], body: Body) -> Any:
        name = "quit" if method == "DELETE" and len(path) == 2 else str(body.get("script") or path[-1])
        self.counts[name] += 1
        number = self.counts[name]
        self.off.wait(self.latency)
        self._traps.pop((name, number, False), bool)()
        if name in self.lacks:
            raise Refusal(404, "unknown command", f"There is no {name}")
        with self._turn:
            value = self.route(method, path, body)
        self._traps.pop((name, number, True), bool)()
        return value

    def route(self, method: str, path: list[str], body: Body) -> Any:
        match path:
            case ["status"]:
                return {"ready": True, "message": "A simulated phone"}
            case ["session"] if method == "POST":
                return self.open_session(body)
            case ["session", id, *rest]:
                if id != self.session:
                    raise Refusal(404, "invalid session id", "A session is either terminated or not started")
                return self.command(method, rest, body)
        raise Refusal(404, "unknown command", f"There is no /{'/'.join(path)}")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "_Server"

    def _answer(self) -> None:
        phone, path = self.server.phone, urlsplit(self.path).path.strip("/").split("/")
        sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            if path[0] == "api":
                reply = api.answer(path[1:], phone) if self.command == "GET" else None
                status, reply = (404, {"error": "not found"}) if reply is None else (200, reply)
            else:
                value = phone.receive(self.command, path, json.loads(sent or "{}"))
                status, reply = 200, {"value": value, "sessionId": phone.session or None}
        except Refusal as refusal:
            status, reply = refusal.status, {"value": {"error": refusal.error, "message": str(refusal)}}
        except (ValueError, LookupError) as error:
            status, reply = 400, {"value": {"error": "invalid argument", "message": repr(error)}}
        data = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_DELETE = _answer

    def handle(self) -> None:
        self.server.lines.add(self.connection)
        with suppress(ConnectionError):
            super().handle()
        self.server.lines.discard(self.connection)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self, phone: DemoPhone, port: int):
        self.phone = phone
        self.lines: set[socket.socket] = set()
        super().__init__(("127.0.0.1", port), _Handler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own looks up the host's name, which can take seconds


@contextmanager
def serving(phone: DemoPhone, port: int = 0) -> Iterator[DemoPhone]:
    with _Server(phone, port) as server:
        phone.url = f"http://127.0.0.1:{server.server_address[1]}"
        phone.off.clear()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield phone
        finally:
            server.shutdown()
            for line in list(server.lines):
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)
            phone.off.set()


@contextmanager
def running(
    defects: BySide | None = None,
    variations: BySide | None = None,
    latency: float = 0,
    quirks: Iterable[str] | None = None,
) -> Iterator[dict[str, DemoPhone]]:
    """Both phones, by side: "ios" and "android". The names to switch on are in `faults`."""
    with ExitStack() as stack:
        phones = {side: stack.enter_context(serving(DemoPhone(side, latency))) for side in PLATFORMS}
        for side, phone in phones.items():
            phone.quirks = phone.quirks if quirks is None else frozenset(quirks)
            phone.install((defects or {}).get(side, ()), (variations or {}).get(side, ()))
        yield phones
