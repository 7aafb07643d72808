"""Making a site that is fit to publish: within its size budget, and free of known secrets."""

import re
from pathlib import Path

from ...store.blobs import content_hash
from ...store.database import Store
from ...store.errors import InputError
from ...store.secrecy.texts import SECRETS
from ..build import Built, build_site
from ..concealing import screens_with_secrets, secret_in
from ..theme import Theme

MOST_DETAIL = 30  # runs of each app, as in the report folder
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")


def build_within(store: Store, out: Path, theme: Theme, budget: int) -> Built:
    """The site with the detail of as many of the latest runs as fit in `budget` bytes."""
    fits, too_many, detail = -1, MOST_DETAIL + 1, MOST_DETAIL
    while True:
        built = build_site(store, out, theme, detail=detail)  # each build writes only what differs from the last
        fits, too_many = (detail, too_many) if built.size <= budget else (fits, detail)
        if too_many == 0:
            raise InputError(
                f"Nothing was published. With only the latest run and the open findings in detail, the site is "
                f"{built.size / 1e6:,.2f} MB, which is over the budget of {budget / 1e6:,g} MB. Raise --budget."
            )
        if detail == fits == too_many - 1:
            return built
        detail = (fits + too_many) // 2


def refuse_secrets(store: Store, out: Path, built: Built) -> None:
    """The store is given no secret that is known, but a run may be older than the config's line that names one."""
    if not SECRETS:
        return
    pictures = screens_with_secrets(store)
    for path in built.files:
        data = (out / path).read_bytes()
        if path.endswith(PICTURES):
            name = pictures.get(content_hash(data), "")
        else:
            text = data.decode(errors="replace")
            name = secret_in(text, _prose(text) if path.endswith(".html") else "")
        if name:
            raise InputError(
                f"Nothing was published: the secret {name} is in the site's {path}. It was recorded before the config "
                "named it as a secret. Change the secret, or publish from a new store."
            )


def _prose(page: str) -> str:
    return re.sub(r"<(script|style|svg)\b.*?</\1>|<[^<>]*>", " ", page, flags=re.DOTALL)


def moved(url: str, folder: str) -> str:
    """The site's address once it is in the folder, unless it already says so."""
    top = url.removesuffix("index.html").rstrip("/")
    return url if not folder or top.endswith(f"/{folder}") else f"{top}/{folder}/"


def pages_address(remote: str, folder: str) -> str:
    """Where GitHub serves a repository's Pages by default; empty for any other host."""
    match = re.fullmatch(r"(?:\w+://)?(?:[^/]*@)?github\.com[:/]([^/]+)/([^/]+?)(?:\.git)?/?", remote)
    if not match:
        return ""
    host = f"{match[1].lower()}.github.io"
    return "https://" + "/".join(filter(None, (host, "" if match[2].lower() == host else match[2], folder))) + "/"
