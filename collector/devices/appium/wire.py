"""The connection to a WebDriver server: deadlines, credentials, and one kind of error that says what went wrong."""

import json
import logging
import re
from collections.abc import Iterable
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

import urllib3
from appium.webdriver.appium_connection import AppiumConnection
from appium.webdriver.client_config import AppiumClientConfig
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.remote_connection import RemoteConnection

from ...config.secrets import Secrets, value_of
from ...config.settings import SideConfig
from ..base import DeviceError

# At DEBUG, Selenium logs every character that is typed.
logging.getLogger("selenium.webdriver.remote.remote_connection").setLevel(logging.INFO)

Cause = Literal[
    "unsent",  # the session is dead, and the command never reached the device
    "cut",  # the line broke or stalled, and the command may have been carried out
    "hung",  # our own deadline passed; every later command would queue behind this one
    "busy",
    "unsupported",
    "refused",  # the device is well, and said no
]
# Most failures are an "unknown error", so only their words tell them apart. The first match decides.
CAUSES: tuple[tuple[Cause, str], ...] = (
    ("refused", "is not running, possibly crashed"),  # the app died, and the session did not
    ("unsent", "^invalid session id|instrumentation process is not running|ECONNREFUSED|Session does not exist"),
    ("cut", "Could not proxy command|socket hang up|ECONNRESET|^HTTP 50[234]"),
    ("busy", "waiting for the root AccessibilityNodeInfo"),
    ("unsupported", "^(unknown command|unknown method|unsupported operation|HTTP (404|405|501))"),
    ("unsupported", "Unknown mobile command|Unsupported execute method|not (yet )?(been )?implemented"),
)
LONGEST = 400  # characters of a server's message


class Fault(DeviceError):
    def __init__(self, message: str, cause: Cause, code: str = ""):
        super().__init__(message, "timeout" if cause in ("hung", "busy") else "device_error", lost=cause == "hung")
        self.cause, self.code = cause, code


def is_local(server: str | None) -> bool:
    return server is None or urlsplit(server).hostname in ("127.0.0.1", "localhost", "::1")


def without_credentials(server: str) -> str:
    address = urlsplit(server)
    return address._replace(netloc=address.netloc.rpartition("@")[2]).geturl().rstrip("/")


class Wire(AppiumConnection):
    """Sends each request once, and raises `Fault` for whatever is not an answer."""

    def __init__(self, server: str, side: SideConfig, timeout: float):
        address = urlsplit(server)
        username = value_of("username", side.username) if side.username else unquote(address.username or "")
        key = value_of("access_key", side.access_key) if side.access_key else unquote(address.password or "")
        self.server = without_credentials(server)
        self.sensitive = False
        self._hidden = Secrets()
        self.hide("username", [username])
        self.hide("access_key", [key, f"{username}:{key}" if key else "", *_keys_in(side.capabilities)])
        config = AppiumClientConfig(
            self.server,
            timeout=timeout,
            username=username,
            password=key,
            proxy=Proxy({"proxyType": "DIRECT"}) if is_local(server) else None,
            init_args_for_pool_manager={"init_args_for_pool_manager": {"retries": False}},  # only this form is read
        )
        super().__init__(client_config=config)

    def hide(self, name: str, values: Iterable[str]) -> None:
        """Keep these out of every error from here on. Android quotes the text that it could not type."""
        for value in values:
            self._hidden.add(name, value)

    def get_remote_connection_headers(self, parsed_url: Any, keep_alive: bool = True) -> dict[str, Any]:  # type: ignore[override]
        # Appium's own version shares one idempotency key between threads, which can give two sides one session.
        headers = dict(RemoteConnection.get_remote_connection_headers(parsed_url, keep_alive))
        return headers | ({"X-Appium-Is-Sensitive": "true"} if self.sensitive else {})

    def _request(self, method: str, url: str, body: str | None = None) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = super()._request(method, url, body)
        except urllib3.exceptions.ReadTimeoutError:
            raise Fault(f"The device did not answer in {self.client_config.timeout:g} s.", "hung") from None
        except urllib3.exceptions.ConnectTimeoutError as error:  # a refused connection is one too
            why = getattr(error.__cause__, "strerror", None) or "timed out"
            raise Fault(f"Nothing answers at {self.server} ({why}).", "unsent", "unreachable") from None
        except (urllib3.exceptions.HTTPError, OSError, ValueError, TypeError) as error:
            raise Fault(f"The connection to {self.server} broke: {self._short(str(error))}", "cut") from None
        # The client takes an error page from a proxy or a farm for an answer.
        if isinstance(status := reply.get("status"), int) and status != 0:
            raise self._fault(status, reply["value"])
        return reply

    def _fault(self, status: int, body: object) -> Fault:
        try:
            error = json.loads(str(body))["value"]
            code, message = str(error["error"]), str(error.get("message") or error["error"])
        except (ValueError, TypeError, KeyError):
            code = f"HTTP {status}"
            message = f"{self.server} answered with {code}: {re.sub('<[^<>]*>', ' ', str(body)[:5000])}"
        said = f"{code}: {message}"
        causes = [cause for cause, words in CAUSES if re.search(words, said, re.IGNORECASE)]
        message = message.removeprefix("An unknown server-side error occurred while processing the command. ")
        return Fault(self._short(message.removeprefix("Original error: ")), causes[0] if causes else "refused", code)

    def _short(self, message: str) -> str:
        return " ".join(self._hidden.redact(message).split())[:LONGEST].rstrip(".") + "."


def _keys_in(capabilities: dict[str, Any]) -> Iterable[str]:
    """A farm's key that was written among the capabilities, which its errors may quote."""
    for name, value in capabilities.items():
        if isinstance(value, dict):
            yield from _keys_in(value)
        elif re.search("key$|password|token", name, re.IGNORECASE) and isinstance(value, str):
            yield value
