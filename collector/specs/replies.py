"""What the API answered. A live run and a re-grade read it through the same book, so they see the same values."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import urljoin

from ...store.blobs import Blob
from .denials import json_denies
from .values import Undecided, dumps, loads, show


@dataclass(frozen=True, slots=True)
class ApiReply:
    """Secrets are already out of it."""

    role: str
    url: str
    status: int = 0  # 0 when nothing answered
    json: Any = None
    text: str | None = None  # the start of a body that is not JSON
    problem: str = ""  # why nothing answered
    locked_out: bool = False  # it was never sent, because the role could not sign in
    moved_to: str = ""  # where redirects ended
    next: str = ""  # from the Link header
    total: str = ""  # from the X-Total-Count or Content-Range header
    paging: dict[str, str] = field(default_factory=dict)  # other headers that may tell of more
    barred: bool = False  # the whole of `text` is a sign-in page, or the like

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def denies(self) -> bool:
        """Its body says no, whatever its status says."""
        return self.barred or json_denies(self.json)

    @property
    def asked(self) -> str:
        return f"GET {self.url}{self.role and f' as {self.role}'}"

    def fault(self) -> Undecided:
        """Why this reply gives no data."""
        if self.locked_out:
            detail = f"Could not sign in{self.role and f' as {self.role}'}: {self.problem}"
            return Undecided(detail, "precondition_unmet", "Check `sign_in`, and the secrets that it uses.")
        if not self.status:
            return Undecided(f"{self.asked}: {self.problem}", "environment")
        if self.status >= 500 or self.status in (408, 429):
            return Undecided(f"{self.asked} answered {self.status}.", "environment")
        if self.status in (401, 403):
            fix = "Check `headers` and `sign_in` under [api], or the role's own."
            return Undecided(f"{self.asked} was refused ({self.status}).", "precondition_unmet", fix)
        if self.ok and self.denies and self.text is None:
            fix = "Check the role's sign-in. If that is how it refuses, check it with a request and `holds`."
            return Undecided(f"{self.asked} answered {self.status} with an error: {show(self.json)}.", fix=fix)
        moved = self.moved_to and f", after a redirect to {self.moved_to}"
        what = f"with something that is not JSON ({self.problem})" if self.ok else self.status
        return Undecided(f"{self.asked} answered {what}{moved}.", fix="Check the path, and `url` under [api].")

    @property
    def data(self) -> Any:
        if not self.ok or self.text is not None:
            raise self.fault()
        return self.json


Fetch = Callable[[str, str], ApiReply]


class Replies:
    """Replies by role and address. Each is fetched once; with nothing to fetch from, one that is missing blocks."""

    def __init__(self, base: str, fetch: Fetch | None = None, replies: Iterable[ApiReply] = ()):
        self.base, self._fetch = base, fetch
        self.replies = {(reply.role, reply.url): reply for reply in replies}

    def address(self, path: str) -> str:
        return under(self.base, path)

    def get(self, role: str, url: str) -> ApiReply:
        if reply := self.replies.get((role, url)):
            return reply
        if self._fetch is None:
            raise Undecided(
                f"The reply to {ApiReply(role, url).asked} is not stored.", fix="Run `twinrun verify` again."
            )
        return self.replies.setdefault((role, url), self._fetch(role, url))


def under(base: str, path: str) -> str:
    """`/suppliers` under `http://host/api` is `http://host/api/suppliers`."""
    if path.lower().startswith(("http://", "https://")):
        return path
    return f"{base.rstrip('/')}/{path.lstrip('/')}"


def linked(page: ApiReply, link: str) -> str:
    try:
        return urljoin(page.moved_to or page.url, link)
    except ValueError:
        raise Undecided(f"{page.asked} gave a link that is not an address.") from None


def packed(base: str, replies: Iterable[ApiReply]) -> Blob:
    blank = ApiReply("", "")
    rows = [
        {name: value for name in ApiReply.__slots__ if (value := getattr(reply, name)) != getattr(blank, name)}
        for reply in replies
    ]
    return Blob.of(dumps({"base": base, "replies": rows}).encode(), "application/json")


@lru_cache(maxsize=8)
def unpacked(blob: Blob) -> Replies:
    document = loads(blob.data)
    return Replies(document["base"], replies=[ApiReply(**{"role": "", **row}) for row in document["replies"]])
