"""A side's log lines, downloads and video. They can hold what no screenshot shows, so they are shared on request."""

from typing import NamedTuple

from ..store.reading import read_steps
from ..store.records import DOWNLOAD, FINGERPRINT, VIDEO, Evidence, LogLine
from .findings import Finding
from .media import Links
from .wording import side_name

QUIET = ("info", "warning")


class Diagnostics(NamedTuple):
    side: str
    lines: list[LogLine]
    errors: int  # among the lines
    downloads: list[tuple[str, str]]  # each name and address; no address where only its fingerprint was kept
    video: str  # its address
    animated: bool  # the video is a picture that moves


def diagnostics(side: str, evidence: Evidence, links: Links) -> Diagnostics | None:
    lines = evidence.logs if "logs" in links.include else []
    downloads = [
        (name.removeprefix(DOWNLOAD), "" if blob.media_type == FINGERPRINT else links.file(blob))
        for name, blob in evidence.attachments.items()
        if name.startswith(DOWNLOAD) and "downloads" in links.include
    ]
    video = evidence.attachments.get(VIDEO) if "video" in links.include else None
    if not (lines or downloads or video):
        return None
    errors = sum(line.kind not in QUIET for line in lines)
    animated = bool(video and video.media_type.startswith("image/"))
    return Diagnostics(side_name(side), lines, errors, downloads, links.file(video) if video else "", animated)


def of_finding(finding: Finding, links: Links) -> list[Diagnostics]:
    """Those of the step that shows it best."""
    found = read_steps(links.store, [], [finding.place["id"]]).values() if links.include else ()
    sides = (pair for steps in found for step in steps for pair in step.evidence.items())
    return list(filter(None, (diagnostics(side, evidence, links) for side, evidence in sides)))
