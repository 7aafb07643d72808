"""What a team can set about its site, and the templates that draw it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ..store import queries
from ..store.errors import InputError
from . import addresses, diagnostics, steps, tickets, trends, wording
from .dialects import Markdown
from .findings import Finding

TEMPLATES = Path(__file__).parent.parent / "templates"
LOGOS = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
LOGOS |= {".webp": "image/webp", ".gif": "image/gif"}
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# A whole quotation that begins with such a letter, or else a stretch of them with the numbers and signs among them.
RIGHT_TO_LEFT = re.compile(rf"""((?<=[“"]){_RTL}[^”"]*|{_RTL}(?:[^A-Za-z“”"]*{_RTL})?[)!]*)""")
MOST_LOGO_BYTES = 2_000_000


@dataclass(frozen=True)
class Theme:
    title: str = ""
    logo: Path | None = None
    url: str = ""  # where the site is published
    tickets: str = ""  # the tracker's page for a new issue
    include: tuple[str, ...] = ("logs", "downloads", "video")
    secrets: tuple[str, ...] = ()  # the names of those that are set: one more may change any page

    def __post_init__(self) -> None:
        if self.tickets:
            tickets.tracker_of(self.tickets)
        logo = self.logo
        if logo and (logo.suffix.lower() not in LOGOS or not logo.is_file() or logo.stat().st_size > MOST_LOGO_BYTES):
            raise InputError(
                f"{logo}: there is no SVG, PNG, JPEG, WebP or GIF of under 2 MB here. Correct `logo` under [site]."
            )

    def assets(self) -> dict[str, tuple[bytes, str]]:
        """The style, the script and the logo, each with its file's suffix."""
        logo = self.logo or TEMPLATES / "logo.svg"
        styles = b"".join(
            (TEMPLATES / f"{name}.css").read_bytes() for name in ("base", "overview", "evidence", "review", "map")
        )
        script = b"".join((TEMPLATES / f"{name}.js").read_bytes() for name in ("site", "screens", "review"))
        return {"style": (styles, ".css"), "script": (script, ".js"), "logo": (logo.read_bytes(), logo.suffix.lower())}


PLAIN = Theme()


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # Compiling them takes longer than most builds. The cache is in a private folder, and keyed by their text.
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache()
    environment.globals |= {"say": wording, "at": addresses, "states": queries, "steps": steps, "Finding": Finding}
    environment.globals |= {"views_of": views_of, "trends": trends, "tickets": tickets, "markdown": finding_markdown}
    environment.globals["diagnostics"] = diagnostics
    environment.filters |= {"coded": coded, "isolated": isolated}
    return environment


def finding_markdown(finding: Finding, url: str = "", *, full: bool = True, dialect: type[Markdown] = Markdown) -> str:
    """`url` is the published site's. Only the `full` form has the steps to reproduce."""
    return templates().get_template("finding.md").render(finding=finding, url=url, full=full, md=dialect).strip()


@lru_cache(maxsize=4096)
def isolated(text: object) -> Markup:
    """One of twinrun's sentences, in which the app's Arabic or Hebrew runs its own way and moves nothing else."""
    parts = RIGHT_TO_LEFT.split(str(text))
    return Markup().join(Markup("<bdi>{}</bdi>").format(part) if n % 2 else part for n, part in enumerate(parts))


@lru_cache(maxsize=4096)
def coded(text: str) -> Markup:
    """twinrun's own advice marks commands and settings with backticks."""
    return Markup(re.sub("`([^`<]+)`", r"<code>\1</code>", str(isolated(text))))


def views_of(data: str, subject: str) -> Any:
    """A check's stored data as one of its findings shows it: of a key table, only that finding's rows."""
    if '"subjects"' in data and "subjects" in (table := (whole := json.loads(data)).get("table", {})):
        table["rows"] = [row for row, of in zip(table["rows"], table["subjects"], strict=True) if of == subject]
        table["counts"] = {subject: table.get("counts", {}).get(subject, 0)}
        data = json.dumps(whole)
    return _views(data)


@lru_cache(maxsize=4)
def _views(data: str) -> Any:
    """Drawn once, since a check can have thousands of findings."""
    macros: Any = templates().get_template("views.html").module
    return macros.views(json.loads(data))


def render(template: str, **context: Any) -> bytes:
    return templates().get_template(template).render(context).encode(errors="replace")
