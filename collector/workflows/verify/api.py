"""The live API. Apart from signing in it only sends GET, and it sends nothing to any other host."""

import base64
import re
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

import httpx2

from ....store.errors import InputError
from ...cases.grammar import fill, placeholders_in
from ...config.http import client_for
from ...config.secrets import Secrets, value_of
from ...config.settings import Config
from ...specs.accounts import CREDENTIAL, Account, account_of
from ...specs.denials import text_denies
from ...specs.paging import find, paging_headers
from ...specs.replies import ApiReply, under
from ...specs.values import Undecided, loads, scrubbed

MOST_BYTES = 100_000_000  # in one reply
MOST_REDIRECTS = 5
MOST_SILENCES = 3  # requests in a row that nothing answers, after which the API is taken to be down
MOST_WAITS = 3  # for a rate limit
KEPT_TEXT = 2000  # characters of a body that is not JSON
SHORTEST_TOKEN = 8  # hiding a cookie such as `lang=en` would damage the data
MOST_COOKIES = 50  # that are hidden: a server that sets a new one in every reply must not slow each one down


class Unanswered(Exception):
    """Why a request got no reply."""


class LockedOut(Unanswered):
    """The role could not sign in."""


@dataclass
class RoleSession:
    account: Account
    client: httpx2.Client  # each role has its own cookies
    headers: dict[str, str] = field(default_factory=dict)
    problem: str = ""  # why it could not sign in
    worked: bool = False  # since it last signed in


def origin(url: str) -> tuple[str, str, int | None]:
    """As the client that sends it reads the address."""
    address = httpx2.URL(url)
    return address.scheme, address.host, address.port


class Api:
    def __init__(self, config: Config, secrets: Secrets, roles: Iterable[str]):
        """Raises `InputError` for whatever is wrong with the settings or the secrets of these roles."""
        assert config.api
        self.settings, self.secrets, self.base = config.api, secrets, config.api.url
        try:
            self._origin = origin(self.base)
        except httpx2.InvalidURL:
            self._origin = "", "", None
        address = urlsplit(self.base) if self._origin[1] else None
        if not address or address.scheme not in ("http", "https") or address.query or address.username:
            raise InputError(
                f'{config.path}: api.url: write the plain address, such as "http://127.0.0.1:8000/api". '
                "Credentials go in `headers` or `sign_in`."
            )
        self.accounts = {role: account_of(config, role) for role in roles}
        for account in self.accounts.values():
            for name, value in account.headers.items():
                token = value.rpartition(" ")[2]
                if account.is_credential(name) and not placeholders_in(value) and len(token) >= SHORTEST_TOKEN:
                    secrets.add("token", token)
        self._sessions: dict[str, RoleSession] = {}
        self._lock = threading.RLock()
        self._silences, self._last_silence, self._cookies = 0, "", 0

    def close(self) -> None:
        for session in self._sessions.values():
            session.client.close()

    def health_problem(self, role: str) -> str:
        """Asked before each spec, which also gives an API that had stopped answering another chance."""
        self._silences = 0
        if not self.settings.health:
            return ""
        reply = self.get(role, under(self.base, self.settings.health))
        return "" if reply.ok or reply.locked_out else f"The health request failed. {reply.fault()}"

    def get(self, role: str, url: str) -> ApiReply:
        """Never raises: what went wrong is in the reply."""
        try:
            session = self._session(role)
            response, body = self._follow(session, url)
            if response.status_code == 401 and session.account.sign_in and self._sign_in_again(session, response):
                response, body = self._follow(session, url)
            session.worked |= response.is_success
        except Unanswered as error:
            return ApiReply(role, url, problem=self.secrets.redact(str(error)), locked_out=isinstance(error, LockedOut))
        hide = self.secrets.redact
        reply = ApiReply(
            role,
            url,
            response.status_code,
            moved_to=hide(str(response.url)) if response.history else "",
            next=hide(response.links.get("next", {}).get("url", "")),
            total=hide(
                response.headers.get("x-total-count", response.headers.get("content-range", "").partition("/")[2])
            ),
            paging={name: hide(value) for name, value in paging_headers(response.headers).items()},
        )
        try:
            return replace(reply, json=scrubbed(loads(body), hide) if response.status_code != 204 else None)
        except ValueError as error:
            text = hide(body.decode(errors="replace"))
            return replace(reply, text=text[:KEPT_TEXT], problem=hide(str(error)), barred=text_denies(text))

    def _session(self, role: str) -> RoleSession:
        with self._lock:
            if role not in self._sessions:
                client = client_for(self.settings.url, self.settings.timeout, follow_redirects=False)
                self._sessions[role] = RoleSession(self.accounts[role], client)
                self._sign_in(self._sessions[role])
        if problem := self._sessions[role].problem:
            raise LockedOut(problem)
        return self._sessions[role]

    def _sign_in_again(self, session: RoleSession, refused: httpx2.Response) -> bool:
        """A token can expire in a long run. One that never worked is not tried again, lest the account be locked."""
        with self._lock:
            if any(refused.request.headers.get(name) != value for name, value in session.headers.items()):
                return True  # another thread has done it
            if not session.worked:
                return False
            self._sign_in(session)
        if session.problem:
            raise LockedOut(session.problem)
        return True

    def _filled(self, account: Account, text: str, more: Mapping[str, str], wrap: Callable[[str], str] = str) -> str:
        used = [name for name in placeholders_in(text) if name in account.secrets and name not in more]
        values = account.variables | {name: self.secrets.reveal(name, account.secrets[name]) for name in used}
        return fill(text, {name: wrap(value) for name, value in (values | dict(more)).items()})

    def _sign_in(self, session: RoleSession) -> None:
        account, session.worked, token = session.account, False, dict[str, str]()
        try:
            if account.sign_in:
                token = self._post(session)
            session.headers = {name: self._header(account, value, token) for name, value in account.headers.items()}
        except (Unanswered, Undecided) as error:
            session.problem = str(error)

    def _header(self, account: Account, written: str, token: Mapping[str, str]) -> str:
        value = self._filled(account, written, token).strip()
        if value.startswith("Basic ") and ":" in value:
            value = f"Basic {base64.b64encode(value[6:].encode()).decode()}"
            self.secrets.add("token", value[6:])
        return value

    def _post(self, session: RoleSession) -> dict[str, str]:
        account, how = session.account, session.account.sign_in
        assert how

        def filled(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: filled(member) for key, member in value.items()}
            if isinstance(value, list):
                return list(map(filled, value))
            return self._filled(account, value, {}) if isinstance(value, str) else value

        headers = {name: self._header(account, v, {}) for name, v in account.headers.items() if "{token}" not in v}
        url = under(self.base, how.post)
        request = {"json": filled(how.body), "data": filled(how.form), "headers": headers}
        if urlsplit(url)[:2] != urlsplit(self.base)[:2]:  # the API's keys are not for the sign-in service
            request["headers"] = {name: value for name, value in headers.items() if not account.is_credential(name)}
        response, body = self._send(session, "POST", url, request)
        if response.status_code >= 400:
            raise Unanswered(f"POST {url} answered {response.status_code}.")
        if not how.token:
            if not session.client.cookies:
                raise Unanswered(f"POST {url} set no cookie. Say where its token is, with `token`.")
            return {}
        try:
            tokens = [token for token in find(how.token, loads(body)) if isinstance(token, str) and token.strip()]
        except ValueError:
            tokens = []
        if not tokens:
            raise Unanswered(f"POST {url} answered {response.status_code}, with no token at {how.token}.")
        self.secrets.add("token", tokens[0])
        return {"token": tokens[0]}

    def _follow(self, session: RoleSession, url: str) -> tuple[httpx2.Response, bytes]:
        history: list[httpx2.Response] = []
        for name in placeholders_in(url):
            if secret := session.account.secrets.get(name):
                url = url.replace(f"{{{name}}}", quote(value_of(name, secret), safe=""))
        waits = 0
        while len(history) <= MOST_REDIRECTS:
            response, body = self._send(session, "GET", url, {"headers": session.headers})
            if response.status_code == 429 and (waits := waits + 1) <= MOST_WAITS:
                asked = response.headers.get("retry-after", "")
                time.sleep(min(int(asked) if re.fullmatch("[0-9]{1,6}", asked) else waits, self.settings.timeout))
            elif response.has_redirect_location:
                history.append(response)
                url = urljoin(url, response.headers["location"])
            else:
                response.history = history
                return response, body
        raise Unanswered("it redirects without end.")

    def _send(
        self, session: RoleSession, method: str, url: str, request: dict[str, Any]
    ) -> tuple[httpx2.Response, bytes]:
        if self._silences >= MOST_SILENCES:
            raise Unanswered(self._last_silence)
        deadline, body = time.monotonic() + self.settings.timeout, bytearray()
        try:
            # Sign-in goes where the config says; everything else may have come from a reply.
            if method == "GET" and origin(url) != self._origin:
                raise Unanswered(f"it leads to {url}, which is not on the API's host, so nothing was sent there.")
            with session.client.stream(method, url, **request) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MOST_BYTES:
                        raise Unanswered(f"the reply is over the limit of {MOST_BYTES // 1_000_000} MB.")
                    if time.monotonic() > deadline:
                        raise httpx2.ReadTimeout("the reply did not end in time")
        except (httpx2.InvalidURL, httpx2.LocalProtocolError, ValueError):
            raise Unanswered("the address or a header holds a character that cannot be sent.") from None
        except httpx2.HTTPError as error:
            self._silences, self._last_silence = self._silences + 1, f"nothing answered ({error or 'timed out'})."
            raise Unanswered(self._last_silence) from None
        self._silences = 0
        for cookie in response.cookies.jar if "set-cookie" in response.headers else ():
            if len(cookie.value or "") >= SHORTEST_TOKEN and (method == "POST" or self._cookies < MOST_COOKIES):
                self._cookies += 1
                if CREDENTIAL.search(cookie.name) or re.search(r"\d", cookie.value or ""):
                    self.secrets.add("cookie", cookie.value or "")
        return response, bytes(body)
