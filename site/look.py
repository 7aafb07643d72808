"""What a team can set about its site, and the templates that draw it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from ..store import queries
from . import addresses, wording

TEMPLATES = Path(__file__).parent.parent / "templates"


@dataclass(frozen=True)
class Look:
    title: str = ""
    logo: Path | None = None
    url: str = ""  # where the site is published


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
    environment.globals |= {"say": wording, "at": addresses, "states": queries}
    return environment
