"""Where each page is in the site. Titles never become paths, and names never differ by case alone."""

import hashlib
import re
from functools import lru_cache


@lru_cache(maxsize=8192)
def slug(text: str) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:40].strip("-")
    return f"{words or 'x'}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:10]}"


def finding_page(finding: str) -> str:
    return f"findings/{finding if re.fullmatch('f-[0-9a-f]{1,64}', finding) else slug(finding)}.html"


def run_page(run: int) -> str:
    return f"runs/{run}.html"


def map_page(run: int) -> str:
    return f"runs/{run}-map.html"


def case_page(run: int, key: str) -> str:
    return f"cases/{run}-{slug(key)}.html"


def app_page(app: str, part: str = "") -> str:
    """An app's overview, its list of "findings" or "runs", or its "review" queue."""
    return f"apps/{slug(app)}{part and f'-{part}'}.html"


def published(url: str, page: str) -> str:
    """The page's full address, or nothing when the site has none."""
    return url and f"{url.removesuffix('index.html').rstrip('/')}/{page}"
