"""Building the site from the store."""

from pathlib import Path

from ..store.database import Store
from .look import Look


def mark_outdated(out: Path) -> None:
    pass


def build_site(store: Store, out: Path, look: Look = Look(), *, detail: int | None = 30) -> None:  # noqa: B008
    (out / "index.html").write_text("<!doctype html><title>twinrun</title>")
