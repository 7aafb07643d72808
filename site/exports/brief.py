"""A run's gaps for whoever changes the code next: a person, or a coding agent."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ...store.blame import SEVERITIES
from ...store.blobs import Blob
from ...store.lives import history_until
from ...store.queries import RunReport, Sighting
from .. import wording
from ..dialects import Markdown
from ..findings import Finding
from ..media import EXTENSIONS
from ..theme import templates

Suggest = Callable[[str, str, Sequence[Blob]], str]  # a fix, from a finding's title, its facts and its pictures

RANKS = {"failure": 0, "divergence": 0, "review": 1, "blocked": 2}
ORIGINAL = " That side is the original, so do not change the port to match it."
MOST_PLACES = 10
MOST_SUGGESTIONS = 20


def brief(run: RunReport, folder: Path, *, limit: int, suggest: Suggest | None = None) -> dict[str, Any]:
    """The brief as plain JSON. Its pictures are written to `folder`, at full size."""
    gaps = sorted((found for found in run.findings if not found.accepted), key=_rank)
    # A re-grade would only judge the old evidence again, and never see the fix.
    command = run.original.row["command"]
    return {
        "run": run.id,
        "app": run.app,
        "status": run.status,
        "passed": run.passed,
        "summary": wording.headline(run, len(history_until(run).still_open)),
        "sides": [side.name for side in run.sides],
        "commit": run.row["commit_hash"],
        "command": command,
        "findings": [
            _gap(Finding(run, found), rank, folder, command, suggest if rank <= MOST_SUGGESTIONS else None)
            for rank, found in enumerate(gaps[:limit], 1)
        ],
        "not_listed": len(gaps[limit:]),
        "accepted": len(run.findings) - len(gaps),
        "fixed": [{"id": found.id, "title": found.title} for found in run.fixed],
        "notes": run.notes,
    }


def brief_markdown(document: dict[str, Any]) -> str:
    return templates().get_template("brief.md").render(brief=document, md=Markdown, code=_code).strip()


def _rank(found: Sighting) -> tuple[int, ...]:
    """What is wrong comes before what is in doubt, and then what reaches furthest."""
    return RANKS[found.kind], SEVERITIES.index(found.severity), -found.cases, -found.occurrences, found.difference["id"]


def _gap(finding: Finding, rank: int, folder: Path, command: str, suggest: Suggest | None) -> dict[str, Any]:
    found, difference, place = finding.sighting, finding.sighting.difference, finding.place
    values = {side.name: mark.value for side, mark in finding.marks if mark.value}
    # Where two sides disagree and nothing was written down, the first is the truth, unless it is the one at fault.
    original = bool(found.at_fault) and len(finding.run.sides) == 2 and found.at_fault == finding.run.sides[0].name
    truth, port = values.values() if len(values) == 2 else ("", "")
    expected, seen = difference["expected"] or truth, difference["seen"] or port
    if original and found.kind == "divergence":
        expected, seen = port if expected == truth else expected, truth if seen == port else seen
    pictures = [(side.name, "screen", mark.boxed or mark.screenshot) for side, mark in finding.marks]
    pictures += [(side.name, "close-up", mark.crop) for side, mark in finding.marks]
    pictures.append(("", "overlay", finding.overlay if any(image for _, _, image in pictures) else None))
    images = [(side, view, image) for side, view, image in pictures if image and image.media_type in EXTENSIONS]
    gap = {
        "rank": rank,
        "id": found.id,
        "kind": found.kind,
        "state": found.state,
        "severity": found.severity,
        "at_fault": found.at_fault,
        "fault": wording.fault(found) + (ORIGINAL if original and _is_port(finding.run) else ""),
        "oracle": finding.check["oracle"],
        "title": found.title,
        "detail": finding.detail,
        "element": "" if found.kind == "blocked" else difference["subject"],
        "expected": expected,
        "seen": seen,
        "values": values,
        "boxes": {side.name: mark.boxes for side, mark in finding.marks if mark.boxes},
        "working": finding.working,
        "images": [{"side": side, "view": view, "path": _written(image, folder)} for side, view, image in images],
        "file": place["file"],
        "line": place["line"],
        "steps": [one._asdict() for step in finding.path for one in step],
        "preconditions": [one.do or one.expect for one in finding.preconditions],
        "occurrences": found.occurrences,
        "places": [{"case": row["case"], "step": row["number"]} for row in finding.occurrences[:MOST_PLACES]],
        "fix": difference["fix"],
        "suggested_fix": "",
        "command": command,
    }
    if suggest and found.kind != "blocked":  # a blocked step is no fault in the code
        facts = [gap["detail"], *(f"{name}: {gap[name]}" for name in ("element", "expected", "seen") if gap[name])]
        screens = [image for _, view, image in images if view == "screen"]
        gap["suggested_fix"] = suggest(found.title, "\n".join(filter(None, facts)), screens)
    return gap


def _is_port(run: RunReport) -> bool:
    """Whether its first side is an original that the other follows. Of two phones, neither is."""
    return run.kind == "compare" or {side.platform for side in run.sides} != {"ios", "android"}


def _written(image: Blob, folder: Path) -> str:
    path = folder / f"{image.hash.rpartition('-')[2][:20]}.{EXTENSIONS[image.media_type]}"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(image.data)
    return str(path)


def _code(text: str) -> str:
    """Values and paths go in code spans, which need no escapes and so can be copied as they are."""
    text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"
