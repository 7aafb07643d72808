"""A case is written with one build's addresses, and each side has to stay on its own."""

from collections.abc import Sequence
from urllib.parse import urljoin, urlsplit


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


def has_strayed(address: str, own: str, homes: Sequence[str]) -> bool:
    """Whether it is a page of another side's app. One whose folder holds this side's may serve both."""
    others = [home for home in homes if _page(home) != _page(own)]
    apart = [urljoin(home, ".") for home in others if not own.startswith(urljoin(home, "."))]
    elsewhere = [urljoin(home, "/") for home in others if urljoin(home, "/") != urljoin(own, "/")]
    is_its_own = address.startswith(folder := urljoin(own, ".")) and not any(
        address.startswith(root) and len(root) > len(folder) for root in apart
    )
    return _page(address) in map(_page, others) or (not is_its_own and address.startswith((*apart, *elsewhere)))


def _page(address: str) -> tuple[str, str]:
    return (parts := urlsplit(address)).netloc, parts.path.rstrip("/")
