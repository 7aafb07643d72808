"""A case is written with one build's addresses, and each side has to stay on its own."""

from collections.abc import Sequence
from urllib.parse import urljoin


def on_own_app(address: str, own: str, homes: Sequence[str]) -> str | None:
    """The same place in the app at `own`, if the address is in the app at any of the `homes`."""
    page, mark, fragment = address.partition("#")
    homes = (own, *homes)
    if any(page.rstrip("/") == home.partition("#")[0].rstrip("/") for home in homes):
        return own.partition("#")[0] + mark + fragment if mark else own
    for level in (".", "/"):  # a side's folder, and then its host
        if roots := [root for home in homes if address.startswith(root := urljoin(home, level))]:
            return urljoin(own, level) + address.removeprefix(max(roots, key=len))
    return None
